//! The mean and the percentiles of an amount, in little memory.

use serde::{Deserialize, Serialize};

use super::Band;
use crate::model::Points;

const MOST_BINS: u64 = 128;

/// Counts amounts in bins of whole points, as narrow as the range that has been seen allows. That range is
/// the same in any order, so parts merge to the same total. A 0 need not be added, since the number of
/// battles is kept elsewhere.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sketch {
    /// These three are in the steps of `Points`.
    sum: i128,
    least: i128,
    most: i128,
    has_fractions: bool,
    /// From the bin of `least` to that of `most`.
    counts: Vec<u32>,
}

fn whole(steps: i128) -> u64 {
    u64::try_from(steps / i128::from(Points::STEPS)).unwrap_or(u64::MAX)
}

impl Sketch {
    pub fn add(&mut self, amount: Points) {
        let steps = amount.steps();
        if steps > 0 {
            self.cover(steps, steps);
            self.count(whole(steps), 1);
            self.sum += steps;
            self.has_fractions |= steps % i128::from(Points::STEPS) != 0;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if !other.counts.is_empty() {
            self.cover(other.least, other.most);
            other.bins().for_each(|(start, count)| self.count(start, count));
            self.sum += other.sum;
            self.has_fractions |= other.has_fractions;
        }
    }

    /// A bin is 2 to this power wide.
    fn shift(&self) -> u32 {
        let [least, most] = [self.least, self.most].map(whole);
        let narrowest = ((most - least) / MOST_BINS).checked_ilog2().map_or(0, |log| log + 1);
        narrowest + u32::from((most >> narrowest) - (least >> narrowest) >= MOST_BINS)
    }

    /// Each with the least whole number that it holds.
    fn bins(&self) -> impl Iterator<Item = (u64, u32)> {
        let shift = self.shift();
        (whole(self.least) >> shift..).zip(&self.counts).map(move |(bin, &count)| (bin << shift, count))
    }

    fn bin_of(&self, points: u64) -> usize {
        let shift = self.shift();
        // The first of another sketch's bins may begin below anything that either has seen.
        (points >> shift).saturating_sub(whole(self.least) >> shift) as usize
    }

    fn count(&mut self, points: u64, times: u32) {
        let bin = self.bin_of(points);
        self.counts[bin] += times;
    }

    fn cover(&mut self, least: i128, most: i128) {
        let is_empty = self.counts.is_empty();
        if !is_empty && self.least <= least && most <= self.most {
            return;
        }
        let bins: Vec<_> = self.bins().collect();
        self.least = if is_empty { least } else { self.least.min(least) };
        self.most = self.most.max(most);
        self.counts = vec![0; self.bin_of(whole(self.most)) + 1];
        bins.into_iter().for_each(|(start, count)| self.count(start, count));
    }

    /// The ends of the band are rounded outwards to those of their bins.
    pub fn band(&self, battles: u64) -> Band {
        let zeros = battles - self.counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        let end = |rank: u64, beyond_start: u64| {
            let mut below = zeros;
            let bin = self.bins().filter(|_| rank > zeros).find(|&(_, count)| {
                below += u64::from(count);
                below >= rank
            });
            bin.map_or(0.0, |(start, _)| {
                let steps = (i128::from(start) + i128::from(beyond_start)) * i128::from(Points::STEPS);
                Points::from_steps(steps.clamp(self.least, self.most)).to_f64()
            })
        };
        let tail = battles.div_ceil(20);
        Band {
            mean: self.sum as f64 / (battles.max(1) as f64 * Points::STEPS as f64),
            low: end(tail, 0),
            high: end(battles + 1 - tail, (1 << self.shift()) - u64::from(!self.has_fractions)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl IntoIterator<Item = i64>) -> Sketch {
        let mut sketch = Sketch::default();
        values.into_iter().for_each(|value| sketch.add(value.into()));
        sketch
    }

    #[test]
    fn a_narrow_range_is_exact_and_battles_that_were_not_added_count_as_0() {
        assert_eq!(of(1..=100).band(100), Band { mean: 50.5, low: 5.0, high: 96.0 });
        assert_eq!(of([7_000]).band(100), Band { mean: 70.0, low: 0.0, high: 0.0 });
        assert_eq!(of([7_000]).band(1), Band { mean: 7_000.0, low: 7_000.0, high: 7_000.0 });
    }

    #[test]
    fn a_wide_range_is_rounded_outwards_and_merges_alike_in_any_order() {
        let values: Vec<i64> = (0..1_000).map(|at| 500 + (at * 7_919 % 1_000) * 1_000).collect();
        let whole = of(values.iter().copied());
        assert!(whole.counts.len() <= MOST_BINS as usize);
        let Band { low, high, .. } = whole.band(1_000);
        assert!((0.0..16_000.0).contains(&(49_500.0 - low)) && (0.0..16_000.0).contains(&(high - 950_500.0)));
        for size in [1, 2, 7, 400] {
            let mut merged = Sketch::default();
            values.chunks(size).rev().for_each(|part| merged.merge(&of(part.iter().copied())));
            assert_eq!(merged, whole);
        }
    }
}
