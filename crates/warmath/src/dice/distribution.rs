//! The distribution of a dice expression, as users see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bounds::Bounds;
use super::pmf::Pmf;
use crate::stamp::Stamp;

/// The probability of every value of a dice expression. It is computed, not sampled.
///
/// ```
/// let distribution = "2d4".parse::<warmath::Dice>()?.distribution()?;
/// assert_eq!((distribution.mean, distribution.pmf[&5]), (5.0, 0.25));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Distribution {
    #[serde(flatten)]
    stamp: Stamp,
    /// The expression.
    pub dice: String,
    /// The least value, unless exploding dice leave none.
    pub min: Option<i64>,
    /// The greatest value, unless exploding dice leave none.
    pub max: Option<i64>,
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The probability that `pmf` leaves out, because exploding dice are not followed for ever.
    pub omitted: f64,
    /// Each value's probability. One too small for a float is left out.
    pub pmf: BTreeMap<i64, f64>,
}

impl Distribution {
    pub(super) fn new(dice: &str, pmf: &Pmf, bounds: Bounds, is_cut_off: bool) -> Self {
        let (min, max) = (bounds.min(), bounds.max());
        let total: f64 = pmf.entries.iter().map(|entry| entry.1).sum();
        let expect = |of: &dyn Fn(f64) -> f64| {
            pmf.entries.iter().map(|&(value, chance)| of(value as f64) * chance).sum::<f64>() / total
        };
        // Measuring from the middle keeps the rounding of large values out of the mean.
        let middle = pmf.entries[pmf.entries.len() / 2].0 as f64;
        let mean = middle + expect(&|value| value - middle);
        let is_bounded = min.and(max).is_some();
        let ends = [pmf.entries[0], pmf.entries[pmf.entries.len() - 1]];
        // Unless an end has underflowed or been cut off, the values themselves are tighter than the bounds.
        let faint = if is_cut_off { 1e-9 } else { 1e-200 };
        let [least, greatest] = ends.map(|(value, chance)| Some(value).filter(|_| chance > faint));
        // An exploding die skips totals, as `d6!` does 6. A reader of its table should see that it does.
        let shows_gaps = !is_bounded && pmf.span() <= 100 * pmf.entries.len().min(10_000);
        let gaps = ends[0].0..if shows_gaps { ends[1].0 } else { ends[0].0 };
        Self {
            stamp: Stamp::of("dice"),
            dice: dice.to_owned(),
            min: min.map(|bound| least.unwrap_or(bound)),
            max: max.map(|bound| greatest.unwrap_or(bound)),
            mean,
            sd: expect(&|value| (value - mean) * (value - mean)).sqrt(),
            omitted: if is_bounded { 0.0 } else { (1.0 - total).max(f64::EPSILON) },
            pmf: gaps.map(|value| (value, 0.0)).chain(pmf.entries.iter().copied()).collect(),
        }
    }
}
