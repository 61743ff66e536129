//! The course of a battle, as a value: who meets whom, how far they reach, and when the dead leave.
//!
//! `course.rs` follows a [`Flow`], and leaves all that happens within a turn to the executor.

mod course;
mod formation;
mod position;

pub(crate) use self::course::{Course, State};
use crate::program::Reach;

/// In every flow, a pair duels in rounds of one turn each, until one of the two falls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Flow {
    /// The most units that a side may field.
    pub most_units: Option<u64>,
    pub pairing: Pairing,
    pub reach: Reach,
    pub leaving: Leaving,
}

/// Who duels next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Pairing {
    /// The front units. A duel that goes nowhere ends the battle.
    Fronts,
    /// First with first, second with second, and so on; then again from the front.
    /// A duel that goes nowhere gives way to the next.
    ByPlace,
}

/// When the dead leave their line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Leaving {
    /// After the strike or the event that felled them.
    AtOnce,
    /// Once every pair has had its duel. Those who were out of reach hear of the deaths then.
    AfterAllDuels,
}

impl Flow {
    pub const COLUMN: Self =
        Self { most_units: None, pairing: Pairing::Fronts, reach: Reach::Lines, leaving: Leaving::AtOnce };
    pub const DUEL: Self = Self { most_units: Some(1), ..Self::COLUMN };
    pub const STRAIGHT: Self = Self {
        most_units: None,
        pairing: Pairing::ByPlace,
        reach: Reach::Pair,
        leaving: Leaving::AfterAllDuels,
    };
}
