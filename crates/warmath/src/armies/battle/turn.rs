//! One side's turn, and the strikes in it.

use super::fire::Moment;
use super::{Id, NOBODY, Play};
use crate::engine::{Chance, Observer, Side};
use crate::limits;
use crate::rules::{ATTACK, STYLE, Style, Trigger};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline]
    pub(super) fn turn(&mut self, side: Side) {
        self.age_leases(side);
        self.call_strikers(side);
        self.settle();
        for index in 0..self.state.strikers.len() {
            let (striker, strikes) = self.state.strikers[index];
            for _ in 0..strikes {
                if self.state.is_duel_over || !self.is_alive(striker) || !self.may_go_on() {
                    break;
                }
                self.strike(striker);
                self.settle();
            }
        }
        self.fire_for_each(Trigger::End, side);
        self.end_leases(side);
        self.settle();
    }

    /// Fires `turn` for the whole side. Its amount is how often a unit strikes: once for the front unit.
    #[inline]
    fn call_strikers(&mut self, side: Side) {
        self.state.strikers.clear();
        let hooks = self.game.hooks.on[Trigger::Turn as usize] & self.game.hooks.by_self;
        let (front, existing) = (self.front(side), self.state.units.len() as Id);
        let mut unit = front;
        while unit != NOBODY {
            if unit < existing
                && let Some(strikes @ 1..) = self.fire_own(Trigger::Turn, unit, (unit == front).into())
            {
                self.state.strikers.push((unit, strikes));
            }
            unit = self.next_holder(hooks, side, unit);
        }
    }

    #[inline]
    fn strike(&mut self, striker: Id) {
        let is_armed = match self.number(striker, STYLE) {
            Style::NEVER => false,
            style => style == Style::DICE || self.stat(striker, ATTACK) > 0,
        };
        if !is_armed {
            return;
        }
        let mut aim = Moment::new(striker, self.front(self.unit(striker).side.other()), 0);
        self.fire(Trigger::Aim, &mut aim);
        let attack = self.roll_attack(striker);
        self.land(striker, aim.victim, attack, None);
    }

    /// 0 for a unit that has no attack.
    #[inline]
    pub(super) fn roll_attack(&mut self, id: Id) -> i64 {
        let style = self.number(id, STYLE);
        if style == Style::NEVER {
            return 0;
        }
        let (bonus, side) = (self.shown_stat(id, ATTACK), self.unit(id).side);
        let dice = self.profile(id).dice.as_ref().filter(|_| style == Style::DICE);
        dice.map_or(0, |dice| self.luck().roll(side, dice)).saturating_add(bonus).clamp(0, limits::STAT)
    }

    /// A strike from `strike` to `hit`. `hook` is the ability that makes it, if it is not the unit's own.
    #[inline]
    pub(super) fn land(&mut self, striker: Id, victim: Id, attack: i64, hook: Option<usize>) {
        let mut moment = Moment::new(striker, victim, attack);
        self.fire(Trigger::Strike, &mut moment);
        // An ability may strike for a unit that has just fallen; a unit's own strike dies with it.
        if moment.is_stopped || !self.is_alive(victim) || (hook.is_none() && !self.is_alive(striker)) {
            return;
        }
        moment.amount = self.harm(striker, victim, moment.amount, hook, true);
        self.fire(Trigger::Hit, &mut moment);
    }
}
