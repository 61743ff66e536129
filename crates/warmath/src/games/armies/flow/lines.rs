//! Numbers the states that one side's line can be left in by fire that goes one way.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::course::{Course, State};
use super::rounds::Actor;
use crate::games::armies::Matchup;
use crate::model::Side;
use crate::program::Id;

/// Numbers each different list.
#[derive(Debug)]
pub(super) struct Numbering<T>(IndexSet<Vec<T>, FixedState>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq + Clone> Numbering<T> {
    pub fn number(&mut self, list: &[T]) -> u32 {
        self.0.get_index_of(list).unwrap_or_else(|| self.0.insert_full(list.to_vec()).0) as u32
    }
}

/// What a line says of its units beside their numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Detail {
    pub has_ids: bool,
    /// Whether each has yet to act.
    pub has_turns: bool,
}

/// A living unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Member {
    /// Stands for all that fire cannot change: its template, its other numbers, and perhaps its id.
    look: u32,
    health: i32,
    pub is_due: bool,
}

#[derive(Debug, Default)]
pub(super) struct Lines {
    all: Numbering<Member>,
    /// Those that are more than a template.
    looks: Numbering<i32>,
    /// By line and position.
    after_turns: HashMap<[u32; 2], u32, FixedState>,
    /// These two are of the position at hand; the looks are by id.
    detail: Detail,
    look_of: Vec<u32>,
    /// Working memory.
    members: Vec<Member>,
    key: Vec<i32>,
}

impl Lines {
    pub fn count(&self) -> usize {
        self.all.0.len()
    }

    pub fn members(&self, line: u32) -> &[Member] {
        &self.all.0[line as usize]
    }

    /// The other methods are for this position, and for what fire makes of it.
    pub fn turn_to(&mut self, game: &Matchup, state: &State, detail: Detail) {
        self.detail = detail;
        self.look_of.resize(state.field.joined() as usize, 0);
        for id in Side::BOTH.into_iter().flat_map(|side| state.field.ids(side)) {
            let unit = state.field.unit(id);
            self.key.clear();
            self.key.push(unit.template as i32);
            self.key.extend(detail.has_ids.then_some(id as i32));
            if unit.has_changed {
                state.field.write_changes(&game.in_play, id, &mut self.key);
            }
            self.look_of[id as usize] = match self.key[..] {
                [_] => unit.template,
                _ => game.in_play.templates.len() as u32 + self.looks.number(&self.key),
            };
        }
    }

    pub fn read(&mut self, game: &Matchup, state: &State, side: Side) -> u32 {
        let actors = if self.detail.has_turns { &state.progress.schedule.actors[..] } else { &[] };
        let member = |id: Id| Member {
            look: self.look_of[id as usize],
            health: state.field.unit(id).health,
            is_due: actors.iter().any(|actor| actor.id == id),
        };
        self.members.clear();
        self.members.extend(state.field.ids(side).map(member).filter(|member| member.health > 0));
        self.number(game)
    }

    /// The same line, once the unit at this position has acted.
    pub fn after_turn(&mut self, game: &Matchup, line: u32, position: usize) -> u32 {
        if let Some(&known) = self.after_turns.get(&[line, position as u32]) {
            return known;
        }
        self.members.clone_from(&self.all.0[line as usize]);
        self.members[position].is_due = false;
        let after = self.number(game);
        self.after_turns.insert([line, position as u32], after);
        after
    }

    fn number(&mut self, game: &Matchup) -> u32 {
        if game.has_like_units_as_one() {
            self.members
                .chunk_by_mut(|ahead, behind| ahead.look == behind.look)
                .for_each(<[_]>::sort_unstable);
        }
        self.all.number(&self.members)
    }

    /// Leaves a side as this line has it. Of those who look alike, the hindmost fall.
    pub fn put(&self, game: &Matchup, state: &mut State, side: Side, line: u32) {
        let mut actors = std::mem::take(&mut state.progress.schedule.actors);
        if self.detail.has_turns {
            actors.retain(|actor| state.field.unit(actor.id).side != side);
        }
        let mut members = self.members(line).iter().peekable();
        Course::of(game, state, None, None).executor.leave_alive(side, |id| {
            let member = members.next_if(|member| member.look == self.look_of[id as usize]);
            if member.is_some_and(|member| member.is_due) {
                actors.push(Actor { id, strikes: 1, has_begun: false });
            }
            member.map_or(0, |member| member.health)
        });
        state.progress.schedule.actors = actors;
    }
}
