//! A source of chance that gives every possible answer in turn, like an odometer.

use super::{Chance, Side};
use crate::dice::Dice;

/// Of a die in a pool.
const MOST_FACES: usize = 1_000;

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

    /// Decides how many dice show each value, which takes far fewer branches than deciding each die.
    fn roll_pool(&mut self, _: Side, dice: &Dice, mut rolls: &mut [i64]) {
        let Some(mut outcomes) = dice.outcomes().filter(|outcomes| outcomes.len() <= MOST_FACES) else {
            self.is_too_wide = true;
            return;
        };
        while let [(roll, chance), others @ ..] = outcomes
            && !rolls.is_empty()
        {
            let alike = if others.is_empty() { rolls.len() } else { self.answer(rolls.len() + 1) };
            let rest: f64 = others.iter().map(|other| other.1).sum();
            self.probability *=
                binomial(rolls.len(), alike, chance / (chance + rest), rest / (chance + rest));
            let (decided, undecided) = rolls.split_at_mut(alike);
            decided.fill(*roll);
            rolls = undecided;
            outcomes = others;
        }
    }

    fn key(&self) -> u64 {
        0
    }
}

/// The chance of just so many successes. Large and small factors alternate, so that no product overflows.
fn binomial(tries: usize, successes: usize, success: f64, failure: f64) -> f64 {
    let mut failures = tries - successes;
    let mut chance = 1.0;
    for count in 1..=successes {
        chance *= success * (tries - successes + count) as f64 / count as f64;
        while chance > 1.0 && failures > 0 {
            chance *= failure;
            failures -= 1;
        }
    }
    (0..failures).fold(chance, |chance, _| chance * failure)
}
