//! Looks for a price list at which every unit is sound, and then for one nearer the old list.

use super::market::{Care, Market, Survey};
use super::{GOOD_SCORE, MOST_SHARE, Soundness};
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;

const NUDGES: usize = 40;
const POLISHES: usize = 60;
const RETREATS: usize = 16;
/// The first nudge, as a share of the mean cost.
const STEP: f64 = 0.06;
/// The search stops on a list that is this much better than sound, since it was chosen partly for its luck.
const MARGIN: f64 = 0.02;
/// Old costs are the start if no unit is worse off than this. From further away, all their neighbours are as bad.
const NEARLY_SOUND: f64 = 0.25;

pub(super) struct Search<'a, 'm> {
    pub market: &'m mut Market<'a>,
    pub monitor: &'m Monitor<'m>,
    /// By choice: its old cost, and the one that it must have.
    pub old: &'m [Option<u64>],
    pub pinned: Vec<Option<u64>>,
    pub budget: u64,
    pub mean_cost: f64,
    /// In the units of `Pairings::work`.
    pub most_work: u64,
    pub best: Option<Trial>,
    /// A unit that has been priced out, so that the others can be sound.
    pub banned: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub costs: Vec<u64>,
    pub survey: Survey,
}

impl Survey {
    pub fn health(&self) -> f64 {
        self.units.iter().map(Soundness::lowest).fold(1.0, f64::min)
    }

    fn is_good_enough(&self) -> bool {
        self.health() >= GOOD_SCORE + MARGIN
            && self.units.iter().all(|unit| unit.share <= MOST_SHARE - 4.0 * MARGIN)
    }

    /// Any shortfall counts, and one that leaves a unit unsound counts far more.
    pub fn penalty(&self) -> f64 {
        let squared = |excess: f64| excess.max(0.0) * excess.max(0.0);
        let of_score = |score: f64| squared(0.5 - score) + 10.0 * squared(GOOD_SCORE + MARGIN - score);
        let of_share =
            |share: f64| 0.02 * squared(share - 2.0 / 3.0) + squared(share - (MOST_SHARE - 4.0 * MARGIN));
        self.units
            .iter()
            .map(|unit| of_score(unit.with_it) + of_score(unit.without_it) + of_share(unit.share))
            .sum()
    }
}

impl Soundness {
    /// Which way its price should go, in steps.
    fn pressure(&self) -> f64 {
        let up = (self.share - 0.5).max(0.0) + 2.0 * (0.5 - self.without_it).max(0.0);
        up - (5.0 * (0.5 - self.with_it)).clamp(0.0, 1.0)
    }
}

impl Search<'_, '_> {
    pub const STEPS: u64 = (NUDGES + POLISHES + RETREATS) as u64;

    /// Leaves what it finds in `best`, even if it is stopped. `before` is the health of the old costs.
    pub fn run(&mut self, worths: &[f64], before: Option<f64>) -> Result<(), Error> {
        let mut is_done = false;
        if before >= Some(NEARLY_SOUND) {
            let old = self.old.iter().map(|cost| cost.unwrap_or(1) as f64).collect();
            is_done = self.nudge(old, NUDGES / 2, 0.3)?;
        }
        is_done = is_done || self.nudge(worths.to_vec(), NUDGES, 0.5)?;
        if !is_done && let Some(tyrant) = self.tyrant() {
            return self.run_without(tyrant, worths);
        }
        is_done = is_done || self.polish()?;
        // Other starts round differently. Those that overstate the differences in worth do best.
        for stretch in [1.3, 1.6, 2.0] {
            let prices =
                worths.iter().map(|worth| self.mean_cost + stretch * (worth - self.mean_cost)).collect();
            is_done =
                is_done || (self.has_time(1.0) && (self.nudge(prices, NUDGES, 1.0)? || self.polish()?));
        }
        if is_done { self.retreat() } else { Ok(()) }
    }

