//! A draw scores a half, so a score that rests on draws can look fair. These say when it does.

use crate::text::percent;

pub(super) fn are_usual(share: f64) -> bool {
    share > 0.5
}

/// Words to follow a score with this share of draws. Empty unless they are the usual result.
pub(super) fn clause(share: Option<f64>) -> String {
    let usual = share.filter(|&share| are_usual(share));
    usual.map_or(String::new(), |share| {
        format!(", with {} of the battles ending in a draw", percent(share, 1))
    })
}
