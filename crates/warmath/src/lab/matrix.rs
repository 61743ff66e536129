//! Every army against every other.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::answer::NOTHING_KNOWN;
use super::games::Games;
use super::interval::ROUNDING;
use super::job_spec::Recipe;
use super::monitor::Monitor;
use super::{Basis, Estimate, Lab, Odds, Warning, draws};
use crate::games::armies::Setup;
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::Name;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, fold, grouped, percent, points};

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
    /// Row against column: the chance of a draw, over both seats. Empty in a result stored by release 1.0.0.
    #[serde(default)]
    pub draws: Vec<Vec<f64>>,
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

/// What a matrix keeps of the odds of one battle.
struct Cell {
    score: Estimate,
    draws: f64,
    method: Basis,
    partial: bool,
}

impl Lab {
    /// Plays the scenario's `[armies]`, or without them one of each unit, against each other in both seats.
    pub fn matrix(&self, scenario: &Scenario) -> Result<Matrix, Error> {
        self.ask_of_scores("matrix", |lab| lab.round_robin(scenario, None))
    }

    /// The same among these only. Each is the name of a unit type, or of one of the `[armies]`.
    ///
    /// ```
    /// let rules = warmath::ScenarioBuilder::game(warmath::GameKind::Armies).build()?;
    /// let matrix = warmath::lab::Lab::new(1).matrix_among(&rules, ["Warrior", "Knight"])?;
    /// assert_eq!(matrix.scores, [[0.5, 0.0], [1.0, 0.5]]);
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn matrix_among(
        &self,
        scenario: &Scenario,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Matrix, Error> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        self.ask_of_scores("matrix", |lab| lab.round_robin(scenario, Some(&names)))
    }

    fn round_robin(&self, scenario: &Scenario, chosen: Option<&[String]>) -> Result<Matrix, Error> {
        let (armies, games) = pairings(scenario, chosen)?;
        self.brief(|| Recipe::pairings(scenario, chosen))?;
        let monitor = Monitor::new(self);
        let cell = |Odds { score, outcomes, method, partial, .. }| Cell {
            score,
            draws: outcomes.draw.p,
            method,
            partial,
        };
        let mut matrix = self.matrix_of(armies, &self.measure_all(&games, &monitor, cell)?, &monitor);
        let has_named_armies = scenario.setup().is_some_and(|setup| !setup.named.is_empty());
        if chosen.is_none() && has_named_armies && scenario.has_own("pool") {
            matrix.warnings.push(Warning::new(
                "the scenario's `pool` is left out of this matrix, since named armies play in its place",
                "choose the units and named armies that play with --pool",
            ));
        }
        Ok(matrix)
    }

    fn matrix_of(&self, armies: Vec<Name>, cells: &[Cell], monitor: &Monitor) -> Matrix {
        let count = armies.len();
        let first_seat: Vec<Vec<Estimate>> =
            cells.chunks(count).map(|row| row.iter().map(|cell| cell.score).collect()).collect();
        let draws = |row: usize, column: usize| {
            cells[row * count + column].draws.midpoint(cells[column * count + row].draws)
        };
        let is_exact = cells.iter().all(|cell| cell.method == Basis::Exact);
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
            method: if is_exact { Basis::Exact } else { Basis::Sampled },
            seed: self.seed,
            partial: cells.iter().any(|cell| cell.partial),
            scores: (0..count)
                .map(|row| {
                    (0..count)
                        .map(|column| if row == column { 0.5 } else { score(row, column).value })
                        .collect()
                })
                .collect(),
            draws: (0..count).map(|row| (0..count).map(|column| draws(row, column)).collect()).collect(),
            first_seat_advantage: Estimate::blend(cells.iter().map(|cell| (1.0, cell.score))).less(0.5),
            armies,
            first_seat,
            standings,
            warnings: monitor.warnings(),
        }
    }
}

/// The armies' names, and their battles row by row.
pub(super) fn pairings(scenario: &Scenario, chosen: Option<&[String]>) -> Result<(Vec<Name>, Games), Error> {
    let setup = scenario.armies("`matrix`")?;
    let armies: IndexMap<Name, Arc<Lineup>> = match chosen {
        Some(names) => names.iter().map(|name| contender(setup, name.trim())).collect::<Result<_, _>>()?,
        None => setup.contenders().into_iter().collect(),
    };
    if !(2..=limits::MATRIX_ARMIES).contains(&armies.len()) {
        let (count, most) = (grouped(armies.len()), grouped(limits::MATRIX_ARMIES));
        let message = format!("the limit for a matrix is from 2 to {most} armies, and this has {count}");
        return Err(Error::new(message, "choose them with --pool, or name them under `[armies]`"));
    }
    let (names, lineups) = armies.into_iter().unzip();
    Ok((names, Games::Pairings(scenario.clone(), lineups)))
}

/// As for `a` and `b`, a unit type comes before an army of the same name.
fn contender(setup: &Setup, name: &str) -> Result<(Name, Arc<Lineup>), Error> {
    let dead = || Error::new(format!("`{name}` is dead before the battle"), "leave it out of --pool");
    match setup.rules.unit_named(name) {
        Ok(unit) => setup.lone(unit).ok_or_else(dead),
        Err(unknown) => {
            setup.named.iter().find(|army| fold(&army.0) == fold(name)).cloned().ok_or(unknown.into())
        }
    }
}

impl Matrix {
    pub(super) fn has_figures(&self) -> bool {
        self.first_seat.iter().flatten().any(Estimate::is_known)
    }

    /// Whether a pairing was played in both seats.
    pub(crate) fn is_played(&self, row: usize, column: usize) -> bool {
        let is_known =
            |row: usize, column: usize| self.first_seat.get(row)?.get(column).map(Estimate::is_known);
        is_known(row, column) == Some(true) && is_known(column, row) == Some(true)
    }

    fn drawn_pairings(&self) -> u64 {
        let below_diagonal = self.draws.iter().enumerate().flat_map(|(row, shares)| shares.iter().take(row));
        below_diagonal.filter(|&&share| draws::are_usual(share)).count() as u64
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_figures() {
            return write!(f, "{NOTHING_KNOWN} The pairings have not been played.");
        }
        if !self.first_seat.iter().flatten().all(Estimate::is_known) {
            return f.write_str("Some pairings have not been played, and count as even for now.");
        }
        let [leader, second, ..] = &self.standings[..] else { return f.write_str("There are no pairings.") };
        let is_level = |other: &&Standing| leader.score.value - other.score.value <= ROUNDING;
        let score = percent(leader.score.value, 1);
        match self.standings.iter().filter(is_level).count() {
            1 => {
                write!(f, "The leader is {}, with a mean score of {score}", leader.army)?;
                if second.score.high >= leader.score.low {
                    write!(f, ", which cannot be told apart from that of {}", second.army)?;
                }
            }
            level if level == self.standings.len() => {
                write!(f, "No army leads: each has a mean score of {score}")?
            }
            level => {
                let others = counted(level as u64 - 1, "other");
                write!(
                    f,
                    "The lead is shared by {} and {others}, with a mean score of {score}",
                    leader.army
                )?;
            }
        }
        write!(f, "; being army a is worth {} points.", points(self.first_seat_advantage.value))?;
        let pairings =
            counted((self.armies.len() * self.armies.len().saturating_sub(1) / 2) as u64, "pairing");
        match self.drawn_pairings() {
            0 => Ok(()),
            drawn => write!(
                f,
                " Draws, which score a half, are the usual result in {} of {pairings}.",
                grouped(drawn)
            ),
        }
    }
}
