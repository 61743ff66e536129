//! The double oracle: solve the game among a few armies, add the best replies to that solution, and repeat.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::equilibrium::equilibrium;
use crate::input::diagnostic::Error;
use crate::lab::search::{Army, Opposition, Rating, Search};
use crate::lab::{Estimate, Lab, Method};

const REPLIES_A_ROUND: usize = 3;
const COUNTERS: usize = 3;
/// Rounds before the mix is reported as it stands, with its exploitability.
const ROUNDS_EXACT: u64 = 300;
const ROUNDS_SEEDED: u64 = 100;
const ROUNDS_SAMPLED: u64 = 32;
/// A seeded search for replies may stop after this part of its effort, if it has found some that gain.
const LEAST_EFFORT: f64 = 0.04;
/// What a reply may gain against a mix that counts as unbeaten: rounding, or the luck of the sampled pairings.
const SLACK_EXACT: f64 = 1e-4;
const SLACK_SAMPLED: f64 = 0.02;
/// A reply's score averages over many pairings, so each needs only this part of the battles of one answer.
const PAIRING_SHARE: u64 = 16;
const TOLERANCE: f64 = 1e-6;

pub(super) struct Found {
    pub mix: Vec<(Army, f64)>,
    pub best_reply: Option<(Army, Estimate)>,
    pub equally_good: Vec<Army>,
    pub has_converged: bool,
    /// The chance of a draw when both sides play the mix.
    pub draws: f64,
}

pub(super) struct DoubleOracle<'a> {
    lab: &'a Lab,
    search: &'a Search<'a>,
    everything: Option<Vec<Army>>,
    /// Without noise: every army's score against each one that has been in a mix.
    columns: HashMap<Army, Vec<f32>>,
    known: IndexSet<Army>,
    /// Among the known: row against column, over both seats.
    scores: Vec<Vec<Estimate>>,
}

impl<'a> DoubleOracle<'a> {
    pub fn new(lab: &'a Lab, search: &'a Search<'a>) -> Self {
        Self {
            lab,
            search,
            everything: search.everything(lab),
            columns: HashMap::new(),
            known: IndexSet::new(),
            scores: Vec::new(),
        }
    }

    pub fn is_exhaustive(&self) -> bool {
        self.everything.is_some()
    }

    pub fn run(&mut self, most_rounds: u64) -> Result<Found, Error> {
        let monitor = self.search.monitor;
        let rounds = match (self.search.is_noisy(self.lab), self.is_exhaustive()) {
            (true, _) => ROUNDS_SAMPLED,
            (false, false) => ROUNDS_SEEDED,
            (false, true) => ROUNDS_EXACT,
        };
        let rounds = rounds.min(most_rounds);
        let mut mix = vec![(self.search.space.first_army(), 1.0)];
        self.admit(&mix[0].0)?;
        let mut forecast = monitor.forecast();
        for round in 1..=rounds {
            forecast.revise(round - 1, rounds);
            let is_last = round == rounds;
            let mut replies = self.replies(&mix, round, !is_last)?;
            let mut newcomers = self.newcomers(&replies);
            if newcomers.is_empty() && !is_last && self.search.is_noisy(self.lab) && !self.is_exhaustive() {
                // Luck may have ended the search early.
                replies = self.replies(&mix, rounds + round, false)?;
                newcomers = self.newcomers(&replies);
            }
            if monitor.is_stopped() {
                break;
            }
            if newcomers.is_empty() || is_last {
                let found = self.conclude(mix.clone(), replies)?;
                if monitor.is_stopped() {
                    break;
                }
                // A closer look can show that the best reply gains after all.
                newcomers = self.newcomers(found.best_reply.as_slice());
                if found.has_converged || newcomers.is_empty() || is_last {
                    return Ok(found);
                }
            }
            for army in newcomers.iter().take_while(|_| !monitor.is_stopped()) {
                self.admit(army)?;
            }
            mix = self.solve()?;
        }
        Ok(Found { mix, best_reply: None, equally_good: Vec::new(), has_converged: false, draws: 0.0 })
    }

