//! Numbers and conditions. True and false are 1 and 0.

use super::Compiler;
use super::per_unit::PerUnit;
use super::predicates::{PredicateUse, role_of};
use super::targets::Single;
use crate::dice::floor_divide;
use crate::program::Variant;
use crate::program::executor::{EventContext, Role, Standing};
use crate::program::layout::AuraColumn;
use crate::program::linear::Linear;
use crate::program::{Executor, Id};
use crate::rules::{ATTACK, Arithmetic, Expr, Field, STYLE, Target};

type Compute<V> = dyn Fn(&mut Executor<V>, &mut EventContext) -> i64 + Send + Sync;

/// A compiled expression. Most are a single word, which needs no call.
pub(in crate::program) enum Operand<V: Variant> {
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

pub(super) fn computed<V: Variant>(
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
                let purpose = self.purpose.cloned();
                computed(move |executor, context| {
                    executor.note_work(dice.throws());
                    executor.roll_for(context[Role::Holder], &dice, purpose.as_ref())
                })
            }
            Expr::Pool(pool) => self.pool(&pool.0, &pool.1),
            Expr::Reading(reading, operands) => self.reading(*reading, operands),
            Expr::Lucky(percent) => {
                let percent = self.operand(percent);
                computed(move |executor, context| {
                    let percent = percent.get(executor, context);
                    executor.is_lucky(executor.unit(context[Role::Holder]).side, percent).into()
                })
            }
            Expr::Chosen(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.operand(part)).collect();
                computed(move |executor, context| {
                    let chosen = parts[0].get(executor, context).clamp(1, parts.len() as i64 - 1);
                    parts[chosen as usize].get(executor, context)
                })
            }
            &Expr::Noted(site, ref inner) => {
                let inner = self.operand(inner);
                computed(move |executor, context| {
                    let number = executor.with_draws_hidden(false, |executor| inner.get(executor, context));
                    executor.note(site, number);
                    number
                })
            }
            Expr::Hidden(inner) => {
                let inner = self.operand(inner);
                computed(move |executor, context| {
                    executor.with_draws_hidden(true, |executor| inner.get(executor, context))
                })
            }
            &Expr::Local(offset) => computed(move |executor, _| executor.local(offset)),
            Expr::Round => computed(|executor, _| executor.read_round()),
            &Expr::InPhase(phase) => {
                computed::<V>(move |executor, _| (executor.state.phase == Some(phase)).into())
            }
            &Expr::IsForemost(column) => {
                let counted = self.counted;
                computed(move |executor, context| {
                    executor.is_foremost(context[Role::Holder], column, counted).into()
                })
            }
            Expr::Gather(operator, target, each) => {
                gather(*operator, *target, self.counted, self.per_unit(each))
            }
            &Expr::Field(one, Field::Distance(other)) => computed(move |executor, context| {
                executor.distance(executor.single(one, context), executor.single(other, context))
            }),
            Expr::Field(target, field) => match role_of(*target) {
                Some(role) => {
                    self.field(move |_: &Executor<V>, context: &EventContext| context[role], *field)
                }
                None => {
                    let single = Single::of(*target, self.is_on_map);
                    self.field(
                        move |executor: &Executor<V>, context: &EventContext| single.find(executor, context),
                        *field,
                    )
                }
            },
            Expr::Count(target, filter) => {
                self.predicate(filter.as_deref().unwrap_or(&Expr::Number(1)), Count(*target, self.counted))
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
            Expr::Choice(parts) => self.choice(parts.each_ref()),
        }
    }

    fn choice(&self, [test, then, otherwise]: [&Expr; 3]) -> Operand<V> {
        if let Expr::Arithmetic(Arithmetic::Equal, operands) = test
            && let [denied, Expr::Number(0)] = &**operands
        {
            return self.choice([denied, otherwise, then]);
        }
        self.predicate(test, Branches(self.operand(then), self.operand(otherwise)))
    }

    fn field(&self, of: impl Find<V>, field: Field) -> Operand<V> {
        if let Some(aura) = self.aura_behind(field) {
            return read(of, move |executor, id| {
                let own = i64::from(executor.stored(id, aura.column) - executor.in_row(id, aura.given));
                if aura.column == ATTACK { executor.typical_attack(id, own) } else { own }
            });
        }
        match field {
            Field::Side => read(of, |executor, id| executor.unit(id).side as i64 + 1),
            Field::Rolled(column) => read(of, move |executor, id| executor.roll_stat(id, column)),
            Field::Health => read(of, |executor, id| executor.unit(id).health.into()),
            Field::Wounds => read(of, |executor, id| executor.unit(id).wounds()),
            Field::Distance(_) => unreachable!("it is between two units"),
            Field::In(terrains) => read(of, move |executor, id| executor.stands_in(id, terrains).into()),
            Field::Place if self.is_on_map => read(of, |executor, id| executor.distance_from_enemies(id)),
            Field::Place => read(of, |executor, id| executor.place(id)),
            Field::Alive => read(of, |executor, id| executor.is_alive(id).into()),
            Field::Attack if self.has_bonuses(ATTACK) => read(of, |executor, id| {
                let stat = executor.stat(id, ATTACK);
                executor.typical_attack(id, stat)
            }),
            Field::Attack => {
                read(of, |executor, id| executor.typical_attack(id, executor.stored(id, ATTACK).into()))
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

    /// An aura reads a stat without what auras have given, so that they cannot feed on themselves.
    fn aura_behind(&self, field: Field) -> Option<AuraColumn> {
        let column = match field {
            Field::Attack if self.is_aura => ATTACK,
            Field::Stat(column) if self.is_aura => column,
            _ => return None,
        };
        self.layout.auras.iter().find(|aura| aura.column == column).copied()
    }
}

fn gather<V: Variant>(
    operator: Arithmetic,
    target: Target,
    standing: Standing,
    each: PerUnit<V>,
) -> Operand<V> {
    computed(move |executor, context| {
        let outer = context[Role::Candidate];
        let mut gathered = None;
        executor.for_members(
            target,
            standing,
            context,
            #[inline(always)]
            |executor, context, id| {
                let number = each.of(id, executor, context);
                gathered = Some(gathered.map_or(number, |gathered: i64| match operator {
                    Arithmetic::Min => gathered.min(number),
                    Arithmetic::Max => gathered.max(number),
                    _ => gathered.saturating_add(number),
                }));
            },
        );
        context[Role::Candidate] = outer;
        gathered.unwrap_or(0)
    })
}

/// Finds the unit whose field is read.
trait Find<V: Variant>: Fn(&Executor<V>, &EventContext) -> Id + Send + Sync + 'static {}

impl<V: Variant, F: Fn(&Executor<V>, &EventContext) -> Id + Send + Sync + 'static> Find<V> for F {}

/// Works out the first if a test holds, and otherwise the second.
struct Branches<V: Variant>(Operand<V>, Operand<V>);

impl<V: Variant> PredicateUse<V> for Branches<V> {
    type Output = Operand<V>;

    fn with(
        self,
        holds: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
    ) -> Operand<V> {
        computed(move |executor, context| {
            let taken = if holds(executor, context) { &self.0 } else { &self.1 };
            taken.get(executor, context)
        })
    }
}

/// Counts those of a target that pass a test.
struct Count(Target, Standing);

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
                self.1,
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
                $(Arithmetic::$name => match (left, right) {
                    (Operand::Computed(left), Operand::Constant(right)) => {
                        computed(move |executor, context| Arithmetic::$name.apply(left(executor, context), right))
                    }
                    (Operand::Constant(left), Operand::Computed(right)) => {
                        computed(move |executor, context| Arithmetic::$name.apply(left, right(executor, context)))
                    }
                    (left, right) => computed(move |executor, context| {
                        let left = left.get(executor, context);
                        Arithmetic::$name.apply(left, right.get(executor, context))
                    }),
                },)*
            }
        };
    }
    by_operator!(Add Subtract Multiply Divide Remainder Min Max Equal Unequal Less AtMost Greater AtLeast)
}
