//! Abilities that are granted, for good or for some turns.

use super::holders::List;
use super::{EventContext, Executor, Id, Role};
use crate::limits;
use crate::model::{Event, Side};
use crate::program::Variant;
use crate::program::layout::TimedGrant;
use crate::rules::Column;

impl<V: Variant> Executor<'_, V> {
    /// The record of a grant, if the unit has the ability only for a while.
    #[inline(always)]
    fn running_grant(&self, unit: Id, column: Column) -> Option<TimedGrant> {
        self.in_play.program.layout.grants[column].filter(|grant| self.in_row(unit, grant.timer()) > 0)
    }

    /// A grant replaces an earlier one, and never lowers what the unit has of its own.
    pub(in crate::program) fn grant(
        &mut self,
        unit: Id,
        column: Column,
        value: i64,
        turns: Option<i64>,
        context: &EventContext,
    ) {
        if value <= 0 || turns.is_some_and(|turns| turns <= 0) {
            return;
        }
        let own = self.in_row(unit, self.running_grant(unit, column).map_or(column, |grant| grant.saved()));
        let value = own.max(value.min(limits::STAT) as i32);
        let turns = turns.map(|turns| turns.min(limits::STAT) as u32);
        match turns.zip(self.in_play.program.layout.grants[column]) {
            Some((turns, grant)) => {
                self.write_grant(unit, grant, [turns as i32 + 1, own, context[Role::Holder] as i32]);
            }
            None => self.stop_timer(unit, column),
        }
        self.write(unit, column, value);
        self.tell(move |executor| Event::Granted {
            source: context[Role::Holder],
            unit,
            granted: executor.in_play.program.column_names[column].clone(),
            value: value.into(),
            turns,
            ability: executor.ability_name(context),
        });
    }

    /// `record` is in the order of its columns.
    #[inline(always)]
    fn write_grant(&mut self, unit: Id, grant: TimedGrant, record: [i32; 3]) {
        let Some(row) = self.own_row(unit) else { return };
        let state = &mut *self.state;
        let stored = &mut state.rows[row + grant.0..][..record.len()];
        if !state.round.may_differ {
            for (column, (&value, &before)) in (grant.0..).zip(record.iter().zip(&*stored)) {
                state.round.note_stat(unit, column, value, before);
            }
        }
        stored.copy_from_slice(&record);
    }

    /// Leaves the ability as it is.
    pub(super) fn stop_timer(&mut self, unit: Id, column: Column) {
        if let Some(grant) = self.running_grant(unit, column) {
            self.write_grant(unit, grant, [0; 3]);
        }
    }

    /// Who is credited with damage: the holder, or whoever granted it the ability that now harms it.
    #[inline(always)]
    pub(in crate::program) fn author(&self, target: Id, context: &EventContext) -> Id {
        if target == context[Role::Holder] { self.granter_of(target, context) } else { context[Role::Holder] }
    }

    #[inline(never)]
    fn granter_of(&self, target: Id, context: &EventContext) -> Id {
        let grant = self.running_grant(target, self.in_play.ability(context.ability).column);
        grant.map_or(target, |grant| self.in_row(target, grant.granter()) as Id)
    }

    /// As a side's turn begins.
    #[inline(always)]
    pub(super) fn age_grants(&mut self, side: Side) {
        if self.state.holders.has_timed(side) {
            self.for_grants_of_side(side, Self::age);
        }
    }

    /// As it ends.
    #[inline(always)]
    pub(super) fn end_grants(&mut self, side: Side) {
        if self.state.holders.has_timed(side) {
            self.for_grants_of_side(side, Self::expire_if_due);
        }
    }

    /// In a flow with phases, each unit counts its own turns.
    #[inline(always)]
    pub(super) fn age_grants_of(&mut self, unit: Id) {
        self.for_grants(unit, Self::age);
    }

    #[inline(always)]
    pub(super) fn end_grants_of(&mut self, unit: Id) {
        self.for_grants(unit, Self::expire_if_due);
    }

    #[inline(always)]
    fn age(&mut self, unit: Id, _: Column, grant: TimedGrant) {
        self.write_row(unit, grant.timer(), (self.in_row(unit, grant.timer()) - 1).max(1));
    }

    #[inline(always)]
    fn expire_if_due(&mut self, unit: Id, column: Column, grant: TimedGrant) {
        if self.in_row(unit, grant.timer()) == 1 && self.is_alive(unit) && !self.is_over() {
            self.expire(unit, column, grant);
        }
    }

    /// A unit that returns from death leaves its poison behind.
    pub(super) fn cancel_grants(&mut self, unit: Id) {
        self.for_grants(unit, Self::expire);
    }

    #[inline(never)]
    fn expire(&mut self, unit: Id, column: Column, grant: TimedGrant) {
        let value = self.in_row(unit, grant.saved());
        self.write_grant(unit, grant, [0; 3]);
        self.write(unit, column, value);
        self.tell(move |executor| Event::Expired {
            unit,
            granted: executor.in_play.program.column_names[column].clone(),
            value: value.into(),
        });
    }

    #[inline(never)]
    fn for_grants_of_side(&mut self, side: Side, visit: impl Fn(&mut Self, Id, Column, TimedGrant)) {
        let mut walk = self.walk(List::Timed, side);
        while let Some(unit) = self.next_holder(&mut walk) {
            self.for_grants(unit, &visit);
        }
    }

    #[inline(always)]
    fn for_grants(&mut self, unit: Id, visit: impl Fn(&mut Self, Id, Column, TimedGrant)) {
        for bit in V::members(self.held(unit) & self.sets.timed) {
            let column = self.in_play.ability(bit).column;
            if let Some(grant) = self.running_grant(unit, column) {
                visit(self, unit, column, grant);
            }
        }
    }
}
