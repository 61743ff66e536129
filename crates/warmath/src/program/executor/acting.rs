//! One unit's turn in a flow with phases. Unlike in a duel, others hear every unit's own events, and a unit that
//! has fallen can still have them.

use super::holders::List;
use super::{EventContext, Executor, Id, Role};
use crate::model::Side;
use crate::program::Variant;
use crate::rules::{Column, Trigger};

impl<V: Variant> Executor<'_, V> {
    /// Whether any ability would fire on a unit's own event.
    #[inline(always)]
    pub fn hears_own(&self, trigger: Trigger, id: Id) -> bool {
        self.is_heard(trigger)
            && self.hears(self.audience(id, self.own_context(id, 0)[Role::Victim]), trigger)
    }

    /// Gives the amount, or 0 if it is cancelled.
    #[inline(always)]
    pub fn raise_for(&mut self, trigger: Trigger, id: Id, amount: u32) -> u32 {
        if self.is_heard(trigger) { self.raise_heard_for(trigger, id, amount) } else { amount }
    }

    #[inline(never)]
    fn raise_heard_for(&mut self, trigger: Trigger, id: Id, amount: u32) -> u32 {
        let mut context = self.own_context(id, amount.into());
        self.raise(trigger, &mut context, None);
        if context.is_stopped { 0 } else { context.amount as u32 }
    }

    /// Adds a side's front unit, and those behind it who have abilities for a turn of their own, front to back.
    pub fn front_and_supporters(&mut self, side: Side, ids: &mut Vec<Id>) {
        let mut found = std::mem::take(&mut self.state.chosen);
        for list in [List::Turn, List::End, List::Timed] {
            let mut walk = self.walk(list, side);
            while let Some(id) = self.next_holder(&mut walk) {
                found.push((self.unit(id).rank.into(), id));
            }
        }
        found.sort_unstable();
        found.dedup();
        let front = self.state.front(side);
        ids.push(front);
        ids.extend(found.drain(..).map(|found| found.1).filter(|&id| id != front));
        self.state.chosen = found;
        self.spend(0, None);
    }

    /// Whether a turn without strikes can come to anything.
    pub fn has_turn_effects_for(&self, id: Id) -> bool {
        self.hears_own(Trigger::Turn, id)
            || self.hears_own(Trigger::End, id)
            || self.held(id) & self.sets.timed != 0
    }

    /// Returns how often it strikes.
    #[inline(always)]
    pub fn begin_own_turn(&mut self, id: Id, strikes: u32) -> u32 {
        self.age_grants_of(id);
        self.raise_for(Trigger::Turn, id, strikes)
    }

    #[inline(always)]
    pub fn end_own_turn(&mut self, id: Id) {
        self.raise_for(Trigger::End, id, 0);
        self.end_grants_of(id);
    }

    /// Raises `aim`, and gives the victim that it leaves.
    #[inline(always)]
    pub fn aim_at(&mut self, striker: Id, victim: Id) -> Id {
        if !self.is_heard(Trigger::Aim) {
            return victim;
        }
        let mut context = EventContext::new(striker, victim, 0);
        self.raise(Trigger::Aim, &mut context, None);
        context[Role::Victim]
    }

    /// Runs the `do` of the phase that has this column.
    #[inline(always)]
    pub fn act(&mut self, column: Column, actor: Id, victim: Id) {
        let bit = self.in_play.abilities.bit_of[column].expect("a phase's `do` is always in play");
        self.fire(bit, &mut EventContext::new(actor, victim, 0));
    }
}
