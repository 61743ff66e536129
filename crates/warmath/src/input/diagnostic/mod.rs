//! Errors and warnings that point at their cause and name a remedy.

mod excerpt;
mod findings;
mod source;
mod storage;

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use self::excerpt::Excerpt;
pub(crate) use self::findings::Findings;
pub(crate) use self::source::{Place, Source};
pub(crate) use self::storage::{Folder, Storage, read_bytes, too_large};

/// One fault or warning: what is wrong, where, and what to do about it.
///
/// It displays as a message with its source line; `{:#}` adds terminal colours.
///
/// ```
/// let builder = warmath::ScenarioBuilder::toml("a = 'Knight'\nb = '3 Knigt'").found_at("raid.toml", 1);
/// let error = builder.build().unwrap_err();
/// let fault = &error.diagnostics()[0];
/// assert_eq!((fault.is_error(), fault.file(), fault.line()), (true, Some("raid.toml"), Some(2)));
/// assert_eq!((fault.message(), fault.help()), ("unknown unit `Knigt`", "did you mean `Knight`?"));
/// ```
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    is_error: bool,
    message: String,
    help: String,
    place: Option<Place>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details { is_error: true, message: message.into(), help: help.into(), place: None }))
    }

    pub(crate) fn warning(message: impl Into<String>, help: impl Into<String>) -> Self {
        let mut warning = Self::error(message, help);
        warning.0.is_error = false;
        warning
    }

    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
        self
    }

    /// Points at `place`, unless there is a nearer one already.
    pub(crate) fn or_at(self, place: &Place) -> Self {
        if self.0.place.is_some() { self } else { self.at(place) }
    }

    /// Says which battle found this fault, if another might not have.
    pub(crate) fn in_battle(mut self, seed: u64, by_chance: bool) -> Self {
        if by_chance {
            self.0.message += &format!(" (in the battle with seed {seed})");
        }
        self
    }

    /// Whether this stops the work. If not, it is a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The file, or the argument, that it is in.
    pub fn file(&self) -> Option<&str> {
        self.0.place.as_ref().map(|place| place.source.name.as_str())
    }

    /// The line that it is on, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| Excerpt::of(place).line)
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    fn severity(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt::render(self, f.alternate()))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("severity", self.severity())?;
        map.serialize_entry("message", self.message())?;
        map.serialize_entry("help", self.help())?;
        map.serialize_entry("file", &self.file())?;
        map.serialize_entry("line", &self.line())?;
        map.end()
    }
}

/// Input that Warmath cannot use, with every fault that was found in it.
///
/// It displays as all of its diagnostics; `{:#}` adds terminal colours.
///
/// ```
/// let error = warmath::ScenarioBuilder::armies("Knigt", "Warior").build().unwrap_err();
/// assert_eq!(error.diagnostics().len(), 2);
/// eprintln!("{error:#}");
/// ```
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// For work that was stopped, and has no partial answer.
    pub(crate) fn called_off() -> Self {
        Self::new("the work was called off", "ask again")
    }

    /// An error with no place in a file.
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Diagnostic::error(message, help).into()
    }

    /// The faults, and the warnings found along with them. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            diagnostic.fmt(f)?;
        }
        Ok(())
    }
}

// `main` and `unwrap` print with `Debug`, and their readers want the message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}

/// An error with no place in a file.
pub fn error(message: impl Into<String>, help: impl Into<String>) -> Error {
    Error::new(message, help)
}
