//! Walks along a list of holders, while the abilities that fire on the way may change it.

use super::holders::List;
use super::{Executor, Id, NOBODY};
use crate::model::Side;
use crate::program::Variant;

/// In `Walk::changes`: it meets only the fighter. No count gets so far, so one test finds this and a changed list.
const CONFINED: u64 = u64::MAX;

/// It meets those who are added behind it, and none twice.
pub(super) struct Walk {
    list: List,
    side: Side,
    next: usize,
    last: Id,
    changes: u64,
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(super) fn walk(&mut self, list: List, side: Side) -> Walk {
        let ids = self.list(list, side);
        let mut walk =
            Walk { list, side, next: ids.start(), last: NOBODY, changes: self.state.holders.changes };
        if ids.len() > self.state.holders.longest_plain {
            std::hint::cold_path();
            (walk.next, walk.changes) = self.begin_unusual_walk(list, side);
        }
        walk
    }

    /// Gives the walk's `next` and `changes`.
    #[inline(never)]
    fn begin_unusual_walk(&mut self, list: List, side: Side) -> (usize, u64) {
        if self.state.is_confined {
            return (0, CONFINED);
        }
        self.set_idle_aside(list, side);
        (self.list(list, side).start(), self.state.holders.changes)
    }

    #[inline(always)]
    pub(super) fn next_holder(&mut self, walk: &mut Walk) -> Option<Id> {
        if walk.changes != self.state.holders.changes {
            std::hint::cold_path();
            if walk.changes == CONFINED {
                return self.next_confined(walk.list, walk.side, std::mem::replace(&mut walk.last, 0));
            }
            walk.changes = self.state.holders.changes;
            walk.next = self.position_behind(walk.list, walk.last);
        }
        walk.last = self.list(walk.list, walk.side).get(walk.next)?;
        walk.next += 1;
        self.note_work(1);
        Some(walk.last)
    }

    #[inline(never)]
    fn next_confined(&self, list: List, side: Side, last: Id) -> Option<Id> {
        let fighter = self.state.fighters[side];
        (last == NOBODY && self.held(fighter) & list.abilities::<V>(&self.sets) != 0).then_some(fighter)
    }

    #[inline(never)]
    fn position_behind(&self, list: List, id: Id) -> usize {
        self.position(list, id).map_or_else(|next| next, |own| own + 1)
    }
}
