//! Exact odds of duels without abilities, in which a turn changes nothing but the health of the enemy's front unit.
//!
//! The executor plays each template against each victim once, and then only those turns that lead somewhere new.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::course::{Course, Moment, State};
use super::lines::Numbering;
use crate::games::armies::Matchup;
use crate::model::{Allowance, Branches, Halves, Side};

/// Beyond, all are forgotten. Dice so wide seldom meet the same victim twice.
const MOST_OUTCOMES: usize = 1_000_000;

#[derive(Debug, Clone, Copy)]
struct Outcome {
    /// The victim's.
    health: u32,
    /// One answer to the turn's roll that comes to it.
    answer: usize,
    chance: f64,
}

/// A half is the health of a side's front unit.
#[derive(Debug, Default)]
pub(super) struct PlainDuels {
    /// By the templates of striker and victim, and the victim's health: a part of `outcomes`, healthiest first.
    turns: HashMap<[u32; 3], Range<usize>, FixedState>,
    outcomes: Vec<Outcome>,
    /// That of the position that was last split.
    turn: Range<usize>,
    contexts: Numbering<u64>,
    scratch: State,
}

impl Matchup {
    /// The side whose turn comes next, if it is a turn of a plain duel and has a roll.
    #[inline(always)]
    pub(super) fn plain_turn_at(&self, state: &State) -> Option<Side> {
        if self.in_play.ability_count() > 0 || self.has_formations || self.flow.pairs_by_place() {
            return None;
        }
        // Without abilities, `a` opens every duel.
        let side = match state.progress.moment {
            Moment::BeforeDuel | Moment::FirstTurn => Side::A,
            Moment::SecondTurn => Side::B,
            Moment::BeforeBattle | Moment::InPhases => return None,
        };
        let striker = state.field.unit(state.field.front(side));
        self.in_play.templates[striker.template as usize].dice.as_ref().map(|_| side)
    }
}

impl PlainDuels {
    /// `None` if the turn must be played in the ordinary way, or the allowance has run out.
    #[inline(never)]
    pub fn split(&mut self, game: &Matchup, state: &State, allowance: &mut impl Allowance) -> Option<Halves> {
        let side = game.plain_turn_at(state)?;
        let fronts = Side::BOTH.map(|side| state.field.front(side));
        let [striker, victim] = [side, side.other()].map(|side| state.field.unit(fronts[side]));
        let meeting = [striker.template, victim.template, victim.health as u32];
        self.turn = match self.turns.get(&meeting) {
            Some(known) => known.clone(),
            None => {
                let turn = self.play(game, state, side, allowance)?;
                self.turns.insert(meeting, turn.clone());
                turn
            }
        };
        let mut sides = [Vec::new(), Vec::new()];
        sides[side].push((striker.health as u32, 1.0));
        let outcomes = &self.outcomes[self.turn.clone()];
        sides[side.other()].extend(outcomes.iter().map(|outcome| (outcome.health, outcome.chance)));
        let round = if game.counts_rounds { state.field.status.rounds } else { 0 };
        let context = self.contexts.number(&[side as u64, fronts[0].into(), fronts[1].into(), round]);
        Some(Halves { context, sides, begins_round: side == Side::A })
    }

    /// Plays the turn that was last split, with a roll that leaves these healths.
    pub fn join(&self, game: &Matchup, state: &mut State, healths: [u32; 2]) {
        let Some(side) = game.plain_turn_at(state) else { unreachable!("it has been split") };
        let outcomes = &self.outcomes[self.turn.clone()];
        let at = outcomes.partition_point(|outcome| outcome.health > healths[side.other()]);
        let mut branch = Branches::default();
        branch.go_to(&[outcomes[at].answer]);
        Course::of(game, state, Some(&mut branch), None).play_one_step();
    }

    fn play(
        &mut self,
        game: &Matchup,
        state: &State,
        side: Side,
        allowance: &mut impl Allowance,
    ) -> Option<Range<usize>> {
        if self.outcomes.len() > MOST_OUTCOMES {
            self.outcomes.clear();
            self.turns.clear();
        }
        let (first, victim) = (self.outcomes.len(), state.field.front(side.other()));
        let mut branches = Branches::default();
        for answer in 0.. {
            self.scratch.copy_from(state, game);
            branches.rewind();
            Course::of(game, &mut self.scratch, Some(&mut branches), None).play_one_step();
            let work = branches.work() + state.field.joined() as usize / 2;
            (branches.draws() == 1 && allowance.spend(work)).then_some(())?;
            let (health, chance) =
                (self.scratch.field.unit(victim).health.max(0) as u32, branches.probability);
            match self.outcomes[first..].last_mut() {
                Some(last) if last.health == health => last.chance += chance,
                _ => self.outcomes.push(Outcome { health, answer, chance }),
            }
            if !branches.advance() {
                break;
            }
        }
        self.outcomes[first..].sort_by_key(|outcome| Reverse(outcome.health));
        Some(first..self.outcomes.len())
    }
}
