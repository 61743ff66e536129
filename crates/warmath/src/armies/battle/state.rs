//! Everything that changes in a battle.

use std::collections::VecDeque;

use super::roll_call::RollCall;
use crate::armies::hooks::Mask;
use crate::engine::{Side, Status, Watchdog};

pub(super) type Id = u32;

pub(super) const NOBODY: Id = Id::MAX;

#[derive(Debug, Clone, Copy)]
pub(super) struct Unit {
    /// The abilities that it holds.
    pub mask: Mask,
    pub profile: u32,
    /// Where its numbers begin in `State::numbers`. It shares its profile's until one of them changes.
    pub row: u32,
    /// At 0 or below it has fallen.
    pub health: i32,
    pub lowest_health: i32,
    pub ahead: Id,
    pub behind: Id,
    /// Rises from front to back, with gaps.
    pub rank: i32,
    pub side: Side,
    pub has_left: bool,
    /// Its bit in the roll call of a short line.
    pub slot: u8,
}

/// A doubly linked list, so that leaving it or advancing in it is constant work at any length.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    pub front: Id,
    pub back: Id,
    pub length: usize,
    /// The abilities that anybody in it has held.
    pub abilities: Mask,
    /// Its units that have a formation; the last of them commands.
    pub commanders: Vec<Id>,
    /// The formation that it stands in, if it does.
    pub formation: Option<usize>,
    /// In a formation: the unit ahead of all groups, and the first of each group.
    pub lead: Id,
    pub group_fronts: Vec<Id>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    BeforeBattle,
    BeforeDuel,
    FirstTurn,
    SecondTurn,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Fall {
    pub unit: Id,
    pub killer: Id,
    /// In a straight fight: the pair that has already heard of it.
    pub witnesses: [Id; 2],
}

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub(super) status: Status,
    pub(super) units: Vec<Unit>,
    pub(super) numbers: Vec<i32>,
    pub(super) lines: [Line; 2],
    pub(super) phase: Phase,
    pub(super) opener: Side,
    pub(super) pair: [Id; 2],
    pub(super) is_duel_over: bool,

    // A straight fight.
    /// Whether abilities now reach only the pair.
    pub(super) is_pair_alone: bool,
    pub(super) next_pair: [Id; 2],
    /// Deaths that wait for the end of all the duels.
    pub(super) postponed: Vec<Fall>,

    // History, which only ends battles that go nowhere.
    pub(super) watchdog: Watchdog,
    /// A weighted sum of this round's changes, which is 0 again once they are all undone.
    pub(super) drift: u64,
    pub(super) round_had_chance: bool,
    pub(super) work: u64,

    // Working memory, which says nothing between steps.
    pub(super) fallen: Vec<Fall>,
    pub(super) strikers: Vec<(Id, i64)>,
    /// A stack of the targets of the effects in progress.
    pub(super) chosen: Vec<(i64, Id)>,
    /// A stack of the hooks in progress.
    pub(super) chain: Vec<u8>,
    /// The hooks that have fired since deaths were last settled.
    pub(super) fired: Mask,
    /// Whether an `always` ability is being worked out.
    pub(super) is_boosting: bool,
    pub(super) free_rows: Vec<u32>,
    /// The last unit whose place was counted, and that place.
    pub(super) counted: Option<(Id, i64)>,

    pub(super) rolls: [RollCall; 2],

    // Long lines.
    /// By hook and side: who might fire it, front first. Empty while both lines are short.
    pub(super) holders: Vec<[VecDeque<Id>; 2]>,
    /// The farthest place from which a dozing ability would wake.
    pub(super) farthest_reach: i64,
}

impl State {
    pub(super) fn ids(&self, side: Side) -> impl Iterator<Item = Id> {
        let somebody = |id: Id| Some(id).filter(|&id| id != NOBODY);
        std::iter::successors(somebody(self.lines[side].front), move |&id| {
            somebody(self.units[id as usize].behind)
        })
    }

    pub(super) fn living(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.ids(side).map(|id| &self.units[id as usize]).filter(|unit| unit.health > 0)
    }

    /// Between steps, makes it the same battle as `other`.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.status.clone_from(&other.status);
        self.units.clone_from(&other.units);
        self.numbers.clone_from(&other.numbers);
        for (line, other) in self.lines.iter_mut().zip(&other.lines) {
            (line.front, line.back, line.length) = (other.front, other.back, other.length);
            (line.abilities, line.formation, line.lead) = (other.abilities, other.formation, other.lead);
            line.commanders.clone_from(&other.commanders);
            line.group_fronts.clone_from(&other.group_fronts);
        }
        (self.phase, self.opener, self.pair, self.next_pair) =
            (other.phase, other.opener, other.pair, other.next_pair);
        (self.is_duel_over, self.is_pair_alone) = (other.is_duel_over, other.is_pair_alone);
        (self.drift, self.round_had_chance, self.work) = (other.drift, other.round_had_chance, other.work);
        (self.counted, self.farthest_reach) = (None, other.farthest_reach);
        self.watchdog.clone_from(&other.watchdog);
        self.postponed.clone_from(&other.postponed);
        self.free_rows.clone_from(&other.free_rows);
        self.holders.clone_from(&other.holders);
        self.rolls.iter_mut().for_each(|roll| roll.is_current = false);
    }

    /// Empties it for a new battle, and keeps its memory.
    pub(super) fn reset(&mut self, rows: &[i32]) {
        self.status = Status::default();
        self.units.clear();
        rows.clone_into(&mut self.numbers);
        for line in &mut self.lines {
            (line.front, line.back, line.length, line.abilities, line.formation) =
                (NOBODY, NOBODY, 0, 0, None);
            line.commanders.clear();
        }
        (self.phase, self.pair, self.is_pair_alone) = (Phase::BeforeBattle, [NOBODY; 2], false);
        (self.work, self.counted, self.farthest_reach) = (0, None, 0);
        self.watchdog.note_progress();
        self.postponed.clear();
        self.fallen.clear();
        self.free_rows.clear();
        self.holders.clear();
        self.rolls.iter_mut().for_each(|roll| roll.is_current = false);
    }
}
