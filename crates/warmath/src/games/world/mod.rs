//! The world game: orcs and elves roam a grid, gather into hordes and fight. Trolls eat both.

mod battles;
mod birth;
mod day;
pub(crate) mod form;
mod grid;
mod hashed_chance;
mod hordes;
mod items;
mod links;
mod lookout;
mod march;
mod muster;
mod nearest;
mod plan;
mod quarry;
mod rules;
mod state;
mod trolls;

pub(crate) use self::nearest::Finder;
pub(crate) use self::rules::World;
