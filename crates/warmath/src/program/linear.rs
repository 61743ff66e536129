//! One form for the commonest expressions, however they are spelt.
//!
//! `amount * 2`, `2*amount` and `amount + amount` are the same [`Linear`], so they get the same code and facts.

use crate::limits;
use crate::rules::{Arithmetic, Expr, Field, Target};

/// A sum of multiples. Each field is the factor of what it names.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Linear {
    pub constant: i64,
    pub value: i64,
    pub amount: i64,
    pub value_times_amount: i64,
    /// The holder's.
    pub place: i64,
}

impl Linear {
    /// `None` if the expression has another shape, or if a part of it could overflow: arithmetic saturates,
    /// and then the order of the terms matters.
    pub fn of(expr: &Expr) -> Option<Self> {
        let zero = Self::default();
        let linear = match expr {
            Expr::Number(number) => Self { constant: *number, ..zero },
            Expr::Value => Self { value: 1, ..zero },
            Expr::Amount => Self { amount: 1, ..zero },
            Expr::Field(Target::HOLDER, Field::Place) => Self { place: 1, ..zero },
            Expr::Arithmetic(operator, operands) => {
                let left = Self::of(&operands[0])?;
                let right = Self::of(&operands[1])?;
                match operator {
                    Arithmetic::Add => left.plus(right)?,
                    Arithmetic::Subtract => left.plus(right.scaled(-1)?)?,
                    Arithmetic::Multiply => left.times(right).or_else(|| right.times(left))?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        linear.greatest_size().map(|_| linear)
    }

    /// The form that is at least 0 exactly when a comparison holds.
    pub fn of_comparison(condition: &Expr) -> Option<Self> {
        let Expr::Arithmetic(operator, operands) = condition else { return None };
        let [left, right] = &**operands;
        let (greater, lesser, margin) = match operator {
            Arithmetic::AtLeast => (left, right, 0),
            Arithmetic::Greater => (left, right, -1),
            Arithmetic::AtMost => (right, left, 0),
            Arithmetic::Less => (right, left, -1),
            _ => return None,
        };
        let difference = Self::of(greater)?.plus(Self::of(lesser)?.scaled(-1)?)?;
        let linear = difference.plus(Self { constant: margin, ..Self::default() })?;
        linear.greatest_size().map(|_| linear)
    }

    pub fn reads_amount(self) -> bool {
        self.amount != 0 || self.value_times_amount != 0
    }

    /// Without the term for the place.
    #[inline(always)]
    pub fn at(&self, value: i64, amount: i64) -> i64 {
        self.constant + self.value * value + (self.amount + self.value_times_amount * value) * amount
    }

    /// How far from 0 it can get, if that fits.
    pub fn greatest_size(self) -> Option<i64> {
        let most = [1, limits::STAT, limits::STAT, limits::STAT * limits::STAT, limits::STAT];
        let mut terms = self.factors().into_iter().zip(most);
        terms.try_fold(0_i64, |sum, (factor, most)| sum.checked_add(factor.checked_abs()?.checked_mul(most)?))
    }

    fn factors(self) -> [i64; 5] {
        [self.constant, self.value, self.amount, self.value_times_amount, self.place]
    }

    fn combine(self, other: Self, combine: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        Some(Self {
            constant: combine(self.constant, other.constant)?,
            value: combine(self.value, other.value)?,
            amount: combine(self.amount, other.amount)?,
            value_times_amount: combine(self.value_times_amount, other.value_times_amount)?,
            place: combine(self.place, other.place)?,
        })
    }

    fn plus(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_add)
    }

    fn scaled(self, factor: i64) -> Option<Self> {
        self.combine(self, |own, _| own.checked_mul(factor))
    }

    /// The product with a constant, or of a form in `amount` with a form in `value`.
    fn times(self, other: Self) -> Option<Self> {
        let by_constant = self.scaled(other.constant)?;
        match (self.factors(), other.factors()) {
            (_, [_, 0, 0, 0, 0]) => Some(by_constant),
            ([constant, 0, amount, 0, 0], [_, value, 0, 0, 0]) => by_constant.plus(Self {
                value: constant.checked_mul(value)?,
                value_times_amount: amount.checked_mul(value)?,
                ..Self::default()
            }),
            _ => None,
        }
    }
}
