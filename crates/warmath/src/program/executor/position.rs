//! The units' part of a position, by which exact odds tell states apart.

use super::{Id, State};
use crate::model::Side;
use crate::program::{Full, InPlay, Variant};
use crate::rules::{Column, STYLE, Trigger};

impl State {
    /// Closes a list within a key. No id, column or template has this number.
    pub const END_OF_LIST: i32 = -2;

    /// Writes each line, with every number that differs from its unit's template.
    /// The first `deployed` units have the same templates in every state.
    pub fn write_lines(&self, in_play: &InPlay, deployed: u64, key: &mut Vec<i32>) {
        for side in Side::BOTH {
            for id in self.ids(side) {
                let unit = self.unit(id);
                key.extend([id as i32, unit.health.max(0)]);
                if u64::from(id) >= deployed {
                    key.push(unit.template as i32);
                }
                if unit.has_changed {
                    self.write_changes(in_play, id, key);
                }
            }
            key.push(Self::END_OF_LIST);
        }
    }

    /// On a map, writes where each unit of `write_lines` stands.
    pub fn write_cells(&self, key: &mut Vec<i32>) {
        let cells = Side::BOTH.into_iter().flat_map(|side| self.ids(side)).filter_map(|id| self.cell(id));
        key.extend(cells.map(|cell| i32::from(cell.y) << 16 | i32::from(cell.x)));
    }

    /// Writes the numbers of a unit, but for health, that differ from its template's.
    pub fn write_changes(&self, in_play: &InPlay, id: Id, key: &mut Vec<i32>) {
        let unit = self.unit(id);
        let newcomer = &in_play.newcomers[unit.template as usize];
        let mut note = |column: usize, own: i32, usual: i32| {
            if own != usual {
                key.extend([Self::label(column), own]);
            }
        };
        (0..STYLE).for_each(|column| note(column, unit.stats[column], newcomer.stats[column]));
        note(STYLE, unit.style.into(), newcomer.style.into());
        if unit.row != newcomer.row {
            let [own, usual] = [unit.row, newcomer.row].map(|row| &self.rows[row as usize..]);
            (STYLE + 1..in_play.program.layout.row_length).for_each(|at| note(at, own[at], usual[at]));
        }
    }

    /// Like `write_changes`, with a `name` in place of the id of each granter.
    #[inline(always)]
    pub fn write_named_changes(
        &self,
        in_play: &InPlay,
        id: Id,
        name: impl Fn(Id) -> i32,
        key: &mut Vec<i32>,
    ) {
        let (unit, start) = (self.unit(id), key.len());
        if !unit.has_changed {
            return;
        }
        self.write_changes(in_play, id, key);
        let row = &self.rows[unit.row as usize..];
        let timed = Full::members(unit.held & in_play.abilities.sets.timed);
        let grants = timed.filter_map(|bit| in_play.program.layout.grants[in_play.ability(bit).column]);
        for grant in grants.filter(|grant| row[grant.timer()] > 0) {
            let label = Self::label(grant.granter());
            if let Some(at) = (start..key.len()).step_by(2).find(|&at| key[at] == label) {
                key.drain(at..at + 2);
            }
            key.extend([label, name(row[grant.granter()] as Id)]);
        }
    }

    fn label(column: Column) -> i32 {
        Self::END_OF_LIST - 1 - column as i32
    }

    /// Writes what a flow with phases keeps beside the lines: markers, and all that is unsettled.
    pub fn write_unsettled(&self, in_play: &InPlay, name: impl Fn(Id) -> i32, key: &mut Vec<i32>) {
        key.extend(self.lines.map(|line| name(line.marker)));
        let mut falls: Vec<_> = self.fallen.iter().map(|fall| (fall.unit, fall.killer)).collect();
        falls.sort_by_key(|fall| name(fall.0));
        for (unit, killer) in falls {
            // Only an ability on `death` is told who the killer was.
            let killer = if in_play.hears(Trigger::Death) { killer } else { unit };
            key.extend([name(unit), name(killer), self.unit(unit).health]);
        }
        key.push(Self::END_OF_LIST);
        for waiting in &self.waiting {
            key.extend([waiting.ability.into(), waiting.amount as i32]);
            key.extend([waiting.holder, waiting.source, waiting.victim].map(&name));
        }
        key.push(
            self.verdict.map_or(Self::END_OF_LIST, |(verdict, side)| -3 - 2 * verdict as i32 - side as i32),
        );
    }

    /// The steps that abilities have taken since an `earlier` state of the battle.
    pub fn steps_since(&self, earlier: &Self) -> usize {
        (earlier.work_left - self.work_left).max(0) as usize
    }

    /// What this round has changed so far, as a number; `None` once chance has had a say in it.
    pub fn drift(&self) -> Option<u64> {
        self.round.drift()
    }
}
