//! The mix of armies that nothing beats.

mod equilibrium;
mod oracle;

use std::fmt;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use self::oracle::DoubleOracle;
use super::games::Games;
use super::job_spec::{Recipe, packed};
use super::monitor::Monitor;
use super::search::{Army, Choice, Search, Space, Terms};
use super::{Basis, Budget, Estimate, Lab, Warning, draws};
use crate::input::diagnostic::Error;
use crate::model::Name;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{counted, percent, points, printable};

/// An equilibrium among armies. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Budget, Lab};
///
/// let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let meta = Lab::new(1).meta(&scenario, &budget)?;
/// assert!(meta.exhaustive && meta.exploitability == 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meta {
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
    /// Whether every army was tried as a reply. If not, a better reply may exist.
    pub exhaustive: bool,
    /// Whether the search came to a mix that no reply it found beats. None in a result stored by release 1.0.0.
    pub converged: Option<bool>,
    /// The chance of a draw when both sides play the mix. None if the work was stopped, or stored by release 1.0.0.
    pub draws: Option<f64>,
    /// The armies to play, the most played first.
    pub mix: Vec<Member>,
    /// The best reply's score against the mix over both seats, less a half. At 0 nothing beats the mix.
    pub exploitability: f64,
    /// That reply.
    pub best_reply: Option<Counter>,
    /// How many armies outside the mix were seen to hold their own against it. If any, other mixes may be
    /// just as good.
    pub equally_good: usize,
    /// Each unit type's part in the good armies: those of the mix, and those equally good.
    pub units: Vec<Usage>,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// One army of a mix.
///
/// ```
/// # use warmath::lab::{Budget, Lab};
/// # let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// # let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let meta = Lab::new(1).meta(&scenario, &budget)?;
/// assert!(meta.mix[0].army == "2 Knight" && meta.mix[0].weight == 1.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// As army text.
    pub army: String,
    /// How often to play it.
    pub weight: f64,
    /// What it costs.
    pub cost: u64,
    /// Armies that beat it, the surest first.
    pub counters: Vec<Counter>,
}

/// An army that answers another, or a mix.
///
/// ```
/// # use warmath::lab::{Budget, Lab};
/// # let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// # let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let meta = Lab::new(1).meta(&scenario, &budget)?;
/// assert_eq!(meta.best_reply.unwrap().score.value, 0.5);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counter {
    /// As army text.
    pub army: String,
    /// Its score over both seats.
    pub score: Estimate,
}

/// How much a unit type is played.
///
/// ```
/// # use warmath::lab::{Budget, Lab};
/// # let scenario = warmath::ScenarioBuilder::toml("b = '2 Warrior'").build()?;
/// # let budget = Budget::new(100).max_units(2).pool(["Knight", "Warrior"]);
/// let meta = Lab::new(1).meta(&scenario, &budget)?;
/// assert!(meta.units.iter().any(|usage| usage.unit == "Warrior" && usage.in_none));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// The unit type.
    pub unit: Name,
    /// The chance that an army drawn from the mix has it.
    pub share: f64,
    /// Whether every good army has it. False unless the search converged.
    pub in_every: bool,
    /// Whether none has. False unless the search converged.
    pub in_none: bool,
}

impl Lab {
    /// Finds a mix of armies against which no army scores above a half over both seats.
    pub fn meta(&self, scenario: &Scenario, budget: &Budget) -> Result<Meta, Error> {
        self.ask_of_scores("meta", |lab| lab.meta_within(scenario, budget, u64::MAX))
    }

