//! The chances of each outcome.

mod finding;
mod sentence;
mod stored;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::stored::Stored;
use super::{Aim, Basis, Casualties, Estimate, Length, MeanTimeline, Measured, Outcomes, Spread, Warning};
use crate::model::{Ending, Side};
use crate::scenario::GameKind;
use crate::stamp::Stamp;

/// The odds of a scenario. It serialises to the JSON of `warmath odds`, and displays as one sentence.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let odds = Lab::new(1).method(Method::Exact).odds(&duel)?;
/// assert_eq!(odds.to_string(), "Army a wins 54.99% of the time, exactly.");
///
/// let stored = serde_json::to_string(&odds)?;
/// assert_eq!(serde_json::from_str::<warmath::lab::Odds>(&stored)?, odds);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Odds {
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// What the odds rest on.
    pub method: Basis,
    /// How many battles were played; 0 if the odds were computed instead.
    pub runs: u64,
    /// The seed of the whole batch.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The chance of each outcome.
    pub outcomes: Outcomes,
    /// The first side's chance to win, plus half the chance of a draw.
    pub score: Estimate,
    /// The share of each ending.
    pub endings: BTreeMap<Ending, f64>,
    /// How many of each side are left, over all battles. Indexed by [`Side`].
    pub survivors: [Spread; 2],
    /// The mean total health that each side has left.
    pub health_left: [f64; 2],
    /// How long the battles that were played lasted. Computed odds have only a `length`.
    pub rounds: Option<Spread>,
    /// How long battles last. None in a result stored by release 1.0.0, or if no float can hold the mean.
    pub length: Option<Length>,
    /// What each side kills, loses and keeps. Indexed by [`Side`]. None in a result stored by release 1.0.0.
    pub casualties: Option<[Casualties; 2]>,
    /// The side that fires, if it is never hurt, the other never has a turn, and the rounds are limited.
    pub volley: Option<Side>,
    /// What the scenario's `[measures]` come to, and the aim.
    pub measures: Vec<Measured>,
    /// The measure that was asked about, if any.
    pub aim: Option<Aim>,
    /// The living round by round, if [`Lab::timeline`](super::Lab::timeline) asked for it and a battle was watched.
    pub timeline: Option<MeanTimeline>,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

impl Odds {
    pub(super) fn has_figures(&self) -> bool {
        self.score.is_known()
    }

    pub(crate) fn is_under_fire(&self, side: Side) -> bool {
        self.volley != Some(side)
    }

    pub(crate) fn length_spread(&self) -> Option<&Spread> {
        self.length.as_ref().and_then(|length| length.spread.as_ref()).or(self.rounds.as_ref())
    }

    /// The mean of the measure that is aimed at, or else the score.
    pub(super) fn aimed_at(&self) -> Estimate {
        self.measure_aimed_at().map_or(self.score, |measured| measured.mean)
    }

    fn measure_aimed_at(&self) -> Option<&Measured> {
        self.measures.iter().rfind(|measured| self.aim.as_ref().is_some_and(|aim| aim.name == measured.name))
    }

    /// The first side's mean health left, less the second's.
    pub(super) fn margin(&self) -> f64 {
        self.health_left[0] - self.health_left[1]
    }
}
