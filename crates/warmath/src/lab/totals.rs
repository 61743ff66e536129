//! What a range of battles adds up to. All integers, so that ranges merge alike however they are cut.

use serde::{Deserialize, Serialize};

use super::spread::Histogram;
use crate::model::{Ending, Summary};

pub(super) const ENDINGS: [Ending; 4] = [Ending::Victory, Ending::BothFell, Ending::Stalemate, Ending::Limit];

/// The position of a draw among outcomes; the sides' wins come before it.
pub(super) const DRAW: usize = 2;

/// Something that battles are counted into.
pub(super) trait Ledger: Default + Send {
    fn add(&mut self, battle: u64, summary: &Summary);

    fn merge(&mut self, other: Self);
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Totals {
    pub outcomes: [u64; 3],
    /// By outcome: the number of the first battle that had it.
    pub examples: [Option<u64>; 3],
    pub endings: [u64; ENDINGS.len()],
    pub alive: [Histogram; 2],
    pub rounds: Histogram,
    /// By side, in the steps of `Points`.
    pub health: [i128; 2],
    pub by_chance: bool,
}

impl Totals {
    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }
}

impl Ledger for Totals {
    #[inline]
    fn add(&mut self, battle: u64, summary: &Summary) {
        let outcome = summary.winner.map_or(DRAW, |side| side as usize);
        self.outcomes[outcome] += 1;
        self.examples[outcome] = Some(self.examples[outcome].map_or(battle, |first| first.min(battle)));
        self.endings[summary.ending as usize] += 1;
        self.rounds.add(summary.rounds);
        for (side, remains) in summary.remains.iter().enumerate() {
            self.alive[side].add(remains.alive);
            self.health[side] += remains.health.steps();
        }
        self.by_chance |= summary.by_chance;
    }

    fn merge(&mut self, other: Self) {
        for outcome in 0..self.outcomes.len() {
            self.outcomes[outcome] += other.outcomes[outcome];
            self.examples[outcome] = self.examples[outcome].into_iter().chain(other.examples[outcome]).min();
        }
        self.endings.iter_mut().zip(other.endings).for_each(|(count, more)| *count += more);
        self.rounds.merge(&other.rounds);
        for side in 0..2 {
            self.alive[side].merge(&other.alive[side]);
            self.health[side] += other.health[side];
        }
        self.by_chance |= other.by_chance;
    }
}
