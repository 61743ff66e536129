//! Measures how far a scenario is from balance.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::lab::compare::in_order;
use crate::lab::games::pit;
use crate::lab::interval::ROUNDING;
use crate::lab::matrix::both_seats;
use crate::lab::monitor::Monitor;
use crate::lab::{Basis, Estimate, Lab, Odds};
use crate::model::Name;
use crate::scenario::Scenario;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) struct Gauge {
    /// The first side's score, or the measure that is aimed at; or, with named armies, each pairing's over both seats.
    pub scores: Vec<Estimate>,
    /// The chance of a draw behind each score.
    pub draws: Vec<f64>,
    pub basis: Basis,
}

impl Gauge {
    pub fn is_all_draws(&self) -> bool {
        self.draws.iter().all(|&share| share >= 1.0 - ROUNDING)
    }

    /// The root mean square miss of the target: the least that the intervals allow, the best guess, the most.
    pub fn miss(&self, target: f64) -> [f64; 3] {
        let rms = |miss: &dyn Fn(&Estimate) -> f64| {
            (self.scores.iter().map(|score| miss(score) * miss(score)).sum::<f64>()
                / self.scores.len() as f64)
                .sqrt()
        };
        let least = rms(&|score| (score.low - target).max(target - score.high).max(0.0));
        [
            least,
            rms(&|score| score.value - target),
            rms(&|score| (score.high - target).max(target - score.low)),
        ]
    }
}

fn over_seats(first: &Odds, second: &Odds) -> Estimate {
    let is_played = first.has_figures() && second.has_figures();
    if is_played { both_seats(first.score, second.score) } else { Estimate::UNKNOWN }
}

impl Lab {
    /// The pairs of named armies that are to be evened out; none if there are fewer than two, or a measure is aimed at.
    pub(super) fn army_pairs<'a>(&self, scenario: &'a Scenario) -> Vec<[&'a (Name, Arc<Lineup>); 2]> {
        let named = scenario.setup().filter(|_| self.aim.is_none()).map_or(&[][..], |setup| &setup.named);
        named
            .iter()
            .enumerate()
            .flat_map(|(at, first)| named[at + 1..].iter().map(move |second| [first, second]))
            .collect()
    }

    /// A measure is given as a multiple of `unit`.
    pub(super) fn gauge(&self, scenario: &Scenario, unit: f64, monitor: &Monitor) -> Result<Gauge, Error> {
        let pairs = self.army_pairs(scenario);
        let Some(setup) = scenario.setup().filter(|_| !pairs.is_empty()) else {
            let odds = self.measure(scenario.compiled()?, &monitor.silent())?;
            return Ok(Gauge {
                scores: vec![odds.aimed_at().times(1.0 / unit)],
                draws: vec![odds.outcomes.draw.p],
                basis: odds.method,
            });
        };
        let seats = pairs.iter().flat_map(|&[first, second]| [[first, second], [second, first]]);
        let games: Vec<_> = seats.map(|[a, b]| pit(setup, &a.1, &b.1)).collect::<Result<_, _>>()?;
        let odds = in_order(games.par_iter().map(|game| self.measure(game, &monitor.silent())))?;
        Ok(Gauge {
            scores: odds.chunks(2).map(|seats| over_seats(&seats[0], &seats[1])).collect(),
            draws: odds
                .chunks(2)
                .map(|seats| seats[0].outcomes.draw.p.midpoint(seats[1].outcomes.draw.p))
                .collect(),
            basis: Basis::of(&odds),
        })
    }
}
