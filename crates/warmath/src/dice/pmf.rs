//! Computes the probability of each value of an expression.
//!
//! Only `+ - * /` are used on floats, which every platform rounds alike.

use std::collections::BTreeMap;

use super::syntax::{Operator, Term};
use crate::limits;

/// The distribution would take more than its budget to compute.
#[derive(Debug)]
pub(super) struct TooLarge;

/// Steps of work that may still be spent.
pub(super) struct Budget(u64);

impl Budget {
    pub fn full() -> Self {
        Self(limits::DISTRIBUTION_WORK)
    }

    /// For work that nobody asked for, and so must go unnoticed.
    pub fn small() -> Self {
        Self(1_000_000)
    }

    /// Pays for a result of `values` entries that takes `steps` steps.
    pub fn spend(&mut self, values: usize, steps: u64) -> Result<(), TooLarge> {
        self.0 =
            self.0.checked_sub(steps).filter(|_| values <= limits::DISTRIBUTION_VALUES).ok_or(TooLarge)?;
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub(super) struct Pmf {
    /// Values in rising order, each with a probability above 0. Never empty.
    pub entries: Vec<(i64, f64)>,
}

impl Pmf {
    pub fn certain(value: i64) -> Self {
        Self { entries: vec![(value, 1.0)] }
    }

    pub fn from_dense(low: i64, chances: impl IntoIterator<Item = f64>) -> Self {
        Self { entries: (low..).zip(chances).filter(|&(_, chance)| chance > 0.0).collect() }
    }

    pub fn of(term: &Term, budget: &mut Budget) -> Result<Self, TooLarge> {
        match term {
            Term::Constant(value) => Ok(Self::certain(*value)),
            Term::Pool(pool) => super::pool_pmf::of_pool(pool, budget),
            Term::Varying(pool) => super::varying_pmf::of_varying(pool, budget),
            Term::Binary(operator, operands) => {
                Self::of(&operands[0], budget)?.combine(*operator, &Self::of(&operands[1], budget)?, budget)
            }
        }
    }

    pub fn low(&self) -> i64 {
        self.entries[0].0
    }

    /// How many whole numbers lie from the least value to the greatest.
    pub fn span(&self) -> usize {
        let width = self.entries[self.entries.len() - 1].0.abs_diff(self.low());
        width.min(u64::from(u32::MAX >> 2)) as usize + 1
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self::merged(self.entries.iter().map(|&(value, chance)| (change(value), chance)).collect())
    }

    /// From entries in any order, whose values may repeat.
    fn merged(mut entries: Vec<(i64, f64)>) -> Self {
        entries.sort_by_key(|&(value, _)| value);
        let merged = entries.chunk_by(|left, right| left.0 == right.0);
        Self { entries: merged.map(|same| (same[0].0, same.iter().map(|entry| entry.1).sum())).collect() }
    }

    pub fn combine(&self, operator: Operator, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let pairs = self.entries.len() as u64 * other.entries.len() as u64;
        if let [(right, _)] = other.entries[..] {
            budget.spend(0, pairs * 8)?;
            return Ok(self.map(|left| operator.apply(left, right)));
        }
        let negated = |pmf: &Self| pmf.map(i64::saturating_neg);
        match operator {
            Operator::Subtract => return self.combine(Operator::Add, &negated(other), budget),
            Operator::Max => return self.greater(other, budget),
            Operator::Min => return Ok(negated(&negated(self).greater(&negated(other), budget)?)),
            Operator::Add | Operator::Multiply | Operator::Divide => {}
        }
        let span = self.span() + other.span() - 1;
        let is_dense = span as u64 <= pairs.saturating_mul(4) && span <= limits::DISTRIBUTION_VALUES;
        let is_small = [self, other].iter().all(|pmf| pmf.low().unsigned_abs() <= limits::ROLL as u64);
        if operator == Operator::Add && is_dense && is_small {
            budget.spend(span, self.entries.len() as u64 * other.span() as u64)?;
            return Ok(self.convolve(other, span));
        }
        // A step in a tree costs about as much as this many steps of a convolution.
        budget.spend(0, pairs * 200)?;
        let mut totals = BTreeMap::new();
        for &(left, first) in &self.entries {
            for &(right, second) in &other.entries {
                *totals.entry(operator.apply(left, right)).or_insert(0.0) += first * second;
            }
            budget.spend(totals.len(), 0)?;
        }
        Ok(Self { entries: totals.into_iter().filter(|&(_, chance)| chance > 0.0).collect() })
    }

    /// Walks up through the values of both. A value is the greater if the other roll is one already passed.
    fn greater(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        budget.spend(0, (self.entries.len() + other.entries.len()) as u64 * 100)?;
        let sides = [self, other].into_iter().enumerate();
        let mut values: Vec<_> = sides
            .flat_map(|(side, pmf)| pmf.entries.iter().map(move |&(value, chance)| (value, side, chance)))
            .collect();
        values.sort_by_key(|&(value, ..)| value);
        let (mut passed, mut entries) = ([0.0; 2], Vec::new());
        for (value, side, chance) in values {
            entries.push((value, chance * passed[1 - side]));
            passed[side] += chance;
        }
        entries.retain(|&(_, chance)| chance > 0.0);
        let greater = Self::merged(entries);
        budget.spend(greater.entries.len(), 0)?;
        Ok(greater)
    }

    fn convolve(&self, other: &Self, span: usize) -> Self {
        let mut row = vec![0.0; other.span()];
        for &(value, chance) in &other.entries {
            row[(value - other.low()) as usize] = chance;
        }
        let mut totals = vec![0.0; span];
        for &(value, chance) in &self.entries {
            add_scaled(&mut totals[(value - self.low()) as usize..], &row, chance);
        }
        Self::from_dense(self.low() + other.low(), totals)
    }
}

pub(super) fn add_scaled(totals: &mut [f64], row: &[f64], scale: f64) {
    for (total, chance) in totals.iter_mut().zip(row) {
        *total += scale * chance;
    }
}
