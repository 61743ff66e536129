//! Has workers gauge the points of a search for balance.

use serde::{Deserialize, Serialize};

use super::Gauge;
use super::knob::settings_at;
use super::tuner::{Point, Tuner};
use crate::input::diagnostic::Error;
use crate::lab::battle_range::{BattleRange, Subject};
use crate::lab::games::Games;
use crate::lab::job_spec::garbled;
use crate::lab::monitor::Monitor;
use crate::lab::reader::Focus;
use crate::lab::{Aim, Lab, Method, Settings};

/// One point, and all of a `Tuner` that has a say in its gauge.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) struct Gauging {
    pub runs: u64,
    settings: Vec<(String, String)>,
    unit: f64,
    aim: Option<Aim>,
}

impl Gauging {
    pub fn play(&self, games: &Games, seed: u64, focus: Focus, monitor: &Monitor) -> Result<Gauge, Error> {
        let Games::Tuned(scenario) = games else { return Err(garbled("this job is not for balancing")) };
        let lab = Lab { aim: self.aim.clone(), focus, ..Lab::new(seed).method(Method::Runs(self.runs)) };
        lab.gauge(&Settings(self.settings.clone()).apply(scenario)?, self.unit, monitor)
    }
}

impl Tuner<'_> {
    /// Adds these points to those that have been seen, if there are workers and battles to share among them.
    pub fn have_gauged(&self, points: &[Point], runs: u64) -> Result<(), Error> {
        let Some(remote) = self.lab.remote().filter(|_| self.is_noisy) else { return Ok(()) };
        let keys = points.iter().map(|point| (point.clone(), runs));
        let unseen: Vec<_> = keys.filter(|key| !self.seen().contains_key(key)).collect();
        let range = |(point, _): &(Point, u64)| {
            let settings = settings_at(self.knobs, point).0;
            let gauging = Gauging { runs, settings, unit: self.unit, aim: self.lab.aim.clone() };
            BattleRange::whole(Subject::Gauging(gauging), self.lab.focus)
        };
        let (ranges, games) = (unseen.iter().map(range).collect(), Games::Tuned(self.scenario.clone()));
        let sums = remote.play(ranges, &games, self.lab.seed, &self.monitor.silent())?;
        self.seen().extend(unseen.into_iter().zip(sums).filter_map(|(key, sums)| Some((key, sums.gauge?))));
        Ok(())
    }
}
