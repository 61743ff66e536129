//! The rules of real games, which ship with Warmath and are chosen by name.

use crate::text::fold;

/// A built-in rule pack. Its name stands in for a rules file, and for a scenario with a battle to try.
///
/// ```
/// use warmath::{Pack, Scenario, ScenarioBuilder};
///
/// let risk = Pack::find("std/risk").unwrap();
/// let result = ScenarioBuilder::armies("10 Troop", "Troop").rules(risk.name()).build()?.play(1)?;
/// assert_eq!(result.winner, Some(warmath::Side::A));
/// assert!(Pack::all().iter().all(|pack| Scenario::load(pack.name()).unwrap().is_playable()));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Pack {
    name: &'static str,
    text: &'static str,
}

macro_rules! packs {
    ($($name:literal),* $(,)?) => {
        &[$(Pack { name: concat!("std/", $name), text: include_str!(concat!("../../packs/", $name, ".toml")) }),*]
    };
}

const ALL: &[Pack] = packs![
    "risk",
    "axis-allies",
    "twilight-imperium",
    "warhammer",
    "wesnoth",
    "d20",
    "pets",
    "battlegrounds"
];

impl Pack {
    /// Every pack.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The pack with this name.
    pub fn find(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|pack| fold(pack.name) == fold(name))
    }

    /// Such as `std/risk`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it models.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("# ")
    }

    /// Two armies to try, as army text.
    pub fn armies(&self) -> [String; 2] {
        let table: toml::Table = self.text.parse().expect("packs are TOML");
        ["a", "b"].map(|side| table[side].as_str().expect("a pack's armies are text").to_owned())
    }

    /// Its TOML.
    pub fn text(&self) -> &'static str {
        self.text
    }
}
