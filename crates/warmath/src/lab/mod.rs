//! Questions that take many battles.

mod interval;
mod monitor;
mod odds;
mod sampler;
mod spread;
mod totals;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use self::interval::Estimate;
pub use self::monitor::Progress;
pub use self::odds::{Basis, Odds, Outcome, Outcomes};
pub use self::spread::Spread;
use crate::diagnostic::Error;
use crate::limits;
use crate::text::grouped;

/// How odds are found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Plays this many battles.
    Runs(u64),
    /// Plays until no 95% interval is wider than this on either side: 0.005 is half a point.
    Precision(f64),
}

impl Default for Method {
    fn default() -> Self {
        Self::Precision(0.005)
    }
}

/// Asks questions of a scenario. It uses every thread of the current rayon pool, and the answer for a
/// seed is the same at any number of them.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let scenario = warmath::Scenario::load("dice-duel")?;
/// let odds = Lab::new(1).method(Method::Runs(20_000)).odds(&scenario)?;
/// assert!((odds.outcomes.sides[0].p - 0.55).abs() < 0.02);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Lab {
    seed: u64,
    method: Method,
    max_runs: u64,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    stop: Arc<AtomicBool>,
}

impl Lab {
    /// A lab that samples to half a point.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            method: Method::default(),
            max_runs: 100_000_000,
            on_progress: None,
            stop: Arc::default(),
        }
    }

    /// Chooses how odds are found.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Caps the battles that [`Method::Precision`] plays for one answer. The default is 100 million.
    pub fn max_runs(self, max_runs: u64) -> Self {
        Self { max_runs, ..self }
    }

    /// Has progress reported, from any thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Once this flag is set, work stops soon and gives what is known so far, marked `partial`.
    pub fn stop_flag(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        crate::report::check_seed(self.seed)?;
        let runs = if let Method::Runs(runs) = self.method { runs } else { self.max_runs };
        match self.method {
            Method::Precision(width) if !(width > 0.0 && width < 0.5) => Err(Error::new(
                format!("the precision {width} is not above 0 and below 0.5"),
                "it is a share: 0.005, or 0.5%, is half a point",
            )),
            _ if !(1..=limits::RUNS).contains(&runs) => Err(Error::new(
                format!("{} runs is past the limit", grouped(runs)),
                format!("ask for 1 to {}", grouped(limits::RUNS)),
            )),
            _ => Ok(()),
        }
    }
}
