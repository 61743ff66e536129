//! The least and greatest value of an expression, without its distribution.

use super::pmf::{Budget, Pmf};
use super::syntax::{Faces, Keep, Operator, Pool, Term, floor_divide};
use super::varying::{Growth, VaryingPool};

/// `i64::MIN` and `i64::MAX` stand for no bound, which exploding dice have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub low: i64,
    pub high: i64,
}

fn is_endless(value: i64) -> bool {
    value == i64::MIN || value == i64::MAX
}

impl Bounds {
    pub fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    pub fn min(self) -> Option<i64> {
        Some(self.low).filter(|&low| !is_endless(low))
    }

    pub fn max(self) -> Option<i64> {
        Some(self.high).filter(|&high| !is_endless(high))
    }

    pub fn is_within(self, limit: i64) -> bool {
        let fits = |value: Option<i64>| value.is_none_or(|value| value.abs() <= limit);
        fits(self.min()) && fits(self.max()) && self.low != i64::MAX && self.high != i64::MIN
    }

    pub fn of_pool(pool: &Pool) -> Self {
        let stands = |face: &i64| !pool.reroll_always.contains(*face) && !pool.explode.contains(*face);
        let past = |faces: Faces| faces.high.saturating_add(1);
        let lowest = [pool.faces.low, past(pool.reroll_always), past(pool.explode)];
        let low = lowest.into_iter().filter(|&face| pool.faces.contains(face)).filter(stands).min();
        let high = if pool.exploding_faces() > 0 { i64::MAX } else { pool.live_face(pool.live_faces() - 1) };
        let die = Self::worth(pool, Faces { low: low.unwrap_or(pool.faces.low), high });
        die.combine(Operator::Multiply, Self::exactly(pool.kept.len() as i64))
    }

    /// What a kept die adds to the total, if its value lies within `values` before it is clamped.
    fn worth(pool: &Pool, values: Faces) -> Self {
        let [low, high] = [values.low, values.high].map(|end| pool.clamped(end));
        match pool.successes {
            None => Self { low, high },
            Some(faces) => {
                let reached = faces.common(Faces { low, high });
                Self { low: (reached == Faces { low, high }).into(), high: (reached.len() > 0).into() }
            }
        }
    }

    /// `counts` are the bounds of its count.
    pub fn of_varying(pool: &VaryingPool, counts: Self) -> Self {
        let one = Pool { count: 1, kept: 0..1, ..pool.die.clone() };
        let kept = |dice: usize| Keep::positions(&pool.keeps, dice).len() as i64;
        let has_cap = pool.keeps.iter().any(|keep| matches!(keep, Keep::Highest(_) | Keep::Lowest(_)));
        let most_kept = match pool.most_dice(counts.high as usize) {
            Some(dice) => kept(dice),
            None if counts.high == 0 => 0,
            None if has_cap => kept(usize::MAX),
            None => i64::MAX,
        };
        let kept = Self { low: kept(counts.low as usize), high: most_kept };
        if pool.growth == Growth::Never {
            return Self::of_pool(&one).combine(Operator::Multiply, kept);
        }
        let die = Self::of_pool(&Pool { explode: Faces::NONE, ..one.clone() });
        let all = Self::of_first_die(&one, pool.growth, die).combine(Operator::Multiply, counts);
        if pool.keeps.is_empty() {
            return all;
        }
        let some = die.combine(Operator::Multiply, kept);
        // Unless a die can be worth less than nothing, some of the dice come to no more than all of them.
        if die.low < 0 { some } else { Self { high: some.high.min(all.high), ..some } }
    }

