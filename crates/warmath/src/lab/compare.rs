//! Measures variants of a scenario on the same seeds, so that their differences are paired.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::battle_range::{BattleRange, Difference, Subject, Sums};
use super::games::Games;
use super::monitor::Monitor;
use super::reader::{Focus, Reader};
use super::totals::{DRAW, Totals};
use super::{Basis, Estimate, Lab, Method, Odds, Settings};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::scenario::{AnyGame, Scenario};

/// Bounds the totals that are held at once.
const GAMES_AT_ONCE: usize = 40_000;

/// Compiles every variant, so that a bad one is found before any work starts.
pub(super) fn compile(scenario: &Scenario, variants: &[Settings]) -> Result<Games, Error> {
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
    games.map(Games::Listed)
}

/// Collects results so that the error, if any, is the first one at any thread count.
pub(super) fn in_order<T: Send>(
    results: impl ParallelIterator<Item = Result<T, Error>>,
) -> Result<Vec<T>, Error> {
    results.collect::<Vec<_>>().into_iter().collect()
}

impl Lab {
    /// The odds of each game, and for each pair the second's score, or measure, less the first's.
    pub(super) fn compare(
        &self,
        games: &Games,
        pairs: &[[usize; 2]],
        monitor: &Monitor,
    ) -> Result<(Vec<Odds>, Vec<Estimate>), Error> {
        let mut differences = vec![Difference::default(); pairs.len()];
        let odds = if self.method == Method::Exact {
            self.measure_all(games, monitor, |odds| odds)?
        } else {
            let sums = self.sample_in_step(games, pairs, monitor)?;
            differences = sums.differences;
            let odds =
                sums.totals.iter().enumerate().map(|(at, sum)| self.odds_of_one(games, at, sum, monitor));
            odds.collect::<Result<_, _>>()?
        };
        let estimate = |(&[first, second], Difference { pairs, sums }): (&[usize; 2], Difference)| {
            let [first, second] = [&odds[first], &odds[second]];
            if Basis::of([first, second]) == Basis::Exact && first.has_figures() && second.has_figures() {
                return Estimate::exact(second.aimed_at().value - first.aimed_at().value);
            }
            let moments = sums.moments(pairs);
            match &self.aim {
                None => Estimate::paired(sums.sum as f64 / 2.0, sums.squares as f64 / 4.0, pairs),
                Some(aim) if aim.is_chance => Estimate::paired(sums.sum as f64, sums.squares as f64, pairs),
                Some(_) => Estimate::mean(moments.mean, moments.sd, pairs),
            }
        };
        let changes = pairs.iter().zip(differences).map(estimate).collect();
        Ok((odds, changes))
    }

    /// The odds of one of the games, once sampling is over.
    pub(super) fn odds_of_one(
        &self,
        games: &Games,
        at: usize,
        totals: &Totals,
        monitor: &Monitor,
    ) -> Result<Odds, Error> {
        // A pairing is not compiled only to be asked for nothing.
        let game = (self.focus != Focus::Score).then(|| games.get(at)).transpose()?;
        let reader = game.as_ref().map(|game| Reader::new(game, self.focus)).unwrap_or_default();
        Ok(self.sampled_odds(games.kind(), totals, &reader, monitor))
    }

    /// Measures each game on its own, and keeps a part of its odds.
    pub(super) fn measure_all<T: Send>(
        &self,
        games: &Games,
        monitor: &Monitor,
        keep: impl Fn(Odds) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let mut all = Vec::with_capacity(games.count());
        if let Some(remote) = self.remote() {
            while all.len() < games.count() {
                let group = all.len()..games.count().min(all.len() + GAMES_AT_ONCE);
                all.extend(remote.measure_all(self, games, group, monitor)?.into_iter().map(&keep));
            }
            return Ok(all);
        }
        monitor.expect(0, games.count() as u64);
        let measure = |at| {
            let odds = self.measure(&games.get(at)?, &monitor.silent())?;
            monitor.advance(1);
            Ok(keep(odds))
        };
        while all.len() < games.count() {
            // The first goes alone, so that what cannot be done is refused quickly.
            let length = GAMES_AT_ONCE.min(1 + 4 * all.len());
            let group = all.len()..games.count().min(all.len() + length);
            all.extend(in_order(group.into_par_iter().map(measure))?);
        }
        Ok(all)
    }

    /// Plays the same battles of every game, until each has had enough.
    fn sample_in_step(&self, games: &Games, pairs: &[[usize; 2]], monitor: &Monitor) -> Result<Sums, Error> {
        let mut sums = Sums::none(games.count(), pairs.len());
        let (mut played, mut expected) = (0, 0);
        while let Some(stage) =
            sums.totals.iter().filter_map(|totals| self.next_stage(totals)).max_by_key(|stage| stage.end)
            && !monitor.is_stopped()
        {
            let settled = |totals: &Totals| {
                let score = (2 * totals.outcomes[0] + totals.outcomes[DRAW]) as i64;
                let mark = totals.values.first().map_or(score, |measure| measure.sum as i64);
                (played > 0 && !totals.by_chance).then_some(mark)
            };
            let of =
                Subject::All { pairs: pairs.to_vec(), settled: sums.totals.iter().map(settled).collect() };
            let in_all = stage.expected * of.in_play();
            monitor.expect(std::mem::replace(&mut expected, in_all), in_all);
            let range = BattleRange { battles: played..stage.end, of, focus: self.focus };
            sums.merge(self.play(range, games, monitor)?);
            played = stage.end;
        }
        Ok(sums)
    }
}
