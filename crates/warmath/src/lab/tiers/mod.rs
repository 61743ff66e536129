//! What each unit is worth, beside what it costs.

mod fit;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::answer::NOTHING_KNOWN;
use super::bouts::Arena;
use super::monitor::Monitor;
use super::{Basis, Budget, Estimate, Lab, Method, Warning};
use crate::input::diagnostic::Error;
use crate::model::Name;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{figure, grouped};

/// Each but the last, with the least value for money that it takes.
const TIERS: [(&str, f64); 4] = [("S", 1.25), ("A", 1.08), ("B", 0.92), ("C", 0.75)];

/// A tier list. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Budget, Lab, Method};
///
/// let rules = warmath::Scenario::load("armies")?;
/// let budget = Budget::new(30).max_units(3).pool(["Knight", "Warrior", "Healer"]);
/// let tiers = Lab::new(1).method(Method::Runs(100)).tiers(&rules, &budget)?;
/// assert_eq!(tiers.units.iter().map(|one| one.worth.value).sum::<f64>().round(), 30.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiers {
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
    /// What an army may cost.
    pub budget: u64,
    /// How many units an army has. Worths have a mean of the budget over this.
    pub max_units: u64,
    /// How many battles were played.
    pub runs: u64,
    /// The best value for money first.
    pub units: Vec<UnitWorth>,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

/// One unit of [`Tiers`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnitWorth {
    /// The type.
    pub unit: Name,
    /// What it costs, if the rules say.
    pub cost: Option<u64>,
    /// What it adds to a random army, in a random place.
    pub worth: Estimate,
    /// Its worth over its cost, as a multiple of the pool's. Unless all units cost something, they count as alike.
    pub value_for_money: f64,
    /// From `S`, the best value, through `A`, `B` and `C` to `D`.
    pub tier: Name,
}

impl Lab {
    /// Finds what each unit of the pool adds to an army. The budget needs a [`Budget::max_units`].
    pub fn tiers(&self, scenario: &Scenario, budget: &Budget) -> Result<Tiers, Error> {
        self.ask_of_scores("tiers", |lab| lab.tier_list(scenario, budget))
    }

    fn tier_list(&self, scenario: &Scenario, budget: &Budget) -> Result<Tiers, Error> {
        let monitor = Monitor::new(self);
        let arena = Arena::new("tiers", self, scenario, budget, &monitor)?;
        // No curve fits a game more closely than this, so narrower intervals would promise too much.
        let enough = if matches!(self.method, Method::Runs(_)) { 0.0 } else { 0.01 };
        let worths = self.worths(&arena, 1.0, enough)?;
        let costs = arena.space.written_costs();
        let all_costs: Option<Vec<u64>> = costs.iter().map(|cost| cost.filter(|&cost| cost > 0)).collect();
        let prices = all_costs.unwrap_or_else(|| vec![1; costs.len()]);
        let fair_rate = arena.mean_cost * prices.len() as f64 / prices.iter().sum::<u64>() as f64;
        let unit = |(at, &worth): (usize, &Estimate)| {
            let value_for_money = worth.value / prices[at] as f64 / fair_rate;
            let tier = TIERS.iter().find(|tier| value_for_money >= tier.1).map_or("D", |tier| tier.0).into();
            UnitWorth {
                unit: arena.space.name(at as u16).clone(),
                cost: costs[at],
                worth,
                value_for_money,
                tier,
            }
        };
        let mut units: Vec<UnitWorth> = worths.of_units.iter().enumerate().map(unit).collect();
        units.sort_by(|left, right| right.value_for_money.total_cmp(&left.value_for_money));
        Ok(Tiers {
            stamp: Stamp::of("tiers"),
            game: GameKind::Armies,
            method: Basis::Sampled,
            seed: self.seed,
            partial: monitor.is_stopped(),
            budget: budget.points(),
            max_units: arena.space.max_units() as u64,
            runs: worths.battles,
            units,
            warnings: arena.warnings(budget),
        })
    }
}

impl Tiers {
    pub(super) fn has_figures(&self) -> bool {
        !self.units.is_empty()
    }

    /// Whether the tiers go by value for money, and not by worth alone.
    pub(crate) fn is_priced(&self) -> bool {
        self.units.iter().all(|unit| unit.cost > Some(0))
    }
}

impl fmt::Display for Tiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [best, .., worst] = &self.units[..] else { return f.write_str(NOTHING_KNOWN) };
        let describe = |unit: &UnitWorth| {
            let cost = unit
                .cost
                .filter(|_| self.is_priced())
                .map_or(String::new(), |cost| format!(" for {}", grouped(cost)));
            format!("{} (worth {}{cost})", unit.unit, figure(unit.worth.value, 1))
        };
        let [top, bottom] = [best, worst].map(describe);
        match self.is_priced() {
            true if self.units.iter().all(|unit| unit.tier == "B") => {
                f.write_str("Every unit costs about its share of what the pool is worth.")
            }
            true => write!(f, "The best buy is {top}, and the worst is {bottom}."),
            false => write!(f, "The strongest unit is {top}, and the weakest is {bottom}."),
        }
    }
}
