//! Conditions. The common ones are compiled into whatever asks them, which saves a call or three.

use std::cmp::Ordering;

use super::Compiler;
use crate::program::executor::{EventContext, Role};
use crate::program::linear::Linear;
use crate::program::{Executor, Id, Variant};
use crate::rules::{Arithmetic, Expr, Field, STYLE, Target};

/// Where a condition goes once it is compiled. It is generic so that the condition can be inlined there.
pub(super) trait PredicateUse<V: Variant> {
    type Output;

    fn with(
        self,
        holds: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
    ) -> Self::Output;
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn predicate<U: PredicateUse<V>>(&self, condition: &Expr, usage: U) -> U::Output {
        if let Expr::Number(1) = condition {
            return usage.with(|_, _| true);
        }
        if let Some(form) = Linear::of_comparison(condition).filter(|form| form.place == 0 || !self.is_on_map)
        {
            return usage.with(
                #[inline(always)]
                move |executor, context| {
                    let place = if form.place == 0 { 0 } else { executor.place(context[Role::Holder]) };
                    form.at(context.value, context.amount) + form.place * place >= 0
                },
            );
        }
        if let Expr::Field(target, field) = condition
            && let Some(role) = role_of(*target)
        {
            match *field {
                Field::Alive => {
                    return usage.with(
                        #[inline(always)]
                        move |executor, context| executor.is_alive(context[role]),
                    );
                }
                Field::Is(kind) => {
                    return usage.with(
                        #[inline(always)]
                        move |executor, context| executor.is_of_kind(context[role], kind),
                    );
                }
                _ => {}
            }
        }
        if let Some((role, field, passing, other)) = comparison_of_field(condition) {
            match field {
                Field::Health => {
                    return self.compare(
                        role,
                        |executor, id| executor.unit(id).health,
                        passing,
                        other,
                        usage,
                    );
                }
                Field::Stat(column) if column > STYLE && !self.has_bonuses(column) && !self.is_aura => {
                    return self.compare(
                        role,
                        move |executor, id| executor.in_row(id, column),
                        passing,
                        other,
                        usage,
                    );
                }
                _ => {}
            }
        }
        let condition = self.operand(condition);
        usage.with(
            #[inline(always)]
            move |executor, context| condition.holds(executor, context),
        )
    }

    fn compare<U: PredicateUse<V>>(
        &self,
        role: Role,
        read: impl Fn(&Executor<V>, Id) -> i32 + Send + Sync + 'static,
        passing: Orderings,
        other: &Expr,
        usage: U,
    ) -> U::Output {
        // Working out the other side changes no stored number, so it may come first.
        let other = self.operand(other);
        usage.with(
            #[inline(always)]
            move |executor, context| {
                let other = other.get(executor, context);
                let id = context[role];
                let own = if executor.somebody(id).is_some() { read(executor, id) } else { 0 };
                passing.contains(i64::from(own).cmp(&other))
            },
        )
    }
}

/// The role that a target names, if it takes no step from it.
pub(super) fn role_of(target: Target) -> Option<Role> {
    (target.is_single() && target.distance == 0).then(|| super::targets::Single::of(target, false).role)
}

/// Which of less, equal and greater pass a comparison.
#[derive(Clone, Copy)]
struct Orderings([bool; 3]);

impl Orderings {
    fn of(comparison: Arithmetic) -> Option<Self> {
        use Arithmetic::*;
        matches!(comparison, Equal | Unequal | Less | AtMost | Greater | AtLeast)
            .then(|| Self([-1, 0, 1].map(|left| comparison.apply(left, 0) != 0)))
    }

    #[inline(always)]
    fn contains(&self, ordering: Ordering) -> bool {
        self.0[(ordering as i8 + 1) as usize]
    }
}

/// A field compared with something else, whichever is written first.
fn comparison_of_field(condition: &Expr) -> Option<(Role, Field, Orderings, &Expr)> {
    let Expr::Arithmetic(comparison, operands) = condition else { return None };
    let Orderings([less, equal, greater]) = Orderings::of(*comparison)?;
    match &**operands {
        [Expr::Field(target, field), other] => {
            Some((role_of(*target)?, *field, Orderings([less, equal, greater]), other))
        }
        [other, Expr::Field(target, field)] => {
            Some((role_of(*target)?, *field, Orderings([greater, equal, less]), other))
        }
        _ => None,
    }
}
