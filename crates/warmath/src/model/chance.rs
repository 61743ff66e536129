//! Where a battle gets its luck.

use super::{Branches, Side};
use crate::dice::{AliasSlot, AliasTable, Dice};
use crate::random::Stream;

/// Games call these only when more than one answer is possible.
pub(crate) trait Chance {
    /// A number in `0..bound`.
    fn below(&mut self, side: Side, bound: u32) -> u32;

    /// True `percent` times in 100.
    fn percent(&mut self, side: Side, percent: u32) -> bool;

    fn roll(&mut self, side: Side, dice: &Dice) -> i64;

    /// `roll`, for one who has the slots of the dice's table at hand.
    fn roll_by_table(&mut self, side: Side, dice: &Dice, _: &[AliasSlot]) -> i32 {
        self.roll(side, dice) as i32
    }

    /// Rolls once for each of `rolls`, whose order says nothing.
    fn roll_pool(&mut self, side: Side, dice: &Dice, rolls: &mut [i64]) {
        rolls.fill_with(|| self.roll(side, dice));
    }

    /// Tells of a number that matters to the battle, and of where it was worked out.
    fn note(&mut self, _site: i64, _number: i64) {}

    /// While they are hidden, draws matter only through what is noted. Returns whether they were.
    fn hide_draws(&mut self, _is_hidden: bool) -> bool {
        false
    }

    /// Itself, if it tries every answer and lets a game take another way to the same odds.
    fn shortcuts(&mut self) -> Option<&mut Branches> {
        None
    }

    /// What a game that decides by hashing starts from.
    fn key(&self) -> u64;
}

/// Each side has its own stream, so that a change to one side leaves the other's luck as it was.
#[derive(Debug, Clone, Default)]
pub(crate) struct Seeded {
    seed: u64,
    pub streams: [Stream; 2],
}

impl Seeded {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: [Stream::new(seed, 0), Stream::new(seed, 1)] }
    }
}

impl Chance for Seeded {
    #[inline(always)]
    fn below(&mut self, side: Side, bound: u32) -> u32 {
        self.streams[side].below(bound)
    }

    #[inline(always)]
    fn percent(&mut self, side: Side, percent: u32) -> bool {
        self.streams[side].below(100) < percent
    }

    #[inline(always)]
    fn roll(&mut self, side: Side, dice: &Dice) -> i64 {
        dice.roll(&mut self.streams[side])
    }

    #[inline(always)]
    fn roll_by_table(&mut self, side: Side, _: &Dice, slots: &[AliasSlot]) -> i32 {
        AliasTable::pick_from(slots, self.streams[side].next())
    }

    fn key(&self) -> u64 {
        self.seed
    }
}
