//! What is made of a battle's events: results, statistics, commentary, a picture of the field and replays.

mod battle;
mod board;
mod commentary;
mod film;
mod finds;
mod replay;
mod result;
mod supplement;
mod tables;
mod tally;
mod timeline;

pub use self::battle::Battle;
pub(crate) use self::battle::conclude;
pub use self::board::{Board, Item, Piece};
pub use self::commentary::{Commentary, Detail, Remark};
pub use self::film::{Film, Frame, Move, Playhead};
pub use self::replay::Replay;
pub use self::replay::coarseness_of;
pub use self::result::{BattleResult, SideResult};
pub use self::supplement::{ItemTally, TrollTally};
pub use self::tables::TallyTable;
pub(crate) use self::tally::Tally;
pub use self::tally::{AbilityTally, UnitTally};
pub use self::timeline::{Timeline, TimelineRow};
