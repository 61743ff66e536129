//! Exact odds of simultaneous fire, one side at a time.
//!
//! Strike by strike, the positions within a phase are the product of both sides' losses so far. Where fire goes
//! one way (`definitions/one_way.rs`), each side's losses are followed alone. The executor plays each kind of
//! striker against each line of living enemies once, and the rest is arithmetic on those answers.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::course::{Course, Moment, State};
use super::phases::{Deaths, Phase, Phases};
use super::rounds::Actor;
use crate::games::armies::Matchup;
use crate::model::{Allowance, Branches, Halves, Side};
use crate::program::Id;

/// What a branch costs beside its key, in the units of `limits::EXACT_WORK`.
const BRANCH_WORK: usize = 30;

/// Numbers each different value.
#[derive(Debug)]
struct Numbering<T>(IndexSet<T, FixedState>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq + Clone> Numbering<Vec<T>> {
    fn number(&mut self, value: &[T]) -> u32 {
        self.0.get_index_of(value).unwrap_or_else(|| self.0.insert_full(value.to_vec()).0) as u32
    }
}

/// The living of one side, with all their numbers.
#[derive(Debug, Default)]
struct Line {
    healths: Vec<(Id, i32)>,
    /// By kind of striker: the lines that one strike leaves, as a part of `Crossfire::outcomes`.
    struck: Vec<(u32, Range<usize>)>,
    /// Working memory: its chance after the strike that is being worked in.
    chance: f64,
}

/// All that has been learnt of one matchup's fire.
#[derive(Debug, Default)]
pub(crate) struct Crossfire {
    keys: Numbering<Vec<i32>>,
    /// By the number of its key.
    lines: Vec<Line>,
    outcomes: Vec<(u32, f64)>,
    /// Strikers are of a kind if their own numbers and what they read of their side are the same.
    kinds: Numbering<Vec<i64>>,
    /// By phase, own line and unit.
    kind_of: HashMap<(usize, u32, Id), u32, FixedState>,
    /// All of a position but the lines.
    contexts: Numbering<Vec<i32>>,
    /// By kind: whether chance has had a say in one of its strikes.
    draws: Vec<bool>,
    key: Vec<i32>,
    scratch: State,
}

impl Matchup {
    /// The phase whose actors are all about to fire, if it can be taken a side at a time.
    fn crossfire_at<'a>(&'a self, state: &State) -> Option<(&'a Phases, usize)> {
        let flow = self.flow.phases()?;
        let schedule = &state.progress.schedule;
        let number = flow.stages[schedule.stage].phase;
        let phase = &flow.phases[number];
        let is_plain = self.in_play.has_only_actions() && !self.has_formations && !flow.has_rotation;
        let is_due = state.progress.moment == Moment::InPhases
            && schedule.actors.len() > 1
            && !state.field.is_unsettled;
        (is_plain && is_due && phase.deaths == Deaths::After && phase.own_side_readings.is_some())
            .then_some((flow, number))
    }
}

impl Crossfire {
    /// `None` if the phase must be played strike by strike, or the allowance has run out.
    pub fn split(&mut self, game: &Matchup, state: &State, allowance: &mut impl Allowance) -> Option<Halves> {
        let (flow, number) = game.crossfire_at(state)?;
        let starts = Side::BOTH.map(|side| self.line_of(game, state, side));
        let mut sides = starts.map(|line| vec![(line, 1.0)]);
        let mut has_drawn = false;
        let mut spare = Vec::new();
        for &Actor { id, strikes, .. } in state.progress.schedule.actors.iter().rev() {
            let side = state.field.unit(id).side;
            let kind = self.kind(game, state, (number, starts[side], id), &flow.phases[number]);
            let strike = Strike { game, state, phase: &flow.phases[number], striker: id, kind };
            for _ in 0..strikes {
                self.work_in(&strike, &sides[side.other()], &mut spare, allowance)?;
                std::mem::swap(&mut sides[side.other()], &mut spare);
            }
            has_drawn |= self.draws[kind as usize];
        }
        // Whether a round without chance has changed anything is for the strikes themselves to say.
        if !has_drawn {
            return None;
        }
        self.scratch.copy_from(state, game);
        self.scratch.progress.schedule.actors.clear();
        self.key.clear();
        self.key.extend([
            state.field.joined() as i32,
            if game.counts_rounds { state.field.status.rounds as i32 } else { 0 },
        ]);
        self.scratch.write_schedule(game, &mut self.key);
        Some(Halves { context: self.contexts.number(&self.key), sides })
    }

