//! Costs at which every unit is worth fielding, and none is compulsory.

mod finding;
mod logit;
mod market;
mod pairings;
mod search;
mod write;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::write::{check_rewritable, is_in_force, repriced_files};
use super::answer::NOTHING_KNOWN;
use super::patch::{has_key, patched};
use super::{Basis, Estimate, Settings, Warning};
use crate::input::diagnostic::Error;
use crate::model::Name;
use crate::scenario::GameKind;
use crate::stamp::Stamp;
use crate::text::{counted, grouped, percent};

/// The least score against the mix of an army that is worth fielding.
const GOOD_SCORE: f64 = 0.45;
/// A unit that is in more of the mix than this is as good as compulsory.
const MOST_SHARE: f64 = 0.9;

/// A price list. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Budget, Lab};
///
/// let text = "units.Imp = { health = 40, attack = 'd6', cost = 4 }\nunits.Ogre = { base = 'Imp', health = 80 }";
/// let roster = warmath::ScenarioBuilder::toml(text).build()?;
/// let price = Lab::new(1).price(&roster, &Budget::new(16).max_units(4).pool(["Imp", "Ogre"]), &["Imp"])?;
/// assert!(price.reached && price.costs["Imp"] == 4);
/// assert!(price.apply_to(text)?.contains(&format!("cost = {}", price.costs["Ogre"])));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Price {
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
    /// The most units that an army may have.
    pub max_units: u64,
    /// Whether every army was tried as a reply. If not, a better one may exist.
    pub exhaustive: bool,
    /// Whether every unit is sound at the new costs.
    pub reached: bool,
    /// The new cost of every unit of the pool. They are the old ones unless others do better.
    pub costs: BTreeMap<Name, u64>,
    /// The old costs.
    pub was: BTreeMap<Name, Option<u64>>,
    /// Each unit of the pool.
    pub units: Vec<PricedUnit>,
    /// The metagame at the old costs. None unless every unit had one.
    pub before: Option<Metagame>,
    /// That at the new ones, from seeds that had no part in the search. None if it was stopped too soon.
    pub after: Option<Metagame>,
    /// The costs that must be written, as TOML to lay over the scenario.
    pub patch: String,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

/// One unit of a [`Price`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PricedUnit {
    /// The type.
    pub unit: Name,
    /// Whether its cost had to stay.
    pub pinned: bool,
    /// As in [`Tiers`](super::Tiers). None if the work was stopped too soon.
    pub worth: Option<Estimate>,
    /// How it fared at the old costs.
    pub before: Option<Soundness>,
    /// How it fares at the new ones.
    pub after: Option<Soundness>,
    /// Why it is not sound at the new ones, if it is not.
    pub trouble: Option<Trouble>,
}

/// A unit's place in a [`Metagame`]. It is sound if both scores are 45% or more, and its share is 90% or less.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Soundness {
    /// The best score against the mix of an army that has it.
    pub with_it: f64,
    /// That of an army that lacks it.
    pub without_it: f64,
    /// The chance that an army drawn from the mix has it.
    pub share: f64,
}

/// What is played at one price list, if each army is played more the better it does. See [`Price`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metagame {
    /// The lowest score of any unit's [`Soundness`]. About a half is ideal.
    pub health: f64,
    /// How many units are sound.
    pub sound: usize,
    /// Armies as text, each with how often it is played; the most played first, and none below a thousandth.
    pub mix: Vec<(String, f64)>,
}

/// Why a [`PricedUnit`] is not sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trouble {
    /// No army with it is good enough.
    Weak,
    /// No army without it is good enough, or nearly all that are played have it.
    Compulsory,
    /// The others can only be sound if it costs more than the budget.
    PricedOut,
}

impl Soundness {
    fn lowest(&self) -> f64 {
        self.with_it.min(self.without_it)
    }

    pub(crate) fn trouble(&self) -> Option<Trouble> {
        let is_compulsory = self.without_it < GOOD_SCORE || self.share > MOST_SHARE;
        (self.with_it < GOOD_SCORE).then_some(Trouble::Weak).or(is_compulsory.then_some(Trouble::Compulsory))
    }
}

impl Price {
    /// A scenario's TOML with the new costs written into it. Comments and layout are kept.
    pub fn apply_to(&self, toml: &str) -> Result<String, Error> {
        let settings = self.to_write().map(|(unit, cost)| (write::cost_key(unit), cost.to_string()));
        patched(toml, &Settings(settings.collect()), false)
    }

    fn to_write(&self) -> impl Iterator<Item = (&Name, u64)> {
        let patched = self.costs.iter().filter(|(unit, _)| has_key(&self.patch, &write::cost_key(unit)));
        patched.map(|(unit, &cost)| (unit, cost))
    }

    pub(super) fn has_figures(&self) -> bool {
        self.after.is_some()
    }

    /// The unit that stands most in the way: one that no price suits, or else the furthest from sound.
    fn write_trouble(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_stuck = |unit: &PricedUnit| match unit.trouble {
            Some(Trouble::Weak) => self.costs[&unit.unit] <= 1,
            _ => self.costs[&unit.unit] >= self.budget,
        };
        let badness = |unit: &&PricedUnit| {
            let shortfall = unit.after.map_or(0.0, |soundness| 1.0 - soundness.lowest());
            (is_stuck(unit) || unit.pinned, unit.trouble != Some(Trouble::Weak), shortfall.to_bits())
        };
        let Some(worst) = self.units.iter().filter(|unit| unit.trouble.is_some()).max_by_key(badness) else {
            return Ok(());
        };
        let cost = grouped(self.costs[&worst.unit]);
        let at = match worst.pinned {
            true => format!("at its pinned cost of {cost}"),
            false => format!("{}at {cost}", if is_stuck(worst) { "even " } else { "" }),
        };
        write!(f, " The trouble is {}, which ", worst.unit)?;
        match worst.trouble {
            Some(Trouble::PricedOut) if worst.pinned => write!(f, "no army can pay for {at}"),
            Some(Trouble::PricedOut) => f.write_str("is too strong at any cost within the budget"),
            Some(Trouble::Weak) => write!(f, "is not worth fielding {at}"),
            _ => write!(f, "is compulsory {at}"),
        }?;
        f.write_str(match worst.pinned {
            true => ".",
            false if is_stuck(worst) => ": change its figures.",
            false => ": change its figures, or raise the budget for finer prices.",
        })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(after) = &self.after else { return f.write_str(NOTHING_KNOWN) };
        let changes = self.costs.iter().filter(|&(unit, &cost)| self.was[unit] != Some(cost)).count() as u64;
        let all = self.units.len();
        let sound = match after.sound {
            sound if sound == all => "every unit is".to_owned(),
            1 => format!("1 of {all} units is"),
            sound => format!("{sound} of {all} units are"),
        };
        match (changes, &self.before) {
            (0, _) => write!(f, "Keep the costs: {sound} sound"),
            (_, None) => write!(f, "With these costs {sound} sound"),
            (_, Some(before)) => write!(
                f,
                "Change {}: then {sound} sound (before: {})",
                counted(changes, "cost"),
                before.sound
            ),
        }?;
        write!(f, ", and the health of the list is {}", percent(after.health, 0))?;
        if self.partial {
            f.write_str(", so far.")
        } else {
            f.write_str(".").and_then(|()| self.write_trouble(f))
        }
    }
}
