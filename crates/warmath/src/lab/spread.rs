//! How a whole number varies from battle to battle.

use serde::{Deserialize, Serialize};

/// A value keeps this many leading bits, so that those below 256 are counted exactly.
const KEPT_BITS: u32 = 8;

/// Counts in integers and in bounded memory, so that parts merge to the same total in any order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Histogram {
    sum: u128,
    sum_of_squares: u128,
    ends: Option<(u64, u64)>,
    counts: Vec<u64>,
}

#[inline]
fn bin(value: u64) -> usize {
    let dropped = (u64::BITS - value.leading_zeros()).saturating_sub(KEPT_BITS);
    ((dropped as usize) << (KEPT_BITS - 1)) + (value >> dropped) as usize
}

fn least_in(bin: usize) -> u64 {
    let dropped = (bin >> (KEPT_BITS - 1)).saturating_sub(1);
    ((bin - (dropped << (KEPT_BITS - 1))) as u64) << dropped
}

/// The least value that a `Histogram` counts together with this one.
pub(super) fn rounded_down(value: u64) -> u64 {
    least_in(bin(value))
}

/// The greatest.
pub(super) fn rounded_up(value: u64) -> u64 {
    least_in(bin(value) + 1) - 1
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u64) {
        let bin = bin(value);
        if bin >= self.counts.len() {
            self.counts.resize(bin + 1, 0);
        }
        self.counts[bin] += 1;
        self.sum += u128::from(value);
        self.sum_of_squares += u128::from(value) * u128::from(value);
        self.ends = Some(self.ends.map_or((value, value), |(min, max)| (min.min(value), max.max(value))));
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
        self.ends = self
            .ends
            .into_iter()
            .chain(other.ends)
            .reduce(|own, more| (own.0.min(more.0), own.1.max(more.1)));
    }

    pub fn spread(&self) -> Spread {
        let (runs, (min, max)) =
            (self.counts.iter().sum::<u64>().max(1) as f64, self.ends.unwrap_or_default());
        let seen = self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let shares = seen.map(|(bin, &count)| (least_in(bin).max(min), count as f64 / runs)).collect();
        let mean = self.sum as f64 / runs;
        let sd =
            if min == max { 0.0 } else { (self.sum_of_squares as f64 / runs - mean * mean).max(0.0).sqrt() };
        Spread { mean, sd, min, max, ..Spread::of(shares) }
    }
}

/// How a count varies from battle to battle. Above 255, percentiles are rounded down by less than 1%.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let survivors = &lab.odds(&duel)?.survivors[warmath::Side::A];
/// assert_eq!((survivors.min, survivors.median, survivors.max), (0, 1, 1));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The least that was seen.
    pub min: u64,
    /// The 5th percentile.
    pub p5: u64,
    /// The median.
    pub median: u64,
    /// The 95th percentile.
    pub p95: u64,
    /// The greatest that was seen.
    pub max: u64,
    /// Each value, rising, with its share of the battles.
    pub histogram: Vec<(u64, f64)>,
}

impl Spread {
    pub(super) fn of(histogram: Vec<(u64, f64)>) -> Self {
        let total: f64 = histogram.iter().map(|entry| entry.1).sum();
        let expect = |of: &dyn Fn(f64) -> f64| {
            histogram
                .iter()
                .map(|&(value, share)| of(value as f64) * share / total)
                .fold(0.0, |sum, part| sum + part)
        };
        let mean = expect(&|value| value);
        let percentile = |part: f64| {
            let mut below = 0.0;
            let reaches = |entry: &&(u64, f64)| {
                below += entry.1;
                below >= part * total - 1e-12
            };
            histogram.iter().find(reaches).map_or(0, |entry| entry.0)
        };
        let [min, p5, median, p95] = [0.0, 0.05, 0.5, 0.95].map(percentile);
        let (sd, max) = (
            expect(&|value| (value - mean) * (value - mean)).sqrt(),
            histogram.last().map_or(0, |entry| entry.0),
        );
        Self { mean, sd, min, p5, median, p95, max, histogram }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_are_exact_below_256_and_within_a_hundredth_above() {
        assert!((0..256).all(|value| least_in(bin(value)) == value));
        for value in [256, 257, 511, 512, 1000, 123_456_789, u64::MAX] {
            assert!((0..=value / 128).contains(&(value - least_in(bin(value)))), "{value}");
        }
    }
}
