//! Stats with the bonuses of `always` abilities.
//!
//! A bonus is never written to a unit, so there is never a stale one to take back. Those that reach whole sides
//! alike are kept as a sum for each side; the others are worked out whenever the stat is read.

use super::events::Audience;
use super::{Executor, Id, Role, Unit};
use crate::model::{Event, Side};
use crate::program::Variant;
use crate::program::ability_set::{AbilitySet, Bit};
use crate::program::compile::Boost;
use crate::program::facts::Share;
use crate::rules::Column;

impl<'a, V: Variant> Executor<'a, V> {
    #[inline(always)]
    pub(in crate::program) fn stat(&mut self, id: Id, column: Column) -> i64 {
        let boosters = self.in_play.abilities.boosters.get(column);
        let stored = i64::from(self.stored(id, column));
        if V::narrow(boosters.all) == 0 {
            return stored;
        }
        let value = self.unbounded_stat(id, column);
        self.bounded(id, column, value).into()
    }

    #[inline(always)]
    pub(super) fn unbounded_stat(&mut self, id: Id, column: Column) -> i64 {
        let boosters = self.in_play.abilities.boosters.get(column);
        let unsummed = (self.held(id) | V::narrow(self.sets.far_reaching)) & boosters.unsummed;
        let mut value =
            i64::from(self.stored(id, column)) + self.state.bonuses.get(column)[self.unit(id).side];
        if unsummed != 0 {
            std::hint::cold_path();
            value = self.with_unsummed(id, column, value, unsummed);
        }
        value
    }

    /// The attack of a strike's source or the defense of its victim, if the sums hold all its bonuses.
    /// It has yet to be brought within its limits.
    #[inline(always)]
    pub(super) fn plain_stat(
        &self,
        unit: &Unit,
        side: Side,
        column: Column,
        audience: Audience,
    ) -> Option<i64> {
        let is_plain = !self.is_watched() && audience.0 & self.sets.needs_calls[column] == 0;
        is_plain.then(|| i64::from(unit.stats[column]) + self.state.bonuses.get(column)[side])
    }

    /// Like `stat`, where the number is put to use: a watcher is told what went into it.
    #[inline(always)]
    pub(in crate::program) fn shown_stat(&mut self, id: Id, column: Column) -> i64 {
        if self.is_watched() { self.itemised_stat(id, column) } else { self.stat(id, column) }
    }

    #[inline(never)]
    fn itemised_stat(&mut self, id: Id, column: Column) -> i64 {
        let boosters = self.in_play.abilities.boosters.get(column).all;
        let stored = self.stored(id, column).into();
        let value =
            V::members(boosters).fold(stored, |value, bit| self.with_bonus(bit, id, column, value, true));
        self.bounded(id, column, value.min(self.in_play.program.columns[column].most)).into()
    }

    #[inline(never)]
    fn with_unsummed(&mut self, id: Id, column: Column, mut value: i64, unsummed: AbilitySet) -> i64 {
        for bit in V::members(unsummed) {
            if self.sets.summed & V::only(bit) == 0 {
                value = self.with_bonus(bit, id, column, value, false);
            } else if self.is_alive(id) {
                // The side's sum holds what the unit gives only to its allies.
                let own = self.in_row(id, self.in_play.ability(bit).column);
                let shares =
                    self.shares(bit).iter().filter(|share| share.column == column && share.leaves_out_holder);
                value = value.saturating_sub(shares.map(|share| share.size(own)).sum());
            }
        }
        value.min(self.in_play.program.columns[column].most)
    }

    /// `value` after each holder of one ability has had its say.
    #[inline(always)]
    fn with_bonus(&mut self, bit: Bit, id: Id, column: Column, mut value: i64, is_shown: bool) -> i64 {
        let code = self.code.of_bit(self.in_play, bit);
        let Some(boost) = code.boosts.iter().find(|boost| boost.column == column) else { return value };
        let was_confined = std::mem::take(&mut self.state.is_confined);
        if self.sets.listed & V::only(bit) == 0 {
            value = self.with_bonus_of(id, bit, boost, id, value, is_shown);
        } else {
            for side in Side::BOTH {
                if boost.receivers.admits(side == self.unit(id).side) {
                    let mut walk = self.walk(self.list_of(bit), side);
                    while let Some(holder) = self.next_holder(&mut walk) {
                        value = self.with_bonus_of(holder, bit, boost, id, value, is_shown);
                    }
                }
            }
        }
        self.state.is_confined = was_confined;
        value
    }

    #[inline(always)]
    fn with_bonus_of(
        &mut self,
        holder: Id,
        bit: Bit,
        boost: &Boost<V>,
        id: Id,
        before: i64,
        is_shown: bool,
    ) -> i64 {
        let mut context = self.own_context(holder, 0);
        context.ability = bit;
        context.value = self.in_row(holder, self.in_play.ability(bit).column).into();
        context[Role::Candidate] = id;
        if context.value == 0 || !self.is_alive(holder) {
            return before;
        }
        let value = (boost.apply)(self, &mut context, before);
        if is_shown && value != before {
            self.tell(|executor| Event::Adjusted {
                source: holder,
                unit: id,
                what: executor.in_play.program.column_names[boost.column].clone(),
                from: before.into(),
                to: value.into(),
                ability: executor.ability_name(&context),
            });
        }
        value
    }

    /// Adds a unit's bonuses to the sums as it joins or rises, or with a `sign` of -1 takes them off as it falls.
    #[inline(always)]
    pub(super) fn share_bonuses(&mut self, holder: Id, sign: i64) {
        for bit in V::members(self.held(holder) & self.sets.summed) {
            self.share_bonus(holder, bit, self.in_row(holder, self.in_play.ability(bit).column), sign);
        }
    }

    #[inline(never)]
    pub(super) fn share_bonus(&mut self, holder: Id, bit: Bit, value: i32, sign: i64) {
        let own_side = self.unit(holder).side;
        for share in self.shares(bit) {
            for side in Side::BOTH {
                if share.receivers.admits(side == own_side) {
                    self.state.bonuses.get_mut(share.column)[side] += sign * share.size(value);
                }
            }
        }
    }

    fn shares(&self, bit: Bit) -> &'a [Share] {
        let bonus = self.in_play.ability(bit).facts.bonus.as_ref();
        bonus.and_then(|bonus| bonus.shares.as_deref()).unwrap_or_default()
    }
}
