//! Measures variants of a scenario on the same seeds, so that their differences are paired.

use rayon::prelude::*;

use super::monitor::Monitor;
use super::sampler::sample;
use super::totals::{Ledger, Totals};
use super::{Estimate, Lab, Method, Odds, Settings};
use crate::diagnostic::Error;
use crate::engine::{Game, Side, Summary};
use crate::scenario::{AnyGame, Scenario, with_game};
use crate::text::grouped;

/// Scores held at once, over all variants. It keeps memory flat however many battles are played.
const SCORES_HELD: u64 = 2_000_000;
const MOST_FIGHTERS: u64 = 100_000_000;

/// Totals, and each battle's score in half-points.
#[derive(Default)]
struct Scored(Totals, Vec<(u64, i8)>);

impl Ledger for Scored {
    fn add(&mut self, battle: u64, summary: &Summary) {
        self.0.add(battle, summary);
        self.1.push((battle, summary.winner.map_or(1, |side| if side == Side::A { 2 } else { 0 })));
    }

    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.extend(other.1);
    }
}

/// Sums over paired battles of the difference in half-points.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Difference {
    pub pairs: u64,
    pub sum: i64,
    pub sum_of_squares: u64,
}

/// Compiles every variant, so that a bad one is found before any work starts.
pub(super) fn compile(scenario: &Scenario, variants: &[Settings]) -> Result<Vec<AnyGame>, Error> {
    if let Ok(AnyGame::Club(club)) = scenario.game()
        && club.started()[0] * variants.len() as u64 > MOST_FIGHTERS
    {
        let message =
            format!("these variants are past the limit of {} attackers in all", grouped(MOST_FIGHTERS));
        return Err(Error::new(message, "vary fewer values at a time"));
    }
    in_order(variants.par_iter().map(|settings| settings.game(scenario)))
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
    ) -> Result<(Vec<Odds>, Vec<Estimate>), Error> {
        let monitor = Monitor::new(self);
        let mut differences = vec![Difference::default(); pairs.len()];
        let odds = if self.method == Method::Exact {
            self.measure_all(games, &monitor)?
        } else {
            let totals = self.sample_in_step(games, pairs, &mut differences, &monitor)?;
            games.iter().zip(&totals).map(|(game, totals)| self.odds_of(game.kind(), totals)).collect()
        };
        let estimate = |(&[first, second], difference): (&[usize; 2], Difference)| match super::Basis::of([
            &odds[first],
            &odds[second],
        ]) {
            super::Basis::Exact => Estimate::exact(odds[second].score.value - odds[first].score.value),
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
        differences: &mut [Difference],
        monitor: &Monitor,
    ) -> Result<Vec<Totals>, Error> {
        let mut totals = vec![Totals::default(); games.len()];
        let (mut played, mut expected) = (0, 0);
        while let Some(stage) =
            totals.iter().filter_map(|totals| self.next_stage(totals)).max_by_key(|stage| stage.end)
        {
            let in_play = totals.iter().filter(|totals| played == 0 || totals.by_chance).count() as u64;
            monitor
                .expect(std::mem::replace(&mut expected, stage.expected * in_play), stage.expected * in_play);
            while played < stage.end {
                let block = played..stage.end.min(played + SCORES_HELD.div_ceil(games.len() as u64));
                let play = |(game, totals): (&AnyGame, &mut Totals)| {
                    if played > 0 && !totals.by_chance {
                        return Ok(vec![
                            (2 * totals.outcomes[0] + totals.outcomes[2]) as i8;
                            (block.end - block.start) as usize
                        ]);
                    }
                    let Scored(more, marks) =
                        with_game!(game, game => sample(&**game, self.seed, block.clone(), monitor))?;
                    totals.merge(more);
                    let mut scores = vec![0; marks.len()];
                    marks
                        .into_iter()
                        .for_each(|(battle, score)| scores[(battle - block.start) as usize] = score);
                    Ok(scores)
                };
                let scores = in_order(games.par_iter().zip(&mut totals).map(play))?;
                for (&[first, second], difference) in pairs.iter().zip(&mut *differences) {
                    for change in scores[first]
                        .iter()
                        .zip(&scores[second])
                        .map(|(first, second)| i64::from(second - first))
                    {
                        difference.pairs += 1;
                        difference.sum += change;
                        difference.sum_of_squares += (change * change) as u64;
                    }
                }
                played = block.end;
                if monitor.is_stopped() {
                    return Ok(totals);
                }
            }
        }
        Ok(totals)
    }
}
