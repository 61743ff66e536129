//! Units, and armies as runs of them. Units never change here, so Python may share them freely.

use std::ptr;

use pyo3::prelude::*;
use warmath::Side;
use warmath::roster::{self, Army};

use crate::errors::{Finding, findings, rejection};
use crate::interrupt::interruptibly;
use crate::play::{Told, told};
use crate::scenario::Scenario;

#[pyclass(frozen, from_py_object, module = "warmath._native")]
#[derive(Clone)]
pub struct Unit(roster::Unit);

#[pymethods]
impl Unit {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn health(&self) -> i64 {
        self.0.health()
    }

    fn full_health(&self) -> i64 {
        self.0.full_health()
    }

    /// As JSON.
    fn stats(&self) -> String {
        crate::json(&self.0.stats())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn equipped(&self, weapon: &str) -> PyResult<Self> {
        let mut unit = self.0.clone();
        unit.equip(weapon).map_err(rejection)?;
        Ok(Self(unit))
    }
}

/// Units with their counts, front first.
type Runs = Vec<(Unit, u64)>;

fn runs_of(army: &Army) -> Runs {
    let (mut runs, mut last) = (Runs::new(), ptr::null());
    for unit in army.units() {
        match runs.last_mut() {
            Some(run) if ptr::eq(last, unit) => run.1 += 1,
            _ => runs.push((Unit(unit.clone()), 1)),
        }
        last = unit;
    }
    runs
}

#[pyclass(frozen, weakref, module = "warmath._native")]
pub struct Rules(roster::Rules);

impl Rules {
    fn assemble(&self, runs: &Runs) -> PyResult<Army> {
        let mut army = Army::new(&self.0);
        runs.iter().try_for_each(|(unit, count)| army.add(&unit.0, *count).map(drop)).map_err(rejection)?;
        Ok(army)
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(scenario: &Scenario) -> PyResult<Self> {
        roster::Rules::of(&scenario.0).map(Self).map_err(rejection)
    }

    fn unit(&self, text: &str) -> PyResult<Unit> {
        self.0.unit(text).map(Unit).map_err(rejection)
    }

    fn army(&self, text: &str) -> PyResult<(Runs, Vec<Finding>)> {
        let army = self.0.army(text).map_err(rejection)?;
        Ok((runs_of(&army), findings(army.warnings())))
    }

    /// Refuses units of other rules, and too many.
    fn check(&self, runs: Runs) -> PyResult<()> {
        self.assemble(&runs).map(drop)
    }

    fn text(&self, runs: Runs) -> PyResult<String> {
        Ok(self.assemble(&runs)?.to_string())
    }

    fn arrange(&self, py: Python<'_>, runs: Runs) -> PyResult<(Runs, Vec<Finding>)> {
        let mut army = self.assemble(&runs)?;
        interruptibly(py, 1, move |_| army.arrange().map(|army| (runs_of(army), findings(army.warnings()))))
    }

    /// The result, each side's survivors, and the warnings.
    fn fight(
        &self,
        py: Python<'_>,
        armies: (Runs, Runs),
        mode: String,
        seed: u64,
    ) -> PyResult<(Told, [Runs; 2], Vec<Finding>)> {
        let (a, b) = (self.assemble(&armies.0)?, self.assemble(&armies.1)?);
        interruptibly(py, 1, move |stop| {
            let fight = a.fight_unless_stopped(&b, mode.parse()?, seed, stop)?;
            let survivors = Side::BOTH.map(|side| runs_of(fight.survivors(side)));
            Ok((told(fight.result()), survivors, findings(fight.warnings())))
        })
    }
}
