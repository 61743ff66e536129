//! Pools of dice, and what is asked of them.

use super::expressions::computed;
use super::targets::Single;
use super::{Compiler, Operand};
use crate::input::diagnostic::Place;
use crate::program::Variant;
use crate::program::executor::Role;
use crate::rules::{Expr, Field, Reading};

impl<V: Variant> Compiler<'_, V> {
    /// Dice, and a stat of dice, are rolled as one pool, which is one event and has few branches.
    pub(super) fn pool(&self, [count, each]: &[Expr; 2], place: &Place) -> Operand<V> {
        let (count, place) = (self.operand(count), place.clone());
        match *each {
            Expr::Roll(ref dice) => {
                let (dice, purpose) = (dice.clone(), self.purpose.cloned());
                computed(move |executor, context| {
                    let count = count.get(executor, context);
                    let pool = executor.new_pool(count, &place);
                    executor.roll_pool(pool, context[Role::Holder], &dice, purpose.as_ref());
                    pool
                })
            }
            Expr::Field(whose, Field::Rolled(column)) => {
                let whose = Single::of(whose, self.is_on_map);
                computed(move |executor, context| {
                    let count = count.get(executor, context);
                    let pool = executor.new_pool(count, &place);
                    executor.roll_pool_of_stat(pool, whose.find(executor, context), column);
                    pool
                })
            }
            _ => {
                let each = self.operand(each);
                computed(move |executor, context| {
                    let count = count.get(executor, context);
                    let pool = executor.new_pool(count, &place);
                    for at in 0..executor.pool(pool).len() {
                        if executor.spend(1, None) {
                            executor.pool_mut(pool)[at] = each.get(executor, context);
                        }
                    }
                    executor.sort_pool(pool);
                    pool
                })
            }
        }
    }

    pub(super) fn reading(&self, reading: Reading, operands: &[Expr; 2]) -> Operand<V> {
        let [pool, number] = operands.each_ref().map(|operand| self.operand(operand));
        computed::<V>(move |executor, context| {
            // A pool without a name is dropped once it is read.
            let named = executor.state.locals.len();
            let pool = pool.get(executor, context);
            let number = number.get(executor, context);
            let read = reading.of(executor.pool(pool), number);
            executor.state.locals.truncate(named);
            read
        })
    }
}
