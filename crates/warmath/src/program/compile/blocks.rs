//! The effects that arrange others: `let`, a `do` within a `do`, and `by`.

use super::effects::ActionUse;
use super::targets::{Named, Single};
use super::{Compiler, Entry, Link};
use crate::program::Variant;
use crate::program::executor::{Role, Standing};
use crate::rules::{Ability, Action, Effect, Expr, Local, Selector, Trigger};

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn naming(&self, names: &[(Local, Expr)]) -> Link<V> {
        let compile = |(local, expr): &(Local, Expr)| {
            (local.offset, Compiler { purpose: Some(&local.name), ..*self }.operand(expr))
        };
        let names: Vec<_> = names.iter().map(compile).collect();
        Box::new(move |executor, context| {
            for (offset, operand) in &names {
                let number = operand.get(executor, context);
                executor.set_local(*offset, number);
            }
        })
    }

    pub(super) fn block(&self, effects: &[Effect], selector: &Selector, trigger: Trigger) -> Link<V> {
        let effects: Vec<Link<V>> =
            effects.iter().map(|effect| self.effect(Entry::Passed, effect, trigger)).collect();
        self.targets::<Named>(Entry::Passed, selector).with(move |executor, context, target| {
            let before_pools = executor.state.locals.len();
            for effect in &effects {
                if executor.is_over() {
                    break;
                }
                context[Role::Candidate] = target;
                effect(executor, context);
            }
            executor.state.locals.truncate(before_pools);
        })
    }
}

/// Runs `link` with another unit as its holder.
pub(super) fn done_by<V: Variant>(doer: Single, link: Link<V>) -> Link<V> {
    Box::new(move |executor, context| {
        let doer = doer.find(executor, context);
        if executor.is_eligible(doer, Standing::Either) {
            let holder = std::mem::replace(&mut context[Role::Holder], doer);
            link(executor, context);
            context[Role::Holder] = holder;
        }
    })
}

/// How many names an ability keeps at once.
pub(super) fn frame_size(ability: &Ability) -> usize {
    let last_offset = |effect: &Effect| match &effect.action {
        Action::Let(names) => names.last().map(|name| name.0.offset),
        Action::Block { index, .. } => *index,
        _ => None,
    };
    ability.all_effects().filter_map(last_offset).max().map_or(0, |last| last + 1)
}

/// Gives `link` room for its names, apart from those of any ability that has set it off.
pub(super) fn with_frame<V: Variant>(size: usize, link: Link<V>) -> Link<V> {
    Box::new(move |executor, context| {
        let state = &mut *executor.state;
        let frame = state.locals.len();
        let outer = std::mem::replace(&mut state.frame, frame);
        (0..size).for_each(|_| state.locals.push(0));
        link(executor, context);
        executor.state.locals.truncate(frame);
        executor.state.frame = outer;
    })
}
