//! How two armies meet.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::flow::{Deaths, Duels, Flow, Order, Phase, Phases, Settings, Sides, Victim, Who};
use crate::input::diagnostic::Error;
use crate::input::document::Node;
use crate::text::{fold, suggest};

/// How two armies meet.
///
/// ```
/// use warmath::roster::Mode;
///
/// assert_eq!("straight".parse::<Mode>()?, Mode::Straight);
/// assert_eq!(Mode::default().to_string(), "column");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// One unit a side.
    Duel,
    /// The front units duel, and the next steps up when one dies.
    #[default]
    Column,
    /// First duels first, second duels second, and the survivors pair up again.
    Straight,
    /// Every unit strikes a random enemy, in an order that is drawn anew each round.
    Open,
    /// The front units strike in turn, whatever dies.
    Alternating,
    /// The front units strike at the same moment.
    Clash,
    /// Every unit strikes a random enemy, all at the same moment.
    Volley,
    /// The sides alternate. In each, the next unit in line strikes a random enemy.
    Rotation,
    /// On a map: each unit in turn walks until an enemy is in reach, and strikes.
    Field,
}

impl Mode {
    pub(super) const NAMES: [&str; 9] =
        ["duel", "column", "straight", "open", "alternating", "clash", "volley", "rotation", "field"];
    const ALL: [Self; 9] = {
        use Mode::*;
        [Duel, Column, Straight, Open, Alternating, Clash, Volley, Rotation, Field]
    };

    /// The one that a validated scenario names.
    pub(super) fn of(root: &Node) -> Option<Self> {
        root.text("mode")?.parse().ok()
    }

    /// Duels have no use for `settings`.
    pub(super) fn flow(self, settings: Settings) -> Flow {
        let phase = match self {
            Self::Duel => return Flow::Duels(Duels::DUEL),
            Self::Column => return Flow::Duels(Duels::COLUMN),
            Self::Straight => return Flow::Duels(Duels::STRAIGHT),
            Self::Open => Phase { order: Order::Random, victim: Victim::Random, ..Phase::plain("melee") },
            Self::Alternating => Phase { sides: Sides::Alternate, who: Who::Front, ..Phase::plain("attack") },
            Self::Clash => Phase { who: Who::Front, deaths: Deaths::After, ..Phase::plain("clash") },
            Self::Volley => Phase { victim: Victim::Random, deaths: Deaths::After, ..Phase::plain("volley") },
            Self::Rotation => Phase {
                sides: Sides::Alternate,
                who: Who::Next,
                victim: Victim::Random,
                ..Phase::plain("attack")
            },
            Self::Field => Phase { own_side_readings: None, ..Phase::plain("field") },
        };
        let settings = Settings { is_on_map: self == Self::Field, ..settings };
        Flow::Phases(Arc::new(Phases::new(vec![phase], settings)))
    }

    pub(super) fn has_phases(self) -> bool {
        self.flow(Settings::default()).phases().is_some()
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().position(|known| *known == fold(name));
        found
            .map(|position| Self::ALL[position])
            .ok_or_else(|| Error::new(format!("unknown mode `{name}`"), suggest(name, Self::NAMES)))
    }
}