    fn is_newcomer(&self, army: &Army, score: &Estimate) -> bool {
        score.low > 0.5 + TOLERANCE && !self.known.contains(army)
    }

    fn newcomers(&self, replies: &[(Army, Estimate)]) -> Vec<Army> {
        let gaining = replies.iter().filter(|(army, score)| self.is_newcomer(army, score));
        gaining.take(REPLIES_A_ROUND).map(|reply| reply.0.clone()).collect()
    }

    fn conclude(&self, mix: Vec<(Army, f64)>, replies: Vec<(Army, Estimate)>) -> Result<Found, Error> {
        let (is_noisy, opposition) = (self.search.is_noisy(self.lab), self.opposition(&mix));
        let mut best_reply = replies.first().cloned();
        if let Some((army, score)) = best_reply.as_mut().filter(|_| is_noisy) {
            // The best of many replies was lucky, so it is measured again.
            *score = self.search.rate(&self.lab.with_fresh_seed(0), army, &opposition)?.score;
        }
        let slack = if is_noisy { SLACK_SAMPLED } else { SLACK_EXACT };
        let has_converged = best_reply.as_ref().is_none_or(|(_, score)| score.low <= 0.5 + slack);
        let is_equal = |(army, score): &(Army, Estimate)| {
            has_converged && score.high >= 0.5 - TOLERANCE && mix.iter().all(|member| member.0 != *army)
        };
        let mut draws = 0.0;
        for (army, weight) in &mix {
            draws += weight * self.search.rate(&self.pairing_lab(), army, &opposition)?.draws;
        }
        let equally_good = replies.into_iter().filter(is_equal).map(|reply| reply.0).collect();
        Ok(Found { equally_good, mix, best_reply, has_converged, draws })
    }

    fn opposition(&self, mix: &[(Army, f64)]) -> Opposition {
        Opposition::of_mix(self.search.space, mix)
    }

    fn against(&self, lab: &Lab, armies: &[Army], opponent: &Army) -> Result<Vec<(Army, Rating)>, Error> {
        self.search.rate_all(lab, armies, &self.opposition(&[(opponent.clone(), 1.0)]))
    }

    fn pairing_lab(&self) -> Lab {
        let runs = (self.lab.most_runs() / PAIRING_SHARE).max(self.lab.most_runs().min(200));
        if self.search.is_noisy(self.lab) {
            self.lab.clone().method(Method::Runs(runs))
        } else {
            self.lab.clone()
        }
    }

    fn admit(&mut self, army: &Army) -> Result<(), Error> {
        let known: Vec<Army> = self.known.iter().cloned().collect();
        let column = self.against(&self.pairing_lab().with_fresh_seed(known.len() as u64), &known, army)?;
        if column.len() == known.len() {
            self.scores.iter_mut().zip(&column).for_each(|(row, (_, rating))| row.push(rating.score));
            self.scores.push(
                column
                    .iter()
                    .map(|(_, rating)| rating.score.opposite())
                    .chain([Estimate::exact(0.5)])
                    .collect(),
            );
            self.known.insert(army.clone());
        }
        Ok(())
    }

    fn solve(&self) -> Result<Vec<(Army, f64)>, Error> {
        let scores: Vec<Vec<f64>> =
            self.scores.iter().map(|row| row.iter().map(|score| score.value).collect()).collect();
        let mut mix: Vec<_> =
            self.known.iter().cloned().zip(equilibrium(&scores)?).filter(|member| member.1 > 0.0).collect();
        mix.sort_by(|left, right| right.1.total_cmp(&left.1));
        Ok(mix)
    }

