//! Abilities that are granted, for good or for some turns.

use super::fire::Moment;
use super::{Id, NOBODY, Play};
use crate::armies::hooks::bits;
use crate::armies::rules::Lease;
use crate::engine::{Chance, Event, Observer, Side};
use crate::limits;
use crate::rules::Column;

impl<C: Chance, O: Observer> Play<'_, C, O> {
    /// The lease on an ability, if the unit has it only for a while.
    fn running_lease(&self, unit: Id, column: Column) -> Option<Lease> {
        self.game.rules.ledgers[column].lease.filter(|lease| self.number(unit, lease.timer) > 0)
    }

    /// A grant replaces an earlier one, and never lowers what the unit has of its own.
    pub(super) fn grant(
        &mut self,
        unit: Id,
        column: Column,
        value: i64,
        turns: Option<i64>,
        moment: &Moment,
    ) {
        if value <= 0 || turns.is_some_and(|turns| turns <= 0) {
            return;
        }
        let own = self.number(unit, self.running_lease(unit, column).map_or(column, |lease| lease.saved));
        let (value, turns) =
            (own.max(value.min(limits::STAT) as i32), turns.map(|turns| turns.min(limits::STAT) as u32));
        match turns.zip(self.game.rules.ledgers[column].lease) {
            Some((turns, lease)) => {
                self.write_lease(unit, lease, [turns as i32 + 1, own, moment.holder as i32])
            }
            None => self.drop_lease(unit, column),
        }
        self.write(unit, column, value);
        let (granted, ability) = (self.game.rules.vocabulary.name(column), &self.ability(moment.hook).name);
        self.observer.see(|| Event::Granted {
            source: moment.holder,
            unit,
            granted: granted.clone(),
            value: value.into(),
            turns,
            ability: ability.clone(),
        });
    }

    fn write_lease(&mut self, unit: Id, lease: Lease, [timer, saved, granter]: [i32; 3]) {
        self.write(unit, lease.timer, timer);
        self.write(unit, lease.saved, saved);
        self.write(unit, lease.granter, granter);
    }

    /// Stops the clock, and leaves the ability as it is.
    pub(super) fn drop_lease(&mut self, unit: Id, column: Column) {
        if let Some(lease) = self.running_lease(unit, column) {
            self.write_lease(unit, lease, [0; 3]);
        }
    }

    /// Who is credited with damage: the holder, or whoever granted it the ability that now harms it.
    #[inline(always)]
    pub(super) fn author(&self, target: Id, moment: &Moment) -> Id {
        if target != moment.holder {
            return moment.holder;
        }
        let lease = self.running_lease(target, self.ability(moment.hook).column);
        lease.map_or(target, |lease| self.number(target, lease.granter) as Id)
    }

    #[inline(always)]
    pub(super) fn age_leases(&mut self, side: Side) {
        self.each_lease_of_side(side, |play, unit, _, lease| {
            play.write(unit, lease.timer, (play.number(unit, lease.timer) - 1).max(1));
        });
    }

    #[inline(always)]
    pub(super) fn end_leases(&mut self, side: Side) {
        self.each_lease_of_side(side, |play, unit, column, lease| {
            if play.number(unit, lease.timer) == 1 && play.is_alive(unit) {
                play.expire(unit, column, lease);
            }
        });
    }

    /// A unit that returns from death leaves its poison behind.
    pub(super) fn cancel_leases(&mut self, unit: Id) {
        self.each_lease(unit, Self::expire);
    }

    fn expire(&mut self, unit: Id, column: Column, lease: Lease) {
        let (value, granted) = (self.number(unit, lease.saved), self.game.rules.vocabulary.name(column));
        self.write_lease(unit, lease, [0; 3]);
        self.write(unit, column, value);
        self.observer.see(|| Event::Expired { unit, granted: granted.clone(), value: value.into() });
    }

    #[inline(always)]
    fn each_lease_of_side(&mut self, side: Side, visit: impl Fn(&mut Self, Id, Column, Lease)) {
        let leased = self.game.hooks.leased;
        let mut unit = self.next_holder(leased, side, NOBODY);
        while unit != NOBODY {
            self.each_lease(unit, &visit);
            unit = self.next_holder(leased, side, unit);
        }
    }

    fn each_lease(&mut self, unit: Id, visit: impl Fn(&mut Self, Id, Column, Lease)) {
        for hook in bits(self.unit(unit).mask & self.game.hooks.leased) {
            let column = self.ability(hook).column;
            if let Some(lease) = self.running_lease(unit, column) {
                visit(self, unit, column, lease);
            }
        }
    }
}
