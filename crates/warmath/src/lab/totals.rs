//! What a range of battles adds up to. All integers, so that ranges merge alike however they are cut.

use serde::{Deserialize, Serialize};

use super::moments::PowerSums;
use super::reader::Notes;
use super::spread::Histogram;
use crate::model::{Ending, Side, Summary};

pub(super) const ENDINGS: [Ending; 4] = [Ending::Victory, Ending::BothFell, Ending::Stalemate, Ending::Limit];

/// The position of a draw among outcomes; the sides' wins come before it.
pub(super) const DRAW: usize = 2;

/// Something that battles are counted into.
pub(super) trait Ledger: Default + Send {
    fn add(&mut self, battle: u64, summary: &Summary, notes: &Notes);

    fn merge(&mut self, other: Self);
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Totals {
    pub outcomes: [u64; 3],
    /// By outcome: the number of the first battle that had it.
    pub examples: [Option<u64>; 3],
    pub endings: [u64; ENDINGS.len()],
    /// By side: its living in the battles that it did not win, and in those that it did.
    pub alive: [[Histogram; 2]; 2],
    pub rounds: Histogram,
    /// By side, in the steps of `Points`.
    pub health: [i128; 2],
    pub by_chance: bool,
    /// These three are of the parts of `Notes` that have these names.
    pub originals: Vec<Histogram>,
    pub tallies: Vec<PowerSums>,
    pub values: Vec<PowerSums>,
}

impl Totals {
    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    pub fn survivors(&self, side: Side) -> Histogram {
        let [mut all, won] = self.alive[side].clone();
        all.merge(&won);
        all
    }

    #[inline(never)]
    fn add_notes(&mut self, Notes { reading, values, .. }: &Notes) {
        for (side, &alive) in reading.originals.iter().flatten().enumerate() {
            grown(&mut self.originals, side).add(alive);
        }
        reading.tallies.iter().for_each(|&(at, tally)| grown(&mut self.tallies, at).add(tally));
        values.iter().enumerate().for_each(|(at, &value)| grown(&mut self.values, at).add(value));
    }
}

#[inline(always)]
fn grown<T: Default + Clone>(list: &mut Vec<T>, at: usize) -> &mut T {
    if at >= list.len() {
        list.resize(at + 1, T::default());
    }
    &mut list[at]
}

impl Ledger for Totals {
    #[inline]
    fn add(&mut self, battle: u64, summary: &Summary, notes: &Notes) {
        let outcome = summary.winner.map_or(DRAW, |side| side as usize);
        self.outcomes[outcome] += 1;
        self.examples[outcome] = Some(self.examples[outcome].map_or(battle, |first| first.min(battle)));
        self.endings[summary.ending as usize] += 1;
        self.rounds.add(summary.rounds);
        for (side, remains) in summary.remains.iter().enumerate() {
            self.alive[side][usize::from(outcome == side)].add(remains.alive);
            self.health[side] += remains.health.steps();
        }
        self.by_chance |= summary.by_chance;
        if !notes.is_blank() {
            self.add_notes(notes);
        }
    }

    fn merge(&mut self, other: Self) {
        for outcome in 0..self.outcomes.len() {
            self.outcomes[outcome] += other.outcomes[outcome];
            self.examples[outcome] = self.examples[outcome].into_iter().chain(other.examples[outcome]).min();
        }
        self.endings.iter_mut().zip(other.endings).for_each(|(count, more)| *count += more);
        self.rounds.merge(&other.rounds);
        for side in 0..2 {
            self.alive[side].iter_mut().zip(&other.alive[side]).for_each(|(alive, more)| alive.merge(more));
            self.health[side] += other.health[side];
        }
        self.by_chance |= other.by_chance;
        other.originals.iter().enumerate().for_each(|(at, more)| grown(&mut self.originals, at).merge(more));
        other.tallies.iter().enumerate().for_each(|(at, &more)| grown(&mut self.tallies, at).merge(more));
        other.values.iter().enumerate().for_each(|(at, &more)| grown(&mut self.values, at).merge(more));
    }
}
