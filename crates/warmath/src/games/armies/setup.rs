//! An armies scenario: its rules, and the armies that it names.

use std::sync::Arc;

use super::definitions::Rules;
use super::flow::{Duels, Flow};
use super::lineup::{Allowance, Lineup};
use super::{Matchup, Mode};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::Node;
use crate::model::Name;
use crate::text::{counted, fold, grouped};

#[derive(Debug)]
pub(crate) struct Setup {
    pub rules: Arc<Rules>,
    pub flow: Flow,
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
        let flow = rules.flow.with_mode(Mode::of(root)).map_err(|fault| match root.get("mode") {
            Some(mode) => fault.or_at(&mode.place),
            None => fault,
        });
        let flow = findings.keep(flow).unwrap_or(Flow::Duels(Duels::COLUMN));
        let mut allowance = Allowance::default();
        let mut read = |node: &Node| {
            let lineup = Lineup::read(&rules, node, &mut allowance, findings)?;
            findings.keep(check_size(&flow, &lineup).map_err(|fault| fault.or_at(&node.place)))?;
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
        Self { rules, flow, pool, rounds: root.whole("rounds").map(|rounds| rounds as u64), sides, named }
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
        Some((self.rules.units[unit].name.clone(), Arc::new(self.rules.lone(unit)?)))
    }

    pub fn pool(&self) -> Vec<usize> {
        self.pool.clone().unwrap_or_else(|| (0..self.rules.units.len()).collect())
    }

    /// A battle of any two armies under this scenario's rules.
    pub fn pit(&self, armies: [&Arc<Lineup>; 2]) -> Result<Matchup, Diagnostic> {
        Matchup::new(self.rules.clone(), armies.map(Arc::clone), self.flow.clone(), self.rounds)
    }
}

pub(crate) fn check_size(flow: &Flow, lineup: &Lineup) -> Result<(), Diagnostic> {
    let Some(most) = flow.most_units().filter(|&most| lineup.listed > most) else { return Ok(()) };
    let listed = grouped(lineup.listed);
    Err(match flow {
        Flow::Duels(_) => Diagnostic::error(
            format!("a duel takes one unit a side, and this army has {listed}"),
            "keep one unit, or use the mode `column` or `straight`",
        ),
        Flow::Phases(phases) if phases.settings.slots.is_none() => Diagnostic::error(
            format!("this army has {listed} units, which is past the limit of {} on a map", grouped(most)),
            "use fewer, or a mode without a map, such as `open`",
        ),
        Flow::Phases(_) => Diagnostic::error(
            format!("a side has {}, and this army has {listed} units", counted(most, "slot")),
            format!("keep at most {}, or raise `flow.slots`", grouped(most)),
        ),
    })
}
