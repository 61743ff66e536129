//! What an answer's reader should know before acting on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::input::diagnostic::Diagnostic;
use crate::text::{grouped, printable};

/// A reason why an answer may not mean what it seems to. It displays as a [`Diagnostic`] does.
///
/// ```
/// let odds = warmath::lab::Lab::new(1).max_runs(100).odds(&warmath::Scenario::load("dice-duel")?)?;
/// assert!(odds.warnings[0].message.contains("100 battles"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warning {
    /// What is amiss.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Warning {
    pub(super) fn new(message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self {
            message: printable(message.as_ref()).into_owned(),
            help: printable(help.as_ref()).into_owned(),
        }
    }

    pub(super) fn played_battles_stall() -> Self {
        Self::new(
            "played battles often end as stalemates where exact odds let them go on, so sampling gives other odds",
            "play gives up after 1,000 rounds without headway; set `rounds`, as in `--set rounds=1000`, and exact \
             odds stop there too",
        )
    }

    pub(super) fn runs_capped(runs: u64) -> Self {
        Self::new(
            format!(
                "--max-runs stopped the work at {} battles, so intervals are wider than --precision",
                grouped(runs)
            ),
            "raise --max-runs, or ask for less precision",
        )
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagnostic::warning(&self.message, &self.help).fmt(f)
    }
}
