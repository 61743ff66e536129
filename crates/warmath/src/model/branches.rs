//! A source of chance that gives every possible answer in turn, like an odometer.

use super::{Chance, Side};
use crate::dice::Dice;
use crate::random::{derive, mix};

/// Of a die in a pool.
const MOST_FACES: usize = 1_000;
/// What a draw costs, in the units of `limits::EXACT_WORK`.
const DRAW_WORK: usize = 8;
/// A pause makes more positions, which pays only once a step has come to so many branches.
const BRANCHES_BEFORE_PAUSE: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Branches {
    /// For each draw of the step: the answer to give, and how many there are.
    script: Vec<(usize, usize)>,
    draws: usize,
    /// Of the branch so far.
    pub probability: f64,
    /// Whether some dice had too many values to list.
    pub is_too_wide: bool,
    /// A hash of all that has been noted, draws included unless they were hidden. `None` if no notes are taken.
    notes: Option<u64>,
    are_draws_hidden: bool,
    has_shortcuts: bool,
    pub may_pause: bool,
    /// In any step so far.
    pub has_paused: bool,
    /// What the branch so far has cost beside its draws.
    other_work: usize,
}

impl Branches {
    pub fn with_shortcuts(takes_notes: bool) -> Self {
        Self { notes: takes_notes.then_some(0), has_shortcuts: true, may_pause: true, ..Self::default() }
    }

    /// To be called before each run of the step.
    pub fn rewind(&mut self) {
        self.draws = 0;
        self.other_work = 0;
        self.probability = 1.0;
        self.notes = self.notes.and(Some(0));
    }

    pub fn notes(&self) -> u64 {
        self.notes.unwrap_or(0)
    }

    /// The branch at hand.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.script.iter().map(|draw| draw.0)
    }

    /// Makes these the first answers of the next run.
    pub fn go_to(&mut self, answers: &[usize]) {
        self.script.clear();
        self.script.extend(answers.iter().map(|&answer| (answer, 0)));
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
        let draw = &mut self.script[self.draws];
        self.draws += 1;
        draw.1 = answers;
        // Answers from another position may not fit.
        draw.0.min(answers - 1)
    }

    /// Takes in an answer, and its chance.
    #[inline(always)]
    fn decide(&mut self, answer: usize, chance: f64) {
        self.probability *= chance;
        if self.notes.is_some() && !self.are_draws_hidden {
            self.note(!(answer as i64), chance.to_bits() as i64);
        }
    }

    /// Other dice may give an answer the same chance, and yet differ in the rest.
    #[inline(always)]
    fn note_draw(&mut self, dice: &Dice) {
        if self.notes.is_some() && !self.are_draws_hidden {
            self.note(0, dice.identity());
        }
    }

    pub fn draws(&self) -> usize {
        self.draws
    }

    /// That of the branch so far, in the units of `limits::EXACT_WORK`.
    pub fn work(&self) -> usize {
        self.draws * DRAW_WORK + self.other_work
    }

    pub fn add_work(&mut self, work: usize) {
        self.other_work += work;
    }

    /// Whether the step should end here, so that branches that have come to the same go on as one.
    pub fn pauses(&mut self) -> bool {
        let breadth =
            self.script[..self.draws].iter().fold(1, |product, draw| draw.1.saturating_mul(product));
        let pauses = self.may_pause && breadth >= BRANCHES_BEFORE_PAUSE;
        self.has_paused |= pauses;
        pauses
    }

    /// A position among the weights, of which some are above 0.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let possible = || (0..weights.len()).filter(|&at| weights[at] > 0.0);
        let answer = match possible().count() {
            0 | 1 => 0,
            count => self.answer(count),
        };
        weights.iter().for_each(|weight| self.note(0, weight.to_bits() as i64));
        let Some(drawn) = possible().nth(answer) else { return 0 };
        self.decide(drawn, weights[drawn] / weights.iter().sum::<f64>());
        drawn
    }
}

impl Chance for Branches {
    fn below(&mut self, _: Side, bound: u32) -> u32 {
        let answer = self.answer(bound as usize);
        self.decide(answer, 1.0 / f64::from(bound));
        answer as u32
    }

    fn percent(&mut self, _: Side, percent: u32) -> bool {
        let is_true = self.answer(2) == 1;
        self.decide(is_true.into(), f64::from(if is_true { percent } else { 100 - percent }) / 100.0);
        is_true
    }

    fn roll(&mut self, _: Side, dice: &Dice) -> i64 {
        let Some(outcomes) = dice.outcomes() else {
            self.is_too_wide = true;
            return 0;
        };
        let answer = self.answer(outcomes.len());
        let (roll, probability) = outcomes[answer];
        self.decide(answer, probability);
        self.note_draw(dice);
        roll
    }

    /// Decides how many dice show each value, which takes far fewer branches than deciding each die.
    fn roll_pool(&mut self, _: Side, dice: &Dice, mut rolls: &mut [i64]) {
        let Some(mut outcomes) = dice.outcomes().filter(|outcomes| outcomes.len() <= MOST_FACES) else {
            self.is_too_wide = true;
            return;
        };
        self.note_draw(dice);
        while let [(roll, chance), others @ ..] = outcomes
            && !rolls.is_empty()
        {
            let alike = if others.is_empty() { rolls.len() } else { self.answer(rolls.len() + 1) };
            let rest: f64 = others.iter().map(|other| other.1).sum();
            self.decide(
                alike,
                binomial(rolls.len(), alike, chance / (chance + rest), rest / (chance + rest)),
            );
            let (decided, undecided) = rolls.split_at_mut(alike);
            decided.fill(*roll);
            rolls = undecided;
            outcomes = others;
        }
    }

    fn note(&mut self, site: i64, number: i64) {
        self.notes = self.notes.map(|notes| derive(mix(derive(notes, site as u64)), number as u64));
    }

    fn hide_draws(&mut self, is_hidden: bool) -> bool {
        std::mem::replace(&mut self.are_draws_hidden, is_hidden)
    }

    fn shortcuts(&mut self) -> Option<&mut Self> {
        self.has_shortcuts.then_some(self)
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
