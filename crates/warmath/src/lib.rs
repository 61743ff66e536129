//! A battle simulator and balance lab. Units and rules are data; three games are built in.
//!
//! ```
//! use warmath::{ScenarioBuilder, Side};
//!
//! let scenario = ScenarioBuilder::armies("3 Knight", "3 Warrior").build()?;
//! let result = scenario.play(1)?;
//! assert_eq!(result.winner, Some(Side::A));
//! println!("{result}");
//! # Ok::<(), warmath::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | load a scenario and play it | [`Scenario`], [`ScenarioBuilder`] |
//! | step a battle and watch it | [`Battle`], [`Event`], [`Commentary`], [`Board`], [`Timeline`] |
//! | save a battle, or show it in a browser | [`Replay`], [`Pages`] |
//! | build armies in code | [`roster`] |
//! | find odds | [`lab`] |
//! | roll dice | [`Dice`] |
//!
//! A program written against one release builds with every later one. Structs and enums may gain fields and
//! variants. Results serialise with serde to the JSON of the commands, and deserialise from it.

#![warn(missing_debug_implementations, unnameable_types)]

mod bench;
mod dice;
mod games;
mod input;
pub mod lab;
mod limits;
mod map;
mod model;
mod pages;
mod program;
mod random;
mod record;
pub mod roster;
mod rules;
mod scenario;
mod stamp;
mod studio;
mod text;

pub use dice::{Dice, Distribution};
pub use input::diagnostic::{Diagnostic, Error};
pub use model::{Ending, Event, Name, Points, Side, Stat, Survivor};
pub use pages::{Pages, Report};
pub use random::fresh_seed;
pub use record::{
    AbilityTally, Battle, BattleResult, Board, Commentary, Detail, Item, ItemTally, Piece, Remark, Replay,
    SideResult, Timeline, TimelineRow, TrollTally, UnitTally,
};
pub use scenario::{Example, GameKind, Pack, Scenario, ScenarioBuilder, schema};
pub use stamp::{FORMAT, VERSION};

/// Shared with Warmath's own command line and Python package. It is no part of the public API, and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{battle_seed, line_up, play_batch};
    pub use crate::dice::digest::{Bin, bins, comparison, head_to_head, key_figures};
    pub use crate::games::armies::Explanation;
    pub use crate::input::diagnostic::error;
    pub use crate::lab::answer::{Answer, records_of};
    pub use crate::lab::job_spec::JobSpec;
    pub use crate::lab::layout::{Cell, Layout, Records, Table, Tone, every_figure};
    pub use crate::lab::price::{check_rewritable, is_in_force, repriced_files};
    pub use crate::lab::remote::{Workers, with_workers};
    pub use crate::program::AbilityNote;
    pub use crate::record::{Film, Frame, Move, Playhead, TallyTable, coarseness_of};
    pub use crate::scenario::{OverlayCache, explain, files_of, rules_files_of, side_or_none};
    pub use crate::stamp::stamped;
    pub use crate::text::{counted, figure, grouped, percent, points, printable, suggest, to_csv};

    /// What Warmath Studio asks of the library.
    pub mod studio {
        pub use crate::studio::*;
    }
}
