//! What `let` names, and pools of dice. Both are kept on the stack `State::locals`.
//!
//! A pool lies there as its size and then its rolls, and is known by where it begins.

use super::{Executor, Id};
use crate::dice::Dice;
use crate::input::diagnostic::Place;
use crate::limits;
use crate::model::Name;
use crate::program::Variant;
use crate::text::grouped;

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(in crate::program) fn local(&self, slot: usize) -> i64 {
        self.state.locals[self.state.frame + slot]
    }

    #[inline(always)]
    pub(in crate::program) fn set_local(&mut self, slot: usize, number: i64) {
        let at = self.state.frame + slot;
        self.state.locals[at] = number;
    }

    /// `place` is that of `count`.
    pub(in crate::program) fn roll_pool(
        &mut self,
        roller: Id,
        (count, place): (i64, &Place),
        dice: &Dice,
        purpose: Option<&Name>,
    ) -> i64 {
        if count > limits::DICE_IN_POOL {
            let message = format!("this pool is past the limit of {} dice", grouped(limits::DICE_IN_POOL));
            self.fail(place.error(message, "keep it smaller, as in `min(100, x)`"));
        }
        self.note_work((count.clamp(0, limits::DICE_IN_POOL) as u64) * (1 + dice.throws()));
        let count = if self.spend(0, None) { count.max(0) } else { 0 };
        let start = self.state.locals.len();
        self.state.locals.push(count);
        if count > 0 {
            self.state.locals.resize(start + 1 + count as usize, 0);
            self.roll_onto_locals(self.unit(roller).side, dice, start + 1);
            self.state.locals[start + 1..].sort_unstable_by(|left, right| right.cmp(left));
            self.tell_rolls(roller, dice, purpose, |executor| executor.pool(start as i64).to_vec());
        }
        start as i64
    }

    /// The highest first.
    pub(in crate::program) fn pool(&self, start: i64) -> &[i64] {
        let pool = &self.state.locals[start as usize..];
        &pool[1..=pool[0] as usize]
    }
}
