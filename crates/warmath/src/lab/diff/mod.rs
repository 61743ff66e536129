//! Patch notes: what changed between two versions of a game, and what that did.

mod versions;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use self::versions::Versions;
use super::answer::NOTHING_KNOWN;
use super::bouts::unread_costs;
use super::interval::Z;
use super::job_spec::{Recipe, packed};
use super::matrix::both_seats;
use super::monitor::Monitor;
use super::settings::untyped;
use super::{Basis, Estimate, Lab, Odds, Warning};
use crate::input::diagnostic::Error;
use crate::model::Name;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, grouped, percent, points};

/// What a new version does to a game. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let old = warmath::Scenario::load("dice-duel")?;
/// let diff = Lab::new(1).method(Method::Exact).diff(&old, &old.with(["units.Guard.health=16"])?)?;
/// assert!(diff.changes[0].key == "units.Guard.health" && diff.pairings[0].change.value < 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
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
    /// What differs in the rules and the armies.
    pub changes: Vec<Change>,
    /// The largest change first.
    pub pairings: Vec<Shift>,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

/// One key that differs in a [`Diff`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// With dots, as `--set` takes it.
    pub key: String,
    /// Its old value, as `--set` takes it. None if it was added.
    pub old: Option<String>,
    /// Its new value. None if it was removed.
    pub new: Option<String>,
}

/// One pairing in both versions of a [`Diff`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shift {
    /// The side or army whose score is given. Named armies play both seats.
    pub first: Name,
    /// Its opponent.
    pub second: Name,
    /// The score in the old version.
    pub before: Estimate,
    /// That in the new one.
    pub after: Estimate,
    /// The second less the first, from paired battles.
    pub change: Estimate,
    /// Whether that is more than noise would give in any of so many pairings.
    pub moved: bool,
}

impl Lab {
    /// Plays both versions on the same seeds: each pair of the `[armies]` that they share; without those `a` against
    /// `b`; and without those each pair of units.
    pub fn diff(&self, old: &Scenario, new: &Scenario) -> Result<Diff, Error> {
        self.ask_of_scores("diff", |lab| lab.compare_versions(old, new))
    }

    fn compare_versions(&self, old: &Scenario, new: &Scenario) -> Result<Diff, Error> {
        let Versions { pairings, games, seats, warnings } = Versions::of(old, new)?;
        self.brief(|| Ok(Recipe::Versions([packed(old)?, packed(new)?])))?;
        let monitor = Monitor::new(self);
        let pairs: Vec<[usize; 2]> = (0..games.count()).step_by(2).map(|at| [at, at + 1]).collect();
        let (odds, gains) = self.compare(&games, &pairs, &monitor)?;
        let mut shifts = Vec::new();
        for (([first, second], odds), gains) in
            pairings.into_iter().zip(odds.chunks(2 * seats)).zip(gains.chunks(seats))
        {
            let score = |version: usize| match odds.get(2 + version) {
                Some(other_seat) => both_seats(odds[version].score, other_seat.score),
                None => odds[version].score,
            };
            let change = Estimate::blend(
                [(1.0, gains[0])].into_iter().chain(gains.get(1).map(|gain| (1.0, gain.negated()))),
            );
            let shift = Shift { first, second, before: score(0), after: score(1), change, moved: false };
            shifts.extend(odds.iter().all(Odds::has_figures).then_some(shift));
        }
        // Among many pairings some leave their 95% intervals by luck, so the bar rises with their number.
        let unsettled = shifts.iter().filter(|shift| shift.change.value != 0.0).count().max(1);
        let bar = (Z * Z + 2.0 * libm::log(unsettled as f64)).sqrt() / Z;
        shifts.iter_mut().for_each(|shift| shift.moved = !shift.change.widened(bar).allows(0.0));
        shifts.sort_by(|left, right| right.change.value.abs().total_cmp(&left.change.value.abs()));
        let change = |(key, values): (String, [Option<serde_json::Value>; 2])| {
            let [old, new] = values.map(|value| value.as_ref().map(untyped));
            Change { key, old, new }
        };
        Ok(Diff {
            stamp: Stamp::of("diff"),
            game: new.game(),
            method: Basis::of(&odds),
            seed: self.seed,
            partial: odds.iter().any(|odds| odds.partial),
            changes: old.changes_to(new).into_iter().map(change).collect(),
            pairings: shifts,
            warnings: [warnings, unread_costs(new).into_iter().collect(), monitor.warnings()].concat(),
        })
    }
}

impl Diff {
    pub(super) fn has_figures(&self) -> bool {
        !self.pairings.is_empty()
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_figures() {
            return f.write_str(NOTHING_KNOWN);
        }
        let changes = match self.changes.len() {
            0 => "no change in the rules".to_owned(),
            count => counted(count as u64, "change"),
        };
        let moved: Vec<&Shift> = self.pairings.iter().filter(|shift| shift.moved).collect();
        let Some(most) = moved.first() else {
            let by = if self.method == Basis::Sampled { " by more than noise" } else { "" };
            return write!(f, "With {changes}, nothing moved{by}.");
        };
        write!(f, "With {changes}, ")?;
        if self.pairings.len() > 1 {
            write!(
                f,
                "{} of {} pairings moved. Most of all, ",
                grouped(moved.len()),
                grouped(self.pairings.len())
            )?;
        }
        let [before, after] = [most.before, most.after].map(|score| percent(score.value, 1));
        write!(
            f,
            "{} against {} goes from {before} to {after} ({} points).",
            most.first,
            most.second,
            points(most.change.value)
        )
    }
}
