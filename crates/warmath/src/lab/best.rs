//! The best army within a budget.

use std::fmt;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::monitor::Monitor;
use super::search::{Army, Opposition, Search, Space};
use super::{Basis, Budget, Estimate, Lab, Warning, draws};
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
    /// Ranked by score, then health left, then lower cost.
    pub armies: Vec<RankedArmy>,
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
}

impl Lab {
    /// Finds the army `a` that does best against the scenario's `b`.
    pub fn best(&self, scenario: &Scenario, budget: &Budget) -> Result<Best, Error> {
        self.check()?;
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
            warnings: [space.warnings(budget), monitor.warnings()].concat(),
        })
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
        if top.score == 0.0 && !self.partial {
            let among = if self.exhaustive { "" } else { " that a seeded search found" };
            return write!(
                f,
                "No army{among} for a budget of {} was seen to win or draw.",
                grouped(self.budget)
            );
        }
        let (army, score) = (printable(&top.army), percent(top.score, 1) + &draws::clause(top.draws));
        match self.candidates {
            Some(count) => {
                write!(f, "The best of all {} armies is \"{army}\", which scores {score}", grouped(count))?
            }
            None if self.partial => write!(f, "The best army so far is \"{army}\", which scores {score}")?,
            None => write!(
                f,
                "The best army that a seeded search found is \"{army}\", which scores {score}; a better one may exist"
            )?,
        }
        match self.armies[1..]
            .iter()
            .filter(|other| self.method == Basis::Sampled && other.high >= top.low)
            .count()
        {
            0 => f.write_str("."),
            count => {
                write!(f, "; its score cannot be told apart from that of {}.", counted(count as u64, "rival"))
            }
        }
    }
}
