//! Losing and regaining health.

use super::{EventContext, Executor, Fall, Id, NOBODY, Presence, Role, Unit};
use crate::limits;
use crate::model::{Event, Name, Side};
use crate::program::Variant;
use crate::program::ability_set::Bit;
use crate::rules::{FULL_HEALTH, Operation, Trigger};

impl<V: Variant> Executor<'_, V> {
    /// What a phase's `do` does is told as the unit's own strike.
    pub(super) fn cause_name(&self, cause: Option<Bit>) -> Option<Name> {
        let ability = self.in_play.ability(cause?);
        (ability.facts.trigger != Trigger::Act).then(|| ability.name.clone())
    }

    /// `damage` is past defense, and within the limit of a stat. Returns whether that may have woken a listener.
    #[inline(always)]
    pub(super) fn wound(&mut self, source: Id, victim: Id, damage: i64, cause: Option<Bit>) -> bool {
        let health = self.unit(victim).health - damage as i32;
        self.tell(move |executor| Event::Damaged {
            source,
            victim,
            amount: damage.into(),
            health: health.max(0).into(),
            ability: executor.cause_name(cause),
        });
        self.store_health(victim, health, source, cause)
    }

    /// `source` and `cause` are blamed if this fells it.
    #[inline(always)]
    fn store_health(&mut self, id: Id, health: i32, source: Id, cause: Option<Bit>) -> bool {
        let state = &mut *self.state;
        let unit = &mut state.units[id];
        let before = std::mem::replace(&mut unit.health, health);
        if health < unit.lowest_health {
            unit.lowest_health = health;
            state.watchdog.note_progress();
        }
        let is_awaited = unit.is_awaited;
        self.state.round.note_health(id, health, before);
        if health <= 0 && before > 0 {
            std::hint::cold_path();
            self.fall(id, source, cause);
        }
        if is_awaited {
            std::hint::cold_path();
            self.wake_healers_of(id);
        }
        is_awaited
    }

    #[inline(never)]
    fn fall(&mut self, unit: Id, killer: Id, cause: Option<Bit>) {
        self.tell(move |executor| Event::Died {
            unit,
            killer: Some(killer),
            cause: executor.cause_name(cause),
        });
        self.state.fallen.push(Fall { unit, killer, witnesses: [NOBODY; 2] });
        self.state.is_unsettled = true;
        self.state.watchdog.note_progress();
        // A death is a change even if the unit returns just as it was.
        self.state.round.note_lasting_change();
        self.share_bonuses(unit, -1);
    }

    /// Puts in place what chance has done to a side, which exact odds have worked out apart.
    /// `health_of` is asked of each in its line, front to back.
    pub fn leave_alive(&mut self, side: Side, mut health_of: impl FnMut(Id) -> i32) {
        self.state.round.may_differ = true;
        let mut id = self.state.front(side);
        while id != NOBODY {
            let health = health_of(id);
            if health != self.unit(id).health {
                self.store_health(id, health, id, None);
            }
            id = self.unit(id).behind;
        }
    }

    /// Heals a living unit, up to its full health.
    #[inline(always)]
    pub(in crate::program) fn heal(&mut self, unit: Id, amount: i64, context: &EventContext) {
        let amount = amount.min(self.unit(unit).wounds());
        if amount > 0 {
            self.regain(unit, amount, context);
            if self.is_heard(Trigger::Heal) {
                self.raise_heal(unit, amount, context);
            }
        }
    }

    #[inline(never)]
    fn raise_heal(&mut self, unit: Id, amount: i64, cause: &EventContext) {
        self.raise(
            Trigger::Heal,
            &mut EventContext::new(cause[Role::Holder], unit, amount),
            Some(cause.ability),
        );
    }

    #[inline(always)]
    fn regain(&mut self, id: Id, amount: i64, context: &EventContext) {
        let before = self.unit(id).health;
        let health = before + amount as i32;
        self.unit_mut(id).health = health;
        self.state.round.note_health(id, health, before);
        self.tell(move |executor| Event::Healed {
            source: context[Role::Holder],
            unit: id,
            amount: amount.into(),
            health: health.into(),
            ability: Some(executor.ability_name(context)),
        });
    }

    /// `add` moves current and full health together, as a weapon does. `set` names the current health.
    /// Neither is damage or healing to other abilities, and defense has no say.
    pub(in crate::program) fn change_health(
        &mut self,
        id: Id,
        operation: Operation,
        operand: i64,
        most: i64,
        context: &EventContext,
    ) {
        let health = i64::from(self.unit(id).health);
        let full = i64::from(self.unit(id).stats[FULL_HEALTH]);
        if health <= 0 {
            return;
        }
        let wanted = operation.apply(health, operand).max(0).min(most);
        if operation == Operation::Add {
            self.set_full_health(id, full.saturating_add(operand).min(most), context);
            return self.set_health(id, wanted as i32, context);
        }
        self.set_full_health(id, full.max(wanted), context);
        if wanted < health {
            self.wound(self.author(id, context), id, health - wanted, Some(context.ability));
        } else if wanted > health {
            self.regain(id, wanted - health, context);
        }
    }

    /// Current health falls with it, if it must.
    pub(in crate::program) fn set_full_health(&mut self, id: Id, full: i64, context: &EventContext) {
        let full = full.clamp(1, limits::STAT) as i32;
        if self.set_stat(id, FULL_HEALTH, full, context) {
            self.set_health(id, self.unit(id).health.min(full), context);
            if self.unit(id).is_awaited {
                self.wake_healers_of(id);
            }
        }
    }

    pub(super) fn set_health(&mut self, unit: Id, health: i32, context: &EventContext) {
        if health != self.unit(unit).health {
            self.tell(move |executor| Event::Changed {
                source: context[Role::Holder],
                unit,
                stat: "health".into(),
                value: health.into(),
                ability: executor.ability_name(context),
            });
            self.store_health(unit, health, self.author(unit, context), Some(context.ability));
        }
    }

    /// Raises a fallen unit that has not left, if there is room for it.
    pub(in crate::program) fn revive(&mut self, unit: Id, health: i64, context: &EventContext) {
        let health = health.min(self.unit(unit).stats[FULL_HEALTH].into());
        let Unit { side, presence, .. } = *self.unit(unit);
        let has_slot =
            presence == Presence::Present && self.state.slots.is_some_and(|slots| slots.are_filled_by_fallen);
        if health <= 0 || !(has_slot || self.has_room(side)) {
            return;
        }
        self.unit_mut(unit).presence = Presence::Present;
        self.state.arrivals += 1;
        self.cancel_grants(unit);
        self.tell(move |executor| Event::Revived {
            source: context[Role::Holder],
            unit,
            health: health.into(),
            ability: executor.ability_name(context),
        });
        self.store_health(unit, health as i32, context[Role::Holder], None);
        self.unit_mut(unit).lowest_health = health as i32;
        self.share_bonuses(unit, 1);
    }
}
