//! Whether what a scenario expects is true.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::battle_range::{BattleRange, Subject};
use super::games::Games;
use super::interval::ROUNDING;
use super::job_spec::Recipe;
use super::monitor::Monitor;
use super::totals::{Ledger, Totals};
use super::{Aim, Basis, Estimate, Lab, Method, Odds, Warning};
use crate::input::diagnostic::Error;
use crate::scenario::{Expected, GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, grouped, printable};

const FIRST_LOOK: u64 = 1_000;
/// Near an edge, so many times the usual battles are played.
const PATIENCE: u64 = 16;
/// A verdict needs an interval so many times as wide as the 95% one, which luck leaves about once in 10,000 times.
const SURE: f64 = 2.0;

/// The verdict on each of a scenario's `[[expect]]` entries. It serialises to the JSON of `warmath test`, and displays
/// as its conclusion.
///
/// ```
/// use warmath::lab::{Lab, Verdict};
///
/// let duel = warmath::Scenario::load("dice-duel")?.with(["expect = [{ score = [0.4, 0.6] }]"])?;
/// let verdicts = Lab::new(1).test(&duel)?;
/// assert!(verdicts.passed && verdicts.expectations[0].verdict == Verdict::Pass);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdicts {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// What the figures rest on.
    pub method: Basis,
    /// The seed of the work.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// Whether the work was finished, and nothing failed.
    pub passed: bool,
    /// In the scenario's order.
    pub expectations: Vec<Expectation>,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

/// One entry of [`Verdicts`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Expectation {
    /// Its `name`, or else its number.
    pub name: String,
    /// The measure that it is about. None for the first side's score.
    pub aim: Option<Aim>,
    /// The least and the most that were expected.
    pub range: [f64; 2],
    /// What was found.
    pub value: Estimate,
    /// How many battles were played; 0 if it was computed.
    pub runs: u64,
    /// Whether it is in the range.
    pub verdict: Verdict,
}

/// What became of an [`Expectation`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is surely within its range.
    Pass,
    /// It is surely outside.
    Fail,
    /// It is too near an end of the range for sampling to tell.
    Undecided,
}

impl Lab {
    /// Checks each of the scenario's `[[expect]]` entries. Sampling goes on for as long as the verdict is in doubt: up
    /// to [`Method::Runs`], or to 16 times what [`Method::Precision`] takes.
    pub fn test(&self, scenario: &Scenario) -> Result<Verdicts, Error> {
        self.refuse_aim("test")?;
        let expected = scenario.expectations()?;
        if expected.is_empty() {
            let help = "add one: the line `[[expect]]`, and below it `score = [0.45, 0.55]`";
            return Err(Error::new("the scenario has no expectation to test", help));
        }
        let monitor = Monitor::new(self);
        monitor.expect(0, expected.len() as u64);
        let mut expectations = Vec::new();
        let mut method = Basis::Exact;
        for Expected { name, battle, measure, range } in expected {
            let lab = measure.map_or(self.clone(), |at| self.aimed_at(&battle, at));
            let odds = lab.with_best_effort(|lab| lab.odds_for_verdict(&battle, range))?;
            if odds.has_figures() {
                method = if odds.method == Basis::Sampled { odds.method } else { method };
                let (value, verdict) = (odds.aimed_at(), verdict(&odds, range));
                expectations.push(Expectation { name, aim: lab.aim, range, value, runs: odds.runs, verdict });
            }
            monitor.advance(1);
        }
        let has_failed = expectations.iter().any(|one| one.verdict == Verdict::Fail);
        Ok(Verdicts {
            stamp: Stamp::of("test"),
            game: scenario.game(),
            method,
            seed: self.seed,
            partial: monitor.is_stopped(),
            passed: !has_failed && !monitor.is_stopped(),
            expectations,
            warnings: Vec::new(),
        })
    }

    fn odds_for_verdict(&self, battle: &Scenario, range: [f64; 2]) -> Result<Odds, Error> {
        let own = Monitor::new(self);
        let monitor = &own.silent();
        let most = match self.method {
            Method::Exact => return self.measure(battle.compiled()?, monitor),
            Method::Runs(runs) => runs,
            Method::Precision(_) => (PATIENCE * self.most_runs()).min(self.max_runs),
        };
        self.brief(|| Recipe::one(battle))?;
        let games = Games::Listed(vec![battle.compiled()?.clone()]);
        let mut totals = Totals::default();
        let mut end = 1;
        loop {
            let more = BattleRange { battles: totals.runs()..end, of: Subject::One(0), focus: self.focus };
            self.play(more, &games, monitor)?.totals.into_iter().for_each(|more| totals.merge(more));
            let odds = self.odds_of_one(&games, 0, &totals, monitor)?;
            let is_decided = (end > 1 || !totals.by_chance) && verdict(&odds, range) != Verdict::Undecided;
            if is_decided || end == most || monitor.is_stopped() {
                return Ok(odds);
            }
            end = (4 * end).max(FIRST_LOOK).min(most);
        }
    }
}

fn verdict(odds: &Odds, [least, most]: [f64; 2]) -> Verdict {
    let sure = match odds.measures.first() {
        Some(seen) if !seen.is_chance && odds.runs < FIRST_LOOK => seen.mean.widened(2.0 * SURE),
        // A count that has never been below 0 is not held to be in doubt of it.
        Some(seen) if !seen.is_chance => seen.mean.widened(SURE).within(seen.min as f64, seen.max as f64),
        _ => odds.aimed_at().widened(SURE).within(0.0, 1.0),
    };
    let slack = 100.0 * ROUNDING * sure.value.abs().max(1.0);
    if sure.high < least - slack || sure.low > most + slack {
        Verdict::Fail
    } else if sure.low >= least - slack && sure.high <= most + slack {
        Verdict::Pass
    } else {
        Verdict::Undecided
    }
}

impl Verdicts {
    pub(super) fn has_figures(&self) -> bool {
        !self.expectations.is_empty()
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = |verdict| self.expectations.iter().filter(move |one| one.verdict == verdict);
        let all = counted(self.expectations.len() as u64, "expectation");
        match (with(Verdict::Fail).next(), with(Verdict::Fail).count(), with(Verdict::Undecided).count()) {
            _ if !self.has_figures() => f.write_str(super::answer::NOTHING_KNOWN),
            (Some(only), ..) if self.expectations.len() == 1 => {
                write!(f, "The expectation fails: {}.", printable(only.name.trim_end_matches('.')))
            }
            (Some(first), 1, _) => {
                write!(f, "1 of {all} fails: {}.", printable(first.name.trim_end_matches('.')))
            }
            (Some(first), failed, _) => write!(
                f,
                "{} of {all} fail, and the first is: {}.",
                grouped(failed),
                printable(first.name.trim_end_matches('.'))
            ),
            (None, _, 0) if self.expectations.len() == 1 => f.write_str("The expectation holds."),
            (None, _, 0) => write!(f, "All {all} hold."),
            (None, _, undecided) => {
                let verb = if undecided == 1 { "is" } else { "are" };
                write!(f, "Nothing fails, but {} of {all} {verb} undecided.", grouped(undecided))
            }
        }
    }
}
