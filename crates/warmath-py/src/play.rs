//! Single battles.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use rayon::prelude::*;
use serde::Serialize;
use warmath::Error;

use crate::errors::{Finding, findings};
use crate::interrupt::interruptibly;
use crate::scenario::{Builder, Scenario};

/// A result's JSON and its sentence.
pub type Told = (String, String);

pub fn told(result: &(impl Serialize + Display)) -> Told {
    (crate::json(result), result.to_string())
}

pub fn called_off() -> Error {
    warmath::internal::error("the battle was called off", "play it again")
}

/// Plays a battle to its end, unless it is stopped.
pub fn play(scenario: &warmath::Scenario, seed: u64, stop: &AtomicBool) -> Result<Told, Error> {
    let mut battle = scenario.battle(seed)?;
    while !stop.load(Relaxed) {
        if !battle.step(|_| {}) {
            return battle.finish().map(|result| told(&result));
        }
    }
    Err(called_off())
}

/// A battle with its scenario, or what is wrong with it.
#[derive(IntoPyObject)]
pub enum Played {
    Battle(Scenario, Told),
    Faults(Vec<Finding>),
}

/// Plays scenarios side by side. Each comes with a seed, for the case that it names none.
#[pyfunction]
pub fn play_all(
    py: Python<'_>,
    lines: Vec<(PyRef<'_, Builder>, u64)>,
    threads: usize,
) -> PyResult<Vec<Played>> {
    let lines: Vec<_> = lines.iter().map(|(builder, seed)| (builder.0.clone(), *seed)).collect();
    interruptibly(py, threads, move |stop| {
        let play_line = |(builder, seed): &(warmath::ScenarioBuilder, u64)| {
            let scenario = builder.build()?;
            let result = play(&scenario, scenario.seed().unwrap_or(*seed), stop)?;
            Ok(Played::Battle(Scenario(scenario), result))
        };
        let faults = |error: Error| Played::Faults(findings(error.diagnostics()));
        Ok(lines.par_iter().map(|line| play_line(line).unwrap_or_else(faults)).collect())
    })
}
