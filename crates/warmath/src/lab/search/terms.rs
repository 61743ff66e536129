//! What a search chooses from and plays against, as plain data from which a worker can set it up too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Budget, Opposition, Space};
use crate::games::armies::Setup;
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::model::Name;
use crate::text::{fold, suggest};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) struct Terms {
    pub choice: Choice,
    /// Named armies and their weights. With none, the enemy is `b`, or failing that all of them.
    pub field: Vec<(String, f64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) enum Choice {
    Purchase(#[serde(with = "BudgetFields")] Budget),
    /// The same, with the costs still to be found.
    Unpriced(#[serde(with = "BudgetFields")] Budget),
    /// That of the units of `a`.
    Order,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Budget")]
struct BudgetFields {
    points: u64,
    max_units: Option<u64>,
    pool: Option<Vec<String>>,
    has_weapons: bool,
}

/// An army of the field, with its share of the battles.
pub(in crate::lab) type Rival<'a> = (f64, &'a (Name, Arc<Lineup>));

impl Terms {
    pub fn space<'a>(&self, setup: &'a Setup) -> Result<Space<'a>, Error> {
        match (&self.choice, &setup.sides[0]) {
            (Choice::Purchase(budget), _) => Space::new(setup, budget),
            (Choice::Unpriced(budget), _) => Space::unpriced(setup, budget),
            (Choice::Order, Some(army)) => Space::orders_of(setup, army),
            (Choice::Order, None) => {
                Err(Error::new("the scenario has no army `a` to put in order", "add one, or use --budget"))
            }
        }
    }

    /// Empty if the enemy is `b`.
    pub fn rivals<'a>(&self, setup: &'a Setup) -> Result<Vec<Rival<'a>>, Error> {
        let mut rivals: Vec<Rival> = Vec::new();
        if self.field.is_empty() && setup.sides[1].is_none() {
            rivals.extend(setup.named.iter().map(|army| (1.0, army)));
        }
        for (name, weight) in &self.field {
            if !(*weight > 0.0 && *weight <= 1e12) {
                let message = format!("the weight of `{name}` is {weight}");
                return Err(Error::new(message, "give a number above 0, or leave that army out"));
            }
            let own = setup.named.iter().position(|army| fold(&army.0) == fold(name));
            let meant = match own {
                _ if setup.named.is_empty() => {
                    return Err(Error::new(
                        "the scenario has no field to play against",
                        "name some under `[armies]`",
                    ));
                }
                Some(at) => &setup.named[at..=at],
                None if fold(name) == "all" => &setup.named[..],
                None => {
                    let names = setup.named.iter().map(|army| &*army.0).chain(["all"]);
                    return Err(Error::new(format!("unknown army `{name}`"), suggest(name, names)));
                }
            };
            // A later weight outranks an earlier one, as in `all,rush=3`.
            rivals.retain(|rival| meant.iter().all(|army| army.0 != rival.1.0));
            rivals.extend(meant.iter().map(|army| (*weight, army)));
        }
        let total: f64 = rivals.iter().map(|rival| rival.0).sum();
        Ok(rivals.into_iter().map(|(weight, army)| (weight / total, army)).collect())
    }

    pub fn opposition(&self, setup: &Setup) -> Result<Opposition, Error> {
        let mut armies: Vec<_> =
            self.rivals(setup)?.into_iter().map(|(share, army)| (share, army.1.clone())).collect();
        if armies.is_empty() {
            let lacking =
                || Error::new("the scenario has no army `b` to beat", "add one, such as `b = \"3 Knight\"`");
            armies.push((1.0, setup.sides[1].clone().ok_or_else(lacking)?));
        }
        Ok(Opposition { armies, mix: None, bar: 0.0 })
    }
}
