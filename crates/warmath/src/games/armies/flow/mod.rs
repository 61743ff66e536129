//! The course of a battle, as a value: who acts next, at whom, and when the dead leave.
//!
//! A [`Course`] follows a [`Flow`], and leaves all that happens within a turn to the executor.

mod actors;
mod course;
mod crossfire;
mod duels;
mod field;
mod formation;
mod harmless;
mod initiative;
mod lines;
mod lockout;
mod phases;
mod places;
mod plain_duels;
mod position;
mod rounds;
mod strikes;

use std::sync::Arc;

pub(crate) use self::course::{Course, State};
pub(super) use self::field::never_meet;
pub(super) use self::lockout::locked_out_side;
pub(super) use self::phases::{Deaths, Order, Phase, Phases, Settings, Sides, Victim, Who};
use crate::limits;
use crate::program::Reach;

#[derive(Debug, Clone)]
pub(crate) enum Flow {
    Duels(Duels),
    Phases(Arc<Phases>),
}

/// A pair duels in rounds of one turn each, until one of the two falls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Duels {
    /// Whether a side may field only one unit.
    pub is_single: bool,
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

impl Duels {
    pub const COLUMN: Self =
        Self { is_single: false, pairing: Pairing::Fronts, reach: Reach::Lines, leaving: Leaving::AtOnce };
    pub const DUEL: Self = Self { is_single: true, ..Self::COLUMN };
    pub const STRAIGHT: Self = Self {
        is_single: false,
        pairing: Pairing::ByPlace,
        reach: Reach::Pair,
        leaving: Leaving::AfterAllDuels,
    };
}

impl Flow {
    /// The most units that a side may field.
    pub fn most_units(&self) -> Option<u64> {
        match self {
            Self::Duels(duels) => duels.is_single.then_some(1),
            Self::Phases(phases) => {
                let slots = phases.settings.slots.map(|slots| slots.count.into());
                slots.or(phases.settings.is_on_map.then_some(limits::UNITS_ON_MAP))
            }
        }
    }

    pub fn is_on_map(&self) -> bool {
        self.phases().is_some_and(|phases| phases.settings.is_on_map)
    }

    pub fn phases(&self) -> Option<&Phases> {
        if let Self::Phases(phases) = self { Some(phases) } else { None }
    }

    #[inline(always)]
    fn pairs_by_place(&self) -> bool {
        matches!(self, Self::Duels(Duels { pairing: Pairing::ByPlace, .. }))
    }

    #[inline(always)]
    fn postpones_deaths(&self) -> bool {
        matches!(self, Self::Duels(Duels { leaving: Leaving::AfterAllDuels, .. }))
    }

    #[inline(always)]
    fn reach(&self) -> Reach {
        if let Self::Duels(duels) = self { duels.reach } else { Reach::Lines }
    }
}
