//! `Odds` as JSON, in which sides go by the names that their game gives them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Odds;
use crate::lab::{
    Aim, Basis, Casualties, Estimate, Length, MeanTimeline, Measured, Outcomes, Spread, Warning,
};
use crate::model::{Ending, Side};
use crate::scenario::GameKind;
use crate::stamp::Stamp;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    #[serde(flatten)]
    stamp: Stamp,
    game: GameKind,
    method: Basis,
    runs: u64,
    seed: u64,
    partial: bool,
    outcomes: Outcomes,
    score: Estimate,
    endings: BTreeMap<Ending, f64>,
    survivors: IndexMap<String, Spread>,
    health_left: IndexMap<String, f64>,
    rounds: Option<Spread>,
    length: Option<Length>,
    casualties: Option<IndexMap<String, Casualties>>,
    volley: Option<Side>,
    #[serde(default)]
    measures: Vec<Measured>,
    aim: Option<Aim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timeline: Option<MeanTimeline>,
    #[serde(default)]
    warnings: Vec<Warning>,
}

impl From<Odds> for Stored {
    fn from(odds: Odds) -> Self {
        Self {
            survivors: odds.game.by_name(odds.survivors),
            health_left: odds.game.by_name(odds.health_left),
            casualties: odds.casualties.map(|sides| odds.game.by_name(sides)),
            stamp: odds.stamp,
            game: odds.game,
            method: odds.method,
            runs: odds.runs,
            seed: odds.seed,
            partial: odds.partial,
            outcomes: odds.outcomes,
            score: odds.score,
            endings: odds.endings,
            rounds: odds.rounds,
            length: odds.length,
            volley: odds.volley,
            measures: odds.measures,
            aim: odds.aim,
            timeline: odds.timeline,
            warnings: odds.warnings,
        }
    }
}

impl TryFrom<Stored> for Odds {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Ok(Self {
            survivors: stored.game.by_side(stored.survivors)?,
            health_left: stored.game.by_side(stored.health_left)?,
            casualties: stored.casualties.map(|sides| stored.game.by_side(sides)).transpose()?,
            stamp: stored.stamp,
            game: stored.game,
            method: stored.method,
            runs: stored.runs,
            seed: stored.seed,
            partial: stored.partial,
            outcomes: stored.outcomes,
            score: stored.score,
            endings: stored.endings,
            rounds: stored.rounds,
            length: stored.length,
            volley: stored.volley,
            measures: stored.measures,
            aim: stored.aim,
            timeline: stored.timeline,
            warnings: stored.warnings,
        })
    }
}
