//! The first link of an ability: who fires it, and with what value.

use super::Link;
use crate::model::Side;
use crate::program::Variant;
use crate::program::executor::{EventContext, Role};
use crate::program::facts::Holder;
use crate::program::{Executor, Id};
use crate::rules::Column;

/// What is still to be done before a link. It is compiled into the same closure, which saves a call.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    /// An earlier link has found the holder.
    Passed,
    /// The holder is the event's source or victim, and its value is in this column.
    Party(Role, Column),
}

impl Entry {
    /// The entry, and then `link`.
    #[inline(always)]
    pub fn then<V: Variant>(
        self,
        link: impl Fn(&mut Executor<V>, &mut EventContext) + Send + Sync + 'static,
    ) -> Link<V> {
        let Self::Party(role, column) = self else { return Box::new(link) };
        Box::new(move |executor, context| {
            let holder = context[role];
            if enter(context, holder, executor.in_row(holder, column).into()) {
                link(executor, context);
            }
        })
    }

    /// Like `then`, for a link that does too much for the saved call to matter.
    pub fn then_boxed<V: Variant>(self, link: Link<V>) -> Link<V> {
        if matches!(self, Self::Passed) { link } else { self.then(link) }
    }
}

/// Notes who fires the ability, and returns whether it does: at 0 it is off.
#[inline(always)]
fn enter(context: &mut EventContext, holder: Id, value: i64) -> bool {
    context[Role::Holder] = holder;
    context.value = value;
    value != 0
}

/// An entry of its own: fires `link` for each holder, of whatever kind, whose `value` is not 0.
/// `WITH_FALLEN` is the ability's `with_fallen`.
pub(super) fn for_holders<V: Variant, const WITH_FALLEN: bool>(
    holder: Holder,
    value: impl Fn(&mut Executor<V>, Id) -> i64 + Send + Sync + 'static,
    link: Link<V>,
) -> Link<V> {
    let fire = move |executor: &mut Executor<V>, context: &mut EventContext, holder: Id| {
        if enter(context, holder, value(executor, holder)) {
            link(executor, context);
        }
    };
    if let Some(role) = holder.role() {
        return Box::new(move |executor, context| fire(executor, context, context[role]));
    }
    match holder.side() {
        Some((role, is_own_side)) => Box::new(move |executor, context| {
            if let Some(unit) = executor.somebody(context[role]) {
                let side = if is_own_side { unit.side } else { unit.side.other() };
                executor.offer_to_listeners(side, executor.state.joined(), WITH_FALLEN, context, &fire);
            }
        }),
        None => Box::new(move |executor, context| {
            let joined = executor.state.joined();
            for side in Side::BOTH {
                if !context.is_stopped && !executor.is_over() {
                    executor.offer_to_listeners(side, joined, WITH_FALLEN, context, &fire);
                }
            }
        }),
    }
}
