//! The best army within a budget.

use std::fmt;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::aim::Yardstick;
use super::monitor::Monitor;
use super::search::{Army, Opposition, Search, Space};
use super::{Aim, Basis, Budget, Estimate, Lab, Warning, draws};
use crate::input::diagnostic::Error;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, grouped, percent, printable};

const LISTED: usize = 10;

/// The best armies found. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Budget, Lab};
///
/// let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let best = Lab::new(1).best(&scenario, &budget)?;
/// assert!(best.exhaustive && best.candidates == Some(6));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Best {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// What the scores rest on.
    pub method: Basis,
    /// The seed of the search.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// What an army may cost.
    pub budget: u64,
    /// Whether every army was tried. If not, a better one may exist.
    pub exhaustive: bool,
    /// How many armies there are, if they were all tried.
    pub candidates: Option<usize>,
    /// Ranked by the measure that was aimed at, if any; then by score, then health left, then lower cost.
    pub armies: Vec<RankedArmy>,
    /// The measure that was aimed at in place of the score, if any.
    pub aim: Option<Aim>,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// One of the best armies. Sampled figures come from seeds that had no part in choosing it.
///
/// ```
/// # use warmath::lab::{Budget, Lab};
/// # let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// # let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let best = Lab::new(1).best(&scenario, &budget)?;
/// assert!(best.armies[0].army == "2 Knight" && best.armies[0].score == 1.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankedArmy {
    /// As army text.
    pub army: String,
    /// What it costs.
    pub cost: u64,
    /// Its score as `a`.
    pub score: f64,
    /// The lower end of the score's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Its mean total health after the battle.
    pub health_left: f64,
    /// The chance of a draw. None in a result stored by release 1.0.0.
    pub draws: Option<f64>,
    /// The mean of the measure that was aimed at, if any.
    pub value: Option<Estimate>,
}

impl Lab {
    /// Finds the army `a` that does best against the scenario's `b`.
    pub fn best(&self, scenario: &Scenario, budget: &Budget) -> Result<Best, Error> {
        self.ask(scenario, |lab, scenario| lab.best_within(scenario, budget))
    }

    fn best_within(&self, scenario: &Scenario, budget: &Budget) -> Result<Best, Error> {
        let setup = scenario.armies("`best`")?;
        let enemy = setup.sides[1].as_ref().ok_or_else(|| {
            Error::new("the scenario has no army `b` to beat", "add one, such as `b = \"3 Knight\"`")
        })?;
        let (space, monitor) = (Space::new(setup, budget)?, Monitor::new(self));
        let search =
            Search { space: &space, monitor: &monitor, has_chance: space.may_involve_chance(Some(enemy))? };
        let opposition = Opposition { armies: vec![(1.0, enemy.clone())], in_both_seats: false, bar: 0.0 };
        let everything = search.everything(self);
        let mut leaders = match &everything {
            Some(armies) => search.race(self, armies, &opposition, LISTED, self.most_runs())?,
            None => search.evolve(self, &[], &opposition, LISTED, |_, _| false)?,
        };
        if search.is_noisy(self) || everything.is_none() {
            // Whoever won a search was lucky in it, and it may have missed the army that `a` has now.
            let present = setup.sides[0].as_ref().and_then(|lineup| space.find(lineup));
            let finalists: IndexSet<Army> =
                leaders.iter().map(|leader| leader.0.clone()).chain(present).collect();
            let finalists = Vec::from_iter(finalists);
            let confirmed =
                search.rate_all(&self.with_fresh_seed(u64::from(u32::MAX)), &finalists, &opposition)?;
            if !monitor.is_stopped() {
                leaders = confirmed;
                search.rank(&mut leaders);
                leaders.truncate(LISTED);
            }
        }
        let ranked = leaders.iter().map(|(army, rating)| {
            let Estimate { value: score, low, high } = rating.score;
            RankedArmy {
                army: space.text(army),
                cost: space.cost(army),
                score,
                low,
                high,
                health_left: rating.health_left,
                draws: Some(rating.draws),
                value: rating.value,
            }
        });
        let candidates = everything.map(|armies| armies.len()).filter(|_| !monitor.is_stopped());
        Ok(Best {
            stamp: Stamp::of("best"),
            game: GameKind::Armies,
            method: search.basis(self),
            seed: self.seed,
            partial: monitor.is_stopped(),
            budget: budget.points(),
            exhaustive: candidates.is_some(),
            candidates,
            armies: ranked.collect(),
            aim: self.aim.clone(),
            warnings: [space.warnings(budget), monitor.warnings()].concat(),
        })
    }
}

impl RankedArmy {
    /// The measure that was aimed at, or else the score.
    pub(crate) fn aimed_at(&self) -> Estimate {
        self.value.unwrap_or(Estimate { value: self.score, low: self.low, high: self.high })
    }
}

impl Best {
    pub(super) fn has_figures(&self) -> bool {
        !self.armies.is_empty()
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(top) = self.armies.first() else { return f.write_str("No army has been tried yet.") };
        if top.score == 0.0 && !self.partial && self.aim.is_none() {
            let among = if self.exhaustive { "" } else { " that a seeded search found" };
            return write!(
                f,
                "No army{among} for a budget of {} was seen to win or draw.",
                grouped(self.budget)
            );
        }
        let army = printable(&top.army);
        let yardstick = Yardstick(self.aim.as_ref());
        let (result, noun) = match top.value {
            Some(mean) => (
                format!("for which {} is {}", yardstick.phrase(self.game), yardstick.value(mean.value)),
                "figure",
            ),
            None => (format!("which scores {}{}", percent(top.score, 1), draws::clause(top.draws)), "score"),
        };
        match self.candidates {
            Some(count) => write!(f, "The best of all {} armies is \"{army}\", {result}", grouped(count))?,
            None if self.partial => write!(f, "The best army so far is \"{army}\", {result}")?,
            None => write!(
                f,
                "The best army that a seeded search found is \"{army}\", {result}; a better one may exist"
            )?,
        }
        match self.armies[1..]
            .iter()
            .filter(|other| self.method == Basis::Sampled && other.aimed_at().high >= top.aimed_at().low)
            .count()
        {
            0 => f.write_str("."),
            count => {
                write!(
                    f,
                    "; its {noun} cannot be told apart from that of {}.",
                    counted(count as u64, "rival")
                )
            }
        }
    }
}
