//! The entries of an ability's `do`.

use super::targets::{Fallen, Living, Named};
use super::{Compiler, Entry, Link, Operand};
use crate::limits;
use crate::program::Variant;
use crate::program::executor::EventContext;
use crate::program::{Executor, Id};
use crate::rules::{ATTACK, Ability, Action, Effect, Expr, FULL_HEALTH, Operation, STYLE, Slot, Trigger};

/// What an effect does to one target.
type Act<V> = Box<dyn Fn(&mut Executor<V>, &mut EventContext, Id) + Send + Sync>;

/// Where an action goes once it is compiled. It is generic so that the action can be inlined there.
pub(super) trait ActionUse<V: Variant> {
    type Output;

    fn with(
        self,
        act: impl Fn(&mut Executor<V>, &mut EventContext, Id) + Send + Sync + 'static,
    ) -> Self::Output;
}

/// For an action that is one part of several.
struct Boxed;

impl<V: Variant> ActionUse<V> for Boxed {
    type Output = Act<V>;

    fn with(self, act: impl Fn(&mut Executor<V>, &mut EventContext, Id) + Send + Sync + 'static) -> Act<V> {
        Box::new(act)
    }
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn effects(&self, entry: Entry, ability: &Ability) -> Link<V> {
        if let [effect] = &ability.effects[..] {
            return self.effect(entry, effect, ability.trigger);
        }
        let effects: Vec<Link<V>> = ability
            .effects
            .iter()
            .map(|effect| self.effect(Entry::Passed, effect, ability.trigger))
            .collect();
        entry.then(move |executor, context| {
            for effect in &effects {
                effect(executor, context);
                if executor.is_over() {
                    return;
                }
            }
        })
    }

    fn effect(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let Some(condition) = &effect.condition else { return self.repeated(entry, effect, trigger) };
        self.only_if(condition, entry, self.repeated(Entry::Passed, effect, trigger))
    }

    fn repeated(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let Some(times) = &effect.times else { return self.once(entry, effect, trigger) };
        let times = self.operand(times);
        let once = self.once(Entry::Passed, effect, trigger);
        entry.then(move |executor, context| {
            for _ in 0..times.get(executor, context) {
                if !executor.spend(1, Some(context.ability)) {
                    return;
                }
                once(executor, context);
            }
        })
    }

    fn once(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let selector = &effect.selector;
        let living = self.targets::<Living>(entry, selector);
        let named = self.targets::<Named>(entry, selector);
        match &effect.action {
            Action::Damage { amount, as_strike: false } => {
                let amount = self.operand(amount);
                living.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let attack = amount.get(executor, context);
                        if attack > 0 {
                            executor.deal(executor.author(target, context), target, attack, context.ability);
                        }
                    },
                )
            }
            Action::Damage { amount, as_strike: true } => {
                let amount = self.operand(amount);
                living.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let attack = amount.get(executor, context).clamp(0, limits::STAT);
                        executor.strike_for(
                            executor.author(target, context),
                            target,
                            attack,
                            context.ability,
                        );
                    },
                )
            }
            Action::Heal(amount) => {
                let amount = self.operand(amount);
                living.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let amount = amount.get(executor, context);
                        executor.heal(target, amount, context);
                    },
                )
            }
            Action::Change(operation, changes) => {
                if let [(slot, operand)] = &changes[..] {
                    return self.change(*operation, *slot, operand, named);
                }
                let parts: Vec<Act<V>> = changes
                    .iter()
                    .map(|(slot, operand)| self.change(*operation, *slot, operand, Boxed))
                    .collect();
                named.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        parts.iter().for_each(|part| part(executor, context, target));
                    },
                )
            }
            Action::Grant { abilities, turns } => {
                let turns = turns.as_ref().map(|turns| self.operand(turns));
                let abilities: Vec<_> =
                    abilities.iter().map(|(column, value)| (*column, self.operand(value))).collect();
                living.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let turns = turns.as_ref().map(|turns| turns.get(executor, context));
                        for (column, value) in &abilities {
                            let value = value.get(executor, context);
                            executor.grant(target, *column, value, turns, context);
                        }
                    },
                )
            }
            Action::Cancel if trigger.is_personal() => named.with(
                #[inline(always)]
                |executor, context, _| {
                    executor.adjust(0, context);
                    context.is_stopped = true;
                },
            ),
            Action::Cancel => named.with(
                #[inline(always)]
                |executor, context, _| executor.cancel(context),
            ),
            Action::Aim => living.with(
                #[inline(always)]
                |executor, context, target| executor.aim(target, context),
            ),
            &Action::Summon(summoning) => named.with(
                #[inline(always)]
                move |executor, context, target| executor.summon(summoning, target, context),
            ),
            Action::Revive(health) => {
                let health = self.operand(health);
                self.targets::<Fallen>(entry, selector).with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let health = health.get(executor, context);
                        executor.revive(target, health, context);
                    },
                )
            }
        }
    }

    /// One number of an `add` or a `set`.
    fn change<U: ActionUse<V>>(
        &self,
        operation: Operation,
        slot: Slot,
        operand: &Expr,
        usage: U,
    ) -> U::Output {
        let operand: Operand<V> = self.operand(operand);
        match slot {
            Slot::Amount => usage.with(
                #[inline(always)]
                move |executor, context, _| {
                    let operand = operand.get(executor, context);
                    executor.adjust(operation.apply(context.amount, operand), context);
                },
            ),
            Slot::Health => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    executor.change_health(target, operation, operand, context);
                },
            ),
            Slot::Stat(FULL_HEALTH) => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    let full = operation.apply(executor.stored(target, FULL_HEALTH).into(), operand);
                    executor.set_full_health(target, full, context);
                },
            ),
            Slot::Stat(ATTACK) => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    executor.change_attack(target, operation, operand, context);
                },
            ),
            Slot::Stat(column) if column > STYLE && !self.columns[column].is_tracked() => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    executor.change_counter(target, column, operation, operand, context);
                },
            ),
            Slot::Stat(column) => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    executor.change_stat(target, column, operation, operand, context);
                },
            ),
        }
    }
}
