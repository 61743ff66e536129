//! Measures variants of a scenario on the same seeds, so that their differences are paired.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::monitor::Monitor;
use super::order::{Difference, Order, Subject, Sums};
use super::totals::{DRAW, Totals};
use super::{Estimate, Lab, Method, Odds, Settings};
use crate::diagnostic::Error;
use crate::limits;
use crate::scenario::{AnyGame, Scenario};

/// Compiles every variant, so that a bad one is found before any work starts.
pub(super) fn compile(scenario: &Scenario, variants: &[Settings]) -> Result<Vec<AnyGame>, Error> {
    let held = AtomicUsize::new(0);
    let has_room = || held.load(Relaxed) <= limits::VARIANTS_BYTES;
    let variant = |settings: &Settings| {
        let game = has_room().then(|| settings.game(scenario))?;
        held.fetch_add(game.as_ref().map_or(0, AnyGame::bulk), Relaxed);
        Some(game)
    };
    let games = in_order(variants.par_iter().filter_map(variant));
    if !has_room() {
        let message =
            format!("these variants are past the limit of {} MiB in all", limits::VARIANTS_BYTES >> 20);
        return Err(Error::new(message, "vary fewer values at a time"));
    }
    games
}

/// Collects results so that the error, if any, is the first one at any thread count.
pub(super) fn in_order<T: Send>(
    results: impl ParallelIterator<Item = Result<T, Error>>,
) -> Result<Vec<T>, Error> {
    results.collect::<Vec<_>>().into_iter().collect()
}

impl Lab {
    /// The odds of each game, and for each pair the second's score less the first's.
    pub(super) fn compare(
        &self,
        games: &[AnyGame],
        pairs: &[[usize; 2]],
        monitor: &Monitor,
    ) -> Result<(Vec<Odds>, Vec<Estimate>), Error> {
        let mut differences = vec![Difference::default(); pairs.len()];
        let odds = if self.method == Method::Exact {
            self.measure_all(games, monitor)?
        } else {
            let sums = self.sample_in_step(games, pairs, monitor)?;
            differences = sums.differences;
            games.iter().zip(&sums.totals).map(|(game, totals)| self.sampled_odds(game.kind(), totals, monitor)).collect()
        };
        let estimate = |(&[first, second], difference): (&[usize; 2], Difference)| match super::Basis::of([
            &odds[first],
            &odds[second],
        ]) {
            super::Basis::Exact if odds[first].has_figures() && odds[second].has_figures() => Estimate::exact(odds[second].score.value - odds[first].score.value),
            _ => Estimate::paired(
                difference.sum as f64 / 2.0,
                difference.sum_of_squares as f64 / 4.0,
                difference.pairs,
            ),
        };
        let changes = pairs.iter().zip(differences).map(estimate).collect();
        Ok((odds, changes))
    }

    /// Measures each game on its own. The first goes alone, so that what cannot be done is refused quickly.
    pub(super) fn measure_all(&self, games: &[AnyGame], monitor: &Monitor) -> Result<Vec<Odds>, Error> {
        if let Some(remote) = self.remote() {
            return remote.measure_all(self, games, monitor);
        }
        monitor.expect(0, games.len() as u64);
        let measure = |game| self.measure(game, &monitor.silent()).inspect(|_| monitor.advance(1));
        let mut all = Vec::with_capacity(games.len());
        let mut rest = games;
        while !rest.is_empty() {
            let (group, later) = rest.split_at((1 + 4 * all.len()).min(rest.len()));
            all.extend(in_order(group.par_iter().map(measure))?);
            rest = later;
        }
        Ok(all)
    }

    /// Plays the same battles of every game, until each has had enough.
    fn sample_in_step(
        &self,
        games: &[AnyGame],
        pairs: &[[usize; 2]],
        monitor: &Monitor,
    ) -> Result<Sums, Error> {
        let mut sums = Sums::none(games.len(), pairs.len());
        let (mut played, mut expected) = (0, 0);
        while let Some(stage) =
            sums.totals.iter().filter_map(|totals| self.next_stage(totals)).max_by_key(|stage| stage.end)
            && !monitor.is_stopped()
        {
            let settled = |totals: &Totals| {
                (played > 0 && !totals.by_chance)
                    .then(|| (2 * totals.outcomes[0] + totals.outcomes[DRAW]) as i8)
            };
            let of =
                Subject::All { pairs: pairs.to_vec(), settled: sums.totals.iter().map(settled).collect() };
            let in_all = stage.expected * of.in_play();
            monitor.expect(std::mem::replace(&mut expected, in_all), in_all);
            let order = Order { battles: played..stage.end, of };
            sums.merge(match self.remote() {
                Some(remote) => remote.play(vec![order], games, self.seed, monitor)?.remove(0),
                None => order.play(games, self.seed, monitor)?,
            });
            played = stage.end;
        }
        Ok(sums)
    }
}
