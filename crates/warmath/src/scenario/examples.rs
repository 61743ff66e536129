//! Scenarios that ship with Warmath and run by name.

use crate::text::fold;

/// A built-in scenario.
///
/// ```
/// use warmath::{Example, Scenario};
///
/// for example in Example::all() {
///     println!("{}: {}", example.name(), example.about());
///     assert!(Scenario::load(example.name())?.is_playable());
/// }
/// assert!(Example::find("dice-duel").unwrap().text().contains("Guard"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Example {
    name: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal in $folder:literal),* $(,)?) => {
        &[$(Example { name: $name, text: include_str!(concat!("../../", $folder, "/", $name, ".toml")) }),*]
    };
}

const ALL: &[Example] = examples![
    "skirmish" in "examples",
    "dice-duel" in "examples",
    "middle-earth" in "examples",
    "fight-club" in "examples",
    "as-written" in "rules",
    "auto-battler" in "examples",
    "summoner" in "examples",
    "mechanics" in "examples",
    "goblin-raid" in "examples",
    "bridge" in "examples",
    "siege" in "examples",
    "lanchester" in "examples",
];

impl Example {
    /// Every example.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The example with this name.
    pub fn find(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|example| fold(example.name) == fold(name))
    }

    /// The name that stands in for a scenario file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it shows.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("# ")
    }

    /// Its TOML.
    pub fn text(&self) -> &'static str {
        self.text
    }
}
