//! Figures as tables and CSV show them.

use warmath::internal::percent;
use warmath::lab::Estimate;

/// An interval as a table shows it; nothing for an exact figure.
pub fn interval(estimate: &Estimate, write: fn(f64) -> String) -> String {
    if estimate.low == estimate.high {
        String::new()
    } else {
        format!("{} to {}", write(estimate.low), write(estimate.high))
    }
}

/// False of the score of a battle that stopped work never came to.
pub fn is_known(score: &Estimate) -> bool {
    score.high - score.low < 1.0
}

pub fn score(share: f64) -> String {
    percent(share, 1)
}

/// An estimate as three CSV cells.
pub fn cells(estimate: Option<&Estimate>) -> [String; 3] {
    estimate
        .map(|estimate| [estimate.value, estimate.low, estimate.high].map(|figure| figure.to_string()))
        .unwrap_or_default()
}
