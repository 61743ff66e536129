//! Numbers and conditions. True and false are 1 and 0.

use super::Compiler;
use super::predicates::{PredicateUse, role_of};
use super::targets::Single;
use crate::dice::floor_divide;
use crate::program::Variant;
use crate::program::executor::{EventContext, Role, Standing};
use crate::program::linear::Linear;
use crate::program::{Executor, Id};
use crate::rules::{ATTACK, Arithmetic, Expr, Field, STYLE, Target};

type Compute<V> = dyn Fn(&mut Executor<V>, &mut EventContext) -> i64 + Send + Sync;

/// A compiled expression. Most are a single word, which needs no call.
pub(super) enum Operand<V: Variant> {
    Constant(i64),
    Value,
    Computed(Box<Compute<V>>),
}

impl<V: Variant> Operand<V> {
    #[inline(always)]
    pub fn get(&self, executor: &mut Executor<V>, context: &mut EventContext) -> i64 {
        match self {
            Self::Constant(constant) => *constant,
            Self::Value => context.value,
            Self::Computed(compute) => compute(executor, context),
        }
    }

    #[inline(always)]
    pub fn holds(&self, executor: &mut Executor<V>, context: &mut EventContext) -> bool {
        self.get(executor, context) != 0
    }
}

fn computed<V: Variant>(
    compute: impl Fn(&mut Executor<V>, &mut EventContext) -> i64 + Send + Sync + 'static,
) -> Operand<V> {
    Operand::Computed(Box::new(compute))
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn operand_or(&self, expr: Option<&Expr>, default: i64) -> Operand<V> {
        expr.map_or(Operand::Constant(default), |expr| self.operand(expr))
    }

    pub(super) fn operand(&self, expr: &Expr) -> Operand<V> {
        if let Some(operand) = linear(expr) {
            return operand;
        }
        match expr {
            Expr::Number(number) => Operand::Constant(*number),
            Expr::Value => Operand::Value,
            Expr::Amount => computed(|_, context| context.amount),
            Expr::Roll(dice) => {
                let dice = dice.clone();
                computed(move |executor, context| {
                    executor.note_work(dice.throws());
                    executor.roll(executor.unit(context[Role::Holder]).side, &dice)
                })
            }
            Expr::Field(target, field) => match role_of(*target) {
                Some(role) => {
                    self.field(move |_: &Executor<V>, context: &EventContext| context[role], *field)
                }
                None => {
                    let single = Single::of(*target);
                    self.field(
                        move |executor: &Executor<V>, context: &EventContext| single.find(executor, context),
                        *field,
                    )
                }
            },
            Expr::Count(target, filter) => {
                self.predicate(filter.as_deref().unwrap_or(&Expr::Number(1)), Count(*target))
            }
            Expr::Arithmetic(operator, operands) => {
                arithmetic(*operator, operands.each_ref().map(|operand| self.operand(operand)))
            }
            Expr::Division(is_remainder, division) => {
                let [left, right] = division.0.each_ref().map(|operand| self.operand(operand));
                let operator = if *is_remainder { Arithmetic::Remainder } else { Arithmetic::Divide };
                let place = division.1.clone();
                computed(move |executor, context| {
                    let dividend = left.get(executor, context);
                    let divisor = right.get(executor, context);
                    if divisor != 0 {
                        return operator.apply(dividend, divisor);
                    }
                    let message = format!("division by zero in round {}", executor.state.status.rounds);
                    executor.fail(place.error(message, "keep the divisor above 0, as in `x / max(1, y)`"));
                    0
                })
            }
            Expr::Choice(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| self.operand(part));
                computed(move |executor, context| {
                    let taken = if test.holds(executor, context) { &then } else { &otherwise };
                    taken.get(executor, context)
                })
            }
        }
    }

    fn field(&self, of: impl Find<V>, field: Field) -> Operand<V> {
        match field {
            Field::Health => read(of, |executor, id| executor.unit(id).health.into()),
            Field::Wounds => read(of, |executor, id| executor.unit(id).wounds()),
            Field::Place => read(of, |executor, id| executor.place(id)),
            Field::Alive => read(of, |executor, id| executor.is_alive(id).into()),
            Field::Attack => {
                let has_bonuses = self.has_bonuses(ATTACK);
                read(of, move |executor, id| {
                    let stat = if has_bonuses {
                        executor.stat(id, ATTACK)
                    } else {
                        executor.stored(id, ATTACK).into()
                    };
                    executor.typical_attack(id, stat)
                })
            }
            Field::Roll => read(of, |executor, id| executor.roll_attack(id)),
            Field::Is(kind) => read(of, move |executor, id| executor.is_of_kind(id, kind).into()),
            Field::Stat(column) if self.has_bonuses(column) => {
                read(of, move |executor, id| executor.stat(id, column))
            }
            Field::Stat(column) if column > STYLE => {
                read(of, move |executor, id| executor.in_row(id, column).into())
            }
            Field::Stat(column) => read(of, move |executor, id| executor.stored(id, column).into()),
        }
    }
}

