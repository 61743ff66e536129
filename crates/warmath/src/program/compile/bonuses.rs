//! What an `always` ability does to a stat that is being read.

use super::targets::Selection;
use super::{Compiler, Operand};
use crate::program::Variant;
use crate::program::executor::{EventContext, Role, Standing};
use crate::program::{Executor, Facts};
use crate::rules::{Ability, Action, Allegiance, Column, Effect, Operation, Slot, Target};

type Apply<V> = dyn Fn(&mut Executor<V>, &mut EventContext, i64) -> i64 + Send + Sync;

pub(in crate::program) struct Boost<V: Variant> {
    pub column: Column,
    pub receivers: Allegiance,
    /// Gives the stat of the context's candidate after one living holder has had its say.
    pub apply: Box<Apply<V>>,
}

/// One effect's change to the stat.
struct Change<V: Variant> {
    condition: Option<Operand<V>>,
    /// `None` if the unit is sure to be in it.
    target: Option<Target>,
    narrowing: Narrowing<V>,
    operation: Operation,
    operand: Operand<V>,
}

enum Narrowing<V: Variant> {
    None,
    Filter(Operand<V>),
    Pick(Selection<V>),
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn boosts(&self, ability: &Ability, facts: &Facts) -> Vec<Boost<V>> {
        let mut columns = facts.changes.clone();
        columns.sort_unstable();
        columns.dedup();
        // Such an ability is only ever asked about its holder.
        let is_own = facts.bonus.as_ref().is_some_and(|bonus| bonus.is_for_holder_only);
        columns.into_iter().map(|column| self.boost(ability, column, is_own)).collect()
    }

    fn boost(&self, ability: &Ability, column: Column, is_own: bool) -> Boost<V> {
        let condition = self.operand_or(ability.condition.as_ref(), 1);
        let changes: Vec<Change<V>> =
            ability.effects.iter().filter_map(|effect| self.bonus_change(effect, column, is_own)).collect();
        let allegiances = ability.effects.iter().map(|effect| Allegiance::of(effect.selector.target));
        let receivers = allegiances.reduce(|all, one| if all == one { all } else { Allegiance::Either });
        let apply = move |executor: &mut Executor<V>, context: &mut EventContext, mut stat| {
            if condition.holds(executor, context) {
                for change in &changes {
                    if change.applies(executor, context) {
                        stat = change.operation.apply(stat, change.operand.get(executor, context));
                    }
                }
            }
            stat
        };
        Boost { column, receivers: receivers.unwrap_or(Allegiance::Either), apply: Box::new(apply) }
    }

    fn bonus_change(&self, effect: &Effect, column: Column, is_own: bool) -> Option<Change<V>> {
        let Action::Change(operation, changes) = &effect.action else { return None };
        let (_, operand) = changes.iter().find(|change| change.0 == Slot::Stat(column))?;
        let selector = &effect.selector;
        Some(Change {
            condition: effect.condition.as_ref().map(|condition| self.operand(condition)),
            target: (!is_own).then_some(selector.target),
            narrowing: match (&selector.pick, &selector.filter) {
                (Some(_), _) => Narrowing::Pick(self.selection(selector, Standing::Living)),
                (None, Some(filter)) => Narrowing::Filter(self.operand(filter)),
                (None, None) => Narrowing::None,
            },
            operation: *operation,
            operand: self.operand(operand),
        })
    }
}

impl<V: Variant> Change<V> {
    #[inline(always)]
    fn applies(&self, executor: &mut Executor<V>, context: &mut EventContext) -> bool {
        let id = context[Role::Candidate];
        if self.condition.as_ref().is_some_and(|condition| !condition.holds(executor, context))
            || self.target.is_some_and(|target| !executor.includes(target, context, id))
        {
            return false;
        }
        match &self.narrowing {
            Narrowing::None => true,
            Narrowing::Filter(filter) => filter.holds(executor, context),
            Narrowing::Pick(selection) => {
                let start = selection.choose(executor, context);
                executor.state.chosen.drain(start..).any(|(_, chosen)| chosen == id)
            }
        }
    }
}
