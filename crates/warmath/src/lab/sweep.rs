//! Odds over the values of one or two keys.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::aim::Yardstick;
use super::answer::NOTHING_KNOWN;
use super::axis::{check_axes, combinations, grid};
use super::compare::compile;
use super::interval::ROUNDING;
use super::job_spec::Recipe;
use super::monitor::Monitor;
use super::{Aim, Axis, Basis, Estimate, Lab, Outcomes, Settings, Warning, draws, idle_keys};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::{Name, Side};
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{capitalised, counted, grouped, percent};

/// The odds at each point of a sweep. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let lab = Lab::new(1).method(Method::Exact);
/// let sweep = lab.sweep(&duel, &["units.Guard.health=14..17".parse()?])?;
/// assert_eq!((sweep.rows.len(), sweep.flips.len()), (4, 1));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// Exact only if every row is.
    pub method: Basis,
    /// The seed that all rows share.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// Whether chance has a say in any row.
    pub by_chance: bool,
    /// One for each point, with the last key changing fastest.
    pub rows: Vec<SweepRow>,
    /// Where the favourite changes.
    pub flips: Vec<Flip>,
    /// The measure that was aimed at in place of the score, if any.
    pub aim: Option<Aim>,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// One point of a sweep.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let sweep = lab.sweep(&duel, &["units.Guard.health=14..17".parse()?])?;
/// assert!(sweep.rows[0].change.is_none() && sweep.rows[1].change.unwrap().value < 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SweepRow {
    /// The keys' values.
    pub set: Settings,
    /// How many battles were played.
    pub runs: u64,
    /// The chance of each outcome.
    pub outcomes: Outcomes,
    /// The first side's score.
    pub score: Estimate,
    /// The mean of the measure that was aimed at, if any.
    pub value: Option<Estimate>,
    /// That, or else the score, less that at the last key's previous value, from paired battles.
    pub change: Option<Estimate>,
    /// The first side's mean health left, less the second's.
    pub margin: f64,
}

/// Two neighbouring points with different favourites.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let sweep = lab.sweep(&duel, &["units.Guard.health=14..17".parse()?])?;
/// assert_eq!(sweep.flips[0].to.to_string(), "units.Guard.health = 16");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flip {
    /// The earlier point.
    pub from: Settings,
    /// The later one.
    pub to: Settings,
    /// The favourite at the later one, by the name of its side; none if they are level.
    pub favourite: Option<Name>,
}

impl Lab {
    /// The odds at every combination of the values of one or two keys.
    pub fn sweep(&self, scenario: &Scenario, axes: &[Axis]) -> Result<Sweep, Error> {
        self.ask(scenario, |lab, scenario| lab.sweep_over(scenario, axes))
    }

    fn sweep_over(&self, scenario: &Scenario, axes: &[Axis]) -> Result<Sweep, Error> {
        check_axes(scenario, axes, 2)?;
        let lengths = || axes.iter().map(|axis| axis.values().len());
        if combinations(lengths()) > limits::SWEEP_POINTS {
            let message = format!(
                "{} points is past the limit of {} in a sweep",
                grouped(combinations(lengths())),
                grouped(limits::SWEEP_POINTS)
            );
            return Err(Error::new(message, "narrow the range, or give a larger step, as in `0..1000:50`"));
        }
        let points: Vec<Settings> =
            grid(lengths().collect()).map(|point| Settings::at(axes, &point)).collect();
        let width = axes[axes.len() - 1].values().len();
        let pairs: Vec<[usize; 2]> =
            (0..points.len()).filter(|at| at % width > 0).map(|at| [at - 1, at]).collect();
        let games = compile(scenario, &points)?;
        self.brief(|| Recipe::variants(scenario, &points))?;
        let monitor = Monitor::new(self);
        let (odds, changes) = self.compare(&games, &pairs, &monitor)?;

        let game = scenario.game();
        let favourite = |at: usize| {
            let lead = Estimate::exact(odds[at].score.value);
            (!lead.allows(0.5)).then(|| game.side_name(if lead.value > 0.5 { Side::A } else { Side::B }))
        };
        let is_known = |at: usize| odds[at].has_figures();
        let neighbours = pairs.iter().copied().chain((width..points.len()).map(|at| [at - width, at]));
        let flips = neighbours
            .filter(|&[from, to]| is_known(from) && is_known(to) && favourite(from) != favourite(to));
        let flips = flips
            .map(|[from, to]| Flip {
                from: points[from].clone(),
                to: points[to].clone(),
                favourite: favourite(to).map(Name::from),
            })
            .collect();
        let results = || {
            grid(lengths().collect())
                .zip(odds.iter().map(|odds| (odds.score, odds.aimed_at(), odds.margin())))
        };
        let is_idle = |axis| !monitor.is_stopped() && idle_keys::is_flat(results(), axis);
        let idle = idle_keys::warnings(scenario, axes, idle_keys::in_the_battle, is_idle);
        let mut changes = changes.into_iter();
        let rows = points.into_iter().zip(&odds).enumerate().map(|(at, (set, odds))| {
            let change = (at % width > 0).then(|| changes.next()).flatten();
            SweepRow {
                set,
                runs: odds.runs,
                outcomes: odds.outcomes.clone(),
                score: odds.score,
                value: self.aim.as_ref().map(|_| odds.aimed_at()),
                change,
                margin: odds.margin(),
            }
        });
        Ok(Sweep {
            stamp: Stamp::of("sweep"),
            game,
            method: Basis::of(&odds),
            seed: self.seed,
            partial: odds.iter().any(|odds| odds.partial),
            by_chance: odds.iter().any(|odds| odds.runs != 1 || odds.method == Basis::Sampled),
            rows: rows.collect(),
            flips,
            aim: self.aim.clone(),
            warnings: [idle, monitor.warnings()].concat(),
        })
    }
}

