//! 95% intervals.

use serde::{Deserialize, Serialize};

/// The normal quantile for 95%.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// Computed scores that differ by less than this are equal.
pub(super) const ROUNDING: f64 = 1e-11;

/// A number with its 95% interval. An exact one has no width.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let score = Lab::new(1).method(Method::Runs(10_000)).odds(&duel)?.score;
/// assert!(score.allows(0.55) && !score.allows(0.5));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// The score of a battle that was never played.
    pub(super) const UNKNOWN: Self = Self { value: 0.5, low: 0.0, high: 1.0 };

    pub(crate) fn is_known(&self) -> bool {
        *self != Self::UNKNOWN
    }

    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// Wilson's interval for a share. Unlike the usual one it keeps its coverage near 0 and 1, and when
    /// sampling stops on its width.
    pub(super) fn wilson(share: f64, runs: u64) -> Self {
        if runs == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let pull = Z * Z / runs as f64;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let half = wilson_half_width(share * (1.0 - share), runs);
        let (low, high) =
            (if share == 0.0 { 0.0 } else { centre - half }, if share == 1.0 { 1.0 } else { centre + half });
        Self { value: share, low, high }
    }

    /// The mean of paired differences, each from -1 to 1. Half a pair is added in each direction
    /// (Agresti and Min), so that seeing no difference does not pass for certainty.
    pub(super) fn paired(sum: f64, sum_of_squares: f64, pairs: u64) -> Self {
        let (value, padded) = (sum / pairs.max(1) as f64, pairs as f64 + 2.0);
        let centre = sum / padded;
        let half = Z * (((sum_of_squares + 1.0) / padded - centre * centre) / padded).sqrt();
        Self { value, low: (centre - half).min(value), high: (centre + half).max(value) }
    }

    /// The mean of a whole number. As if it had also been 1 away a few times, so that seeing no difference does not
    /// pass for certainty.
    pub(super) fn mean(mean: f64, sd: f64, runs: u64) -> Self {
        let pull = Z * Z / runs.max(1) as f64;
        let variance = sd * sd * runs as f64 / runs.saturating_sub(1).max(1) as f64;
        let half = (pull * variance + pull * pull).sqrt();
        Self { value: mean, low: mean - half, high: mean + half }
    }

    pub(super) fn within(self, least: f64, most: f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(|figure| figure.clamp(least, most));
        Self { value, low, high }
    }

    /// `factor` is not negative. What is unknown stays so.
    pub(super) fn times(self, factor: f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(|figure| figure * factor);
        if self.is_known() { Self { value, low, high } } else { self }
    }

    /// A weighted mean. Averaging the ends is right for parts that move together, and too wide for others.
    pub(super) fn blend(parts: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let (mut total, mut sum) = (0.0, Self::default());
        for (weight, part) in parts {
            total += weight;
            sum = Self {
                value: sum.value + weight * part.value,
                low: sum.low + weight * part.low,
                high: sum.high + weight * part.high,
            };
        }
        Self { value: sum.value / total, low: sum.low / total, high: sum.high / total }
    }

    /// A score as the other side sees it.
    pub(super) fn opposite(self) -> Self {
        Self { value: 1.0 - self.value, low: 1.0 - self.high, high: 1.0 - self.low }
    }

    pub(super) fn negated(self) -> Self {
        // Subtracting from 0 makes no -0.
        Self { value: 0.0 - self.value, low: 0.0 - self.high, high: 0.0 - self.low }
    }

    /// With each end so many times as far from the value.
    pub(super) fn widened(self, times: f64) -> Self {
        let [low, high] = [self.low, self.high].map(|end| self.value + times * (end - self.value));
        Self { low, high, ..self }
    }

    pub(super) fn less(self, amount: f64) -> Self {
        Self { value: self.value - amount, low: self.low - amount, high: self.high - amount }
    }

    /// Whether `value` lies within the interval, so that the two cannot be told apart.
    pub fn allows(&self, value: f64) -> bool {
        (self.low - ROUNDING..=self.high + ROUNDING).contains(&value)
    }

    /// How far the further end is from the value.
    pub(super) fn reach(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub(super) fn half_width(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// Of a number from 0 to 1.
pub(super) fn wilson_half_width(variance: f64, runs: u64) -> f64 {
    let pull = Z * Z / runs as f64;
    (pull * variance + pull * pull / 4.0).sqrt() / (1.0 + pull)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_worked_values() {
        let Estimate { low, high, .. } = Estimate::wilson(0.5, 100);
        assert!((low - 0.403_831_5).abs() < 1e-6 && (high - 0.596_168_5).abs() < 1e-6);
        let Estimate { low, high, .. } = Estimate::wilson(0.0, 10);
        assert!(low == 0.0 && (high - 0.277_532_8).abs() < 1e-6);
    }
}
