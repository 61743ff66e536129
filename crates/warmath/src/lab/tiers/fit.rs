//! Finds what units are worth, by fitting a logistic curve to the scores of random armies.
//!
//! The algebra is done here, in plain loops, because a library's would round differently on other processors.

use crate::input::diagnostic::Error;
use crate::lab::bouts::{Arena, Bout, FULL_POINTS};
use crate::lab::interval::Z;
use crate::lab::search::{Army, Space};
use crate::lab::{Estimate, Lab};
use crate::random::Stream;

const ARMIES_A_TOURNAMENT: usize = 16;
const BATTLES_A_SEAT: u64 = 4;
/// Fewer would say too little of their own spread. They are played so many at a time.
const LEAST_TOURNAMENTS: usize = 20;
/// Keeps the fit finite where some difference always wins.
const RIDGE: f64 = 0.01;

/// A pairing: how many more of each unit the first army has, and its score.
type Observation = (Vec<(usize, f64)>, f64);

pub(in crate::lab) struct Worths {
    /// By choice. Empty if the work was stopped too soon.
    pub of_units: Vec<Estimate>,
    pub battles: u64,
}

impl Lab {
    /// `share` is the part of the lab's effort to spend on it. It ends sooner if every worth is known to within
    /// `enough` of their mean.
    pub(in crate::lab) fn worths(&self, arena: &Arena, share: f64, enough: f64) -> Result<Worths, Error> {
        let units = arena.space.choices();
        let wanted = self.most_runs() as f64 * share / 160.0 * (units as f64 / 12.0).max(1.0);
        let batches = (wanted.max(units as f64) as usize).div_ceil(LEAST_TOURNAMENTS);
        arena.monitor.expect(0, batches as u64);
        let mut stream = Stream::new(self.seed, 3);
        let mut tournaments: Vec<Vec<Observation>> = Vec::new();
        let mut battles = 0;
        for batch in 0..batches {
            let bouts: Vec<Bout> =
                (0..LEAST_TOURNAMENTS).flat_map(|_| round_robin(&arena.space, &mut stream)).collect();
            let points = match arena.play(&bouts, self.with_fresh_seed(batch as u64).seed) {
                Err(_) if arena.monitor.is_stopped() => break,
                played => played?,
            };
            let observations: Vec<Observation> = bouts.iter().zip(points).map(observation).collect();
            tournaments.extend(observations.chunks(bouts.len() / LEAST_TOURNAMENTS).map(<[_]>::to_vec));
            battles += bouts.iter().map(Bout::size).sum::<u64>();
            arena.monitor.advance(1);
            let is_known = |worth: &Estimate| worth.high - worth.value < enough * arena.mean_cost;
            if enough > 0.0
                && (batch + 1).is_power_of_two()
                && fit(&tournaments, units, arena.mean_cost).is_ok_and(|worths| worths.iter().all(is_known))
            {
                arena.monitor.advance((batches - batch - 1) as u64);
                break;
            }
        }
        let of_units =
            if tournaments.is_empty() { Vec::new() } else { fit(&tournaments, units, arena.mean_cost)? };
        Ok(Worths { of_units, battles })
    }
}

/// Half of its armies are a unit short, which shows what a whole unit is worth.
fn round_robin(space: &Space, stream: &mut Stream) -> Vec<Bout> {
    let mut random_army = |size: usize| {
        let mut units = Vec::new();
        while units.len() < size
            && let additions @ [_, ..] = &space.additions(&units)[..]
        {
            units.push(additions[stream.below(additions.len() as u32) as usize]);
        }
        Army::from(units)
    };
    let armies: Vec<Army> =
        (0..ARMIES_A_TOURNAMENT).map(|at| random_army(space.max_units() - at % 2)).collect();
    let pairs = (0..armies.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
    pairs.map(|pair| Bout { armies: pair.map(|at| armies[at].clone()), battles: 0..BATTLES_A_SEAT }).collect()
}

fn observation((bout, points): (&Bout, u64)) -> Observation {
    let mut more = std::collections::BTreeMap::new();
    for (army, sign) in bout.armies.iter().zip([1.0, -1.0]) {
        army.iter().for_each(|&unit| *more.entry(usize::from(unit)).or_insert(0.0) += sign);
    }
    (more.into_iter().collect(), points as f64 / (FULL_POINTS * BATTLES_A_SEAT) as f64)
}

/// The pairings of a tournament share their armies, so for the intervals each tournament is one observation.
fn fit(tournaments: &[Vec<Observation>], units: usize, mean_worth: f64) -> Result<Vec<Estimate>, Error> {
    let mut weights = vec![0.0; units];
    let mut pulls = Vec::new();
    for _ in 0..50 {
        pulls = newton_steps(tournaments, &weights);
        let step: Vec<f64> = (0..units).map(|unit| pulls.iter().map(|pull| pull[unit]).sum()).collect();
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        weights.iter_mut().zip(step).for_each(|(weight, part)| *weight += part / (longest / 2.0).max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    let mean = |figures: &[f64]| figures.iter().sum::<f64>() / units as f64;
    let count = tournaments.len() as f64;
    // Like Student's, for a spread that is itself estimated.
    let reach = Z * (1.0 + 3.0 / count);
    let spread =
        |of: &dyn Fn(&[f64]) -> f64| reach * pulls.iter().map(|pull| of(pull) * of(pull)).sum::<f64>().sqrt();
    let scale = mean(&weights);
    if scale <= spread(&mean).max(1e-6) {
        let help = "see with `odds` whether these armies can beat each other at all, or ask for more --runs";
        return Err(Error::new("one more unit was not seen to help an army, so worth has no scale", help));
    }
    let worth = |unit: usize| {
        let value = mean_worth * weights[unit] / scale;
        let half = spread(&|pull| (mean_worth * pull[unit] - value * mean(pull)) / scale);
        Estimate { value, low: value - half, high: value + half }
    };
    Ok((0..units).map(worth).collect())
}

/// Each tournament's part of the next step of Newton's method.
fn newton_steps(tournaments: &[Vec<Observation>], weights: &[f64]) -> Vec<Vec<f64>> {
    let mut curvature = vec![vec![0.0; weights.len()]; weights.len()];
    (0..weights.len()).for_each(|unit| curvature[unit][unit] = RIDGE);
    let mut slopes = Vec::new();
    for tournament in tournaments {
        let mut slope: Vec<f64> =
            weights.iter().map(|weight| -RIDGE * weight / tournaments.len() as f64).collect();
        for (more, score) in tournament {
            let lead: f64 = more.iter().map(|&(unit, count)| weights[unit] * count).sum();
            let expected = 1.0 / (1.0 + libm::exp(-lead));
            for &(unit, count) in more {
                slope[unit] += (score - expected) * count;
                for &(other, others) in more {
                    curvature[unit][other] += expected * (1.0 - expected) * count * others;
                }
            }
        }
        slopes.push(slope);
    }
    let inverse = inverted(curvature);
    let dot = |row: &[f64], slope: &[f64]| row.iter().zip(slope).map(|(left, right)| left * right).sum();
    slopes.iter().map(|slope| inverse.iter().map(|row| dot(row, slope)).collect()).collect()
}

/// By Gauss and Jordan. A positive definite matrix needs no pivoting.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let times = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, part)| *cell -= times * part);
        }
        matrix[at] = pivot_row;
    }
    matrix
}
