//! HTML pages: a replay for a battle, and a report for each of the lab's answers.
//!
//! Each page is one whole document that loads nothing from the network. `command` is a line of text that
//! makes the same result again; the page shows it, unless it is empty.
//!
//! ```
//! use warmath::{Replay, Scenario, pages};
//!
//! let replay = Replay::new(&Scenario::load("skirmish")?, 7);
//! let page = pages::replay(&replay, "warmath run skirmish --seed 7")?;
//! assert!(page.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), warmath::Error>(())
//! ```

mod assets;
mod chart;
mod page;
mod parts;
mod replay;
mod reports;

pub use self::replay::replay;
pub use self::reports::{balance, best, dice, matrix, meta, odds, sweep, weights};
