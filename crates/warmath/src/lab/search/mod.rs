//! Looks for the army that does best against given opponents. `best` and `meta` share it.

mod budget;
mod evolve;
mod ratings;
mod space;
mod terms;

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::budget::Budget;
pub(super) use self::ratings::Ratings;
pub(super) use self::space::{Army, Space};
pub(super) use self::terms::{Choice, Terms};
use super::compare::in_order;
use super::games::{Games, pit};
use super::matrix::both_seats;
use super::monitor::Monitor;
use super::{Basis, Estimate, Lab, Method};
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::model::{Aftermath, Game, Side, Summary};

/// How many armies are all tried, rather than searched among.
const ALL_WITHOUT_CHANCE: usize = 500_000;
const ALL_SAMPLED: usize = 60_000;
const ALL_COMPUTED: usize = 2_000;
/// Battles that each army gets before any is dropped.
const FIRST_HEAT: u64 = 12;
const BAR_ROUNDING: f64 = 1e-6;

/// Whom an army is judged against.
#[derive(Clone)]
pub(super) struct Opposition {
    /// Each with its share of the battles.
    pub armies: Vec<(f64, Arc<Lineup>)>,
    /// If they are armies of the search itself: which, and their weights. Those are met in both seats.
    pub mix: Option<Vec<(Army, f64)>>,
    /// An army that can no longer score this much plays no further, and counts as losing the rest.
    pub bar: f64,
}

impl Opposition {
    pub fn of_mix(space: &Space, mix: &[(Army, f64)]) -> Self {
        let armies = mix.iter().map(|(army, weight)| (*weight, space.lineup(army))).collect();
        Self { armies, mix: Some(mix.to_vec()), bar: 0.0 }
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Rating {
    pub score: Estimate,
    /// Its mean health left, in the first seat.
    pub health_left: f64,
    /// The chance of a draw.
    pub draws: f64,
    /// The measure that is aimed at, if any, in the first seat.
    pub value: Option<Estimate>,
}

pub(super) struct Search<'a> {
    pub space: &'a Space<'a>,
    pub monitor: &'a Monitor<'a>,
    /// Whether any battle among these armies can involve chance.
    pub has_chance: bool,
    /// What workers have been told of this search, if they can take part.
    pub shared: Option<&'a Games>,
}

impl Search<'_> {
    /// Whether ratings vary with the seed.
    pub fn is_noisy(&self, lab: &Lab) -> bool {
        self.has_chance && lab.method != Method::Exact
    }

    pub fn basis(&self, lab: &Lab) -> Basis {
        if self.is_noisy(lab) { Basis::Sampled } else { Basis::Exact }
    }

    /// Every army, if there are few enough to try them all.
    pub fn everything(&self, lab: &Lab) -> Option<Vec<Army>> {
        let most = if self.is_noisy(lab) {
            ALL_SAMPLED
        } else if self.has_chance {
            ALL_COMPUTED
        } else {
            ALL_WITHOUT_CHANCE
        };
        self.space.enumerate(most)
    }

    /// The score of `a` against `b`, and its health left.
    fn seat(&self, lab: &Lab, a: &Arc<Lineup>, b: &Arc<Lineup>) -> Result<Rating, Error> {
        if self.has_chance || lab.aim.is_some() {
            let odds = lab.measure(&pit(self.space.setup, a, b)?, &self.monitor.silent())?;
            return Ok(Rating {
                score: odds.score,
                health_left: odds.health_left[0],
                draws: odds.outcomes.draw.p,
                value: lab.aim.as_ref().map(|_| odds.aimed_at()),
            });
        }
        let mut rating = Rating::default();
        let mut note = |_, summary: &Summary, _: &dyn Aftermath| {
            let score = summary.winner.map_or(0.5, |side| if side == Side::A { 1.0 } else { 0.0 });
            let (health_left, draws) =
                (summary.remains[0].health.to_f64(), f64::from(summary.winner.is_none()));
            rating = Rating { score: Estimate::exact(score), health_left, draws, value: None };
        };
        self.space
            .setup
            .pit([a, b])?
            .play_many(&mut Default::default(), 0, 0..1, self.monitor.stop_flag(), &mut note)
            .map_err(|(_, fault)| fault)?;
        Ok(rating)
    }

