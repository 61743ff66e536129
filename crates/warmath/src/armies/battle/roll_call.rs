//! For short lines: who holds each ability, as one bit for each place. Finding the next holder is then
//! a few instructions, where walking the line was a mispredicted branch for every search.

use super::{Id, NOBODY, Play};
use crate::armies::hooks::{Mask, bits};
use crate::engine::{Chance, Observer, Side};

const SLOTS: usize = u64::BITS as usize;

/// One side's. A unit keeps its slot when others leave, so only joining and moving make it stale.
#[derive(Debug, Clone, Default)]
pub(super) struct RollCall {
    pub is_current: bool,
    ids: Vec<Id>,
    present: u64,
    /// By hook.
    holding: Vec<u64>,
}

impl RollCall {
    #[inline]
    pub fn strike_off(&mut self, slot: u8) {
        self.present &= !(1 << slot);
    }
}

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline(always)]
    pub(super) fn next_on_roll(&mut self, hooks: Mask, side: Side, after: Id) -> Id {
        if !self.state.rolls[side].is_current {
            self.call_roll(side);
        }
        let roll = &self.state.rolls[side];
        let behind =
            self.state.units.get(after as usize).map_or(u64::MAX, |unit| (u64::MAX - 1) << unit.slot);
        let holding = bits(hooks).fold(0, |holding, hook| holding | roll.holding[hook]);
        roll.ids.get((holding & roll.present & behind).trailing_zeros() as usize).copied().unwrap_or(NOBODY)
    }

    /// `None` if the roll cannot say.
    #[inline(always)]
    pub(super) fn place_on_roll(&self, id: Id) -> Option<i64> {
        let unit = self.unit(id);
        let roll = &self.state.rolls[unit.side];
        (roll.is_current && !unit.has_left)
            .then(|| (roll.present << (SLOTS as u8 - 1 - unit.slot)).count_ones().into())
    }

    /// To be called when a unit gains or loses one hook.
    #[inline]
    pub(super) fn amend_roll(&mut self, id: Id, bit: Mask) {
        let unit = self.state.units[id as usize];
        let roll = &mut self.state.rolls[unit.side];
        if roll.is_current && !unit.has_left {
            let holding = &mut roll.holding[bit.trailing_zeros() as usize];
            *holding = *holding & !(1 << unit.slot) | u64::from(unit.mask & bit != 0) << unit.slot;
        }
    }

    #[inline(never)]
    fn call_roll(&mut self, side: Side) {
        let mut roll = std::mem::take(&mut self.state.rolls[side]);
        roll.ids.clear();
        roll.ids.extend(self.state.ids(side).take(SLOTS));
        roll.holding.clear();
        roll.holding.resize(self.game.hooks.all.len(), 0);
        (roll.is_current, roll.present) = (true, 0);
        for (slot, &id) in (0..).zip(&roll.ids) {
            self.unit_mut(id).slot = slot;
            roll.present |= 1 << slot;
            bits(self.unit(id).mask & self.game.hooks.sought)
                .for_each(|hook| roll.holding[hook] |= 1 << slot);
        }
        self.state.rolls[side] = roll;
    }
}
