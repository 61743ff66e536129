//! The best army within a budget, or the best order of one.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::aim::Yardstick;
use super::games::Games;
use super::job_spec::{Recipe, packed};
use super::monitor::Monitor;
use super::search::{Army, Choice, Search, Terms};
use super::{Aim, Basis, Budget, Estimate, Lab, Warning, draws};
use crate::input::diagnostic::Error;
use crate::model::Name;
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
    /// What an army may cost; or what it does, if only its order was chosen.
    pub budget: u64,
    /// Whether only the order of the scenario's `a` was chosen.
    #[serde(default)]
    pub is_order: bool,
    /// The named armies that were played against, each with its share of the battles. Empty against `b`.
    #[serde(default)]
    pub field: BTreeMap<Name, f64>,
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
    /// Finds the army `a` that does best against the scenario's `b`; without one, against all its `[armies]`.
    pub fn best(&self, scenario: &Scenario, budget: &Budget) -> Result<Best, Error> {
        self.best_against(scenario, budget, &[])
    }

    /// The same against a field: names of `[armies]`, or `all`, each with a weight. With none it is [`Lab::best`].
    ///
    /// ```
    /// use warmath::lab::{Budget, Lab};
    ///
    /// let scenario = warmath::ScenarioBuilder::toml("armies = { few = 'Knight', many = '9 Knight' }").build()?;
    /// let best = Lab::new(1).best_against(&scenario, &Budget::new(40), &[("few", 3.0), ("many", 1.0)])?;
    /// assert_eq!(best.armies[0].score, 0.75);
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn best_against(
        &self,
        scenario: &Scenario,
        budget: &Budget,
        field: &[(&str, f64)],
    ) -> Result<Best, Error> {
        self.best_choice(scenario, Choice::Purchase(budget.clone()), field)
    }

    /// Finds the best order of the units of `a`. The `field` is as for [`Lab::best_against`].
    ///
    /// ```
    /// let scenario = warmath::ScenarioBuilder::armies("Healer, Knight", "2 Warrior").build()?;
    /// assert_eq!(warmath::lab::Lab::new(1).best_order(&scenario, &[])?.armies[0].army, "Knight, Healer");
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn best_order(&self, scenario: &Scenario, field: &[(&str, f64)]) -> Result<Best, Error> {
        self.best_choice(scenario, Choice::Order, field)
    }

    fn best_choice(&self, scenario: &Scenario, choice: Choice, field: &[(&str, f64)]) -> Result<Best, Error> {
        let field = field.iter().map(|&(name, weight)| (name.trim().to_owned(), weight)).collect();
        let terms = Terms { choice, field };
        self.ask(scenario, |lab, scenario| lab.best_on(scenario, &terms))
    }

    fn best_on(&self, scenario: &Scenario, terms: &Terms) -> Result<Best, Error> {
        let setup = scenario.armies("`best`")?;
        let opposition = terms.opposition(setup)?;
        let space = terms.space(setup)?;
        let monitor = Monitor::new(self);
        let mut has_chance = false;
        for (_, enemy) in &opposition.armies {
            has_chance |= space.may_involve_chance(Some(enemy))?;
        }
        self.brief(|| Ok(Recipe::Search(packed(scenario)?, terms.clone())))?;
        let games = Games::Searched(scenario.clone(), terms.clone());
        let search = Search { space: &space, monitor: &monitor, has_chance, shared: Some(&games) };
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
        let (budget, idle) = match &terms.choice {
            Choice::Purchase(budget) | Choice::Unpriced(budget) => (budget.points(), space.warnings(budget)),
            Choice::Order => (leaders.first().map_or(0, |leader| space.cost(&leader.0)), Vec::new()),
        };
        Ok(Best {
            stamp: Stamp::of("best"),
            game: GameKind::Armies,
            method: search.basis(self),
            seed: self.seed,
            partial: monitor.is_stopped(),
            budget,
            is_order: matches!(terms.choice, Choice::Order),
            field: terms.rivals(setup)?.into_iter().map(|(share, army)| (army.0.clone(), share)).collect(),
            exhaustive: candidates.is_some(),
            candidates,
            armies: ranked.collect(),
            aim: self.aim.clone(),
            warnings: [idle, monitor.warnings()].concat(),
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
        let [one, many] = if self.is_order { ["order", "orders"] } else { ["army", "armies"] };
        if top.score == 0.0 && !self.partial && self.aim.is_none() {
            let within = if self.is_order {
                String::new()
            } else {
                format!(" for a budget of {}", grouped(self.budget))
            };
            let among = if self.exhaustive { "" } else { " that a seeded search found" };
            return write!(f, "No {one}{among}{within} was seen to win or draw.");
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
        let result = if self.field.is_empty() { result } else { format!("{result} against the field") };
        match self.candidates {
            Some(1) if self.is_order => write!(f, "There is only one order to choose: \"{army}\", {result}")?,
            Some(count) => write!(f, "The best of all {} {many} is \"{army}\", {result}", grouped(count))?,
            None if self.partial => write!(f, "The best {one} so far is \"{army}\", {result}")?,
            None => write!(
                f,
                "The best {one} that a seeded search found is \"{army}\", {result}; a better one may exist"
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
