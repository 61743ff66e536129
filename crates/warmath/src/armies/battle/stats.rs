//! Reads and writes a unit's numbers.
//!
//! `always` abilities are worked out whenever a stat is read, so there is never a stale bonus to take back.

use super::fire::Moment;
use super::select::Standing;
use super::{Id, NOBODY, Play};
use crate::armies::hooks::bits;
use crate::engine::{Chance, Event, Observer, Side};
use crate::limits;
use crate::random::mix;
use crate::rules::{ATTACK, Action, Column, Effect, STYLE, Slot, Style, Target};

/// The most numbers that all units' rows may hold together: a gibibyte.
const MOST_NUMBERS: usize = 1 << 28;

impl<C: Chance, O: Observer> Play<'_, C, O> {
    /// The stored number, without `always` abilities.
    #[inline(always)]
    pub(super) fn number(&self, id: Id, column: Column) -> i32 {
        self.state.numbers[self.unit(id).row as usize + column]
    }

    #[inline(always)]
    pub(super) fn stat(&mut self, id: Id, column: Column) -> i64 {
        if self.game.hooks.boosting[column] == 0 {
            self.number(id, column).into()
        } else {
            self.boosted(id, column, false)
        }
    }

    /// Like `stat`, where the number is put to use: watchers are told what went into it.
    #[inline(always)]
    pub(super) fn shown_stat(&mut self, id: Id, column: Column) -> i64 {
        if self.game.hooks.boosting[column] == 0 {
            self.number(id, column).into()
        } else {
            self.boosted(id, column, true)
        }
    }

    /// `always` abilities see stored numbers only, so they cannot go round in circles.
    fn boosted(&mut self, id: Id, column: Column, is_shown: bool) -> i64 {
        let mut value = self.number(id, column).into();
        if std::mem::replace(&mut self.state.is_boosting, true) {
            return value;
        }
        for hook in bits(self.game.hooks.boosting[column]) {
            let effects = &self.ability(hook).effects;
            if effects.iter().all(|effect| effect.selector.target == Target::HOLDER) {
                value = self.boost_by(hook, id, (id, column), value, is_shown);
                continue;
            }
            for side in Side::BOTH {
                let may_reach =
                    effects.iter().any(|effect| self.may_include(effect.selector.target, side, id));
                let mut holder = if may_reach { self.next_holder(1 << hook, side, NOBODY) } else { NOBODY };
                while holder != NOBODY {
                    value = self.boost_by(hook, holder, (id, column), value, is_shown);
                    holder = self.next_holder(1 << hook, side, holder);
                }
            }
        }
        self.state.is_boosting = false;
        self.bounded(id, column, value).into()
    }

    fn boost_by(
        &mut self,
        hook: usize,
        holder: Id,
        (id, column): (Id, Column),
        before: i64,
        is_shown: bool,
    ) -> i64 {
        let ability = self.ability(hook);
        let opponent = self.front(self.unit(holder).side.other());
        let moment = &mut Moment {
            hook,
            value: self.number(holder, ability.column).into(),
            ..Moment::new(holder, opponent, 0)
        };
        if moment.value == 0 || !self.is_alive(holder) || !self.holds(ability.condition.as_ref(), moment) {
            return before;
        }
        let mut value = before;
        for effect in &ability.effects {
            if let Action::Change(operation, changes) = &effect.action
                && let Some((_, operand)) = changes.iter().find(|change| change.0 == Slot::Stat(column))
                && self.applies_to(effect, id, moment)
            {
                value = operation.apply(value, self.evaluate_for(id, operand, moment));
            }
        }
        if is_shown && value != before {
            let what = self.game.rules.vocabulary.name(column);
            self.observer.see(|| Event::Adjusted {
                source: holder,
                unit: id,
                what: what.clone(),
                from: before.into(),
                to: value.into(),
                ability: ability.name.clone(),
            });
        }
        value
    }

    fn applies_to(&mut self, effect: &Effect, id: Id, moment: &mut Moment) -> bool {
        let selector = &effect.selector;
        if !self.holds(effect.condition.as_ref(), moment) || !self.includes(selector.target, moment, id) {
            return false;
        }
        if selector.pick.is_none() {
            return self.holds_of(id, selector.filter.as_ref(), moment);
        }
        let start = self.select(selector, Standing::Living, moment);
        self.state.chosen.drain(start..).any(|(_, chosen)| chosen == id)
    }

    /// Stats stop at 0. The bonus of a dice attack may go lower; each roll stops at 0 instead.
    pub(super) fn bounded(&self, id: Id, column: Column, value: i64) -> i32 {
        let is_bonus = column == ATTACK && self.number(id, STYLE) == Style::DICE;
        value.clamp(if is_bonus { -limits::STAT } else { 0 }, limits::STAT) as i32
    }

    pub(super) fn write(&mut self, id: Id, column: Column, value: i32) {
        let old = self.number(id, column);
        if value == old || !self.own_row(id) {
            return;
        }
        let row = self.unit(id).row as usize;
        self.state.numbers[row + column] = value;
        self.note_change(id, column + 1, i64::from(value) - i64::from(old));
        let hooks = &self.game.hooks;
        if let Some(&bit) = hooks.of_column.get(column).filter(|&&bit| bit != 0) {
            let unit = &mut self.state.units[id as usize];
            unit.mask = if value == 0 { unit.mask & !bit | hooks.lent } else { unit.mask | bit };
            self.state.lines[unit.side].abilities |= bit;
            self.amend_roll(id, bit);
            self.list_holder(id, bit);
        }
    }

    /// `slot` tells a unit's numbers apart.
    #[inline(always)]
    pub(super) fn note_change(&mut self, id: Id, slot: usize, change: i64) {
        let weight = mix(u64::from(id) << 32 | (slot as u64 + 1));
        self.state.drift = self.state.drift.wrapping_add(weight.wrapping_mul(change as u64));
    }

    /// Gives a unit a row of its own, if it still shares its profile's. False if there is no room.
    fn own_row(&mut self, id: Id) -> bool {
        let (shared, length) = (self.unit(id).row as usize, self.game.rules.row_length);
        if shared >= self.game.rows.len() {
            return true;
        }
        let numbers = &mut self.state.numbers;
        let row = self.state.free_rows.pop().map_or(numbers.len(), |free| free as usize);
        if row + length > MOST_NUMBERS {
            self.run_away(self.state.fired, "change more units than the limit of 1 GiB holds");
            return false;
        }
        if row == numbers.len() {
            numbers.extend_from_within(shared..shared + length);
        } else {
            numbers.copy_within(shared..shared + length, row);
        }
        self.unit_mut(id).row = row as u32;
        true
    }

    /// For a unit that leaves.
    pub(super) fn free_row(&mut self, id: Id) {
        let shared = self.shared_row(self.unit(id).profile);
        let row = std::mem::replace(&mut self.unit_mut(id).row, shared);
        self.state.free_rows.extend(Some(row).filter(|&row| row != shared));
    }
}
