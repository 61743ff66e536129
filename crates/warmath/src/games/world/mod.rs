//! The world game: orcs and elves roam a grid, gather into hordes and fight. Trolls eat both.

mod battles;
mod birth;
mod day;
mod fate;
pub(crate) mod form;
mod grid;
mod items;
mod march;
mod muster;
mod nearest;
mod plan;
mod rules;
mod state;
mod trolls;

pub(crate) use self::nearest::Finder;
pub(crate) use self::rules::World;
