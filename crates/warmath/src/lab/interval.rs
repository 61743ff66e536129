//! 95% intervals.

use serde::{Deserialize, Serialize};

/// The normal quantile for 95%.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A number with its 95% interval. An exact one has no width.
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
    pub(super) fn exact(value: f64) -> Self {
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
        let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) =
            (if share == 0.0 { 0.0 } else { centre - half }, if share == 1.0 { 1.0 } else { centre + half });
        Self { value: share, low, high }
    }

    pub(super) fn half_width(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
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
