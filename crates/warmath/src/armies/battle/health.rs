//! Damage and healing.

use super::fire::Moment;
use super::state::Fall;
use super::{Id, NOBODY, Play};
use crate::engine::{Chance, Event, Name, Observer};
use crate::limits;
use crate::rules::{DEFENSE, FULL_HEALTH, Operation, Trigger};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline(always)]
    pub(super) fn wounds(&self, id: Id) -> i64 {
        i64::from(self.number(id, FULL_HEALTH)) - i64::from(self.unit(id).health)
    }

    /// The name of an ability, for an event.
    #[inline(always)]
    pub(super) fn label(&self, hook: Option<usize>) -> Option<Name> {
        hook.filter(|_| O::IS_WATCHING).map(|hook| self.ability(hook).name.clone())
    }

    /// Takes defense off `attack` and deals the rest to a living unit. Returns the damage.
    #[inline(always)]
    pub(super) fn harm(
        &mut self,
        source: Id,
        victim: Id,
        attack: i64,
        hook: Option<usize>,
        is_strike: bool,
    ) -> i64 {
        let mut damage = attack.saturating_sub(self.shown_stat(victim, DEFENSE)).clamp(0, limits::STAT);
        if damage > 0 && self.game.hooks.on[Trigger::Damage as usize] != 0 {
            let mut moment = Moment::new(source, victim, damage);
            self.fire(Trigger::Damage, &mut moment);
            damage = if moment.is_stopped || !self.is_alive(victim) { 0 } else { moment.amount };
        }
        if is_strike || damage > 0 {
            self.wound(source, victim, damage, hook);
        }
        damage
    }

    #[inline(always)]
    fn wound(&mut self, source: Id, victim: Id, damage: i64, hook: Option<usize>) {
        let (before, ability) = (self.unit(victim).health, self.label(hook));
        let health = before - damage as i32;
        self.observer.see(|| Event::Damaged {
            source,
            victim,
            amount: damage.into(),
            health: health.max(0).into(),
            ability,
        });
        self.store_health(victim, health, source, hook);
    }

    /// `source` and `hook` are blamed if this fells it.
    #[inline(always)]
    pub(super) fn store_health(&mut self, id: Id, health: i32, source: Id, hook: Option<usize>) {
        let unit = &mut self.state.units[id as usize];
        let before = std::mem::replace(&mut unit.health, health);
        self.state.watchdog.note_progress_if(health < unit.lowest_health);
        unit.lowest_health = unit.lowest_health.min(health);
        self.note_change(id, 0, i64::from(health) - i64::from(before));
        if health <= 0 && before > 0 {
            self.fall(id, source, hook);
        }
        self.rouse_around(id);
    }

    #[inline(never)]
    fn fall(&mut self, unit: Id, killer: Id, hook: Option<usize>) {
        let cause = self.label(hook);
        self.observer.see(|| Event::Died { unit, killer: Some(killer), cause });
        let state = &mut *self.state;
        state.fallen.push(Fall { unit, killer, witnesses: [NOBODY; 2] });
        state.is_duel_over |= state.pair.contains(&unit);
        state.watchdog.note_progress();
        // A death is a change even if the unit returns just as it was.
        state.drift = state.drift.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn heal(&mut self, source: Id, unit: Id, amount: i64, hook: usize) {
        let amount = amount.min(self.wounds(unit));
        if amount > 0 {
            self.restore(source, unit, amount, hook);
            self.fire(Trigger::Heal, &mut Moment::new(source, unit, amount));
        }
    }

    #[inline(always)]
    fn restore(&mut self, source: Id, unit: Id, amount: i64, hook: usize) {
        let (health, ability) = (self.unit(unit).health + amount as i32, self.label(Some(hook)));
        self.observer.see(|| Event::Healed {
            source,
            unit,
            amount: amount.into(),
            health: health.into(),
            ability,
        });
        self.store_health(unit, health, source, None);
    }

    /// `add` moves current and full health together, as a weapon does. `set` names the current health.
    /// Neither is damage or healing to other abilities, and defense has no say.
    pub(super) fn change_health(&mut self, unit: Id, operation: Operation, operand: i64, moment: &Moment) {
        let (health, full) = (i64::from(self.unit(unit).health), i64::from(self.number(unit, FULL_HEALTH)));
        let wanted = operation.apply(health, operand).clamp(0, limits::STAT);
        if operation == Operation::Add {
            self.change_stat(unit, FULL_HEALTH, full.saturating_add(operand).max(1), moment);
            return self.announce_health(unit, wanted as i32, moment);
        }
        self.change_stat(unit, FULL_HEALTH, full.max(wanted), moment);
        if wanted < health {
            self.wound(self.author(unit, moment), unit, health - wanted, Some(moment.hook));
        } else if wanted > health {
            self.restore(moment.holder, unit, wanted - health, moment.hook);
        }
    }

    pub(super) fn announce_health(&mut self, unit: Id, health: i32, moment: &Moment) {
        if health != self.unit(unit).health {
            let (source, ability) = (moment.holder, &self.ability(moment.hook).name);
            self.observer.see(|| Event::Changed {
                source,
                unit,
                stat: "health".into(),
                value: health.into(),
                ability: ability.clone(),
            });
            self.store_health(unit, health, self.author(unit, moment), Some(moment.hook));
        }
    }

    pub(super) fn revive(&mut self, unit: Id, health: i64, moment: &Moment) {
        let health = health.min(self.number(unit, FULL_HEALTH).into());
        if health > 0 {
            self.cancel_leases(unit);
            let (source, ability) = (moment.holder, &self.ability(moment.hook).name);
            self.observer.see(|| Event::Revived {
                source,
                unit,
                health: health.into(),
                ability: ability.clone(),
            });
            self.store_health(unit, health as i32, source, None);
            self.unit_mut(unit).lowest_health = health as i32;
        }
    }
}
