//! Every army against every other.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::monitor::Monitor;
use super::study::Recipe;
use super::{Basis, Estimate, Lab, Odds, Warning};
use crate::armies::Setup;
use crate::armies::muster::Lineup;
use crate::diagnostic::Error;
use crate::engine::Name;
use crate::limits;
use crate::scenario::{AnyGame, GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{percent, points};

/// A round robin. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// let scenario = warmath::ScenarioBuilder::toml("armies = { few = '2 Knight', many = '5 Warrior' }").build()?;
/// let matrix = warmath::lab::Lab::new(1).matrix(&scenario)?;
/// assert_eq!(matrix.scores, [[0.5, 0.0], [1.0, 0.5]]);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matrix {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// Exact only if every pairing is.
    pub method: Basis,
    /// The seed that all pairings share.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The armies' names, in file order.
    pub armies: Vec<Name>,
    /// Row against column: the mean of both seats.
    pub scores: Vec<Vec<f64>>,
    /// Row as `a` against column as `b`.
    pub first_seat: Vec<Vec<Estimate>>,
    /// The best first.
    pub standings: Vec<Standing>,
    /// What being `a` is worth: its mean score over all pairings, mirror matches included, less a half.
    pub first_seat_advantage: Estimate,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// One army's place in a round robin.
///
/// ```
/// # let scenario = warmath::ScenarioBuilder::toml("armies = { few = '2 Knight', many = '5 Warrior' }").build()?;
/// # let matrix = warmath::lab::Lab::new(1).matrix(&scenario)?;
/// assert!(matrix.standings[0].army == "many" && matrix.standings[0].beats == 1);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub army: Name,
    /// Its mean score against the others, over both seats.
    pub score: Estimate,
    /// How many of the others it clearly beats.
    pub beats: usize,
    /// How many clearly beat it.
    pub loses_to: usize,
}

/// The first army's score over both seats, from its score as `a` and its opponent's as `a`.
pub(super) fn both_seats(as_first: Estimate, opponent_as_first: Estimate) -> Estimate {
    Estimate::blend([(1.0, as_first), (1.0, opponent_as_first.opposite())])
}

pub(super) fn pit(setup: &Setup, a: &Arc<Lineup>, b: &Arc<Lineup>) -> Result<AnyGame, Error> {
    Ok(AnyGame::Armies(Arc::new(setup.pit([a, b])?)))
}

impl Lab {
    /// Plays the scenario's `[armies]`, or without them one of each unit, against each other in both seats.
    pub fn matrix(&self, scenario: &Scenario) -> Result<Matrix, Error> {
        self.check()?;
        let (armies, games) = pairings(scenario)?;
        self.brief(|| Recipe::pairings(scenario))?;
        let monitor = Monitor::new(self);
        Ok(self.matrix_of(armies, &self.measure_all(&games, &monitor)?, &monitor))
    }

    pub(super) fn matrix_of(&self, armies: Vec<Name>, odds: &[Odds], monitor: &Monitor) -> Matrix {
        let count = armies.len();
        let first_seat: Vec<Vec<Estimate>> =
            odds.chunks(count).map(|row| row.iter().map(|odds| odds.score).collect()).collect();
        let score = |row: usize, column: usize| both_seats(first_seat[row][column], first_seat[column][row]);
        let standing = |row: usize| {
            let against = || (0..count).filter(|&column| column != row).map(|column| score(row, column));
            let clear = |sign: f64| {
                against().filter(|score| !score.allows(0.5) && (score.value - 0.5) * sign > 0.0).count()
            };
            Standing {
                army: armies[row].clone(),
                score: Estimate::blend(against().map(|score| (1.0, score))),
                beats: clear(1.0),
                loses_to: clear(-1.0),
            }
        };
        let mut standings: Vec<Standing> = (0..count).map(standing).collect();
        standings.sort_by(|left, right| right.score.value.total_cmp(&left.score.value));
        Matrix {
            stamp: Stamp::of("matrix"),
            game: GameKind::Armies,
            method: Basis::of(odds),
            seed: self.seed,
            partial: odds.iter().any(|odds| odds.partial),
            scores: (0..count)
                .map(|row| {
                    (0..count)
                        .map(|column| if row == column { 0.5 } else { score(row, column).value })
                        .collect()
                })
                .collect(),
            first_seat_advantage: Estimate::blend(odds.iter().map(|odds| (1.0, odds.score))).less(0.5),
            armies,
            first_seat,
            standings,
            warnings: monitor.warnings(),
        }
    }
}

/// The armies' names, and their battles row by row.
pub(super) fn pairings(scenario: &Scenario) -> Result<(Vec<Name>, Vec<AnyGame>), Error> {
    let setup = scenario.armies("`matrix`")?;
    let armies = setup.contenders();
    if !(2..=limits::MATRIX_ARMIES).contains(&armies.len()) {
        let message = format!(
            "there are {} armies, and the limit for a matrix is from 2 to {}",
            armies.len(),
            limits::MATRIX_ARMIES
        );
        return Err(Error::new(message, "name them under `[armies]`"));
    }
    let games = armies
        .iter()
        .flat_map(|a| armies.iter().map(|b| pit(setup, &a.1, &b.1)))
        .collect::<Result<_, _>>()?;
    Ok((armies.into_iter().map(|army| army.0).collect(), games))
}

impl Matrix {
    pub(super) fn has_figures(&self) -> bool {
        self.first_seat.iter().flatten().any(Estimate::is_known)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first_seat.iter().flatten().any(|score| score.high - score.low == 1.0) {
            return f.write_str("Some pairings have not been played, and count as even for now.");
        }
        let [leader, second, ..] = &self.standings[..] else { return f.write_str("There are no pairings.") };
        write!(f, "The leader is {}, with a mean score of {}", leader.army, percent(leader.score.value, 1))?;
        if second.score.high >= leader.score.low {
            write!(f, ", which cannot be told apart from that of {}", second.army)?;
        }
        write!(f, "; striking first is worth {} points.", points(self.first_seat_advantage.value))
    }
}
