//! A source of chance that gives every possible answer in turn, like an odometer.

use super::{Chance, Side};
use crate::dice::Dice;

#[derive(Debug, Default)]
pub(crate) struct Branches {
    /// For each draw of the step: the answer to give, and how many there are.
    script: Vec<(usize, usize)>,
    draws: usize,
    /// Of the branch so far.
    pub probability: f64,
    /// Whether some dice had too many values to list.
    pub is_too_wide: bool,
}

impl Branches {
    /// To be called before each run of the step.
    pub fn rewind(&mut self) {
        (self.draws, self.probability) = (0, 1.0);
    }

    /// Moves to the next branch. After the last it returns false, and is ready for another step.
    pub fn advance(&mut self) -> bool {
        while self.script.pop_if(|(answer, answers)| *answer + 1 == *answers).is_some() {}
        self.script.last_mut().map(|(answer, _)| *answer += 1).is_some()
    }

    fn answer(&mut self, answers: usize) -> usize {
        if self.draws == self.script.len() {
            self.script.push((0, answers));
        }
        self.draws += 1;
        self.script[self.draws - 1].0
    }

    pub fn draws(&self) -> usize {
        self.draws
    }
}

impl Chance for Branches {
    fn below(&mut self, _: Side, bound: u32) -> u32 {
        self.probability /= f64::from(bound);
        self.answer(bound as usize) as u32
    }

    fn percent(&mut self, _: Side, percent: u32) -> bool {
        let is_true = self.answer(2) == 1;
        self.probability *= f64::from(if is_true { percent } else { 100 - percent }) / 100.0;
        is_true
    }

    fn roll(&mut self, _: Side, dice: &Dice) -> i64 {
        let Some(outcomes) = dice.outcomes() else {
            self.is_too_wide = true;
            return 0;
        };
        let (roll, probability) = outcomes[self.answer(outcomes.len())];
        self.probability *= probability;
        roll
    }

    fn key(&self) -> u64 {
        0
    }
}
