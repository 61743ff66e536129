//! Sets aside holders that are sure to do nothing, until that changes: half a million Healers must not each hear
//! every hit.

use super::Units;
use super::holders::List;
use super::id_list::IdList;
use super::{Executor, Id, NOBODY};
use crate::model::Side;
use crate::program::Variant;
use crate::program::ability_set::Bit;
use crate::program::facts::Idle;

/// Holders this near the front come within range so soon that setting them aside does not pay.
const NEAR_THE_FRONT: i64 = 8;

impl<V: Variant> Executor<'_, V> {
    #[inline(never)]
    pub(super) fn set_idle_aside(&mut self, list: List, side: Side) {
        let in_play = &self.in_play.abilities.sets;
        let listed = list.abilities::<V>(in_play);
        // The timers of an idle ability still run.
        if listed & in_play.may_idle == 0 || matches!(list, List::Timed) {
            return;
        }
        let mut busy = IdList::default();
        self.edit(list, side, |ids, _| std::mem::swap(ids, &mut busy));
        busy.retain(|id| {
            let is_idle = V::members(self.unit(id).held & listed).all(|bit| self.idles(id, bit));
            self.unit_mut(id).is_idle |= is_idle;
            !is_idle
        });
        self.edit(list, side, |ids, _| *ids = busy);
    }

    /// Whether an ability can do nothing for now. If so, notes what must wake its holder.
    fn idles(&mut self, id: Id, bit: Bit) -> bool {
        let ability = self.in_play.ability(bit);
        match ability.facts.idle {
            None => false,
            Some(Idle::WhileUnhurt(step)) => {
                let patient = step.map_or(id, |step| self.neighbour(id, step));
                let Some(patient) = self.state.units.get_mut(patient) else { return true };
                let is_unhurt = patient.wounds() == 0;
                patient.is_awaited |= is_unhurt;
                is_unhurt
            }
            Some(Idle::WhileFarBack(range)) => {
                let last_place = range.last_place(self.in_row(id, ability.column).into()).max(NEAR_THE_FRONT);
                let is_far_back = self.place(id) > last_place;
                if is_far_back {
                    let side = self.unit(id).side;
                    let line = &mut self.state.lines[side];
                    line.longest_range = line.longest_range.max(last_place);
                }
                is_far_back
            }
        }
    }

    /// Puts a unit back on its lists. If it is still idle, a long list will set it aside again.
    #[inline(never)]
    pub(super) fn wake(&mut self, id: Id) {
        self.unit_mut(id).is_idle = false;
        self.recount_strikes_of(id);
        self.relist(id, self.held(id));
    }

    /// To be called when a unit gets a new neighbour.
    #[inline(always)]
    pub(super) fn wake_if_idle(&mut self, id: Id) {
        if self.somebody(id).is_some_and(|unit| unit.is_idle) {
            self.wake(id);
        }
    }

    /// To be called when a unit that `is_awaited` may have been wounded.
    #[inline(never)]
    pub(super) fn wake_healers_of(&mut self, id: Id) {
        let unit = self.unit_mut(id);
        unit.is_awaited = false;
        for healer in [id, unit.ahead, unit.behind] {
            self.wake_if_idle(healer);
        }
    }

    /// To be called when units have moved up.
    #[inline(always)]
    pub(super) fn wake_those_in_range(&mut self, side: Side) {
        let mut id = self.state.front(side);
        for _ in 0..self.state.lines[side].longest_range {
            if id == NOBODY {
                break;
            }
            self.wake_if_idle(id);
            id = self.unit(id).behind;
        }
    }
}
