//! A range of battles to play, and what it adds up to. Both are plain data, so that they can travel.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::balance::{Gauge, Gauging};
use super::bouts::{Bout, play_bouts};
use super::compare::in_order;
use super::games::Games;
use super::moments::PowerSums;
use super::monitor::Monitor;
use super::reader::{Focus, Notes, Reader};
use super::sampler::sample;
use super::search::{Rating, Ratings};
use super::timeline::TimelineSums;
use super::totals::{Ledger, Totals};
use super::why::Credits;
use crate::input::diagnostic::Error;
use crate::model::{Side, Summary};
use crate::scenario::{AnyGame, with_game};

/// Scores held at once, over all variants. It keeps memory flat however many battles are played.
const SCORES_HELD: u64 = 2_000_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct BattleRange {
    pub battles: Range<u64>,
    pub of: Subject,
    pub focus: Focus,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Subject {
    /// The game at this position.
    One(usize),
    /// Every game, on the same seeds.
    All {
        pairs: Vec<[usize; 2]>,
        /// By game: its mark, if it is known to have no chance in it. Those are not played.
        settled: Vec<Option<i64>>,
    },
    /// These two are of the first game, watched.
    Credits,
    Timeline,
    /// These three say for themselves what is played, and their range is `whole`.
    Bouts(Vec<Bout>),
    Ratings(Ratings),
    Gauging(Gauging),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    /// By game of the subject.
    pub totals: Vec<Totals>,
    /// By pair.
    pub differences: Vec<Difference>,
    pub credits: Credits,
    pub timeline: TimelineSums,
    /// By bout.
    pub points: Vec<u64>,
    pub ratings: Vec<Rating>,
    pub gauge: Option<Gauge>,
}

/// Sums over paired battles of the difference in marks.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Difference {
    pub pairs: u64,
    pub sums: PowerSums,
}

/// Totals, and each battle's mark: the measure that is aimed at, or else the score in half-points.
#[derive(Default)]
struct Scored(Totals, Vec<(u64, i64)>);

impl Ledger for Scored {
    fn add(&mut self, battle: u64, summary: &Summary, notes: &Notes) {
        self.0.add(battle, summary, notes);
        let score = summary.winner.map_or(1, |side| if side == Side::A { 2 } else { 0 });
        self.1.push((battle, notes.values.first().copied().unwrap_or(score)));
    }

    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.extend(other.1);
    }
}

impl Sums {
    pub fn none(games: usize, pairs: usize) -> Self {
        Self {
            totals: vec![Totals::default(); games],
            differences: vec![Difference::default(); pairs],
            ..Self::default()
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.credits.merge(other.credits);
        self.timeline.merge(other.timeline);
        self.points.extend(other.points);
        self.ratings.extend(other.ratings);
        self.gauge = other.gauge.or(self.gauge.take());
        if self.totals.is_empty() {
            self.totals = other.totals;
            self.differences = other.differences;
            return;
        }
        self.totals.iter_mut().zip(other.totals).for_each(|(totals, more)| totals.merge(more));
        for (difference, more) in self.differences.iter_mut().zip(other.differences) {
            difference.pairs += more.pairs;
            difference.sums.merge(more.sums);
        }
    }
}

impl Subject {
    /// How much is played for each battle of a range: games, the battles of bouts, or armies.
    pub fn in_play(&self) -> u64 {
        match self {
            Self::One(_) | Self::Credits | Self::Timeline => 1,
            Self::Bouts(bouts) => bouts.iter().map(Bout::size).sum(),
            Self::Ratings(ratings) => ratings.armies.len() as u64,
            Self::Gauging(gauging) => gauging.runs,
            Self::All { settled, .. } => settled.iter().filter(|score| score.is_none()).count() as u64,
        }
    }
}

impl BattleRange {
    /// One that cannot be cut.
    pub fn whole(of: Subject, focus: Focus) -> Self {
        Self { battles: 0..1, of, focus }
    }

    /// How many battles it takes, over all of its games.
    pub fn size(&self) -> u64 {
        (self.battles.end - self.battles.start) * self.of.in_play()
    }

    /// Plays it on this machine's threads.
    pub fn play(&self, games: &Games, seed: u64, monitor: &Monitor) -> Result<Sums, Error> {
        match &self.of {
            Subject::One(at) => {
                let totals = self.sample(&games.get(*at)?, seed, self.battles.clone(), monitor)?;
                Ok(Sums { totals: vec![totals], ..Sums::default() })
            }
            Subject::Credits => {
                let credits = Credits::of(&games.get(0)?, seed, self.battles.clone(), monitor)?;
                Ok(Sums { credits, ..Sums::default() })
            }
            Subject::Timeline => {
                let timeline = TimelineSums::of(&games.get(0)?, seed, self.battles.clone(), monitor)?;
                Ok(Sums { timeline, ..Sums::default() })
            }
            Subject::Bouts(bouts) => {
                let (setup, terms) = games.searched()?;
                Ok(Sums {
                    points: play_bouts(&terms.space(setup)?, bouts, seed, monitor)?,
                    ..Sums::default()
                })
            }
            Subject::Ratings(ratings) => {
                let (setup, terms) = games.searched()?;
                Ok(Sums {
                    ratings: ratings.play(setup, terms, seed, self.focus, monitor)?,
                    ..Sums::default()
                })
            }
            Subject::Gauging(gauging) => {
                Ok(Sums { gauge: Some(gauging.play(games, seed, self.focus, monitor)?), ..Sums::default() })
            }
            Subject::All { pairs, settled } => {
                let (mut sums, mut rest) = (Sums::none(games.count(), pairs.len()), self.battles.clone());
                while !rest.is_empty() && !monitor.is_stopped() {
                    // Blocks start small, so that work stopped early has seen about as much of every variant.
                    let length = rest.start.max(8).min(SCORES_HELD.div_ceil(games.count() as u64));
                    let block = rest.start..rest.end.min(rest.start + length);
                    let play = |((at, settled), totals): ((usize, &Option<i64>), &mut Totals)| match settled {
                        Some(score) => Ok(vec![*score; (block.end - block.start) as usize]),
                        None => {
                            let scored: Scored =
                                self.sample(&games.get(at)?, seed, block.clone(), monitor)?;
                            Ok(scored.into_marks(block.start, totals))
                        }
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

    fn sample<C: Ledger>(
        &self,
        game: &AnyGame,
        seed: u64,
        battles: Range<u64>,
        monitor: &Monitor,
    ) -> Result<C, Error> {
        let reader = Reader::new(game, self.focus);
        Ok(with_game!(game, game => sample(&**game, seed, battles, &reader, monitor))?)
    }
}

impl Difference {
    fn add(&mut self, first: &[i64], second: &[i64]) {
        self.pairs += first.len().min(second.len()) as u64;
        let changes = first.iter().zip(second).map(|(first, second)| second - first);
        changes.filter(|&change| change != 0).for_each(|change| self.sums.add(change));
    }
}

impl Scored {
    /// Adds its totals to others, and gives its marks in the order of the battles.
    fn into_marks(self, first_battle: u64, totals: &mut Totals) -> Vec<i64> {
        totals.merge(self.0);
        let mut marks = vec![0; self.1.len()];
        self.1.into_iter().for_each(|(battle, mark)| marks[(battle - first_battle) as usize] = mark);
        marks
    }
}
