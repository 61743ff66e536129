//! The entries of an ability's `do`.

use super::blocks::{done_by, frame_size, with_frame};
use super::expressions::computed;
use super::targets::{Changed, Fallen, Living, Named, Single};
use super::{Compiler, Entry, Link, Operand};
use crate::limits;
use crate::program::Variant;
use crate::program::executor::{EventContext, Role};
use crate::program::layout::{AuraColumn, aura_stat};
use crate::program::{Executor, Id};
use crate::rules::{
    ATTACK, Ability, Action, Effect, Expr, FULL_HEALTH, Figure, Operation, STYLE, Slot, Summoned, Trigger,
};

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
        match frame_size(ability) {
            0 => self.in_order(entry, ability),
            size => entry.then_boxed(with_frame(size, self.in_order(Entry::Passed, ability))),
        }
    }

    fn in_order(&self, entry: Entry, ability: &Ability) -> Link<V> {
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

    pub(super) fn effect(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        match effect.doer {
            Some(doer) => {
                let doer = Single::of(doer, self.is_on_map);
                entry.then_boxed(done_by(doer, self.guarded(Entry::Passed, effect, trigger)))
            }
            None => self.guarded(entry, effect, trigger),
        }
    }

    fn guarded(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let Some(condition) = &effect.condition else { return self.repeated(entry, effect, trigger) };
        self.only_if(condition, entry, self.repeated(Entry::Passed, effect, trigger))
    }

    fn repeated(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let Some(times) = &effect.times else { return self.once(entry, effect, trigger) };
        let times = self.operand(times);
        let once = self.once(Entry::Passed, effect, trigger);
        let index = if let Action::Block { index, .. } = effect.action { index } else { None };
        entry.then(move |executor, context| {
            let candidate = context[Role::Candidate];
            for done in 0..times.get(executor, context) {
                if !executor.spend(1, Some(context.ability)) {
                    return;
                }
                if let Some(offset) = index {
                    executor.set_local(offset, done + 1);
                }
                context[Role::Candidate] = candidate;
                once(executor, context);
            }
        })
    }

    fn once(&self, entry: Entry, effect: &Effect, trigger: Trigger) -> Link<V> {
        let selector = &effect.selector;
        let living = self.targets::<Living>(entry, selector);
        let named = self.targets::<Named>(entry, selector);
        match &effect.action {
            Action::Damage { amount, as_strike: false } if self.is_hurt_heard => {
                let amount = self.operand(amount);
                living.with(move |executor, context, target| {
                    let attack = amount.get(executor, context);
                    executor.deal_and_hurt(executor.author(target, context), target, attack, context.ability);
                })
            }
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
                let changed = self.targets::<Changed>(entry, selector);
                if let [(slot, operand)] = &changes[..] {
                    return self.change(*operation, *slot, operand, changed);
                }
                let parts: Vec<Act<V>> = changes
                    .iter()
                    .map(|(slot, operand)| self.change(*operation, *slot, operand, Boxed))
                    .collect();
                changed.with(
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
            Action::Aim if self.is_on_map => {
                let selection = self.selection_in_reach(selector);
                entry.then_boxed(Box::new(move |executor, context| {
                    let start = selection.choose(executor, context);
                    if let Some(&(_, target)) = executor.state.chosen.get(start) {
                        executor.aim(target, context);
                    }
                    executor.state.chosen.truncate(start);
                }))
            }
            Action::Aim => living.with(
                #[inline(always)]
                |executor, context, target| executor.aim(target, context),
            ),
            Action::Summon { units, figures } => {
                let units = *units;
                let outfit = (!figures.is_empty()).then(|| self.outfit(figures));
                named.with(move |executor, context, target| {
                    let summoning = match units {
                        Summoned::Listed(summoning) => summoning,
                        Summoned::Copy => executor.copy_of(target),
                    };
                    executor.summon(summoning, target, outfit.as_deref().map(|outfit| outfit as _), context);
                })
            }
            Action::Let(names) => entry.then_boxed(self.naming(names)),
            Action::Block { effects, .. } => entry.then_boxed(self.block(effects, selector, trigger)),
            &Action::End(verdict) => entry.then_boxed(Box::new(move |executor, context| {
                executor.give_verdict(verdict, executor.unit(context[Role::Holder]).side);
            })),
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

    /// A summon's `with`, for the context's candidate.
    fn outfit(&self, figures: &[(Figure, Expr)]) -> Link<V> {
        let most_health = self.columns[FULL_HEALTH].most;
        let part = |(figure, expr): &(Figure, Expr)| -> Act<V> {
            let operand = self.operand(expr);
            match *figure {
                Figure::Stat(column) => self.change(Operation::Set, Slot::Stat(column), expr, Boxed),
                Figure::Health => Box::new(move |executor, context, newcomer| {
                    let health = operand.get(executor, context);
                    executor.outfit_health(newcomer, health, most_health, context);
                }),
                Figure::Wounds => Box::new(move |executor, context, newcomer| {
                    let wounds = operand.get(executor, context);
                    executor.outfit_wounds(newcomer, wounds, context);
                }),
            }
        };
        // `health` would undo `wounds`.
        let (wounds, others): (Vec<_>, Vec<_>) =
            figures.iter().partition(|figure| figure.0 == Figure::Wounds);
        let parts: Vec<Act<V>> = others.into_iter().chain(wounds).map(part).collect();
        Box::new(move |executor, context| {
            let newcomer = context[Role::Candidate];
            parts.iter().for_each(|part| part(executor, context, newcomer));
        })
    }

    /// `set` names a unit's own number, and what auras give comes on top.
    fn beneath_auras(&self, operation: Operation, slot: Slot, operand: Operand<V>) -> Operand<V> {
        match self.layout.auras.iter().find(|aura| slot == Slot::Stat(aura.column)) {
            Some(&AuraColumn { given, .. }) if operation == Operation::Set => {
                computed(move |executor, context| {
                    let own = operand.get(executor, context);
                    own.saturating_add(executor.in_row(context[Role::Candidate], given).into())
                })
            }
            _ => operand,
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
        let operand = self.beneath_auras(operation, slot, self.operand(operand));
        let most_health = self.columns[FULL_HEALTH].most;
        match slot {
            _ if self.is_aura => {
                let auras = &self.layout.auras;
                let position = auras.iter().take_while(|aura| aura.column != aura_stat(slot)).count();
                let width = auras.len();
                usage.with(
                    #[inline(always)]
                    move |executor, context, target| {
                        let bonus = operand.get(executor, context);
                        executor.add_to_aura(target, position, width, bonus);
                    },
                )
            }
            Slot::Stat(column) if column != FULL_HEALTH && self.columns[column].has_own_range() => usage
                .with(move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    executor.change_within_range(target, column, operation, operand, context);
                }),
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
                    executor.change_health(target, operation, operand, most_health, context);
                },
            ),
            Slot::Stat(FULL_HEALTH) => usage.with(
                #[inline(always)]
                move |executor, context, target| {
                    let operand = operand.get(executor, context);
                    let full = operation.apply(executor.stored(target, FULL_HEALTH).into(), operand);
                    executor.set_full_health(target, full.min(most_health), context);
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
