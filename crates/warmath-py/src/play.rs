//! Single battles.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use rayon::prelude::*;
use serde::Serialize;
use warmath::{BattleResult, Commentary, Detail, Error, Event};

use crate::errors::{Finding, findings};
use crate::patience::patiently;
use crate::scenario::{Builder, Scenario};

/// A result's JSON and its sentence.
pub type Told = (String, String);

pub fn told(result: &(impl Serialize + Display)) -> Told {
    (crate::json(result), result.to_string())
}

/// Plays a battle to its end, unless it is stopped.
pub fn watch(
    scenario: &warmath::Scenario,
    seed: u64,
    stop: &AtomicBool,
    mut see: impl FnMut(&Event),
) -> Result<BattleResult, Error> {
    let mut battle = scenario.battle(seed)?;
    while !stop.load(Relaxed) {
        if !battle.step(&mut see) {
            return battle.finish();
        }
    }
    Err(Error::new("the battle was called off", "play it again"))
}

/// A battle's events, as a JSON list.
pub fn events(scenario: &warmath::Scenario, seed: u64, stop: &AtomicBool) -> Result<String, Error> {
    let mut list = String::from("[");
    watch(scenario, seed, stop, |event| {
        list += if list.len() > 1 { "," } else { "" };
        list += &crate::json(event);
    })?;
    Ok(list + "]")
}

pub fn commentary(
    scenario: &warmath::Scenario,
    seed: u64,
    blows: bool,
    stop: &AtomicBool,
) -> Result<Vec<String>, Error> {
    let (mut commentary, mut lines) = (Commentary::new(scenario.kind()), Vec::new());
    let detail = if blows { Detail::Blows } else { Detail::Highlights };
    watch(scenario, seed, stop, |event| commentary.tell(event, detail, |remark| lines.push(remark.text)))?;
    Ok(lines)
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
    patiently(py, threads, move |stop| {
        let play = |(builder, seed): &(warmath::ScenarioBuilder, u64)| {
            let scenario = builder.build()?;
            let result = watch(&scenario, scenario.seed().unwrap_or(*seed), stop, |_| {})?;
            Ok(Played::Battle(Scenario(scenario), told(&result)))
        };
        let faults = |error: Error| Played::Faults(findings(error.diagnostics()));
        Ok(lines.par_iter().map(|line| play(line).unwrap_or_else(faults)).collect())
    })
}
