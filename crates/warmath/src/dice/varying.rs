//! Pools whose number of dice is itself left to chance: `(1d4)d6`, `5d10x` and `d6xo`.

use super::syntax::{Keep, Pool, Term};

/// Which dice add another to the pool when they show an exploding face.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Never,
    /// Those that the pool began with.
    Once,
    /// Added dice too.
    Always,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct VaryingPool {
    /// How many dice it begins with. No value of it is below 0 or above `die.count`.
    pub count: Term,
    /// What each die is like. If the pool grows, exploding faces add a die to the pool and not to this one.
    pub die: Pool,
    pub growth: Growth,
    pub keeps: Vec<Keep>,
}

impl VaryingPool {
    /// The pool once it is known to hold this many dice.
    pub fn with_count(&self, count: usize) -> Pool {
        Pool { count, kept: Keep::positions(&self.keeps, count), ..self.die.clone() }
    }

    /// The most dice that it can hold if it begins with `count`. `None` if there is no end to them.
    pub fn most_dice(&self, count: usize) -> Option<usize> {
        match self.growth {
            Growth::Never => Some(count),
            Growth::Once => Some(2 * count),
            Growth::Always => None,
        }
    }

    /// How many dice it holds on average, when it begins with as many as it can.
    pub fn expected_dice(&self) -> u64 {
        let per_die = match self.growth {
            Growth::Never => 1.0,
            Growth::Once => 1.0 + self.die.exploding_chance(),
            Growth::Always => 1.0 / (1.0 - self.die.exploding_chance()),
        };
        (self.die.count as f64 * per_die).round() as u64
    }
}
