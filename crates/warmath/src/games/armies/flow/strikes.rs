//! What a strike that goes one way does to a line. The executor plays each kind of striker against each line of
//! living enemies once, and the rest is arithmetic on those answers.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::course::{Course, State};
use super::lines::{Lines, Numbering};
use super::phases::Phase;
use crate::games::armies::Matchup;
use crate::model::{Allowance, Branches, Side};
use crate::program::Id;

/// A position in which a phase is under way.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub game: &'a Matchup,
    pub state: &'a State,
    pub phase: &'a Phase,
    /// That of the phase.
    pub number: usize,
    /// By side.
    pub lines: [u32; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Striker {
    pub id: Id,
    pub side: Side,
    /// Strikers are of a kind if their own numbers and what they read of their side are the same.
    pub kind: u32,
}

/// What one kind of striker does to one line.
#[derive(Debug, Clone)]
struct Struck {
    kind: u32,
    /// A part of `Strikes::outcomes`.
    outcomes: Range<usize>,
    has_drawn: bool,
}

#[derive(Debug, Default)]
struct Known {
    struck: Vec<Struck>,
    /// Working memory: its chance after the strike that is being worked in.
    chance: f64,
    /// Working memory: where it last stood among the outcomes.
    outcome: usize,
}

#[derive(Debug, Default)]
pub(super) struct Strikes {
    pub lines: Lines,
    /// By line.
    known: Vec<Known>,
    outcomes: Vec<(u32, f64)>,
    kinds: Numbering<i64>,
    /// By phase, side, own line and position in it.
    kind_of: HashMap<[u32; 4], u32, FixedState>,
    /// Working memory: the position before a strike, and after it.
    scratch: [State; 2],
}

impl Strikes {
    /// `position` is that of the unit in its line, from 0.
    pub fn striker(&mut self, scene: &Scene, id: Id, position: usize) -> Striker {
        let Scene { game, state, phase, number, lines } = *scene;
        let side = state.field.unit(id).side;
        let who = [number as u32, side as u32, lines[side], position as u32];
        let kind = *self.kind_of.entry(who).or_insert_with(|| {
            let mut own = vec![number as i32, side as i32, state.field.unit(id).template as i32];
            state.field.write_changes(&game.in_play, id, &mut own);
            self.scratch[0].copy_from(state, game);
            let mut course = Course::of(game, &mut self.scratch[0], None, None);
            let readings = phase.own_side_readings.iter().flatten();
            let readings = readings.map(|&query| course.executor.number(query, id, id));
            self.kinds.number(&own.into_iter().map(i64::from).chain(readings).collect::<Vec<_>>())
        });
        Striker { id, side, kind }
    }

    /// Gives the chance of each line after one more strike, and whether chance has had a say in it.
    /// `None` if it must be played in the ordinary way, or the allowance has run out.
    pub fn work_in(
        &mut self,
        scene: &Scene,
        striker: Striker,
        before: &[(u32, f64)],
        after: &mut Vec<(u32, f64)>,
        allowance: &mut impl Allowance,
    ) -> Option<bool> {
        self.known.resize_with(self.lines.count(), Known::default);
        after.clear();
        let mut work = 0;
        let has_drawn = before.iter().try_fold(false, |has_drawn, &(line, chance)| {
            let known = self.known[line as usize].struck.iter().find(|struck| struck.kind == striker.kind);
            let struck = known.cloned().or_else(|| self.play(scene, striker, line, allowance))?;
            work += struck.outcomes.len();
            for &(left, share) in &self.outcomes[struck.outcomes] {
                let sum = &mut self.known[left as usize].chance;
                let reached = chance * share;
                if *sum == 0.0 && reached > 0.0 {
                    after.push((left, 0.0));
                }
                *sum += reached;
            }
            Some(has_drawn || struck.has_drawn)
        });
        for (line, chance) in after {
            *chance = std::mem::take(&mut self.known[*line as usize].chance);
        }
        has_drawn.filter(|_| allowance.spend(before.len() + work / 4))
    }

    /// Has the executor make one strike at a line, on every branch of chance.
    #[inline(never)]
    fn play(
        &mut self,
        scene: &Scene,
        striker: Striker,
        line: u32,
        allowance: &mut impl Allowance,
    ) -> Option<Struck> {
        let Scene { game, state, phase, .. } = *scene;
        let enemy = striker.side.other();
        let [start, end] = &mut self.scratch;
        start.copy_from(state, game);
        self.lines.put(game, start, enemy, line);
        let first = self.outcomes.len();
        let mut branches = Branches::default();
        loop {
            end.copy_from(start, game);
            branches.rewind();
            Course::of(game, end, Some(&mut branches), None).strike_in_phase(striker.id, phase);
            let left = self.lines.read(game, end, enemy);
            self.known.resize_with(self.lines.count(), Known::default);
            let at = &mut self.known[left as usize].outcome;
            match self.outcomes.get_mut(*at).filter(|outcome| *at >= first && outcome.0 == left) {
                Some(outcome) => outcome.1 += branches.probability,
                None => {
                    *at = self.outcomes.len();
                    self.outcomes.push((left, branches.probability));
                }
            }
            let work = branches.work() + end.work_since(start);
            if end.field.status.is_over() || branches.is_too_wide || !allowance.spend(work) {
                return None;
            }
            if !branches.advance() {
                break;
            }
        }
        let outcomes = first..self.outcomes.len();
        let struck = Struck { kind: striker.kind, outcomes, has_drawn: branches.draws() > 0 };
        self.known[line as usize].struck.push(struck.clone());
        Some(struck)
    }
}