    fn meta_within(&self, scenario: &Scenario, budget: &Budget, most_rounds: u64) -> Result<Meta, Error> {
        let (space, monitor) = (Space::new(scenario.armies("`meta`")?, budget)?, Monitor::new(self));
        let terms = Terms { choice: Choice::Purchase(budget.clone()), field: Vec::new() };
        self.brief(|| Ok(Recipe::Search(packed(scenario)?, terms.clone())))?;
        let games = Games::Searched(scenario.clone(), terms);
        let search = Search {
            space: &space,
            monitor: &monitor,
            has_chance: space.may_involve_chance(None)?,
            shared: Some(&games),
        };
        let mut oracle = DoubleOracle::new(self, &search);
        let found = oracle.run(most_rounds)?;
        let counter = |(army, score): &(Army, Estimate)| Counter { army: space.text(army), score: *score };
        let member = |(army, weight): &(Army, f64)| Member {
            army: space.text(army),
            weight: *weight,
            cost: space.cost(army),
            counters: oracle.counters(army).iter().map(counter).collect(),
        };
        let names: IndexSet<&Name> = (0..space.choices() as u16).map(|choice| space.name(choice)).collect();
        let usage = |unit: &Name| {
            let has_it = |army: &Army| army.iter().any(|&choice| space.name(choice) == unit);
            let good = || found.mix.iter().map(|member| &member.0).chain(&found.equally_good);
            let share =
                found.mix.iter().filter(|member| has_it(&member.0)).fold(0.0, |sum, member| sum + member.1);
            Usage {
                unit: unit.clone(),
                share: share.min(1.0),
                in_every: found.has_converged && good().all(has_it),
                in_none: found.has_converged && !good().any(has_it),
            }
        };
        let unfinished = (!found.has_converged && !monitor.is_stopped()).then(|| {
            let more_battles = if search.is_noisy(self) { ", or ask for more --runs" } else { "" };
            Warning::new(
                "the search did not converge, so this mix is no equilibrium and says little of which units are good",
                format!("leave fewer armies to choose from with --max-units, --pool or --budget{more_battles}"),
            )
        });
        Ok(Meta {
            stamp: Stamp::of("meta"),
            game: GameKind::Armies,
            method: search.basis(self),
            seed: self.seed,
            partial: monitor.is_stopped(),
            budget: budget.points(),
            exhaustive: oracle.is_exhaustive() && !monitor.is_stopped(),
            converged: Some(found.has_converged),
            draws: (!monitor.is_stopped()).then_some(found.draws.min(1.0)),
            mix: found.mix.iter().map(member).collect(),
            exploitability: found.best_reply.as_ref().map_or(0.5, |reply| reply.1.value - 0.5).max(0.0),
            best_reply: found.best_reply.as_ref().map(counter),
            equally_good: found.equally_good.len(),
            units: names.into_iter().map(usage).collect(),
            warnings: [space.warnings(budget), Vec::from_iter(unfinished), monitor.warnings()].concat(),
        })
    }
}

impl Usage {
    pub(crate) fn verdict(&self) -> Option<&'static str> {
        self.in_every.then_some("in every good army").or(self.in_none.then_some("in no good army"))
    }
}

impl Meta {
    pub(super) fn has_figures(&self) -> bool {
        !self.mix.is_empty()
    }
}

impl fmt::Display for Meta {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(reply) = &self.best_reply else {
            return write!(
                f,
                "The search has not finished: its mix of the moment has {}.",
                counted(self.mix.len() as u64, "line-up")
            );
        };
        let is_beaten = reply.score.value > 0.5 && !reply.score.allows(0.5);
        if !self.converged.unwrap_or(!is_beaten) {
            let (army, score) = (printable(&reply.army), percent(reply.score.value, 1));
            return write!(
                f,
                "The search did not converge: \"{army}\" still scores {score} against this mix."
            );
        }
        let is_unrivalled = !is_beaten && self.equally_good == 0 && !self.draws.is_some_and(draws::are_usual);
        match &self.mix[..] {
            [only] if is_unrivalled => write!(f, "\"{}\" dominates", printable(&only.army))?,
            [only] => write!(f, "\"{}\" holds its own", printable(&only.army))?,
            mix => write!(f, "The metagame is a mix of {} armies", mix.len())?,
        }
        f.write_str(&draws::clause(self.draws))?;
        let among = if self.exhaustive { "no army" } else { "no army that a seeded search found" };
        if is_beaten {
            let gain = points(self.exploitability);
            write!(f, ": {among} gains more than {} points against it", gain.trim_start_matches('+'))?;
        } else {
            write!(f, ": {among} {}beats it", if self.method == Basis::Sampled { "clearly " } else { "" })?;
        }
        match self.equally_good as u64 {
            0 => f.write_str("."),
            count => write!(
                f,
                "; it is matched by {} outside it, so other mixes may be just as good.",
                counted(count, "line-up")
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::ScenarioBuilder;

    #[test]
    fn a_search_that_runs_out_of_rounds_says_so() {
        let rules = ScenarioBuilder::game(GameKind::Armies).build().unwrap();
        let mut unfinished = 0;
        for (points, rounds) in
            (30..50).step_by(4).flat_map(|points| [(points, 1), (points, 2), (points, 300)])
        {
            let meta = Lab::new(1).meta_within(&rules, &Budget::new(points), rounds).unwrap();
            let is_beaten = meta.exploitability > 1e-4;
            assert_eq!((meta.converged, meta.partial), (Some(!is_beaten), false));
            assert_eq!(meta.to_string().contains("did not converge"), is_beaten);
            assert_eq!(meta.warnings.len(), usize::from(is_beaten));
            assert!(!is_beaten || meta.units.iter().all(|usage| !usage.in_none && !usage.in_every));
            unfinished += usize::from(is_beaten);
        }
        assert!((5..=10).contains(&unfinished), "{unfinished}");
    }
}
