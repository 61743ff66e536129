//! The armies game: two armies of units, in duels, in phases or on a map.

mod battle;
mod battlefield;
mod census;
pub(crate) mod definitions;
mod dossier;
mod fast_paths;
mod flow;
pub(crate) mod form;
pub(crate) mod lineup;
pub(crate) mod lint;
mod matchup;
mod mode;
mod setup;
mod staging;

pub use self::battle::Explanation;
pub(crate) use self::census::Census;
pub(crate) use self::dossier::Dossier;
pub(crate) use self::matchup::Matchup;
pub use self::mode::Mode;
pub(crate) use self::setup::{Setup, check_size};
pub(crate) use self::staging::Staging;