    pub fn rate(&self, lab: &Lab, army: &Army, opposition: &Opposition) -> Result<Rating, Error> {
        let (own, mut scores, mut health_left) = (self.space.lineup(army), Vec::new(), 0.0);
        let (mut reachable, mut draws) = (1.0, 0.0);
        let mut values = Vec::new();
        for (share, opponent) in &opposition.armies {
            if reachable < opposition.bar - BAR_ROUNDING {
                scores.push((*share, Estimate::exact(0.0)));
                continue;
            }
            let shared;
            let lab = match lab.method {
                Method::Runs(runs) if *share < 1.0 => {
                    // Each opponent gets its own luck too, or few runs would all be the same few battles.
                    shared = lab
                        .with_fresh_seed(scores.len() as u64)
                        .method(Method::Runs((runs as f64 * share).ceil() as u64));
                    &shared
                }
                _ => lab,
            };
            let first = self.seat(lab, &own, opponent)?;
            let (score, drawn) = if opposition.mix.is_some() {
                let second = self.seat(lab, opponent, &own)?;
                (both_seats(first.score, second.score), first.draws.midpoint(second.draws))
            } else {
                (first.score, first.draws)
            };
            reachable -= share * (1.0 - score.value);
            draws += share * drawn;
            scores.push((*share, score));
            health_left += share * first.health_left;
            values.extend(first.value.map(|value| (*share, value)));
        }
        let value = (!values.is_empty()).then(|| Estimate::blend(values));
        Ok(Rating { score: Estimate::blend(scores), health_left, draws, value })
    }

    /// Rates armies on every thread, in their order. Once stopped, it gives only those that were finished.
    pub fn rate_all(
        &self,
        lab: &Lab,
        armies: &[Army],
        opposition: &Opposition,
    ) -> Result<Vec<(Army, Rating)>, Error> {
        self.monitor.expect(0, armies.len() as u64);
        if let Some(workers) = lab.remote().zip(self.shared) {
            return self.have_rated(workers, lab, armies, opposition);
        }
        let rate = |army: &Army| {
            let rating = (!self.monitor.is_stopped()).then(|| self.rate(lab, army, opposition))?;
            self.monitor.advance(1);
            Some(rating.map(|rating| (army.clone(), rating))).filter(|_| !self.monitor.is_stopped())
        };
        in_order(armies.par_iter().filter_map(rate))
    }

    /// By the measure that is aimed at, then score, then health left, then lower cost.
    pub fn rank(&self, rated: &mut [(Army, Rating)]) {
        rated.sort_by_cached_key(|(army, rating)| {
            let descending = |figure: f64| -(figure * 1e9).round() as i128;
            let value = rating.value.map(|mean| descending(mean.value));
            (value, descending(rating.score.value), descending(rating.health_left), self.space.cost(army))
        });
    }

    /// The best `keep`, best first. With chance, the weaker are dropped in heats of more and more battles,
    /// up to `most_runs`.
    pub fn race(
        &self,
        lab: &Lab,
        armies: &[Army],
        opposition: &Opposition,
        keep: usize,
        most_runs: u64,
    ) -> Result<Vec<(Army, Rating)>, Error> {
        let (mut runs, mut leaders, mut field) = (FIRST_HEAT.min(most_runs), Vec::new(), armies.to_vec());
        for heat in 0.. {
            let heat_lab = if self.is_noisy(lab) {
                lab.with_fresh_seed(heat).method(Method::Runs(runs))
            } else {
                lab.clone()
            };
            let mut rated = self.rate_all(&heat_lab, &field, opposition)?;
            if self.monitor.is_stopped() && heat > 0 {
                break;
            }
            self.rank(&mut rated);
            leaders = rated;
            if !self.is_noisy(lab) || field.len() <= keep || runs >= most_runs {
                break;
            }
            field = leaders.iter().take((field.len() / 4).max(keep)).map(|leader| leader.0.clone()).collect();
            runs = (runs * 3).min(most_runs);
        }
        leaders.truncate(keep);
        Ok(leaders)
    }
}
