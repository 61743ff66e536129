//! Reads and writes the numbers that a unit has stored. `always.rs` adds the bonuses.

use super::{EventContext, Executor, Id, Role, State};
use crate::limits;
use crate::model::Event;
use crate::program::Variant;
use crate::program::ability_set::Bit;
use crate::program::columns::ColumnFacts;
use crate::rules::{ATTACK, Column, Operation, STYLE, Style};

/// The most numbers that all units' rows may hold together: a gibibyte.
const MOST_NUMBERS: usize = 1 << 28;

/// Brings a number to between 0 and the limit of a stat. It nearly always is there, which takes one test.
#[inline(always)]
pub(super) fn within_limits(number: i64) -> i64 {
    if number as u64 > limits::STAT as u64 {
        std::hint::cold_path();
        return number.clamp(0, limits::STAT);
    }
    number
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(in crate::program) fn stored(&self, id: Id, column: Column) -> i32 {
        match self.unit(id).stats.get(column) {
            Some(&stat) => stat,
            None => self.in_row(id, column),
        }
    }

    /// Like `stored`, for a column that is not built in.
    #[inline(always)]
    pub(in crate::program) fn in_row(&self, id: Id, column: Column) -> i32 {
        self.state.rows[self.unit(id).row as usize + column]
    }

    /// Stats stop at 0, or at their `min`. The bonus of a dice attack may go lower; each roll stops at 0 instead.
    #[inline(always)]
    pub(super) fn bounded(&self, id: Id, column: Column, value: i64) -> i32 {
        if value as u64 <= limits::STAT as u64 {
            return value as i32;
        }
        std::hint::cold_path();
        let is_bonus = column == ATTACK && i32::from(self.unit(id).style) == Style::DICE;
        let least = if is_bonus { -limits::STAT } else { self.in_play.program.columns[column].least };
        value.clamp(least, limits::STAT) as i32
    }

    /// `set` replaces dice, and arms a unit that had no attack; `add` does neither.
    #[inline(always)]
    pub(in crate::program) fn change_attack(
        &mut self,
        id: Id,
        operation: Operation,
        operand: i64,
        context: &EventContext,
    ) {
        let style = i32::from(self.unit(id).style);
        if operation == Operation::Set {
            let unit = self.unit_mut(id);
            unit.style = Style::FLAT as u8;
            unit.has_changed = true;
            self.state.round.note_stat(id, STYLE, Style::FLAT, style);
        } else if style == Style::NEVER {
            return;
        }
        self.change_stat(id, ATTACK, operation, operand, context);
    }

    /// For any column but full health.
    #[inline(always)]
    pub(in crate::program) fn change_stat(
        &mut self,
        id: Id,
        column: Column,
        operation: Operation,
        operand: i64,
        context: &EventContext,
    ) {
        let value = self.bounded(id, column, operation.apply(self.stored(id, column).into(), operand));
        if self.set_stat(id, column, value, context) && value == 0 && column > STYLE {
            self.stop_timer(id, column);
        }
    }

    /// For a stat to which the rules give a range of its own, but full health.
    pub(in crate::program) fn change_within_range(
        &mut self,
        id: Id,
        column: Column,
        operation: Operation,
        operand: i64,
        context: &EventContext,
    ) {
        let ColumnFacts { least, most, .. } = self.in_play.program.columns[column];
        let before = i64::from(self.stored(id, column));
        if column == ATTACK {
            let room = if operation == Operation::Add { most - before } else { most };
            self.change_attack(id, operation, operand.min(room), context);
        } else {
            self.set_stat(id, column, operation.apply(before, operand).clamp(least, most) as i32, context);
        }
    }

    /// Returns whether that is a change.
    #[inline(always)]
    pub(super) fn set_stat(&mut self, id: Id, column: Column, value: i32, context: &EventContext) -> bool {
        let is_change = self.store_stat(id, column, value);
        if is_change {
            self.tell_changed(id, column, value, context);
        }
        is_change
    }

    /// `set_stat`, without a word to a watcher.
    #[inline(always)]
    pub(super) fn store_stat(&mut self, id: Id, column: Column, value: i32) -> bool {
        let before = self.stored(id, column);
        if value == before {
            return false;
        }
        let unit = &mut self.state.units[id];
        if let Some(stat) = unit.stats.get_mut(column) {
            *stat = value;
            unit.has_changed = true;
            self.state.round.note_stat(id, column, value, before);
        } else {
            self.write(id, column, value);
        }
        true
    }

    /// Like `change_stat`, for a stat of the rules' own from which nothing that is kept follows.
    #[inline(always)]
    pub(in crate::program) fn change_counter(
        &mut self,
        id: Id,
        column: Column,
        operation: Operation,
        operand: i64,
        context: &EventContext,
    ) {
        let value = within_limits(operation.apply(self.in_row(id, column).into(), operand)) as i32;
        if self.write_row(id, column, value) != value {
            self.tell_changed(id, column, value, context);
        }
    }

    #[inline(always)]
    fn tell_changed(&mut self, unit: Id, column: Column, value: i32, context: &EventContext) {
        if self.is_watched() && self.in_play.program.columns[column].is_quiet {
            return;
        }
        self.tell(move |executor| Event::Changed {
            source: context[Role::Holder],
            unit,
            stat: executor.in_play.program.column_names[column].clone(),
            value: value.into(),
            ability: executor.ability_name(context),
        });
    }

    /// Writes an ability's value, or a stat of the rules' own.
    #[inline(never)]
    pub(super) fn write(&mut self, id: Id, column: Column, value: i32) {
        let before = self.write_row(id, column, value);
        if value == before {
            return;
        }
        if self.in_play.program.columns[column].decides_strikes {
            let usual = self.template(id).row[column];
            let unit = self.unit_mut(id);
            unit.unusual_numbers =
                unit.unusual_numbers + u16::from(value != usual) - u16::from(before != usual);
            self.recount_strikes_of(id);
        }
        if let Some(bit) = self.in_play.abilities.bit_of[column] {
            self.note_value(id, bit, value, before);
        }
    }

    /// Brings up to date all that is kept of who holds an ability.
    #[inline(always)]
    fn note_value(&mut self, id: Id, bit: Bit, value: i32, before: i32) {
        let member = V::only(bit);
        if self.sets.summed & member != 0 && self.is_alive(id) {
            self.share_bonus(id, bit, before, -1);
            self.share_bonus(id, bit, value, 1);
        }
        if (value == 0 || before == 0) && self.sets.lent & member == 0 {
            self.unit_mut(id).held ^= member;
            self.relist(id, member);
            self.recount_strikes_of(id);
        }
        // A greater value may be a longer range.
        if self.unit(id).is_idle {
            self.wake(id);
        }
    }

    /// Writes a number, and nothing that follows from it. Returns what was there.
    #[inline(always)]
    pub(in crate::program) fn write_row(&mut self, id: Id, column: Column, value: i32) -> i32 {
        let before = self.in_row(id, column);
        if value == before {
            return before;
        }
        let Some(row) = self.own_row(id) else { return value };
        self.state.rows[row + column] = value;
        self.state.round.note_stat(id, column, value, before);
        before
    }

    /// Where a unit's row begins, once it shares it no longer. `None` if there is no room, which ends the battle.
    #[inline(always)]
    pub(super) fn own_row(&mut self, id: Id) -> Option<usize> {
        let row = self.unit(id).row as usize;
        if row < self.in_play.shared_numbers { self.copy_row(id) } else { Some(row) }
    }

    #[inline(never)]
    fn copy_row(&mut self, id: Id) -> Option<usize> {
        let length = self.in_play.program.layout.row_length;
        let shared = self.unit(id).row as usize;
        let State { rows, free_rows, .. } = &mut *self.state;
        let row = free_rows.pop().map_or(rows.len(), |free| free as usize);
        if row + length > MOST_NUMBERS {
            self.fail_out_of_rows();
            return None;
        }
        if row == rows.len() {
            rows.extend_from_within(shared..shared + length);
        } else {
            rows.copy_within(shared..shared + length, row);
        }
        let unit = self.unit_mut(id);
        unit.row = row as u32;
        unit.has_changed = true;
        Some(row)
    }

    /// A unit that leaves has its template's numbers again, so that its row can be used by another.
    #[inline(always)]
    pub(super) fn give_up_row(&mut self, id: Id) {
        let unit = &mut self.state.units[id];
        if !unit.has_changed {
            return;
        }
        let newcomer = &self.in_play.newcomers[unit.template as usize];
        unit.stats = newcomer.stats;
        unit.style = newcomer.style;
        if unit.row != newcomer.row {
            let own = std::mem::replace(&mut unit.row, newcomer.row);
            self.state.free_rows.push(own);
        }
    }
}
