//! The mean and the spread of a whole number that may be negative.

use serde::{Deserialize, Serialize};

/// What is known of a number over all battles.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Moments {
    pub mean: f64,
    pub sd: f64,
    pub min: i64,
    pub max: i64,
    /// The share of the battles in which it is not 0.
    pub nonzero: f64,
}

/// Of sampled battles, in integers, so that parts merge to the same total in any order.
/// A 0 need not be added, since the number of battles is kept elsewhere.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PowerSums {
    nonzero: u64,
    pub sum: i128,
    pub squares: i128,
    min: i64,
    max: i64,
}

impl PowerSums {
    #[inline]
    pub fn add(&mut self, value: i64) {
        let sum = i128::from(value);
        self.merge(Self { nonzero: (value != 0).into(), sum, squares: sum * sum, min: value, max: value });
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        if self.nonzero == 0 {
            *self = other;
        } else if other.nonzero > 0 {
            self.nonzero += other.nonzero;
            self.sum += other.sum;
            self.squares = self.squares.wrapping_add(other.squares);
            self.min = self.min.min(other.min);
            self.max = self.max.max(other.max);
        }
    }

    pub fn moments(&self, runs: u64) -> Moments {
        let runs = runs.max(1);
        // Taken about a whole number near the mean, the squares lose no digits to a large mean.
        let centre = self.sum / i128::from(runs);
        let rest = self.sum - centre * i128::from(runs);
        let squares = self.squares.wrapping_sub(centre.wrapping_mul(self.sum + rest));
        let offset = rest as f64 / runs as f64;
        let has_zero = self.nonzero < runs;
        Moments {
            mean: self.sum as f64 / runs as f64,
            sd: (squares as f64 / runs as f64 - offset * offset).max(0.0).sqrt(),
            min: if has_zero { self.min.min(0) } else { self.min },
            max: if has_zero { self.max.max(0) } else { self.max },
            nonzero: self.nonzero as f64 / runs as f64,
        }
    }
}

/// Of the ends of a battle, each with its chance. It is West's update, which subtracts no large sums.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WeightedSums {
    weight: f64,
    nonzero: f64,
    mean: f64,
    squares: f64,
    ends: Option<(i64, i64)>,
}

impl WeightedSums {
    /// `chance` is above 0.
    pub fn add(&mut self, value: i64, chance: f64) {
        self.weight += chance;
        self.nonzero += if value == 0 { 0.0 } else { chance };
        let step = value as f64 - self.mean;
        self.mean += step * (chance / self.weight);
        self.squares += chance * step * (value as f64 - self.mean);
        self.ends = Some(self.ends.map_or((value, value), |(min, max)| (min.min(value), max.max(value))));
    }

    pub fn moments(&self) -> Moments {
        let (min, max) = self.ends.unwrap_or_default();
        let sd = (self.squares / self.weight).max(0.0).sqrt();
        Moments { mean: self.mean, sd, min, max, nonzero: self.nonzero / self.weight }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_mean_does_not_drown_a_small_spread() {
        let (mut sampled, mut weighted) = (PowerSums::default(), WeightedSums::default());
        for value in [-1_000_000_000_000, -999_999_999_999].repeat(500) {
            sampled.add(value);
            weighted.add(value, 0.001);
        }
        assert_eq!(sampled.moments(1_000).sd, 0.5);
        assert!((weighted.moments().sd - 0.5).abs() < 1e-3);
    }

    #[test]
    fn battles_that_were_not_added_count_as_0() {
        let mut sums = PowerSums::default();
        [4, 4].into_iter().for_each(|value| sums.add(value));
        assert_eq!(sums.moments(4), Moments { mean: 2.0, sd: 2.0, min: 0, max: 4, nonzero: 0.5 });
        assert_eq!(sums.moments(2).min, 4);
    }
}
