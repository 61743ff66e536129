//! Questions that take many battles. Each is a method of [`Lab`], and the page of its answer has an example.

pub(crate) mod aim;
pub(crate) mod answer;
mod axis;
mod balance;
mod battle_range;
mod best;
mod bouts;
mod casualties;
mod compare;
mod diff;
mod draws;
mod exact;
mod figure;
mod games;
mod idle_keys;
mod interval;
pub(crate) mod job_spec;
pub(crate) mod layout;
mod matrix;
mod measured;
mod meta;
mod moments;
mod monitor;
mod odds;
mod outcomes;
mod patch;
pub(crate) mod price;
mod question;
mod raise;
mod reader;
pub(crate) mod remote;
mod sampler;
mod search;
mod settings;
mod spread;
mod sweep;
mod tiers;
mod timeline;
mod totals;
mod verdicts;
mod warning;
mod watching;
mod weights;
mod why;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub use self::aim::Aim;
pub use self::answer::Basis;
pub use self::axis::Axis;
pub use self::balance::{Balance, Obstacle, Pairing};
pub use self::best::{Best, RankedArmy};
pub use self::casualties::{Casualties, Count, UnitLosses};
pub use self::diff::{Change, Diff, Shift};
pub use self::interval::Estimate;
pub use self::matrix::{Matrix, Standing};
pub use self::measured::{Length, Measured};
pub use self::meta::{Counter, Member, Meta, Usage};
pub use self::monitor::Progress;
pub use self::odds::Odds;
pub use self::outcomes::{Outcome, Outcomes};
pub use self::price::{Metagame, Price, PricedUnit, Soundness, Trouble};
pub use self::search::Budget;
pub use self::settings::Settings;
pub use self::spread::Spread;
pub use self::sweep::{Flip, Sweep, SweepRow};
pub use self::tiers::{Tiers, UnitWorth};
pub use self::timeline::{Band, MeanTimeline, Series};
pub use self::verdicts::{Expectation, Verdict, Verdicts};
pub use self::warning::Warning;
pub use self::weights::{Weight, Weights};
pub use self::why::{Cause, CauseKind, Source, Why};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::text::grouped;

/// How odds are found.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let odds = Lab::new(1).method(Method::Precision(0.02)).odds(&duel)?;
/// assert!(odds.score.high - odds.score.low <= 0.04);
/// let capped = Lab::new(1).method(Method::Precision(0.0001)).max_runs(5_000).odds(&duel)?;
/// assert_eq!(capped.runs, 5_000);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Plays this many battles.
    Runs(u64),
    /// Plays until no 95% interval is wider than this on either side: 0.005 is half a point.
    Precision(f64),
    /// Follows every way that the battle can go. For armies and small clubs.
    Exact,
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
    remote: Option<Arc<remote::Remote>>,
    is_best_effort: bool,
    aim_text: Option<String>,
    wants_timeline: bool,

    // A question sets these for itself.
    aim: Option<Aim>,
    focus: reader::Focus,
    /// The work that exact odds have taken so far, if they must come quickly.
    quick_work: Option<Arc<AtomicU64>>,
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab").field("seed", &self.seed).field("method", &self.method).finish_non_exhaustive()
    }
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
            remote: None,
            is_best_effort: false,
            aim_text: None,
            wants_timeline: false,
            aim: None,
            focus: reader::Focus::Score,
            quick_work: None,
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

    /// Gives exact odds if they take no more than about a second of one core, and otherwise follows the method.
    /// That is counted in steps, so every machine chooses alike. An answer's `method` says which it was.
    ///
    /// ```
    /// use warmath::lab::{Basis, Lab, Method};
    ///
    /// let lab = Lab::new(1).method(Method::Runs(10)).best_effort(true);
    /// assert_eq!(lab.odds(&warmath::Scenario::load("dice-duel")?)?.method, Basis::Exact);
    /// assert_eq!(lab.odds(&warmath::Scenario::load("middle-earth")?)?.method, Basis::Sampled);
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn best_effort(self, is_best_effort: bool) -> Self {
        Self { is_best_effort, ..self }
    }

    /// Has `odds`, `sweep`, `weights`, `best` and `balance` go by a measure in place of the score: one of the
    /// scenario's `[measures]`, or an expression such as `b.cost_lost`. See [`Aim`].
    pub fn aim_at(self, measure: impl Into<String>) -> Self {
        Self { aim_text: Some(measure.into()), ..self }
    }

    /// Has progress reported, from any thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Once this flag is set, work stops soon and gives what is known so far, marked `partial`.
    pub fn stop_flag(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// The same lab with battles that it has not seen. Each `purpose` gives others.
    fn with_fresh_seed(&self, purpose: u64) -> Self {
        Self { seed: crate::random::battle_seed(self.seed, u64::MAX - 1 - purpose), ..self.clone() }
    }

    /// The most battles that the method would play for one answer.
    fn most_runs(&self) -> u64 {
        match self.method {
            Method::Runs(runs) => runs,
            Method::Precision(width) => {
                ((interval::Z * interval::Z / (4.0 * width * width)) as u64).clamp(1, self.max_runs)
            }
            Method::Exact => 1,
        }
    }

    fn check(&self) -> Result<(), Error> {
        crate::random::check_seed(self.seed)?;
        let runs = if let Method::Runs(runs) = self.method { runs } else { self.max_runs };
        match self.method {
            Method::Precision(width) if !(width > 0.0 && width < 0.5) => Err(Error::new(
                format!("the precision {width} is not above 0 and below 0.5"),
                "it is a share: 0.005, or 0.5%, is half a point",
            )),
            _ if runs == 0 => Err(Error::new("0 runs would show nothing", "ask for at least 1")),
            _ if runs > limits::RUNS => Err(Error::new(
                format!("{} runs is past the limit", grouped(runs)),
                format!("ask for 1 to {}", grouped(limits::RUNS)),
            )),
            _ => Ok(()),
        }
    }
}
