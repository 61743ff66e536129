//! What is made of a battle's events: results, statistics, commentary and a picture of the field.

mod battle;
mod board;
mod commentary;
mod result;
mod tally;

pub use self::battle::Battle;
pub(crate) use self::battle::{check_seed, conclude};
pub use self::board::{Board, Item, Piece};
pub use self::commentary::{Commentary, Detail, Remark};
pub use self::result::{BattleResult, SideResult};
pub(crate) use self::tally::Tally;
pub use self::tally::{AbilityTally, UnitTally};
