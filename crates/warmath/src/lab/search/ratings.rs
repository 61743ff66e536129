//! Has workers rate the armies of a search.

use serde::{Deserialize, Serialize};

use super::{Army, Opposition, Rating, Search, Terms};
use crate::games::armies::Setup;
use crate::input::diagnostic::Error;
use crate::lab::battle_range::{BattleRange, Subject};
use crate::lab::games::Games;
use crate::lab::monitor::Monitor;
use crate::lab::reader::Focus;
use crate::lab::remote::Remote;
use crate::lab::{Aim, Lab, Method};

const ARMIES_A_RANGE: usize = 16;

/// Some armies to rate, and all of a `Lab` and a `Search` that has a say in it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) struct Ratings {
    pub armies: Vec<Army>,
    mix: Option<Vec<(Army, f64)>>,
    bar: f64,
    has_chance: bool,
    runs: Option<u64>,
    precision: Option<f64>,
    max_runs: u64,
    aim: Option<Aim>,
}

impl Ratings {
    pub fn play(
        &self,
        setup: &Setup,
        terms: &Terms,
        seed: u64,
        focus: Focus,
        monitor: &Monitor,
    ) -> Result<Vec<Rating>, Error> {
        let method =
            self.runs.map(Method::Runs).or(self.precision.map(Method::Precision)).unwrap_or_default();
        let lab =
            Lab { aim: self.aim.clone(), focus, ..Lab::new(seed).method(method).max_runs(self.max_runs) };
        let search =
            Search { space: &terms.space(setup)?, monitor, has_chance: self.has_chance, shared: None };
        let opposition = match &self.mix {
            Some(mix) => Opposition::of_mix(search.space, mix),
            None => terms.opposition(setup)?,
        };
        let opposition = Opposition { bar: self.bar, ..opposition };
        Ok(search.rate_all(&lab, &self.armies, &opposition)?.into_iter().map(|rated| rated.1).collect())
    }
}

impl Search<'_> {
    /// But for its bar, `opposition` is a mix, or that of the terms in `games`.
    pub(super) fn have_rated(
        &self,
        (remote, games): (&Remote, &Games),
        lab: &Lab,
        armies: &[Army],
        opposition: &Opposition,
    ) -> Result<Vec<(Army, Rating)>, Error> {
        let range = |armies: &[Army]| {
            let ratings = Ratings {
                armies: armies.to_vec(),
                mix: opposition.mix.clone(),
                bar: opposition.bar,
                has_chance: self.has_chance,
                runs: if let Method::Runs(runs) = lab.method { Some(runs) } else { None },
                precision: if let Method::Precision(width) = lab.method { Some(width) } else { None },
                max_runs: lab.max_runs,
                aim: lab.aim.clone(),
            };
            BattleRange::whole(Subject::Ratings(ratings), lab.focus)
        };
        let sums =
            remote.play(armies.chunks(ARMIES_A_RANGE).map(range).collect(), games, lab.seed, self.monitor)?;
        Ok(armies.iter().cloned().zip(sums.into_iter().flat_map(|sums| sums.ratings)).collect())
    }
}
