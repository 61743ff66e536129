//! A number that is read off each unit of a group, as a key of `pick` or the term of a `sum` is.

use super::{Compiler, Operand};
use crate::program::executor::{EventContext, Role};
use crate::program::{Executor, Id, Variant};
use crate::rules::{Arithmetic, Base, Column, Expr, Field, STYLE, Target};

/// A stat as it is stored, perhaps capped, or the negative of that. It takes no call to read, and leaves no trace.
#[derive(Clone, Copy)]
pub(super) struct PlainStat {
    /// `None` for health.
    column: Option<Column>,
    cap: i64,
    sign: i64,
}

impl PlainStat {
    #[inline(always)]
    pub fn of<V: Variant>(self, executor: &Executor<V>, id: Id) -> i64 {
        let stored = self.column.map_or(executor.unit(id).health, |column| executor.in_row(id, column));
        self.sign * i64::from(stored).min(self.cap)
    }
}

pub(super) enum PerUnit<V: Variant> {
    Plain(PlainStat),
    Computed(Operand<V>),
}

impl<V: Variant> PerUnit<V> {
    #[inline(always)]
    pub fn of(&self, id: Id, executor: &mut Executor<V>, context: &mut EventContext) -> i64 {
        match self {
            Self::Plain(stat) => stat.of(executor, id),
            Self::Computed(operand) => {
                context[Role::Candidate] = id;
                operand.get(executor, context)
            }
        }
    }
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn per_unit(&self, expr: &Expr) -> PerUnit<V> {
        self.plain_stat(expr).map_or_else(|| PerUnit::Computed(self.operand(expr)), PerUnit::Plain)
    }

    pub(super) fn plain_stat(&self, expr: &Expr) -> Option<PlainStat> {
        match expr {
            Expr::Arithmetic(Arithmetic::Subtract, operands) if matches!(operands[0], Expr::Number(0)) => {
                self.plain_stat(&operands[1]).map(|stat| PlainStat { sign: -stat.sign, ..stat })
            }
            Expr::Arithmetic(Arithmetic::Min, operands) => match &**operands {
                [stat, Expr::Number(cap)] | [Expr::Number(cap), stat] => {
                    let stat = self.plain_stat(stat).filter(|stat| stat.sign > 0)?;
                    Some(PlainStat { cap: stat.cap.min(*cap), ..stat })
                }
                _ => None,
            },
            Expr::Field(Target { base: Base::Candidate, step: None, .. }, field) => match *field {
                Field::Health => Some(PlainStat { column: None, cap: i64::MAX, sign: 1 }),
                Field::Stat(column) if column > STYLE && !self.has_bonuses(column) && !self.is_aura => {
                    Some(PlainStat { column: Some(column), cap: i64::MAX, sign: 1 })
                }
                _ => None,
            },
            _ => None,
        }
    }
}