    /// The best armies against a mix, best first. In a hurry, any few that gain will do.
    fn replies(
        &mut self,
        mix: &[(Army, f64)],
        round: u64,
        may_hurry: bool,
    ) -> Result<Vec<(Army, Estimate)>, Error> {
        let is_enough = |effort: f64, leaders: &[(Army, Rating)]| {
            let gains = leaders.iter().filter(|(army, rating)| self.is_newcomer(army, &rating.score));
            may_hurry && effort >= LEAST_EFFORT && gains.count() >= REPLIES_A_ROUND
        };
        let (lab, opposition) = (self.pairing_lab().with_fresh_seed(round << 32), self.opposition(mix));
        let finalists = match &self.everything {
            Some(_) if !self.search.is_noisy(self.lab) => return self.exact_replies(mix),
            Some(armies) => {
                self.search.race(&lab, armies, &opposition, 2 * REPLIES_A_ROUND, lab.most_runs())?
            }
            None => self.search.evolve(
                &lab,
                &self.known.iter().cloned().collect::<Vec<_>>(),
                &opposition,
                2 * REPLIES_A_ROUND,
                is_enough,
            )?,
        };
        let finalists: Vec<Army> = finalists.into_iter().map(|finalist| finalist.0).collect();
        let confirming = if self.search.is_noisy(self.lab) {
            lab.with_fresh_seed(u64::from(u32::MAX)).method(Method::Runs(4 * lab.most_runs()))
        } else {
            lab
        };
        let mut rated = self.search.rate_all(&confirming, &finalists, &opposition)?;
        self.search.rank(&mut rated);
        Ok(rated.into_iter().map(|(army, rating)| (army, rating.score)).collect())
    }

    /// All that at least hold their own. Each member is played against everything only once.
    fn exact_replies(&mut self, mix: &[(Army, f64)]) -> Result<Vec<(Army, Estimate)>, Error> {
        let armies = self.everything.as_deref().unwrap_or_default();
        let mut totals = vec![0.0; armies.len()];
        for (member, weight) in mix {
            if !self.columns.contains_key(member) {
                let column = self.against(self.lab, armies, member)?;
                if column.len() < armies.len() {
                    return Ok(Vec::new());
                }
                self.columns.insert(
                    member.clone(),
                    column.iter().map(|(_, rating)| rating.score.value as f32).collect(),
                );
            }
            totals
                .iter_mut()
                .zip(&self.columns[member])
                .for_each(|(total, &score)| *total += weight * f64::from(score));
        }
        let mut good: Vec<usize> = (0..armies.len()).filter(|&at| totals[at] >= 0.5 - TOLERANCE).collect();
        // Among equal replies, those that did best against all earlier members are the likeliest to last.
        let record = |at: usize| {
            self.known
                .iter()
                .filter_map(|army| self.columns.get(army))
                .map(|column| (column[at] * 1e6) as i64)
                .sum::<i64>()
        };
        good.sort_by_cached_key(|&at| (-(totals[at] / TOLERANCE).round() as i64, -record(at)));
        let settled = |score: f64| if (score - 0.5).abs() <= TOLERANCE { 0.5 } else { score };
        Ok(good.into_iter().map(|at| (armies[at].clone(), Estimate::exact(settled(totals[at])))).collect())
    }

    /// Armies that beat a member: those that the oracle has met, and failing them any other.
    pub fn counters(&self, member: &Army) -> Vec<(Army, Estimate)> {
        let Some(column) = self.known.get_index_of(member) else { return Vec::new() };
        let beats = |counter: &(Army, Estimate)| counter.1.low > 0.5 + TOLERANCE;
        let mut counters: Vec<_> =
            self.known.iter().cloned().zip(self.scores.iter().map(|row| row[column])).filter(beats).collect();
        if counters.is_empty() {
            let all = self.everything.iter().flatten().zip(self.columns.get(member).into_iter().flatten());
            counters.extend(
                all.map(|(army, &score)| (army.clone(), Estimate::exact(score.into()))).filter(beats),
            );
        }
        counters.sort_by(|left, right| right.1.value.total_cmp(&left.1.value));
        counters.truncate(COUNTERS);
        counters
    }
}