    /// Ends the phase that `state` was split at, with these lines left.
    pub fn join(&self, game: &Matchup, state: &mut State, lines: [u32; 2]) {
        let Some((flow, number)) = game.crossfire_at(state) else { unreachable!("it has been split") };
        let mut course = Course::of(game, state, None, None);
        for side in Side::BOTH {
            course.executor.leave_alive(side, &self.lines[lines[side] as usize].healths);
        }
        course.progress.schedule.actors.clear();
        course.close_stage(flow, &flow.phases[number]);
    }

    fn line_of(&mut self, game: &Matchup, state: &State, side: Side) -> u32 {
        self.key.clear();
        self.key.push(side as i32);
        state.field.write_living(&game.in_play, side, &mut self.key);
        let number = self.keys.number(&self.key);
        if number as usize == self.lines.len() {
            let healths = state.field.ids(side).map(|id| (id, state.field.unit(id).health));
            self.lines.push(Line { healths: healths.filter(|unit| unit.1 > 0).collect(), ..Line::default() });
        }
        number
    }

    fn kind(&mut self, game: &Matchup, state: &State, who: (usize, u32, Id), phase: &Phase) -> u32 {
        if let Some(&kind) = self.kind_of.get(&who) {
            return kind;
        }
        let (number, _, id) = who;
        self.key.clear();
        self.key.extend([
            number as i32,
            state.field.unit(id).side as i32,
            state.field.unit(id).template as i32,
        ]);
        state.field.write_changes(&game.in_play, id, &mut self.key);
        let mut numbers: Vec<i64> = self.key.iter().map(|&number| number.into()).collect();
        self.scratch.copy_from(state, game);
        let mut course = Course::of(game, &mut self.scratch, None, None);
        numbers.extend(
            phase.own_side_readings.iter().flatten().map(|&query| course.executor.number(query, id, id)),
        );
        let kind = self.kinds.number(&numbers);
        self.draws.resize(self.kinds.0.len(), false);
        self.kind_of.insert(who, kind);
        kind
    }

    /// The chances of each line after one more strike.
    fn work_in(
        &mut self,
        strike: &Strike,
        before: &[(u32, f64)],
        after: &mut Vec<(u32, f64)>,
        allowance: &mut impl Allowance,
    ) -> Option<()> {
        after.clear();
        allowance.spend(before.len()).then_some(())?;
        let mut is_within_allowance = true;
        for &(line, chance) in before {
            let known = self.lines[line as usize].struck.iter().find(|struck| struck.0 == strike.kind);
            let Some(outcomes) =
                known.map(|known| known.1.clone()).or_else(|| self.play(strike, line, allowance))
            else {
                is_within_allowance = false;
                break;
            };
            for &(left, share) in &self.outcomes[outcomes] {
                let sum = &mut self.lines[left as usize].chance;
                let reached = chance * share;
                if *sum == 0.0 && reached > 0.0 {
                    after.push((left, 0.0));
                }
                *sum += reached;
            }
        }
        after
            .iter_mut()
            .for_each(|(line, chance)| *chance = std::mem::take(&mut self.lines[*line as usize].chance));
        is_within_allowance.then_some(())
    }

    /// Has the executor make one strike at a line, on every branch of chance.
    #[inline(never)]
    fn play(&mut self, strike: &Strike, line: u32, allowance: &mut impl Allowance) -> Option<Range<usize>> {
        let Strike { game, state, phase, striker, kind } = *strike;
        let enemy = state.field.unit(striker).side.other();
        let mut start = state.clone();
        Course::of(game, &mut start, None, None)
            .executor
            .leave_alive(enemy, &self.lines[line as usize].healths);
        let first = self.outcomes.len();
        let mut branches = Branches::default();
        let mut struck = std::mem::take(&mut self.scratch);
        loop {
            struck.copy_from(&start, game);
            branches.rewind();
            Course::of(game, &mut struck, Some(&mut branches), None).strike_in_phase(striker, phase);
            let left = self.line_of(game, &struck, enemy);
            match self.outcomes[first..].iter_mut().rfind(|outcome| outcome.0 == left) {
                Some(outcome) => outcome.1 += branches.probability,
                None => self.outcomes.push((left, branches.probability)),
            }
            self.draws[kind as usize] |= branches.draws() > 0;
            let work = self.key.len() + BRANCH_WORK + (self.outcomes.len() - first);
            if struck.field.status.is_over() || branches.is_too_wide || !allowance.spend(work) {
                return None;
            }
            if !branches.advance() {
                break;
            }
        }
        self.scratch = struck;
        self.lines[line as usize].struck.push((kind, first..self.outcomes.len()));
        Some(first..self.outcomes.len())
    }
}

#[derive(Clone, Copy)]
struct Strike<'a> {
    game: &'a Matchup,
    /// As the phase begins.
    state: &'a State,
    phase: &'a Phase,
    striker: Id,
    kind: u32,
}
