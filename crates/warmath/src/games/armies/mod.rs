//! The armies game: two lines of units, in a duel, a column battle or a straight fight.

mod battle;
mod flow;
pub(crate) mod form;
pub(crate) mod lint;
mod matchup;
mod mode;
pub(crate) mod muster;
pub(crate) mod rules;
mod setup;
mod shortcut;

pub use self::battle::Explanation;
pub(crate) use self::matchup::Matchup;
pub use self::mode::Mode;
pub(crate) use self::setup::{Setup, check_size};
