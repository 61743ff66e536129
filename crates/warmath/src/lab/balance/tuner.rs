//! Searches the values of some keys for those that come nearest a target.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use indexmap::IndexSet;
use rayon::prelude::*;

use super::gauge::Gauge;
use super::knob::{Knob, settings_at};
use super::{NEAR, Obstacle};
use crate::input::diagnostic::Error;
use crate::lab::axis::{combinations, grid};
use crate::lab::compare::in_order;
use crate::lab::idle_keys::is_flat;
use crate::lab::interval::ROUNDING;
use crate::lab::monitor::Monitor;
use crate::lab::{Axis, Lab, Method};
use crate::scenario::Scenario;

/// Without noise, a grid up to this size is tried whole.
const WHOLE_GRID: usize = 2_500;
/// Values tried along a key before looking closer.
const POINTS_A_LOOK: usize = 13;
const FIRST_HEAT: u64 = 200;
const MOST_MOVES: usize = 12;

/// One position on each axis.
pub(super) type Point = Vec<usize>;

pub(super) struct Tuner<'a> {
    pub lab: &'a Lab,
    pub monitor: &'a Monitor<'a>,
    pub scenario: &'a Scenario,
    pub knobs: &'a [Knob],
    /// As a multiple of `unit`, as every gauge is.
    pub target: f64,
    pub unit: f64,
    pub is_noisy: bool,
    /// Whether some battles are decided under the present values.
    pub is_decided_now: bool,
    /// What each point has shown, by the number of battles.
    pub seen: Mutex<HashMap<(Point, u64), Gauge>>,
}

#[derive(Clone)]
struct Trial {
    point: Point,
    gauge: Gauge,
}

