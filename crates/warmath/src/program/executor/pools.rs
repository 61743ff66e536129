//! What `let` names, and pools of dice. Both are kept on the stack `State::locals`.
//!
//! A pool lies there as its size and then its rolls, and is known by where it begins.

use super::{Executor, Id};
use crate::dice::Dice;
use crate::input::diagnostic::Place;
use crate::limits;
use crate::model::Name;
use crate::program::Variant;
use crate::rules::Column;
use crate::text::grouped;

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(in crate::program) fn local(&self, offset: usize) -> i64 {
        self.state.locals[self.state.frame + offset]
    }

    #[inline(always)]
    pub(in crate::program) fn set_local(&mut self, offset: usize, number: i64) {
        let at = self.state.frame + offset;
        self.state.locals[at] = number;
    }

    /// A pool of zeros. `place` is that of `count`.
    pub(in crate::program) fn new_pool(&mut self, count: i64, place: &Place) -> i64 {
        if count > limits::DICE_IN_POOL {
            let message = format!("this pool is past the limit of {} dice", grouped(limits::DICE_IN_POOL));
            self.fail(place.error(message, "keep it smaller, as in `min(100, x)`"));
        }
        let count = count.clamp(0, limits::DICE_IN_POOL);
        let count = if self.spend(count as u32, None) { count } else { 0 };
        let start = self.state.locals.len();
        self.state.locals.push(count);
        self.state.locals.resize(start + 1 + count as usize, 0);
        start as i64
    }

    /// `pool` is the newest.
    pub(in crate::program) fn roll_pool(
        &mut self,
        pool: i64,
        roller: Id,
        dice: &Dice,
        purpose: Option<&Name>,
    ) {
        self.note_work(self.pool(pool).len() as u64 * dice.throws());
        if !self.pool(pool).is_empty() && self.spend(0, None) {
            self.roll_onto_locals(self.unit(roller).side, dice, pool as usize + 1);
            self.sort_pool(pool);
            self.tell_rolls(roller, dice, purpose, |executor| executor.pool(pool).to_vec());
        }
    }

    /// `roll_pool`, for a stat that may be dice. Of nobody, it is 0.
    pub(in crate::program) fn roll_pool_of_stat(&mut self, pool: i64, id: Id, column: Column) {
        if self.somebody(id).is_none() {
            return;
        }
        let program = &self.in_play.program;
        if let Some(dice) = self.template(id).dice_of(column) {
            self.roll_pool(pool, id, dice, Some(&program.column_names[column]));
        }
        let stat = self.stat(id, column);
        for roll in self.pool_mut(pool) {
            *roll = (*roll + stat).clamp(program.columns[column].least, limits::STAT);
        }
    }

    pub(in crate::program) fn sort_pool(&mut self, pool: i64) {
        self.pool_mut(pool).sort_unstable_by(|left, right| right.cmp(left));
    }

    /// Once it is sorted, the highest comes first.
    pub(in crate::program) fn pool(&self, pool: i64) -> &[i64] {
        let rest = &self.state.locals[pool as usize..];
        &rest[1..=rest[0] as usize]
    }

    pub(in crate::program) fn pool_mut(&mut self, pool: i64) -> &mut [i64] {
        let rest = &mut self.state.locals[pool as usize..];
        let count = rest[0] as usize;
        &mut rest[1..=count]
    }
}
