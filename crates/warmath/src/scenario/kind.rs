//! The three games, by name.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::input::diagnostic::{Error, Findings, Source};
use crate::input::document::{Key, Node, parse_toml};
use crate::model::Side;
use crate::text::{fold, suggest};

/// One of the built-in games.
///
/// ```
/// let game: warmath::GameKind = "world".parse()?;
/// assert_eq!((game.side_name(warmath::Side::B), game.time_unit()), ("elves", "day"));
/// assert!(game.built_in_rules().contains("[creatures.troll]"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameKind {
    /// Duels, column battles and straight fights.
    Armies,
    /// Orcs, elves and trolls on a grid.
    World,
    /// A dice fight club.
    Club,
}

impl GameKind {
    pub(crate) const ALL: [Self; 3] = [Self::Armies, Self::World, Self::Club];
    pub(crate) const NAMES: [&str; 3] = ["armies", "world", "club"];

    /// What results call a side of this game.
    pub fn side_name(self, side: Side) -> &'static str {
        [["a", "b"], ["orcs", "elves"], ["attackers", "defenders"]][self as usize][side]
    }

    /// As JSON has a pair: under the names of the sides.
    pub(crate) fn by_name<T>(self, pair: [T; 2]) -> IndexMap<String, T> {
        Side::BOTH.map(|side| self.side_name(side).to_owned()).into_iter().zip(pair).collect()
    }

    /// The reverse of `by_name`.
    pub(crate) fn by_side<T>(self, mut named: IndexMap<String, T>) -> Result<[T; 2], &'static str> {
        let [a, b] = Side::BOTH.map(|side| named.swap_remove(self.side_name(side)));
        a.zip(b).map(Into::into).ok_or("a side is missing")
    }

    /// A side within a sentence: `army a`, `the orcs`.
    pub(crate) fn side_phrase(self, side: Side) -> String {
        format!("{} {}", if self == Self::Armies { "army" } else { "the" }, self.side_name(side))
    }

    /// The start of a sentence: `Army a wins`, `The orcs win`.
    pub(crate) fn wins(self, side: Side) -> String {
        let name = self.side_name(side);
        if self == Self::Armies { format!("Army {name} wins") } else { format!("The {name} win") }
    }

    /// What its time is counted in: `round` or `day`.
    pub fn time_unit(self) -> &'static str {
        if self == Self::World { "day" } else { "round" }
    }

    /// The built-in rules file, as TOML.
    pub fn built_in_rules(self) -> &'static str {
        [
            include_str!("../../rules/armies.toml"),
            include_str!("../../rules/world.toml"),
            include_str!("../../rules/club.toml"),
        ][self as usize]
    }

    pub(crate) fn defaults(self) -> Node {
        static PARSED: LazyLock<[Node; 3]> = LazyLock::new(|| {
            GameKind::ALL.map(|game| {
                let source = Source::built_in(&format!("{game} rules"), game.built_in_rules());
                parse_toml(source, &mut Findings::default()).expect("the built-in rules are TOML")
            })
        });
        PARSED[self as usize].clone()
    }

    /// The tables in which users name things of their own.
    pub(super) fn definitions(self) -> impl Iterator<Item = &'static str> {
        self.keys()
            .iter()
            .filter(|key| key.name != "columns" && key.shape.named().is_some())
            .map(|key| key.name)
    }

    pub(super) fn keys(self) -> &'static [Key] {
        [crate::games::armies::form::KEYS, crate::games::world::form::KEYS, crate::games::club::form::KEYS]
            [self as usize]
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().position(|known| *known == fold(name));
        found
            .map(|index| Self::ALL[index])
            .ok_or_else(|| Error::new(format!("unknown game `{name}`"), suggest(name, Self::NAMES)))
    }
}

/// What a table calls somebody's side. A troll has none.
pub fn side_or_none(game: GameKind, side: Option<Side>) -> &'static str {
    side.map_or("none", |side| game.side_name(side))
}