    /// What one die is worth together with those that it adds to the pool. `any` bounds a single die.
    fn of_first_die(die: &Pool, growth: Growth, any: Self) -> Self {
        let live_within = |faces: Faces| {
            let (run, rerolled) = (faces.common(die.faces), die.reroll_always);
            let low = if rerolled.contains(run.low) { rerolled.high + 1 } else { run.low };
            let high = if rerolled.contains(run.high) { rerolled.low - 1 } else { run.high };
            (low <= high).then(|| Self::worth(die, Faces { low, high }))
        };
        let below = live_within(Faces { high: die.explode.low - 1, ..Faces::ALL });
        let above = live_within(Faces { low: die.explode.high + 1, ..Faces::ALL });
        let standing = below.into_iter().chain(above).reduce(Self::spanning);
        let exploding = live_within(die.explode).unwrap_or(any);
        if growth == Growth::Once {
            return standing.into_iter().fold(exploding.combine(Operator::Add, any), Self::spanning);
        }
        let repeats = exploding.combine(Operator::Multiply, Self { low: 0, high: i64::MAX });
        standing.unwrap_or(any).combine(Operator::Add, repeats)
    }

    fn spanning(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The bounds that an expression would have if no die exploded.
    pub fn unexploded(term: &Term) -> Self {
        match term {
            Term::Constant(value) => Self::exactly(*value),
            Term::Pool(pool) => Self::of_pool(&Pool { explode: Faces::NONE, ..(**pool).clone() }),
            Term::Varying(pool) => {
                let die = Pool { explode: Faces::NONE, ..pool.die.clone() };
                let Self { low, high } = Self::unexploded(&pool.count);
                let [low, high] = [low, high].map(|count| count.clamp(0, die.count as i64));
                Self::of_varying(
                    &VaryingPool { die, growth: Growth::Never, ..(**pool).clone() },
                    Self { low, high },
                )
            }
            Term::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(Self::unexploded);
                match operator {
                    Operator::Divide => left.divided_by(&operands[1], right).unwrap_or(left),
                    _ => left.combine(*operator, right),
                }
            }
        }
    }

    /// For every operator but division.
    pub fn combine(self, operator: Operator, other: Self) -> Self {
        let apply = |left: i64, right: i64| match operator {
            _ if !is_endless(left) && !is_endless(right) => {
                operator.apply(left, right).clamp(i64::MIN + 1, i64::MAX - 1)
            }
            Operator::Multiply => endless(left.signum() * right.signum()),
            _ if is_endless(left) => left,
            Operator::Add => right,
            _ => endless(-right.signum()),
        };
        match operator {
            Operator::Add => Self { low: apply(self.low, other.low), high: apply(self.high, other.high) },
            Operator::Subtract => {
                Self { low: apply(self.low, other.high), high: apply(self.high, other.low) }
            }
            Operator::Min | Operator::Max => {
                Self { low: operator.apply(self.low, other.low), high: operator.apply(self.high, other.high) }
            }
            _ => self.corners(&[other.low, other.high], apply),
        }
    }

    /// `None` if the divisor can be 0.
    pub fn divided_by(self, divisor: &Term, bounds: Self) -> Option<Self> {
        let mut extremes = vec![bounds.low, bounds.high];
        if (bounds.low..=bounds.high).contains(&0) {
            // A divisor of either sign may still skip 0, as `2*d2-3` does.
            bounds.min().and(bounds.max())?;
            let pmf = Pmf::of(divisor, &mut Budget::small()).ok()?;
            let values = || pmf.entries.iter().map(|&(value, _)| value);
            extremes.extend([values().rfind(|&value| value <= 0)?, values().find(|&value| value >= 0)?]);
        }
        let divide = |left: i64, right: i64| {
            if is_endless(left) { endless(left.signum() * right.signum()) } else { floor_divide(left, right) }
        };
        (!extremes.contains(&0)).then(|| self.corners(&extremes, divide))
    }

    fn corners(self, others: &[i64], apply: impl Fn(i64, i64) -> i64) -> Self {
        let values = others.iter().flat_map(|&other| [apply(self.low, other), apply(self.high, other)]);
        let (low, high) =
            values.fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Self { low, high }
    }
}

fn endless(sign: i64) -> i64 {
    [i64::MIN, 0, i64::MAX][(sign + 1) as usize]
}
