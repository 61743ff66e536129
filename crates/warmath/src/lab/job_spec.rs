//! What a worker on another machine is told, and how it answers a task.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::battle_range::{BattleRange, Sums};
use super::compare::compile;
use super::diff::Versions;
use super::games::Games;
use super::matrix::pairings;
use super::monitor::Monitor;
use super::search::Terms;
use super::weights::raised_games;
use super::why::ablations;
use super::{Lab, Settings};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::scenario::{GameKind, Scenario, ScenarioBuilder, key_parts};
use crate::text::fold;

/// How to make a question's games. Its scenarios are JSON text that names no file.
#[derive(Serialize, Deserialize)]
pub(super) enum Recipe {
    Each(Vec<String>),
    Variants(String, Vec<Vec<(String, String)>>),
    /// With the names that were chosen, if any were.
    Pairings(String, Option<Vec<String>>),
    Search(String, Terms),
    Ablations(String),
    Raised(String),
    Tuning(String),
    Versions([String; 2]),
}

impl Recipe {
    pub fn one(scenario: &Scenario) -> Result<Self, Error> {
        Ok(Self::Each(vec![packed(scenario)?]))
    }

    pub fn variants(scenario: &Scenario, points: &[Settings]) -> Result<Self, Error> {
        let names_file = |(key, _): (&str, &str)| fold(key_parts(key)[0]) == "attackers";
        if scenario.game() == GameKind::Club && points.iter().flat_map(Settings::iter).any(names_file) {
            let each = points.iter().map(|point| packed(&point.apply(scenario)?));
            return each.collect::<Result<_, _>>().map(Self::Each);
        }
        Ok(Self::Variants(packed(scenario)?, points.iter().map(|point| point.0.clone()).collect()))
    }

    pub fn pairings(scenario: &Scenario, chosen: Option<&[String]>) -> Result<Self, Error> {
        Ok(Self::Pairings(packed(scenario)?, chosen.map(<[String]>::to_vec)))
    }

    fn games(self) -> Result<Games, Error> {
        let load = |json| ScenarioBuilder::json(json).build();
        match self {
            Self::Each(all) => {
                let games = all.into_iter().map(|json| load(json)?.compiled().cloned());
                games.collect::<Result<_, _>>().map(Games::Listed)
            }
            Self::Variants(json, points) => {
                compile(&load(json)?, &points.into_iter().map(Settings).collect::<Vec<_>>())
            }
            Self::Pairings(json, chosen) => Ok(pairings(&load(json)?, chosen.as_deref())?.1),
            Self::Search(json, terms) => Ok(Games::Searched(load(json)?, terms)),
            Self::Ablations(json) => Ok(ablations(&load(json)?)?.1),
            Self::Raised(json) => Ok(raised_games(&load(json)?)?.1),
            Self::Tuning(json) => Ok(Games::Tuned(load(json)?)),
            Self::Versions([old, new]) => Ok(Versions::of(&load(old)?, &load(new)?)?.games),
        }
    }
}

pub(super) fn packed(scenario: &Scenario) -> Result<String, Error> {
    let too_large = || {
        let limit = limits::SCENARIO_BYTES >> 20;
        let message = format!("with its files, this scenario is past the limit of {limit} MiB for workers");
        Error::new(message, "leave out the executor, or use a shorter attacker file")
    };
    Some(scenario.to_json()).filter(|json| json.len() as u64 <= limits::SCENARIO_BYTES).ok_or_else(too_large)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub number: u64,
    pub seed: u64,
    pub ranges: Vec<BattleRange>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    pub task: u64,
    pub seconds: f64,
    /// By range. None if a battle found a fault in the rules.
    pub sums: Option<Vec<Sums>>,
}

pub(super) fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only numbers, text and lists")
}

pub(super) fn decode<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| garbled(&error.to_string()))
}

pub(super) fn garbled(why: &str) -> Error {
    Error::new(
        format!("a message to or from a worker makes no sense: {why}"),
        "install the same build of Warmath on every machine",
    )
}

/// The compiled games of one question, on a worker.
#[derive(Debug)]
pub struct JobSpec(Games);

impl JobSpec {
    /// Compiles what [`Workers::brief`](super::remote::Workers::brief) was given.
    pub fn read(text: &str) -> Result<Self, Error> {
        decode::<Recipe>(text)?.games().map(Self)
    }

    /// Plays a task on the current rayon pool, and gives the reply. A task that is stopped has none.
    pub fn play(&self, task: &str, stop: &Arc<AtomicBool>) -> Result<String, Error> {
        let (Task { number, seed, ranges }, began) = (decode(task)?, Instant::now());
        let lab = Lab::new(seed).stop_flag(stop.clone());
        let sums = ranges.iter().map(|range| range.play(&self.0, seed, &Monitor::new(&lab)).ok()).collect();
        if stop.load(Relaxed) {
            return Err(Error::called_off());
        }
        Ok(encode(&Reply { task: number, seconds: began.elapsed().as_secs_f64(), sums }))
    }
}
