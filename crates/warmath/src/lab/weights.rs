//! What one more point of each stat is worth.

use std::fmt;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::aim::Yardstick;
use super::answer::NOTHING_KNOWN;
use super::games::Games;
use super::job_spec::{Recipe, packed};
use super::monitor::Monitor;
use super::raise::{Raised, Stat, stats_in_play};
use super::settings::as_typed;
use super::{Aim, Basis, Estimate, Lab, Warning};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::Side;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, grouped, printable};

/// The worth of each stat. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let weights = Lab::new(1).method(Method::Exact).weights(&duel)?;
/// assert!(weights.rows[0].key.ends_with("attack"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weights {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// Exact only if every row is.
    pub method: Basis,
    /// How many battles were played of each variant.
    pub runs: u64,
    /// The seed that all variants share.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The first side's score as things stand.
    pub score: Estimate,
    /// The mean of the measure that was aimed at, if any, as things stand.
    pub value: Option<Estimate>,
    /// The weightiest first.
    pub rows: Vec<Weight>,
    /// The measure that was aimed at in place of the score, if any.
    pub aim: Option<Aim>,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// The worth of one more point of one stat.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let weight = lab.weights(&duel)?.rows.into_iter().find(|row| row.key == "units.Guard.health").unwrap();
/// assert!(weight.from == "15" && weight.to == "16" && weight.change.value < 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weight {
    /// The stat's key.
    pub key: String,
    /// Its value now, as `--set` would take it; or each of its values, if army text gives units different ones.
    #[serde(with = "as_typed")]
    pub from: String,
    /// Its value with one more point. Both ends of a range rise.
    #[serde(with = "as_typed")]
    pub to: String,
    /// The change in the first side's score, or in the measure that was aimed at, from paired battles.
    pub change: Estimate,
    /// The change in the first side's mean health left, less the second's.
    pub margin_change: f64,
}

impl Lab {
    /// Raises each stat that is in play by one, in turn.
    pub fn weights(&self, scenario: &Scenario) -> Result<Weights, Error> {
        self.ask(scenario, Lab::weigh_stats)
    }

    fn weigh_stats(&self, scenario: &Scenario) -> Result<Weights, Error> {
        let (mut rows, games) = raised_games(scenario)?;
        self.brief(|| Ok(Recipe::Raised(packed(scenario)?)))?;
        let pairs: Vec<[usize; 2]> = (1..games.count()).map(|variant| [0, variant]).collect();
        let monitor = Monitor::new(self);
        let (odds, changes) = self.compare(&games, &pairs, &monitor)?;
        for ((row, change), variant) in rows.iter_mut().zip(changes).zip(&odds[1..]) {
            (row.change, row.margin_change) = (change, variant.margin() - odds[0].margin());
        }
        let mut is_measured = odds[1..].iter().map(|variant| variant.has_figures() && odds[0].has_figures());
        rows.retain(|_| is_measured.next() == Some(true));
        rows.sort_by(|left, right| {
            right
                .change
                .value
                .abs()
                .total_cmp(&left.change.value.abs())
                .then(right.margin_change.abs().total_cmp(&left.margin_change.abs()))
        });
        Ok(Weights {
            stamp: Stamp::of("weights"),
            game: scenario.game(),
            method: Basis::of(&odds),
            runs: odds[0].runs,
            seed: self.seed,
            partial: odds.iter().any(|odds| odds.partial),
            score: odds[0].score,
            value: self.aim.as_ref().map(|_| odds[0].aimed_at()),
            aim: self.aim.clone(),
            warnings: monitor.warnings(),
            rows,
        })
    }
}

/// A row for each stat in play; and the scenario's game, followed by that of each row.
pub(super) fn raised_games(scenario: &Scenario) -> Result<(Vec<Weight>, Games), Error> {
    let (base, stats) = (scenario.compiled()?, stats_in_play(scenario)?);
    if stats.len() > limits::SWEEP_POINTS {
        let message = format!(
            "{} stats are in play, past the limit of {}",
            grouped(stats.len()),
            grouped(limits::SWEEP_POINTS)
        );
        return Err(Error::new(message, "use `sweep` on those that matter"));
    }
    let variant = |stat: Stat| {
        let Raised { key, from, to, game } = stat.raise(scenario)?;
        Some((Weight { key, from, to, change: Estimate::default(), margin_change: 0.0 }, game))
    };
    let (rows, mut games): (Vec<_>, Vec<_>) =
        Vec::from_iter(stats).into_par_iter().filter_map(variant).unzip();
    games.insert(0, base.clone());
    Ok((rows, Games::Listed(games)))
}

impl Weights {
    pub(super) fn has_figures(&self) -> bool {
        !self.rows.is_empty()
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.game.side_phrase(Side::A);
        let clear: Vec<&Weight> = self.rows.iter().filter(|row| !row.change.allows(0.0)).collect();
        match (clear.first(), self.rows.first()) {
            (_, None) if self.partial => f.write_str(NOTHING_KNOWN),
            (Some(top), _) => {
                let yardstick = Yardstick(self.aim.as_ref());
                let change = yardstick.change(top.change.value);
                let of_what = match &self.aim {
                    None => format!("points of score for {side}"),
                    Some(aim) if aim.is_chance => format!("points in {}", yardstick.phrase(self.game)),
                    Some(_) => format!("in {}", yardstick.phrase(self.game)),
                };
                write!(f, "One more point of {} matters most: {change} {of_what}", printable(&top.key))?;
                match (self.rows.len() - clear.len()) as u64 {
                    unclear @ 1.. if self.method == Basis::Sampled => {
                        write!(f, "; {} cannot be told apart from no change.", counted(unclear, "stat"))
                    }
                    _ => f.write_str("."),
                }
            }
            (None, Some(top))
                if top.margin_change != 0.0 && self.method == Basis::Exact && self.aim.is_none() =>
            {
                write!(
                    f,
                    "No single point changes the winner; {} moves the margin most, by {:+.0} health for {side}.",
                    printable(&top.key),
                    top.margin_change
                )
            }
            _ => f.write_str("No single point makes a difference that can be told apart from none."),
        }
    }
}