impl Tuner<'_> {
    /// The point at which every key has the value that it has now.
    pub fn present(&self) -> Point {
        self.knobs.iter().map(|knob| knob.present).collect()
    }

    /// Whether every combination of the values asked for is tried.
    pub fn is_exhaustive(&self) -> bool {
        !self.is_noisy && combinations(self.knobs.iter().map(|knob| knob.asked().len())) <= WHOLE_GRID
    }

    pub fn tune(&self) -> Result<Point, Error> {
        let mut point = if self.is_exhaustive() { self.best_of(self.whole_grid())? } else { self.descend()? };
        // A key moves only if that helps.
        for (axis, knob) in self.knobs.iter().enumerate().filter(|_| self.knobs.len() > 1) {
            if point[axis] != knob.present {
                point = self.best_of(vec![moved(&point, axis, knob.present), point])?;
            }
        }
        Ok(point)
    }

    /// The present point, and every combination. Present values join in those unless they make far too many.
    fn whole_grid(&self) -> Vec<Point> {
        let has_room = combinations(self.knobs.iter().map(Knob::length)) <= 4 * WHOLE_GRID;
        let positions = |knob: &Knob| if has_room { (0..knob.length()).collect() } else { knob.asked() };
        let positions: Vec<Vec<usize>> = self.knobs.iter().map(positions).collect();
        let chosen =
            |picks: Point| picks.into_iter().zip(&positions).map(|(pick, among)| among[pick]).collect();
        let points = grid(positions.iter().map(Vec::len).collect()).map(chosen);
        [self.present()].into_iter().chain(points).collect()
    }

    fn best_of(&self, field: Vec<Point>) -> Result<Point, Error> {
        let trials = self.race(field, self.lab.most_runs())?;
        Ok(trials.into_iter().next().map_or_else(|| self.present(), |best| best.point))
    }

    /// Moves a key or two at a time, from the present values or the nearest that were asked for.
    fn descend(&self) -> Result<Point, Error> {
        let nearest = |knob: &Knob| {
            let asked = knob.asked().into_iter();
            asked
                .min_by(|&left, &right| knob.distance(left).total_cmp(&knob.distance(right)))
                .unwrap_or(knob.present)
        };
        let starts = IndexSet::from([self.present(), self.knobs.iter().map(nearest).collect()]);
        let start =
            if starts.len() > 1 { self.best_of(starts.into_iter().collect())? } else { self.present() };
        let (mut point, mut visited) = (start, Vec::new());
        while !visited.contains(&point) && visited.len() < MOST_MOVES && !self.monitor.is_stopped() {
            visited.push(point.clone());
            let lines =
                (0..self.knobs.len()).map(|axis| self.along(&point, axis)).collect::<Result<Vec<_>, _>>()?;
            let mut best = self.choose(&point, lines.into_iter().flatten())?;
            if best.as_ref().is_some_and(|best| best.point == point && self.miss(best) > NEAR) {
                best = self.choose(&point, self.diagonals(&point))?;
            }
            let Some(mut best) = best else { break };
            for axis in (0..point.len()).filter(|_| self.is_noisy) {
                if point.len() == 1 || best.point[axis] != point[axis] {
                    best = self.polish(best, axis)?;
                }
            }
            let is_done = self.knobs.len() == 1 || self.miss(&best) <= NEAR;
            point = best.point;
            if is_done {
                break;
            }
        }
        Ok(point)
    }

    pub fn seen(&self) -> MutexGuard<'_, HashMap<(Point, u64), Gauge>> {
        self.seen.lock().expect("nothing panics with the lock held")
    }

    /// For work that was stopped: of the points tried, the one that surely misses by least.
    pub fn surest(&self) -> Option<(Point, Gauge)> {
        let rank = |((point, _), gauge): &(&(Point, u64), &Gauge)| {
            ((self.misses(gauge)[2] / ROUNDING).round() as u64, self.change(point).to_bits(), point.clone())
        };
        self.seen().iter().min_by_key(rank).map(|((point, _), gauge)| (point.clone(), gauge.clone()))
    }

    /// Whether a key was tried at several values, and never changed a score.
    pub fn is_idle(&self, axis: usize) -> bool {
        // Points share their seeds, so only those with as many battles can be compared.
        let seen = self.seen();
        let points = seen
            .iter()
            .map(|((point, runs), gauge)| ([&point[..], &[*runs as usize]].concat(), &gauge.scores));
        is_flat(points, axis)
    }

    /// Why the points that were tried did not reach the target, when `chosen` came nearest.
    pub fn obstacle(&self, chosen: &Point, axes: &[Axis]) -> Obstacle {
        let seen = self.seen();
        let mut by_runs = HashMap::new();
        let is_flat = seen
            .iter()
            .all(|((_, runs), gauge)| *by_runs.entry(runs).or_insert(&gauge.scores) == &gauge.scores);
        // A present value beyond its range says nothing of that range, unless it stays while other keys move.
        let is_in_range = |point: &Point| {
            let may_stay = |axis: usize| point[axis] == chosen[axis] && *point != self.present();
            (0..point.len()).all(|axis| self.knobs[axis].is_asked(point[axis]) || may_stay(axis))
        };
        let has_score = |test: fn(&f64, &f64) -> bool| {
            seen.iter()
                .any(|((point, _), gauge)| is_in_range(point) && test(&gauge.scores[0].value, &self.target))
        };
        if is_flat && seen.len() > by_runs.len() {
            Obstacle::NoEffect
        } else if seen.values().any(|gauge| gauge.scores.len() > 1) {
            Obstacle::Pairings
        } else if !(has_score(f64::lt) && has_score(f64::gt)) {
            Obstacle::Range
        } else if axes.iter().all(Axis::counts_by_ones) {
            Obstacle::WholeNumbers
        } else {
            Obstacle::Steps
        }
    }

    /// Whichever move comes nearest; or, where several keys would each come near enough, the smallest.
    fn choose(&self, from: &Point, moves: impl Iterator<Item = Point>) -> Result<Option<Trial>, Error> {
        let field: IndexSet<Point> = [from.clone()].into_iter().chain(moves).collect();
        let trials = self.race(field.into_iter().collect(), self.lab.most_runs())?;
        let near_enough = trials.iter().filter(|trial| self.knobs.len() > 1 && self.miss(trial) <= NEAR);
        Ok(near_enough
            .min_by(|left, right| self.change(&left.point).total_cmp(&self.change(&right.point)))
            .or(trials.first())
            .cloned())
    }

    /// Walks along one key for as long as that comes nearer at the full number of battles. The first look
    /// used few, and their luck moves all values alike, so the best may lie well outside what it found.
    fn polish(&self, mut best: Trial, axis: usize) -> Result<Trial, Error> {
        for _ in 0..MOST_MOVES {
            let (here, length) = (best.point[axis], self.knobs[axis].length());
            let positions = [0, 1, -1, 4, -4, 16, -16]
                .into_iter()
                .filter_map(|step| here.checked_add_signed(step).filter(|&next| next < length));
            let field = positions.map(|position| moved(&best.point, axis, position)).collect();
            match self
                .race(field, self.lab.most_runs())?
                .into_iter()
                .next()
                .filter(|_| !self.monitor.is_stopped())
            {
                Some(better) if better.point != best.point => best = better,
                _ => break,
            }
        }
        Ok(best)
    }

    /// The points one step away in two keys at once, for when no key can improve things alone.
    fn diagonals(&self, from: &Point) -> impl Iterator<Item = Point> {
        let step = |point: &Point, axis: usize| {
            let positions = [
                point[axis].checked_sub(1),
                Some(point[axis] + 1).filter(|&next| next < self.knobs[axis].length()),
            ];
            positions.into_iter().flatten().map(|position| moved(point, axis, position)).collect::<Vec<_>>()
        };
        let pairs = (0..from.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        pairs.flat_map(move |(first, second)| {
            step(from, first).into_iter().flat_map(move |point| step(&point, second))
        })
    }

    /// The best point, if any was tried, that differs from `from` only in one key, found by looking closer and closer.
    fn along(&self, from: &Point, axis: usize) -> Result<Option<Point>, Error> {
        let (mut low, mut high, mut best) = (0, self.knobs[axis].length() - 1, from[axis]);
        let most = if self.is_noisy { POINTS_A_LOOK } else { WHOLE_GRID / 10 };
        loop {
            let step = (high - low).div_ceil(most - 1).max(1);
            let positions: IndexSet<usize> = (low..high).step_by(step).chain([high, best]).collect();
            let points = positions.iter().map(|&position| moved(from, axis, position));
            let mut trials =
                self.race(points.collect(), self.lab.most_runs() / if step == 1 { 4 } else { 16 })?;
            if step == 1 || trials.is_empty() || self.monitor.is_stopped() {
                return Ok(trials.into_iter().next().map(|trial| trial.point));
            }
            best = trials[0].point[axis];
            // A score can leap across the target between two values that both miss it widely.
            trials.sort_by_key(|trial| trial.point[axis]);
            let is_above = |trial: &Trial| trial.gauge.scores[0].value > self.target;
            let crossings = trials
                .windows(2)
                .filter(|pair| pair[0].gauge.scores.len() == 1 && is_above(&pair[0]) != is_above(&pair[1]));
            let centre = crossings
                .map(|pair| pair[0].point[axis].midpoint(pair[1].point[axis]))
                .min_by_key(|middle| middle.abs_diff(best));
            (low, high) = (
                centre.unwrap_or(best).saturating_sub(step),
                (centre.unwrap_or(best) + step).min(self.knobs[axis].length() - 1),
            );
        }
    }

    /// Every point, best first. With noise, those that are clearly worse get fewer than `most_runs` battles.
    fn race(&self, mut field: Vec<Point>, most_runs: u64) -> Result<Vec<Trial>, Error> {
        let most_runs = most_runs.max(FIRST_HEAT.min(self.lab.most_runs()));
        let (mut runs, mut beaten) = (FIRST_HEAT.min(most_runs), Vec::new());
        loop {
            self.monitor.expect(0, runs * field.len() as u64);
            self.have_gauged(&field, runs)?;
            let try_out = |point: &Point| {
                let trial = self.gauge(point, runs).map(|gauge| Trial { point: point.clone(), gauge });
                self.monitor.advance(runs);
                Some(trial).filter(|_| !self.monitor.is_stopped())
            };
            let mut trials =
                in_order(field.par_iter().filter(|_| !self.monitor.is_stopped()).filter_map(try_out))?;
            trials.sort_by(|left, right| {
                let [first, second] = [left, right].map(|trial| (self.miss(trial) / ROUNDING).round());
                first.total_cmp(&second).then(self.change(&left.point).total_cmp(&self.change(&right.point)))
            });
            let bar = trials.first().map_or(0.0, |best| self.misses(&best.gauge)[2]);
            let (rivals, out): (Vec<_>, Vec<_>) =
                trials.into_iter().partition(|trial| self.misses(&trial.gauge)[0] <= bar);
            beaten.splice(0..0, out);
            if !self.is_noisy || runs >= most_runs || rivals.len() <= 1 {
                return Ok(rivals.into_iter().chain(beaten).collect());
            }
            field = rivals.into_iter().map(|trial| trial.point).collect();
            runs = (runs * 4).min(most_runs);
        }
    }

    fn gauge(&self, point: &Point, runs: u64) -> Result<Gauge, Error> {
        let key = (point.clone(), if self.is_noisy { runs } else { 0 });
        if let Some(gauge) = self.seen().get(&key) {
            return Ok(gauge.clone());
        }
        let lab = if self.is_noisy { self.lab.clone().method(Method::Runs(runs)) } else { self.lab.clone() };
        let gauge =
            lab.gauge(&settings_at(self.knobs, point).apply(self.scenario)?, self.unit, self.monitor)?;
        if !self.monitor.is_stopped() {
            self.seen().insert(key, gauge.clone());
        }
        Ok(gauge)
    }

    fn miss(&self, trial: &Trial) -> f64 {
        self.misses(&trial.gauge)[1]
    }

    /// As [`Gauge::miss`], but values that are ruled out miss by as much as any score can.
    pub fn misses(&self, gauge: &Gauge) -> [f64; 3] {
        if self.rules_out(gauge) { [1.0; 3] } else { gauge.miss(self.target) }
    }

    /// A battle that somebody could win is not improved by making it one that nobody can.
    fn rules_out(&self, gauge: &Gauge) -> bool {
        self.is_decided_now && gauge.is_all_draws()
    }

    /// Whether a point that was ruled out had a score nearer the target than `chosen`.
    pub fn passed_over_draws(&self, chosen: &Gauge) -> bool {
        let is_nearer = |gauge: &Gauge| gauge.miss(self.target)[1] < chosen.miss(self.target)[1] - ROUNDING;
        self.seen().values().any(|gauge| self.rules_out(gauge) && is_nearer(gauge))
    }

    /// How far a point is from the values now, in steps.
    fn change(&self, point: &Point) -> f64 {
        point.iter().zip(self.knobs).map(|(&position, knob)| knob.distance(position)).sum()
    }
}

fn moved(point: &Point, axis: usize, position: usize) -> Point {
    [&point[..axis], &[position], &point[axis + 1..]].concat()
}