    /// A unit that wins nearly always, even at a price that leaves little for others.
    fn tyrant(&self) -> Option<usize> {
        let Trial { costs, survey } = self.best.as_ref().filter(|_| self.banned.is_none())?;
        let is_tyrant = |&unit: &usize| {
            let is_dear = (costs[unit] as f64) > self.budget as f64 - self.mean_cost;
            let is_unmatched = costs[unit] > self.budget || survey.units[unit].without_it < NEARLY_SOUND;
            self.pinned[unit].is_none() && is_dear && is_unmatched
        };
        (0..costs.len()).filter(|_| costs.len() > 2).find(is_tyrant)
    }

    fn run_without(&mut self, tyrant: usize, worths: &[f64]) -> Result<(), Error> {
        self.banned = Some(tyrant);
        self.pinned[tyrant] = Some(self.budget.saturating_add(1));
        self.best = None;
        let others = (worths.iter().sum::<f64>() - worths[tyrant]) / (worths.len() - 1) as f64;
        let scale = self.mean_cost / others.max(1e-9);
        self.run(&worths.iter().map(|worth| worth * scale).collect::<Vec<_>>(), None)
    }

    /// The best list so far, as it truly is.
    pub fn found(&self) -> Option<Trial> {
        let mut found = self.best.clone()?;
        self.banned.into_iter().for_each(|unit| found.survey.units[unit].with_it = 0.0);
        Some(found)
    }

    pub fn has_time(&self, share: f64) -> bool {
        (self.market.pairings.work as f64) < share * self.most_work as f64
    }

    /// Whole costs, with the pinned ones kept. One above the budget leaves a unit out, and not all may be.
    fn rounded(&self, prices: &[f64]) -> Vec<u64> {
        let cost = |(price, pinned): (&f64, &Option<u64>)| {
            pinned.unwrap_or((price.round() as u64).clamp(1, self.budget.saturating_add(1)))
        };
        let mut costs: Vec<u64> = prices.iter().zip(&self.pinned).map(cost).collect();
        if costs.iter().all(|&cost| cost > self.budget) {
            costs
                .iter_mut()
                .zip(&self.pinned)
                .for_each(|(cost, pinned)| *cost = pinned.unwrap_or(self.budget));
        }
        costs
    }

    /// It is not held against a list that nobody fields the banned unit.
    fn survey(&mut self, costs: &[u64], care: Care) -> Result<Survey, Error> {
        let mut survey = self.market.survey(costs, care)?;
        self.banned.into_iter().for_each(|unit| survey.units[unit].with_it = 0.5);
        Ok(survey)
    }

    /// A list that looks good enough gets a closer look.
    fn try_out(&mut self, costs: Vec<u64>) -> Result<Trial, Error> {
        let mut survey = self.survey(&costs, Care::QUICK)?;
        let is_promising = self.best.as_ref().is_none_or(|best| survey.penalty() < best.survey.penalty());
        if survey.is_good_enough() || (is_promising && survey.health() > 0.4) {
            survey = self.survey(&costs, Care::CLOSE)?;
        }
        self.monitor.advance(1);
        Ok(Trial { costs, survey })
    }

    /// Returns whether it is the best so far.
    fn consider(&mut self, trial: &Trial) -> bool {
        let is_better =
            |best: &Trial| trial.survey.is_good_enough() || trial.survey.penalty() < best.survey.penalty();
        let is_best = self.best.as_ref().is_none_or(is_better);
        if is_best {
            self.best = Some(trial.clone());
        }
        is_best
    }

