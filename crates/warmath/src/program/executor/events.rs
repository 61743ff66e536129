//! Offers an event to the abilities that listen for it.
//!
//! Abilities fire by `order`, then in the order of their definitions. Several holders of one ability go
//! front to back, side `a` first.

use super::stats::within_limits;
use super::{EventContext, Executor, Id, Presence, Role, Units};
use crate::limits;
use crate::model::{Event, Side};
use crate::program::Variant;
use crate::program::ability_set::{AbilitySet, Bit};
use crate::rules::Trigger;

/// The abilities that can hear of an event between two units, whatever its trigger.
/// It holds until an ability fires.
#[derive(Clone, Copy)]
pub(super) struct Audience(pub AbilitySet);

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(super) fn on(&self, trigger: Trigger) -> AbilitySet {
        V::narrow(self.sets.on[trigger as usize])
    }

    /// Whether any ability in play has this trigger.
    #[inline(always)]
    pub(super) fn is_heard(&self, trigger: Trigger) -> bool {
        self.on(trigger) != 0
    }

    #[inline(always)]
    pub(super) fn audience(&self, source: Id, victim: Id) -> Audience {
        self.audience_from(self.unit(source).side, source, victim)
    }

    /// `side` is the source's.
    #[inline(always)]
    pub(super) fn audience_from(&self, side: Side, source: Id, victim: Id) -> Audience {
        let abilities = &self.sets;
        let held_by_victim = V::narrow(self.state.units.get_or_blank(victim).held);
        let own = self.held(source) & abilities.of_source | held_by_victim & abilities.of_victim;
        Audience(own | V::narrow(self.state.holders.listening_to[side]))
    }

    /// Like `audience`, where the source may be out of reach, as is one who poisoned a fighter in an earlier duel.
    #[inline(always)]
    pub(super) fn audience_in_reach(&self, source: Id, victim: Id) -> Audience {
        let Audience(all) = self.audience(source, victim);
        if self.is_within_reach(source) {
            return Audience(all);
        }
        Audience(all & (!self.sets.of_source | self.on(Trigger::Always)))
    }

    #[inline(always)]
    pub(super) fn hears(&self, audience: Audience, trigger: Trigger) -> bool {
        audience.0 & self.on(trigger) != 0
    }

    /// `cause` is the ability whose effect raises the event, if one does.
    #[inline(always)]
    pub(super) fn raise(&mut self, trigger: Trigger, context: &mut EventContext, cause: Option<Bit>) {
        let audience = self.audience_in_reach(context[Role::Source], context[Role::Victim]);
        if self.hears(audience, trigger) {
            self.offer(trigger, audience, context, cause);
        }
    }

    /// Like `raise`, for an audience that is known to hear it.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        trigger: Trigger,
        audience: Audience,
        context: &mut EventContext,
        cause: Option<Bit>,
    ) {
        let on = self.on(trigger);
        match cause {
            None => self.fire_in_order(audience.0 & on, on, context),
            Some(cause) => self.fire_nested(audience.0 & on, on, context, cause),
        }
    }

    /// A unit is the source of its own events, and whoever fights for the enemy is their victim.
    #[inline(always)]
    pub(in crate::program) fn own_context(&self, id: Id, amount: i64) -> EventContext {
        EventContext::new(id, self.state.fighters[self.unit(id).side.other()], amount)
    }

    /// False if no ability can fire on a unit's own event.
    #[inline(always)]
    pub(super) fn may_hear_own(&self, trigger: Trigger, id: Id) -> bool {
        (self.held(id) | !self.sets.of_source) & self.on(trigger) != 0
    }

    /// A unit's own event, which others hear only if it fights for its side. Gives the amount, or 0 if cancelled.
    #[inline(never)]
    pub(super) fn raise_own(&mut self, trigger: Trigger, id: Id, amount: u32) -> u32 {
        self.raise_own_here(trigger, id, id == self.state.fighters[self.unit(id).side], amount)
    }

    /// `raise_own`, compiled into its caller.
    #[inline(always)]
    pub(super) fn raise_own_here(&mut self, trigger: Trigger, id: Id, is_fighter: bool, amount: u32) -> u32 {
        let mut context = self.own_context(id, amount.into());
        let on = self.on(trigger);
        let (due, listeners) = if is_fighter {
            (self.audience(id, context[Role::Victim]).0 & on, on)
        } else {
            (self.held(id) & on & self.sets.of_source, 0)
        };
        if due == 0 || !self.is_alive(id) {
            return amount;
        }
        self.fire_in_order(due, listeners, &mut context);
        if context.is_stopped { 0 } else { context.amount as u32 }
    }

    #[inline(always)]
    pub(super) fn fire(&mut self, bit: Bit, context: &mut EventContext) {
        context.ability = bit;
        let fire = if V::IS_LEAN {
            self.links[usize::from(bit)]
        } else {
            &*self.code.of_bit(self.in_play, bit).fire
        };
        fire(self, context);
    }

    /// Fires those that are `due`, which is not empty, and any of `latecomers` that gets a listener meanwhile.
    #[inline(always)]
    fn fire_in_order(&mut self, mut due: AbilitySet, latecomers: AbilitySet, context: &mut EventContext) {
        loop {
            let bit = V::first(due);
            self.fire(bit, context);
            // The ability may have summoned, woken or made a listener.
            if V::narrow(self.state.holders.newly_listening) & latecomers != 0 {
                std::hint::cold_path();
                due |= V::narrow(self.state.holders.newly_listening) & latecomers & !(V::only(bit) - 1);
            }
            due = V::narrow(due & due.wrapping_sub(1));
            if due == 0 || context.is_stopped || self.is_over() {
                return;
            }
        }
    }

    #[inline(never)]
    fn fire_nested(
        &mut self,
        due: AbilitySet,
        latecomers: AbilitySet,
        context: &mut EventContext,
        cause: Bit,
    ) {
        self.state.causes.push(cause);
        if self.state.causes.len() >= limits::CHAIN_DEPTH {
            self.fail_too_deep();
        } else if self.spend(1, Some(cause)) {
            self.fire_in_order(V::narrow(due), V::narrow(latecomers), context);
        }
        self.state.causes.pop();
    }

    /// Has each holder on `side` of the ability in `context` `fire`.
    /// Those from `joined` on, which that very ability has summoned, do not hear the event.
    #[inline(always)]
    pub(in crate::program) fn offer_to_listeners(
        &mut self,
        side: Side,
        joined: Id,
        with_fallen: bool,
        context: &mut EventContext,
        fire: &impl Fn(&mut Self, &mut EventContext, Id),
    ) {
        let list = self.list_of(context.ability);
        let mut walk = self.walk(list, side);
        while let Some(holder) = self.next_holder(&mut walk) {
            let takes_part = || holder == context[Role::Source] || holder == context[Role::Victim];
            let hears = || match with_fallen {
                true => self.unit(holder).presence == Presence::Present,
                false => self.unit(holder).health > 0 || takes_part(),
            };
            if holder < joined && hears() {
                (*fire)(self, context, holder);
                if context.is_stopped || self.is_over() {
                    return;
                }
            }
        }
    }

    /// Gives the event another amount.
    #[inline(always)]
    pub(in crate::program) fn adjust(&mut self, amount: i64, context: &mut EventContext) {
        let amount = within_limits(amount);
        if self.is_watched() && amount != context.amount {
            let context = &*context;
            self.tell(move |executor| Event::Adjusted {
                source: context[Role::Holder],
                unit: context[Role::Source],
                what: executor
                    .in_play
                    .ability(context.ability)
                    .facts
                    .trigger
                    .amount()
                    .unwrap_or("amount")
                    .into(),
                from: context.amount.into(),
                to: amount.into(),
                ability: executor.ability_name(context),
            });
        }
        context.amount = amount;
    }

    /// Cancels a strike, or damage.
    #[inline(always)]
    pub(in crate::program) fn cancel(&mut self, context: &mut EventContext) {
        if !std::mem::replace(&mut context.is_stopped, true) {
            let context = &*context;
            self.tell(move |executor| {
                let ability = executor.cause_name(Some(context.ability));
                let holder = ability.is_some().then_some(context[Role::Holder]);
                Event::Missed {
                    source: context[Role::Source],
                    victim: context[Role::Victim],
                    holder,
                    ability,
                }
            });
        }
    }

    /// Chooses the victim of a strike. The first choice stands.
    #[inline(always)]
    pub(in crate::program) fn aim(&mut self, victim: Id, context: &mut EventContext) {
        if !std::mem::replace(&mut context.is_stopped, true) && victim != context[Role::Victim] {
            context[Role::Victim] = victim;
            let context = &*context;
            self.tell(move |executor| Event::Aimed {
                source: context[Role::Source],
                holder: context[Role::Holder],
                victim,
                ability: executor.ability_name(context),
            });
        }
    }
}
