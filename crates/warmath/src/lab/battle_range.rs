//! A range of battles to play, and what it adds up to. Both are plain data, so that they can travel.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::compare::in_order;
use super::games::Games;
use super::monitor::Monitor;
use super::sampler::sample;
use super::totals::{Ledger, Totals};
use crate::input::diagnostic::Error;
use crate::model::{Side, Summary};
use crate::scenario::{AnyGame, with_game};

/// Scores held at once, over all variants. It keeps memory flat however many battles are played.
const SCORES_HELD: u64 = 2_000_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct BattleRange {
    pub battles: Range<u64>,
    pub of: Subject,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Subject {
    /// The game at this position.
    One(usize),
    /// Every game, on the same seeds.
    All {
        pairs: Vec<[usize; 2]>,
        /// By game: its score in half-points, if it is known to have no chance in it. Those are not played.
        settled: Vec<Option<i8>>,
    },
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    /// By game of the subject.
    pub totals: Vec<Totals>,
    /// By pair.
    pub differences: Vec<Difference>,
}

/// Sums over paired battles of the difference in half-points.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Difference {
    pub pairs: u64,
    pub sum: i64,
    pub sum_of_squares: u64,
}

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

impl Sums {
    pub fn none(games: usize, pairs: usize) -> Self {
        Self { totals: vec![Totals::default(); games], differences: vec![Difference::default(); pairs] }
    }

    pub fn merge(&mut self, other: Self) {
        if self.totals.is_empty() {
            *self = other;
            return;
        }
        self.totals.iter_mut().zip(other.totals).for_each(|(totals, more)| totals.merge(more));
        for (difference, more) in self.differences.iter_mut().zip(other.differences) {
            difference.pairs += more.pairs;
            difference.sum += more.sum;
            difference.sum_of_squares += more.sum_of_squares;
        }
    }
}

impl Subject {
    /// How many games are really played.
    pub fn in_play(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::All { settled, .. } => settled.iter().filter(|score| score.is_none()).count() as u64,
        }
    }
}

impl BattleRange {
    /// How many battles it takes, over all of its games.
    pub fn size(&self) -> u64 {
        (self.battles.end - self.battles.start) * self.of.in_play()
    }

    /// Plays it on this machine's threads.
    pub fn play(&self, games: &Games, seed: u64, monitor: &Monitor) -> Result<Sums, Error> {
        match &self.of {
            Subject::One(at) => {
                let totals = with_game!(&games.get(*at)?, game => sample(&**game, seed, self.battles.clone(), monitor))?;
                Ok(Sums { totals: vec![totals], differences: Vec::new() })
            }
            Subject::All { pairs, settled } => {
                let (mut sums, mut rest) = (Sums::none(games.count(), pairs.len()), self.battles.clone());
                while !rest.is_empty() && !monitor.is_stopped() {
                    // Blocks start small, so that work stopped early has seen about as much of every variant.
                    let length = rest.start.max(8).min(SCORES_HELD.div_ceil(games.count() as u64));
                    let block = rest.start..rest.end.min(rest.start + length);
                    let play = |((at, settled), totals): ((usize, &Option<i8>), &mut Totals)| match settled {
                        Some(score) => Ok(vec![*score; (block.end - block.start) as usize]),
                        None => scores(&games.get(at)?, seed, &block, totals, monitor),
                    };
                    let scores = in_order(settled.par_iter().enumerate().zip(&mut sums.totals).map(play))?;
                    for (&[first, second], difference) in pairs.iter().zip(&mut sums.differences) {
                        difference.add(&scores[first], &scores[second]);
                    }
                    rest.start = block.end;
                }
                Ok(sums)
            }
        }
    }
}

impl Difference {
    fn add(&mut self, first: &[i8], second: &[i8]) {
        for change in first.iter().zip(second).map(|(first, second)| i64::from(second - first)) {
            self.pairs += 1;
            self.sum += change;
            self.sum_of_squares += (change * change) as u64;
        }
    }
}

/// Plays a block into `totals`, and gives its scores in the order of the battles.
fn scores(
    game: &AnyGame,
    seed: u64,
    block: &Range<u64>,
    totals: &mut Totals,
    monitor: &Monitor,
) -> Result<Vec<i8>, Error> {
    let Scored(more, marks) = with_game!(game, game => sample(&**game, seed, block.clone(), monitor))?;
    totals.merge(more);
    let mut scores = vec![0; marks.len()];
    marks.into_iter().for_each(|(battle, score)| scores[(battle - block.start) as usize] = score);
    Ok(scores)
}
