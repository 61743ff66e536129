//! What holds an ability back: `by` and `to`, then `if`, `uses` and `chance`.

use super::predicates::PredicateUse;
use super::{Compiler, Entry, Link};
use crate::program::Variant;
use crate::program::executor::{EventContext, Role};
use crate::program::facts::Holder;
use crate::program::{Executor, Facts};
use crate::rules::{Ability, Base, Expr, Target, Trigger};

#[derive(Clone, Copy)]
enum Condition {
    /// It has not heard of this death before.
    IsNews,
    By,
    To,
    /// It never passes: the rest follows when the ability's wait is over.
    Wait,
    If,
    /// With the `chance`, if there is one, since a use is spent only when both pass.
    Uses,
    Chance,
    /// It always passes, and tells a watcher what went into the value.
    ShowValue,
}

impl<V: Variant> Compiler<'_, V> {
    /// The whole ability: the conditions that it has, and then its effects.
    pub(super) fn conditions(&self, entry: Entry, ability: &Ability, facts: &Facts) -> Link<V> {
        // Listeners are looked for on one side only, where the source or the victim says which.
        let is_sure = |target: Target, role: Role| {
            let is_whole_side = matches!(target.base, Base::Army | Base::Enemies) && target.step.is_none();
            target.base == Base::Everyone
                || (is_whole_side && facts.holder.side().is_some_and(|side| side.0 == role))
        };
        let conditions = [
            (Condition::IsNews, ability.trigger == Trigger::Death),
            (Condition::By, facts.holder != Holder::Source && !is_sure(ability.by, Role::Source)),
            (Condition::To, facts.holder != Holder::Victim && !is_sure(ability.to, Role::Victim)),
            (Condition::Wait, ability.waits),
        ];
        let later = self.on_firing(ability).into_iter().filter(|_| !ability.waits);
        self.chain(entry, &present(conditions.into_iter().chain(later)), ability)
    }

    /// What is left of an ability that has waited.
    pub(super) fn after_waiting(&self, ability: &Ability) -> Link<V> {
        self.chain(Entry::Passed, &present(self.on_firing(ability)), ability)
    }

    fn on_firing(&self, ability: &Ability) -> [(Condition, bool); 4] {
        [
            (Condition::If, ability.condition.is_some()),
            (Condition::Uses, ability.uses.is_some()),
            (Condition::Chance, ability.chance.is_some() && ability.uses.is_none()),
            (Condition::ShowValue, self.has_bonuses(ability.column)),
        ]
    }

    fn chain(&self, entry: Entry, conditions: &[Condition], ability: &Ability) -> Link<V> {
        let Some((condition, rest)) = conditions.split_first() else { return self.effects(entry, ability) };
        let next = self.chain(Entry::Passed, rest, ability);
        let column = ability.column;
        match condition {
            Condition::IsNews => guard(
                entry,
                next,
                #[inline(always)]
                |executor, context| !executor.state.witnesses.contains(&context[Role::Holder]),
            ),
            Condition::By => has_role(entry, next, ability.by, Role::Source),
            Condition::To => has_role(entry, next, ability.to, Role::Victim),
            Condition::Wait => entry.then_boxed(Box::new(|executor, context| executor.wait(context))),
            Condition::If => {
                self.only_if(ability.condition.as_ref().unwrap_or(&Expr::Number(1)), entry, next)
            }
            Condition::Uses => {
                let uses = self.operand_or(ability.uses.as_ref(), 0);
                let chance = self.operand_or(ability.chance.as_ref(), 100);
                let spent_column =
                    self.layout.uses[column].expect("an ability with `uses` has a column for them");
                guard(
                    entry,
                    next,
                    #[inline(always)]
                    move |executor, context| {
                        let holder = context[Role::Holder];
                        let spent = executor.in_row(holder, spent_column);
                        if uses.get(executor, context) <= spent.into() {
                            return false;
                        }
                        let percent = chance.get(executor, context);
                        let fires = executor.is_lucky(executor.unit(holder).side, percent);
                        if fires {
                            executor.write_row(holder, spent_column, spent.saturating_add(1));
                        }
                        fires
                    },
                )
            }
            // The usual chance needs no call, and so no registers saved.
            Condition::Chance if matches!(ability.chance, Some(Expr::Value)) => guard(
                entry,
                next,
                #[inline(always)]
                |executor, context| {
                    executor.is_lucky(executor.unit(context[Role::Holder]).side, context.value)
                },
            ),
            Condition::Chance => {
                let chance = self.operand_or(ability.chance.as_ref(), 100);
                guard(
                    entry,
                    next,
                    #[inline(always)]
                    move |executor, context| {
                        let percent = chance.get(executor, context);
                        executor.is_lucky(executor.unit(context[Role::Holder]).side, percent)
                    },
                )
            }
            Condition::ShowValue => guard(
                entry,
                next,
                #[inline(always)]
                move |executor, context| {
                    if executor.is_watched() {
                        executor.shown_stat(context[Role::Holder], column);
                    }
                    true
                },
            ),
        }
    }
}

impl<V: Variant> Compiler<'_, V> {
    /// Goes on to `next` if the condition holds.
    pub(super) fn only_if(&self, condition: &Expr, entry: Entry, next: Link<V>) -> Link<V> {
        match condition.as_both() {
            Some([first, second]) => self.only_if(first, entry, self.only_if(second, Entry::Passed, next)),
            None => self.predicate(condition, Guard { entry, next }),
        }
    }
}

fn present(conditions: impl IntoIterator<Item = (Condition, bool)>) -> Vec<Condition> {
    conditions.into_iter().filter_map(|(condition, is_there)| is_there.then_some(condition)).collect()
}

struct Guard<V: Variant> {
    entry: Entry,
    next: Link<V>,
}

impl<V: Variant> PredicateUse<V> for Guard<V> {
    type Output = Link<V>;

    fn with(
        self,
        holds: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
    ) -> Link<V> {
        guard(self.entry, self.next, holds)
    }
}

fn has_role<V: Variant>(entry: Entry, next: Link<V>, target: Target, role: Role) -> Link<V> {
    guard(
        entry,
        next,
        #[inline(always)]
        move |executor, context| executor.includes(target, context, context[role]),
    )
}

/// Goes on to `next` if the test passes.
fn guard<V: Variant>(
    entry: Entry,
    next: Link<V>,
    passes: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
) -> Link<V> {
    entry.then(
        #[inline(always)]
        move |executor, context| {
            if passes(executor, context) {
                next(executor, context);
            }
        },
    )
}