    /// Moves all prices at once, as fractions. Returns whether it found a list that is good enough.
    fn nudge(&mut self, mut prices: Vec<f64>, rounds: usize, share_of_work: f64) -> Result<bool, Error> {
        let mut last: Option<Trial> = None;
        for round in 0..rounds {
            let costs = self.rounded(&prices);
            let trial = match last.take().filter(|last| last.costs == costs) {
                Some(same) => same,
                None if round > 0 && !self.has_time(share_of_work) => break,
                None => self.try_out(costs)?,
            };
            self.consider(&trial);
            if trial.survey.is_good_enough() {
                return Ok(true);
            }
            let step = STEP * self.mean_cost / (1.0 + round as f64 / 40.0);
            for (price, unit) in prices.iter_mut().zip(&trial.survey.units) {
                *price = (*price + step * unit.pressure()).clamp(0.6, self.budget as f64 + 1.4);
            }
            last = Some(trial);
        }
        Ok(false)
    }

    /// Moves one price of the best list, or two, for as long as that helps.
    pub fn polish(&mut self) -> Result<bool, Error> {
        let mut tried = Vec::new();
        while let Some(best) = self.best.clone().filter(|_| tried.len() < POLISHES && self.has_time(1.0)) {
            let Some(costs) = self.neighbours(&best).into_iter().find(|costs| !tried.contains(costs)) else {
                break;
            };
            tried.push(costs.clone());
            let trial = self.try_out(costs)?;
            if self.consider(&trial) && trial.survey.is_good_enough() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The likeliest to help first.
    fn neighbours(&self, trial: &Trial) -> Vec<Vec<u64>> {
        let step = (self.mean_cost / 12.0).round().max(1.0);
        let free = (0..trial.costs.len()).filter(|&unit| self.pinned[unit].is_none());
        // A unit that is much played may be what keeps another out, so it is worth raising even without pressure.
        let promise = |unit: usize, sign: f64| {
            let soundness = &trial.survey.units[unit];
            sign * (soundness.pressure() + 0.2 * (soundness.share - 0.25))
        };
        let mut single: Vec<(f64, usize, f64)> =
            free.flat_map(|unit| [1.0, -1.0].map(|sign| (promise(unit, sign), unit, sign * step))).collect();
        single.sort_by(|left, right| right.0.total_cmp(&left.0));
        single.truncate(12);
        let mut moves: Vec<(f64, Vec<(usize, f64)>)> = Vec::new();
        for (at, &(promise, unit, change)) in single.iter().enumerate() {
            moves.push((promise, vec![(unit, change)]));
            let pairs = single[at..].iter().filter(|other| other.1 != unit || other.2 == change);
            moves.extend(
                pairs.map(|other| {
                    (0.4 * (promise + other.0) - 0.02, vec![(unit, change), (other.1, other.2)])
                }),
            );
        }
        moves.sort_by(|left, right| right.0.total_cmp(&left.0));
        let moved = |(_, changes): (f64, Vec<(usize, f64)>)| {
            let mut prices: Vec<f64> = trial.costs.iter().map(|&cost| cost as f64).collect();
            changes.into_iter().for_each(|(unit, change)| prices[unit] += change);
            self.rounded(&prices)
        };
        moves.into_iter().map(moved).filter(|costs| *costs != trial.costs).collect()
    }

    /// Gives units their old costs back, the least changed first, where the list stays good enough.
    fn retreat(&mut self) -> Result<(), Error> {
        let Some(found) = self.best.clone() else { return Ok(()) };
        let changed = (0..found.costs.len()).filter(|&unit| self.pinned[unit].is_none());
        let mut changed: Vec<(usize, u64)> =
            changed.filter_map(|unit| Some((unit, self.old[unit]?))).collect();
        changed.retain(|&(unit, old)| old != found.costs[unit] && (1..=self.budget).contains(&old));
        changed.sort_by_key(|&(unit, old)| old.abs_diff(found.costs[unit]));
        let mut costs = found.costs;
        for (unit, old) in changed.into_iter().take(RETREATS) {
            if !self.has_time(1.0) {
                break;
            }
            let mut nearer = costs.clone();
            nearer[unit] = old;
            let trial = self.try_out(nearer)?;
            if trial.survey.is_good_enough() {
                costs.clone_from(&trial.costs);
                self.best = Some(trial);
            }
        }
        Ok(())
    }
}
