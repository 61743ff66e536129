//! Abilities on `aura`. Their bonuses are written to the units, and worked out anew when a line changes.
//!
//! Each unit's row records what auras have given it, so that only the difference has to be made up.

use super::{Executor, Id, NOBODY, Presence, Reach};
use crate::limits;
use crate::model::{AURAS, Event, Side};
use crate::program::Variant;
use crate::program::layout::AuraColumn;
use crate::rules::{ATTACK, Column, FULL_HEALTH, Style, Trigger};

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub fn refresh_auras(&mut self) {
        if self.is_heard(Trigger::Aura) {
            self.refresh_heard_auras();
        }
    }

    #[inline(never)]
    fn refresh_heard_auras(&mut self) {
        let columns = &self.in_play.program.layout.auras;
        if !self.spend(self.state.joined(), None) {
            return;
        }
        self.clear_aura_sums();
        let reach = std::mem::replace(&mut self.state.reach, Reach::Past(Presence::Leaving));
        self.for_present(|executor, id| {
            for bit in V::members(executor.held(id) & executor.on(Trigger::Aura)) {
                executor.fire(bit, &mut executor.own_context(id, 0));
            }
        });
        self.state.reach = reach;
        self.for_present(|executor, id| {
            for (at, column) in (id as usize * columns.len()..).zip(columns) {
                let bonus = executor.state.aura_sums[at];
                if bonus != i64::from(executor.in_row(id, column.given)) {
                    executor.replace_bonus(id, column, bonus);
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn clear_aura_sums(&mut self) {
        let state = &mut *self.state;
        state.aura_sums.clear();
        state.aura_sums.resize(state.joined() as usize * self.in_play.program.layout.auras.len(), 0);
    }

    #[inline(always)]
    fn for_present(&mut self, mut visit: impl FnMut(&mut Self, Id)) {
        for side in Side::BOTH {
            let mut id = self.state.front(side);
            while id != NOBODY {
                if self.unit(id).presence == Presence::Present {
                    visit(self, id);
                }
                id = self.unit(id).behind;
            }
        }
    }

    /// `position` is among the layout's `width` aura columns.
    #[inline(always)]
    pub(in crate::program) fn add_to_aura(&mut self, id: Id, position: usize, width: usize, bonus: i64) {
        let sum = &mut self.state.aura_sums[id as usize * width + position];
        *sum = sum.saturating_add(bonus);
    }

    #[inline(never)]
    fn replace_bonus(&mut self, id: Id, &AuraColumn { column, given }: &AuraColumn, bonus: i64) {
        let style = i32::from(self.unit(id).style);
        let facts = self.in_play.program.columns[column];
        let least = match column {
            FULL_HEALTH => 1,
            ATTACK if style == Style::NEVER => return,
            ATTACK if style == Style::DICE => -limits::STAT,
            _ => facts.least,
        };
        let before = self.stored(id, column);
        let own = i64::from(before) - i64::from(self.in_row(id, given));
        let value = own.saturating_add(bonus).clamp(least, facts.most) as i32;
        self.write_row(id, given, (i64::from(value) - own).clamp(-limits::STAT, limits::STAT) as i32);
        if self.store_stat(id, column, value) {
            self.tell_aura(id, Some(column), value);
            if column == FULL_HEALTH {
                self.follow_full_health(id, value - before);
            }
        }
    }

    /// Health rises with full health, which can save a fallen unit; and drops only as far as it must.
    fn follow_full_health(&mut self, id: Id, change: i32) {
        let before = self.unit(id).health;
        let health = if change > 0 { before + change } else { before.min(self.unit(id).stats[FULL_HEALTH]) };
        self.unit_mut(id).health = health;
        self.state.round.note_health(id, health, before);
        if before <= 0 && health > 0 {
            if let Some(at) = self.state.fallen.iter().rposition(|fall| fall.unit == id) {
                self.state.fallen.remove(at);
            }
            self.state.arrivals += 1;
            self.share_bonuses(id, 1);
            self.tell(|_| Event::Revived {
                source: id,
                unit: id,
                health: health.into(),
                ability: AURAS.into(),
            });
        } else if health > 0 && health != before {
            self.tell_aura(id, None, health);
        }
    }

    /// Without a column, it is current health.
    fn tell_aura(&mut self, unit: Id, column: Option<Column>, value: i32) {
        self.tell(|executor| Event::Changed {
            source: unit,
            unit,
            stat: column
                .map_or_else(|| "health".into(), |at| executor.in_play.program.column_names[at].clone()),
            value: value.into(),
            ability: AURAS.into(),
        });
    }
}