/// Finds the unit whose field is read.
trait Find<V: Variant>: Fn(&Executor<V>, &EventContext) -> Id + Send + Sync + 'static {}

impl<V: Variant, F: Fn(&Executor<V>, &EventContext) -> Id + Send + Sync + 'static> Find<V> for F {}

/// Counts the living of a target that pass a test.
struct Count(Target);

impl<V: Variant> PredicateUse<V> for Count {
    type Output = Operand<V>;

    fn with(
        self,
        holds: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
    ) -> Operand<V> {
        computed(move |executor, context| {
            let outer = context[Role::Candidate];
            let mut count = 0;
            executor.for_members(
                self.0,
                Standing::Living,
                context,
                #[inline(always)]
                |executor, context, id| {
                    context[Role::Candidate] = id;
                    count += i64::from(holds(executor, context));
                },
            );
            context[Role::Candidate] = outer;
            count
        })
    }
}

/// Of nobody, every field is 0.
fn read<V: Variant>(
    of: impl Find<V>,
    field: impl Fn(&mut Executor<V>, Id) -> i64 + Send + Sync + 'static,
) -> Operand<V> {
    computed(move |executor, context| {
        let id = of(executor, context);
        if executor.somebody(id).is_some() { field(executor, id) } else { 0 }
    })
}

/// One closure for a whole linear form, or its quotient by a constant.
fn linear<V: Variant>(expr: &Expr) -> Option<Operand<V>> {
    let placeless = |expr| Linear::of(expr).filter(|form| form.place == 0);
    if let Expr::Arithmetic(Arithmetic::Divide, operands) = expr
        && let [dividend, Expr::Number(divisor @ 1..)] = &**operands
    {
        let form = placeless(dividend)?;
        let divisor = *divisor;
        return Some(computed(move |_, context| match form.at(context.value, context.amount) {
            dividend @ 0.. => (dividend as u64 / divisor as u64) as i64,
            dividend => floor_divide(dividend, divisor),
        }));
    }
    let form = placeless(expr)?;
    let zero = Linear::default();
    Some(match form {
        _ if form == Linear { constant: form.constant, ..zero } => Operand::Constant(form.constant),
        _ if form == Linear { value: 1, ..zero } => Operand::Value,
        _ if form == Linear { amount: 1, ..zero } => return None,
        _ => computed(move |_, context| form.at(context.value, context.amount)),
    })
}

fn arithmetic<V: Variant>(operator: Arithmetic, [left, right]: [Operand<V>; 2]) -> Operand<V> {
    /// A closure for each operator, so that none has to be told apart in play.
    macro_rules! by_operator {
        ($($name:ident)*) => {
            match operator {
                $(Arithmetic::$name => computed(move |executor, context| {
                    let left = left.get(executor, context);
                    Arithmetic::$name.apply(left, right.get(executor, context))
                }),)*
            }
        };
    }
    by_operator!(Add Subtract Multiply Divide Remainder Min Max Equal Unequal Less AtMost Greater AtLeast)
}
