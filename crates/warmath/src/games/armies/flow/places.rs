//! Knows units by where they stand and not by their ids, so that it makes no difference which of several like
//! neighbours has died. Where the rules allow it, like neighbours are also put in order of health.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::State;
use crate::games::armies::Matchup;
use crate::model::Side;
use crate::program::{self, Id};

/// A numbering of the units of one position.
#[derive(Debug, Default)]
pub(super) struct Places {
    /// By side, in the order of their numbers.
    lines: [Vec<Id>; 2],
    /// By id.
    numbers: Vec<i32>,
    /// Working memory: by id, when it is to act.
    turns: Vec<u64>,
    /// Working memory: like neighbours, each with what it is sorted by.
    run: Vec<((i32, u64, u64), Id)>,
    changes: Vec<i32>,
}

impl Places {
    pub fn number(&mut self, game: &Matchup, state: &State) {
        for side in Side::BOTH {
            self.lines[side].clear();
            self.lines[side].extend(state.field.ids(side));
        }
        if game.has_like_units_as_one() {
            self.sort_like_neighbours(game, state);
        }
        // One who has left, and may still be named as a killer or a granter, is known by its id.
        let joined = state.field.joined() as i32;
        self.numbers.clear();
        self.numbers.extend(joined..2 * joined);
        for (number, &id) in (0..).zip(self.lines.iter().flatten()) {
            self.numbers[id as usize] = number;
        }
    }

    /// It is -1 for `NOBODY`.
    #[inline(always)]
    pub fn of(&self, id: Id) -> i32 {
        self.numbers.get(id as usize).copied().unwrap_or(-1)
    }

    /// Writes each unit's template, health and changes, and then how many such stand there in a row.
    pub fn write_lines(&self, game: &Matchup, field: &program::State, key: &mut Vec<i32>) {
        for line in &self.lines {
            let mut last = key.len();
            for &id in line {
                let (unit, start) = (field.unit(id), key.len());
                let basics = [unit.template as i32, unit.health.max(0)];
                if !unit.has_changed && start == last + 3 && key[last..last + 2] == basics {
                    key[start - 1] += 1;
                    continue;
                }
                key.extend(basics);
                field.write_named_changes(&game.in_play, id, |granter| self.of(granter), key);
                if start > last && key[last..start - 1] == key[start..] {
                    key.truncate(start);
                    key[start - 1] += 1;
                } else {
                    key.push(1);
                    last = start;
                }
            }
            key.push(<program::State>::END_OF_LIST);
        }
    }

    /// Any order would be true to the position. This one is the same for most positions that are alike.
    fn sort_like_neighbours(&mut self, game: &Matchup, State { field, progress }: &State) {
        let schedule = &progress.schedule;
        self.turns.clear();
        self.turns.resize(field.joined() as usize, 0);
        for (at, actor) in (2..).zip(&schedule.actors) {
            self.turns[actor.id as usize] = if schedule.is_unordered && !actor.has_begun { 1 } else { at };
        }
        for (at, &id) in (1..).zip(schedule.kept_orders.iter().flat_map(|kept| &kept.ids)) {
            self.turns[id as usize] += at << 32;
        }
        let are_alike = |&ahead: &Id, &behind: &Id| field.unit(ahead).template == field.unit(behind).template;
        for ids in self.lines.iter_mut().flat_map(|line| line.chunk_by_mut(are_alike)) {
            self.run.clear();
            for &id in &*ids {
                self.changes.clear();
                field.write_named_changes(&game.in_play, id, |_| 0, &mut self.changes);
                let changes =
                    if self.changes.is_empty() { 0 } else { FixedState::default().hash_one(&self.changes) };
                self.run.push(((field.unit(id).health, self.turns[id as usize], changes), id));
            }
            self.run.sort_unstable();
            ids.iter_mut().zip(&self.run).for_each(|(id, sorted)| *id = sorted.1);
        }
    }
}
