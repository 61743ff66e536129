//! How two armies meet.

use std::fmt;
use std::str::FromStr;

use super::flow::Flow;
use crate::input::diagnostic::Error;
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
}

impl Mode {
    pub(super) const NAMES: [&str; 3] = ["duel", "column", "straight"];

    pub(super) fn flow(self) -> Flow {
        match self {
            Self::Duel => Flow::DUEL,
            Self::Column => Flow::COLUMN,
            Self::Straight => Flow::STRAIGHT,
        }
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
        let found = [Self::Duel, Self::Column, Self::Straight]
            .into_iter()
            .find(|mode| mode.to_string() == fold(name));
        found.ok_or_else(|| Error::new(format!("unknown mode `{name}`"), suggest(name, Self::NAMES)))
    }
}
