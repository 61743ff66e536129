//! The tree of a dice expression.

use std::ops::Range;
use std::sync::Arc;

use super::varying::{Growth, VaryingPool};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Term {
    Constant(i64),
    Pool(Box<Pool>),
    Varying(Box<VaryingPool>),
    Binary(Operator, Arc<[Term; 2]>),
}

impl Term {
    /// How many dice its pools hold.
    pub fn dice(&self) -> u64 {
        match self {
            Self::Constant(_) => 0,
            Self::Pool(pool) => pool.count as u64,
            Self::Varying(pool) => pool.count.dice() + pool.expected_dice(),
            Self::Binary(_, operands) => operands.iter().map(Self::dice).sum(),
        }
    }

    /// Whether this term, or any within it, passes the test.
    pub fn any(&self, test: fn(&Self) -> bool) -> bool {
        let parts: &[Self] = match self {
            Self::Constant(_) | Self::Pool(_) => &[],
            Self::Varying(pool) => std::slice::from_ref(&pool.count),
            Self::Binary(_, operands) => &operands[..],
        };
        test(self) || parts.iter().any(|part| part.any(test))
    }

    /// Whether some of its dice can explode without end, so that its distribution is cut off.
    pub fn is_cut_off(&self) -> bool {
        self.any(|term| match term {
            Self::Pool(pool) => pool.exploding_faces() > 0,
            Self::Varying(pool) => pool.die.exploding_faces() > 0 && pool.growth != Growth::Once,
            _ => false,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Operator {
    /// Saturates, so that a value past the limit stays past it. The parser refuses a divisor of 0.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => floor_divide(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

/// Division that rounds toward minus infinity. `right` is not 0.
#[inline]
pub(crate) fn floor_divide(left: i64, right: i64) -> i64 {
    let quotient = left.saturating_div(right);
    quotient - i64::from(left.wrapping_rem(right) != 0 && (left < 0) != (right < 0))
}

/// A run of faces, both ends included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Faces {
    pub low: i64,
    pub high: i64,
}

impl Faces {
    pub const ALL: Self = Self { low: i64::MIN, high: i64::MAX };
    pub const NONE: Self = Self { low: 1, high: 0 };

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn common(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn len(self) -> i64 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }
}

/// Which dice of a pool count. A pool with too few keeps, or drops, all that it has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Highest(usize),
    Lowest(usize),
    AllButHighest(usize),
    AllButLowest(usize),
}

impl Keep {
    /// What is left of `count` dice after each of `keeps` in turn, as positions from the highest down.
    pub fn positions(keeps: &[Self], count: usize) -> Range<usize> {
        keeps.iter().fold(0..count, |kept, keep| match *keep {
            Self::Highest(dice) => kept.start..kept.start + dice.min(kept.len()),
            Self::Lowest(dice) => kept.end - dice.min(kept.len())..kept.end,
            Self::AllButHighest(dice) => kept.start + dice.min(kept.len())..kept.end,
            Self::AllButLowest(dice) => kept.start..kept.end - dice.min(kept.len()),
        })
    }
}

/// Several like dice. Each is rerolled, exploded and clamped; then some are kept, and summed or counted.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Pool {
    pub count: usize,
    pub faces: Faces,
    pub reroll_once: Faces,
    pub reroll_always: Faces,
    pub explode: Faces,
    pub clamp: Faces,
    /// Which dice count, as positions from the highest down.
    pub kept: Range<usize>,
    pub successes: Option<Faces>,
}

impl Pool {
    pub fn new(count: usize, faces: Faces) -> Self {
        let none = Faces::NONE;
        Self {
            count,
            faces,
            reroll_once: none,
            reroll_always: none,
            explode: none,
            clamp: Faces::ALL,
            kept: 0..count,
            successes: None,
        }
    }

    /// How many faces one throw can end on.
    pub fn live_faces(&self) -> i64 {
        self.faces.len() - self.reroll_always.len()
    }

    /// The live face with this number, counted from the lowest.
    pub fn live_face(&self, number: i64) -> i64 {
        let face = self.faces.low + number;
        if face >= self.reroll_always.low { face + self.reroll_always.len() } else { face }
    }

    /// How many live faces explode.
    pub fn exploding_faces(&self) -> i64 {
        self.explode.len() - self.explode.common(self.reroll_always).len()
    }

    /// The chance that one throw, with its rerolls, ends on a face that explodes.
    pub fn exploding_chance(&self) -> f64 {
        let share = |faces: i64| faces as f64 / self.live_faces() as f64;
        let at_once = share(self.exploding_faces() - self.explode.common(self.reroll_once).len());
        at_once + share(self.reroll_once.len()) * share(self.exploding_faces())
    }

    pub fn clamped(&self, value: i64) -> i64 {
        value.clamp(self.clamp.low, self.clamp.high)
    }

    /// What a kept die with this value adds to the total.
    pub fn worth(&self, value: i64) -> i64 {
        self.successes.map_or(value, |faces| faces.contains(value).into())
    }
}
