//! Settles deaths as a flow with phases does: a batch at a time, and then the abilities that wait, one by one.
//!
//! The dead keep their places in line throughout, for what they summon.

use super::{EventContext, Executor, Fall, Id, NOBODY, Presence, Reach, Role, State};
use crate::limits;
use crate::model::Side;
use crate::program::Variant;
use crate::program::ability_set::Bit;
use crate::rules::Trigger;

/// An ability that has heard its event, and has yet to fire.
#[derive(Debug, Clone, Copy)]
pub(super) struct Waiting {
    pub ability: Bit,
    pub holder: Id,
    pub source: Id,
    pub victim: Id,
    pub amount: i64,
}

/// Who comes first among units that fall or wait together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Precedence {
    /// A ranking among the program's queries.
    pub priority: Option<usize>,
    /// What that leaves tied: this side first, and each side front to back.
    pub side: Side,
}

impl<V: Variant> Executor<'_, V> {
    /// The context is that of an ability that waits.
    pub(in crate::program) fn wait(&mut self, context: &EventContext) {
        self.state.waiting.push(Waiting {
            ability: context.ability,
            holder: context[Role::Holder],
            source: context[Role::Source],
            victim: context[Role::Victim],
            amount: context.amount,
        });
        self.state.is_unsettled = true;
    }

    /// Leaves the dead on `State::fallen`, to be removed.
    #[inline(never)]
    pub fn settle_in_batches(&mut self, precedence: Precedence) {
        let most_waited = limits::WAITED + 10 * self.state.joined() as usize;
        let mut raised = 0;
        let mut waited = 0;
        self.state.witnesses = [NOBODY; 2];
        self.state.reach = Reach::Past(Presence::Settled);
        while !self.is_over() {
            if raised < self.state.fallen.len() {
                raised = self.raise_batch(raised, precedence);
            } else if self.state.waiting.is_empty() {
                break;
            } else if waited == most_waited {
                self.fail_endless_waiting();
            } else {
                waited += 1;
                self.fire_one_waiting(precedence);
            }
        }
        self.state.reach = Reach::Lines;
    }

    /// The batch is `fallen[start..]`. Returns where it ends.
    fn raise_batch(&mut self, start: usize, precedence: Precedence) -> usize {
        let end = self.state.fallen.len();
        if end > self.most_deaths() {
            self.fail_endless_deaths();
            return end;
        }
        self.mark_the_dead(start..end, Presence::Leaving);
        Side::BOTH.into_iter().for_each(|side| self.draw_back_marker(side));
        self.refresh_auras();
        if self.is_heard(Trigger::Death) {
            let arrivals = self.state.arrivals;
            self.order_batch(start..end, precedence);
            for at in start..end {
                let Fall { unit, killer, .. } = self.state.fallen[at];
                self.raise(Trigger::Death, &mut EventContext::new(killer, unit, 0), None);
            }
            let has_risen = |fall: &Fall| self.is_alive(fall.unit);
            if self.state.arrivals != arrivals && self.state.fallen[start..end].iter().any(has_risen) {
                self.refresh_auras();
            }
            self.mark_the_dead(start..end, Presence::Settled);
        }
        end
    }

    /// One who has risen and fallen again belongs to a later batch, and is not yet `Settled`.
    #[inline(always)]
    fn mark_the_dead(&mut self, batch: std::ops::Range<usize>, presence: Presence) {
        let State { units, fallen, .. } = &mut *self.state;
        for fall in &fallen[batch] {
            let unit = &mut units[fall.unit];
            if unit.health <= 0 && (presence == Presence::Leaving || unit.presence == Presence::Leaving) {
                unit.presence = presence;
            }
        }
    }

    /// A marker on a unit that leaves goes to the nearest one ahead that stays.
    #[inline(always)]
    fn draw_back_marker(&mut self, side: Side) {
        while let Some(unit) = self.somebody(self.state.lines[side].marker)
            && unit.presence != Presence::Present
        {
            self.state.lines[side].marker = unit.ahead;
        }
    }

    fn order_batch(&mut self, batch: std::ops::Range<usize>, precedence: Precedence) {
        if batch.len() == 1 {
            return;
        }
        let State { units, fallen, .. } = &mut *self.state;
        let position = |id: Id| (units[id].side != precedence.side, units[id].rank);
        fallen[batch.clone()].sort_by_key(|fall| position(fall.unit));
        let Some(priority) = precedence.priority else { return };
        // Drawing lots among deaths that nobody hears of would only multiply the branches of exact odds.
        let is_heard = |fall: &&Fall| self.hears(self.audience(fall.killer, fall.unit), Trigger::Death);
        let mut heard: Vec<Id> =
            self.state.fallen[batch.clone()].iter().filter(is_heard).map(|fall| fall.unit).collect();
        let count = heard.len();
        self.rank(priority, &mut heard, count);
        let mut turns: Vec<(Id, usize)> = heard.into_iter().zip(0..).collect();
        turns.sort_unstable();
        self.state.fallen[batch].sort_by_key(|fall| {
            turns.binary_search_by_key(&fall.unit, |turn| turn.0).map_or(count, |at| turns[at].1)
        });
    }

    /// Of those with the lowest `order`, the earliest of the holder that has precedence.
    fn fire_one_waiting(&mut self, precedence: Precedence) {
        let in_play = self.in_play;
        let order = |waiting: &Waiting| in_play.ability(waiting.ability).tree.order;
        self.note_work(self.state.waiting.len() as u64);
        let lowest = self.state.waiting.iter().map(order).min();
        let is_due = |waiting: &Waiting| Some(order(waiting)) == lowest;
        let mut holders: Vec<Id> = self
            .state
            .waiting
            .iter()
            .filter(|waiting| is_due(waiting))
            .map(|waiting| waiting.holder)
            .collect();
        holders.sort_unstable_by_key(|&id| (self.unit(id).side != precedence.side, self.unit(id).rank));
        holders.dedup();
        if let Some(priority) = precedence.priority {
            self.rank(priority, &mut holders, 1);
        }
        let is_next = |waiting: &Waiting| is_due(waiting) && waiting.holder == holders[0];
        let at = self.state.waiting.iter().position(is_next).expect("the holder is one that waits");
        let Waiting { ability, holder, source, victim, amount } = self.state.waiting.remove(at);
        let mut context = EventContext::new(source, victim, amount);
        context.ability = ability;
        context[Role::Holder] = holder;
        context.value = self.stat(holder, in_play.ability(ability).column);
        if let Some(resume) = &self.code.of_bit(in_play, ability).resume
            && context.value != 0
            && self.spend(1, Some(ability))
        {
            resume(self, &mut context);
        }
    }
}
