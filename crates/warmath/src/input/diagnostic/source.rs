//! Texts that users wrote, and places in them.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Diagnostic, Folder, Storage};
use crate::input::cursor::Slip;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    pub folder: Folder,
    /// The number of the text's first line, when it is part of a longer file.
    pub first_line: usize,
    pub built_in: bool,
    /// Whether this stands for a sheet of a workbook: a line a row, with tabs between cells.
    pub is_grid: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            folder: Folder::default(),
            first_line: 1,
            built_in: false,
            is_grid: false,
        }
    }

    pub fn built_in(name: &str, text: &str) -> Self {
        Self { built_in: true, ..Self::new(format!("built-in {name}"), text) }
    }

    /// A source that stands for the file at `path`.
    pub fn of_file(path: &Path, text: String) -> Self {
        let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
        let folder =
            Folder { path: path.parent().unwrap_or(Path::new("")).to_owned(), storage: Storage::Disk };
        Self { folder, ..Self::new(name, text) }
    }

    /// Has the files that it names looked for in `storage`.
    pub fn kept_in(mut self, storage: &Storage) -> Self {
        self.folder.storage = storage.clone();
        self
    }

    /// Reads a text file of at most `limit` bytes.
    pub fn read(storage: &Storage, path: &Path, limit: u64) -> Result<Self, Diagnostic> {
        Ok(Self::decode(path, &storage.read(path, limit)?)?.kept_in(storage))
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::of_file(path, text.into_owned());
        if damaged {
            let at = source.text.find('\u{fffd}').unwrap_or(0);
            let place = Place::whole(source).within(at..at);
            let help = "save it with the encoding UTF-8; for a table, Excel calls that \"CSV UTF-8\"";
            return Err(place.error("this file is not UTF-8 text", help));
        }
        Ok(source)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn whole(source: Source) -> Self {
        Self { span: 0..source.text.len(), source: Arc::new(source) }
    }

    /// Another span of the same source.
    pub fn within(&self, span: Range<usize>) -> Self {
        Self { source: self.source.clone(), span }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or("")
    }

    /// The place of `span` within `value`, the string that was read from this place.
    /// Escapes and variables make the two differ; then the whole place has to do.
    pub fn narrow(&self, value: &str, span: Range<usize>) -> Self {
        let Some(offset) = self.text().rfind(value) else { return self.clone() };
        let start = self.span.start + offset;
        self.within(start + span.start..start + span.end)
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message, help).at(self)
    }

    pub fn warning(&self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message, help).at(self)
    }

    /// Locates a fault that a parser found in `value`.
    pub fn locate(&self, value: &str, slip: Slip) -> Diagnostic {
        self.narrow(value, slip.span).error(slip.message, slip.help)
    }
}