impl SweepRow {
    /// The measure that was aimed at, or else the score.
    pub(crate) fn aimed_at(&self) -> Estimate {
        self.value.unwrap_or(self.score)
    }

    fn is_drawn(&self) -> bool {
        draws::are_usual(self.outcomes.draw.p)
    }
}

impl Sweep {
    pub(super) fn has_figures(&self) -> bool {
        self.known_rows().next().is_some()
    }

    pub(crate) fn keys(&self) -> Vec<&str> {
        self.rows.iter().take(1).flat_map(|row| row.set.iter().map(|(key, _)| key)).collect()
    }

    /// How many values the last key has.
    pub(crate) fn width(&self) -> usize {
        1 + self.rows.iter().skip(1).take_while(|row| row.change.is_some()).count()
    }

    pub(crate) fn known_rows(&self) -> impl Iterator<Item = &SweepRow> + Clone {
        self.rows.iter().filter(|row| row.score.is_known())
    }

    fn write_scores(&self, first: &SweepRow, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scores = self.known_rows().map(|row| row.score.value);
        let [low, high] =
            [scores.clone().fold(1.0, f64::min), scores.fold(0.0, f64::max)].map(|end| percent(end, 1));
        let side = self.game.side_phrase(Side::A);
        if self.known_rows().all(|row| row.score.value == first.score.value) {
            let most_draws = self.known_rows().map(|row| row.outcomes.draw.p).reduce(f64::max);
            return write!(f, "The score of {side} stays at {low}{}.", draws::clause(most_draws));
        }
        write!(f, "The score of {side} runs from {low} to {high}")?;
        let miss = |row: &SweepRow| (row.score.value - 0.5).abs();
        let fought_out = self.known_rows().filter(|row| !row.is_drawn());
        let Some(fairest) = fought_out.min_by(|left, right| miss(left).total_cmp(&miss(right))) else {
            return f.write_str(", but at every value most battles end in a draw.");
        };
        write!(f, ", and is nearest even at {} ({})", fairest.set, percent(fairest.score.value, 1))?;
        if let drawn @ 1.. = self.known_rows().filter(|row| row.is_drawn()).count() as u64 {
            write!(f, ", apart from {} at which most battles end in a draw", counted(drawn, "value"))?;
        }
        self.write_doubts(f)
    }

    fn write_values(&self, first: &SweepRow, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yardstick = Yardstick(self.aim.as_ref());
        let subject = capitalised(&yardstick.phrase(self.game));
        let value = |row: &SweepRow| row.aimed_at().value;
        let lowest =
            self.known_rows().fold(first, |low, row| if value(row) < value(low) { row } else { low });
        let highest =
            self.known_rows().fold(first, |high, row| if value(row) > value(high) { row } else { high });
        let [low, high] = [lowest, highest].map(|row| yardstick.value(value(row)));
        if value(highest) - value(lowest) <= ROUNDING {
            return write!(f, "{subject} stays at {low}.");
        }
        write!(f, "{subject} runs from {low} at {} to {high} at {}", lowest.set, highest.set)?;
        self.write_doubts(f)
    }

    /// Ends the sentence.
    fn write_doubts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_unclear = |row: &&SweepRow| {
            self.method == Basis::Sampled && row.change.is_some_and(|change| change.allows(0.0))
        };
        match self.known_rows().filter(is_unclear).count() as u64 {
            0 => f.write_str("."),
            count => write!(f, "; {} cannot be told apart from the one before.", counted(count, "value")),
        }
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.known_rows().next() else { return f.write_str(NOTHING_KNOWN) };
        if self.aim.is_some() {
            return self.write_values(first, f);
        }
        let is_flat = self.rows.iter().all(|row| row.score == first.score && row.margin == first.margin);
        if self.rows.len() > 1 && is_flat {
            return write!(
                f,
                "These values make no difference at all: the score of {} stays at {}{}.",
                self.game.side_phrase(Side::A),
                percent(first.score.value, 1),
                draws::clause(Some(first.outcomes.draw.p))
            );
        }
        if self.by_chance {
            return self.write_scores(first, f);
        }
        let result = |favourite: &Option<Name>| {
            favourite.as_ref().map_or("a draw".to_owned(), |side| format!("a win for {side}"))
        };
        match &self.flips[..] {
            [] if first.is_drawn() => f.write_str("The battle ends in a draw at every one of these values."),
            [] => write!(f, "The winner never changes over these values; only the margin does."),
            [Flip { from, to, favourite }] => {
                write!(f, "The result flips to {} between {from} and {to}.", result(favourite))
            }
            [Flip { to, favourite, .. }, more @ ..] => {
                write!(
                    f,
                    "The result first flips to {} at {to}, and flips in {}.",
                    result(favourite),
                    counted(more.len() as u64, "more place")
                )
            }
        }
    }
}
