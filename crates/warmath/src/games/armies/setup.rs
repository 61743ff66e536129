//! An armies scenario: its rules, and the armies that it names.

use std::sync::Arc;

use super::definitions::Rules;
use super::lineup::{Allowance, Lineup, Profile, Recruit};
use super::{Matchup, Mode};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::Node;
use crate::model::Name;
use crate::text::{fold, grouped};

#[derive(Debug)]
pub(crate) struct Setup {
    pub rules: Arc<Rules>,
    pub mode: Mode,
    pub rounds: Option<u64>,
    /// `a` and `b`. A rules file has neither.
    pub sides: [Option<Arc<Lineup>>; 2],
    /// Unit types that searches choose from, if the scenario says.
    pub pool: Option<Vec<usize>>,
    pub named: Vec<(Name, Arc<Lineup>)>,
}

impl Setup {
    pub fn compile(root: &Node, findings: &mut Findings) -> Self {
        let rules = Arc::new(Rules::compile(root, findings));
        let mode = root.text("mode").and_then(|mode| mode.parse().ok()).unwrap_or_default();
        let mut allowance = Allowance::default();
        let mut read = |node: &Node| {
            let lineup = Lineup::read(&rules, node, &mut allowance, findings)?;
            findings.keep(check_size(mode, &lineup).map_err(|fault| fault.or_at(&node.place)))?;
            Some(Arc::new(lineup))
        };
        let named: Vec<(Name, _)> = root
            .section("armies")
            .filter_map(|army| Some((army.key.as_str().into(), read(&army.node)?)))
            .collect();
        let sides = ["a", "b"].map(|side| {
            let node = root.get(side)?;
            let name = node.as_text().map(fold).filter(|name| !rules.units.contains_key(name));
            match name.filter(|name| root.get("armies").is_some_and(|armies| armies.get(name).is_some())) {
                Some(name) => named.iter().find(|army| fold(&army.0) == name).map(|army| army.1.clone()),
                None => read(node),
            }
        });
        let pool = root.get("pool").map(|pool| {
            let find = |item: &Node| {
                findings.keep(rules.unit_named(item.as_text()?).map_err(|fault| fault.at(&item.place)))
            };
            pool.items().iter().filter_map(find).collect()
        });
        Self { rules, mode, pool, rounds: root.whole("rounds").map(|rounds| rounds as u64), sides, named }
    }

    /// The battle of `a` against `b`.
    pub fn matchup(&self) -> Result<Matchup, Diagnostic> {
        match &self.sides {
            [Some(a), Some(b)] => self.pit([a, b]),
            [a, _] => {
                let side = if a.is_none() { "a" } else { "b" };
                let help = format!("add a line such as `{side} = \"3 Knight\"` above the first table");
                Err(Diagnostic::error(format!("the scenario has no army `{side}`"), help))
            }
        }
    }

    /// The named armies; failing those, one unit of each type in the pool.
    pub fn contenders(&self) -> Vec<(Name, Arc<Lineup>)> {
        if !self.named.is_empty() {
            return self.named.clone();
        }
        self.pool().into_iter().filter_map(|unit| self.lone(unit)).collect()
    }

    /// An army of one unit of a type, unless that is dead before the battle.
    pub fn lone(&self, unit: usize) -> Option<(Name, Arc<Lineup>)> {
        let profile = Profile::new(&self.rules, Recruit::plain(&self.rules, unit), &mut Findings::default());
        (profile.template.health > 0)
            .then(|| (profile.template.name.clone(), Arc::new(Lineup::of(&[Arc::new(profile)], &[0]))))
    }

    pub fn pool(&self) -> Vec<usize> {
        self.pool.clone().unwrap_or_else(|| (0..self.rules.units.len()).collect())
    }

    /// A battle of any two armies under this scenario's rules.
    pub fn pit(&self, armies: [&Arc<Lineup>; 2]) -> Result<Matchup, Diagnostic> {
        Matchup::new(self.rules.clone(), armies.map(Arc::clone), self.mode, self.rounds)
    }
}

pub(crate) fn check_size(mode: Mode, lineup: &Lineup) -> Result<(), Diagnostic> {
    if mode.flow().most_units.is_some_and(|most| lineup.listed > most) {
        let message = format!("a duel takes one unit a side, and this army has {}", grouped(lineup.listed));
        return Err(Diagnostic::error(message, "keep one unit, or use the mode `column` or `straight`"));
    }
    Ok(())
}
