//! The events that each unit has for itself: `start`, `duel`, `turn` and `end`.

use super::holders::List;
use super::{Executor, Id, NOBODY};
use crate::model::Side;
use crate::program::Variant;
use crate::rules::Trigger;

/// A unit, and how often it strikes in this turn.
pub(crate) type Striker = (Id, u32);

impl<V: Variant> Executor<'_, V> {
    /// Raises `start` for a side, front to back. Those that it summons have none.
    pub fn start(&mut self, side: Side) {
        let joined = self.state.joined();
        let mut id = if self.is_heard(Trigger::Start) { self.state.front(side) } else { NOBODY };
        while id != NOBODY {
            if id < joined {
                self.raise_own(Trigger::Start, id, 0);
            }
            id = self.unit(id).behind;
        }
    }

    /// Raises `duel`.
    #[inline(always)]
    pub fn initiative(&mut self, id: Id) -> u32 {
        if self.may_hear_own(Trigger::Duel, id) { self.raise_own(Trigger::Duel, id, 0) } else { 0 }
    }

    /// Raises `turn` for a side, front to back, to learn who strikes how often.
    /// Returns the answer for its fighter; `supporter` has the others'.
    #[inline(always)]
    pub fn begin_turn(&mut self, side: Side) -> Striker {
        let fighter = self.state.fighters[side];
        match self.state.kept_strikes[side] {
            Some(strikes) => (fighter, strikes),
            None => (fighter, self.count_strikes(fighter, side)),
        }
    }

    #[inline(always)]
    fn count_strikes(&mut self, fighter: Id, side: Side) -> u32 {
        self.age_grants(side);
        let joined = self.state.joined();
        let is_heard_by_others =
            V::narrow(self.sets.on[Trigger::Turn as usize] & !self.sets.on_own_turn) != 0;
        if !self.has_steady_strikes(fighter) || is_heard_by_others {
            let strikes = self.raise_own_here(Trigger::Turn, fighter, true, 1);
            self.update_supporters(side, joined);
            return strikes;
        }
        let strikes =
            if self.held(fighter) & self.sets.on_own_turn == 0 { 1 } else { self.steady_strikes(fighter, 1) };
        self.update_supporters(side, joined);
        if self.state.keeps_supporters[side] && !self.state.holders.has_timed(side) {
            self.state.kept_strikes[side] = Some(strikes);
        }
        strikes
    }

    #[inline(always)]
    fn update_supporters(&mut self, side: Side, joined: Id) {
        if !self.state.keeps_supporters[side] {
            self.state.supporters[side].clear();
            self.state.keeps_supporters[side] = joined == self.state.joined();
            let is_fighter_alone = match self.state.holders.on_turn(side).as_slice() {
                [] => true,
                [holder] => *holder == self.state.fighters[side],
                _ => false,
            };
            if !is_fighter_alone && !self.state.is_confined {
                self.count_supporters(side, joined);
            }
        }
    }

    #[inline(always)]
    pub fn has_supporters(&self, side: Side) -> bool {
        !self.state.supporters[side].is_empty()
    }

    /// One of those behind the fighter who strike in this turn.
    #[inline(always)]
    pub fn supporter(&self, side: Side, index: usize) -> Option<Striker> {
        self.state.supporters[side].get(index).copied()
    }

    /// Raises `end` for a side, front to back; then grants run out.
    #[inline(always)]
    pub fn end_turn(&mut self, side: Side) {
        if self.is_heard(Trigger::End) {
            self.raise_end(side);
        }
        self.end_grants(side);
    }

    #[inline(never)]
    fn raise_end(&mut self, side: Side) {
        let fighter = self.state.fighters[side];
        let joined = self.state.joined();
        // It has the event even if it holds nothing, since others hear it.
        if fighter != NOBODY && self.may_hear_own(Trigger::End, fighter) {
            self.raise_own(Trigger::End, fighter, 0);
        }
        let mut walk = self.walk(List::End, side);
        while let Some(id) = self.next_holder(&mut walk) {
            if id != fighter && id < joined {
                self.raise_own(Trigger::End, id, 0);
            }
        }
    }

    /// Those who joined since the turn began are left out.
    #[inline(never)]
    fn count_supporters(&mut self, side: Side, joined: Id) {
        let fighter = self.state.fighters[side];
        let mut walk = self.walk(List::Turn, side);
        while let Some(id) = self.next_holder(&mut walk) {
            if id == fighter || id >= joined {
                continue;
            }
            let strikes = if self.has_steady_strikes(id) && self.is_alive(id) {
                let place = self.place(id);
                self.steady_strikes(id, place)
            } else {
                self.state.keeps_supporters[side] = false;
                self.raise_own(Trigger::Turn, id, 0)
            };
            if strikes > 0 {
                self.state.supporters[side].push((id, strikes));
            }
        }
    }

    /// Whether its `turn` must come to the same as that of any unit of its template in its place.
    /// A watcher is told of each ability that changes the count, so only the lean variant skips them.
    #[inline(always)]
    fn has_steady_strikes(&self, id: Id) -> bool {
        V::IS_LEAN && self.held(id) & self.sets.unsteady == 0 && self.unit(id).unusual_numbers == 0
    }

    #[inline(always)]
    fn steady_strikes(&mut self, id: Id, place: i64) -> u32 {
        match self.template(id).known_strikes.get(place) {
            Some(strikes) => strikes,
            None => self.learn_strikes(id, place),
        }
    }

    #[inline(never)]
    fn learn_strikes(&mut self, id: Id, place: i64) -> u32 {
        let strikes = self.raise_own(Trigger::Turn, id, (place == 1).into());
        // In a battle that was cut short, no ability has fired.
        if !self.is_over() {
            self.template(id).known_strikes.set(place, strikes);
        }
        strikes
    }

    /// To be called when a unit's `turn` may come to something else.
    #[inline(always)]
    pub(super) fn recount_strikes_of(&mut self, id: Id) {
        let side = self.unit(id).side;
        self.state.kept_strikes[side] = None;
        self.state.keeps_supporters[side] &= id == self.state.fighters[side];
    }

    /// To be called when units of a side have changed places.
    #[inline(always)]
    pub(super) fn recount_strikes(&mut self, side: Side) {
        self.state.kept_strikes[side] = None;
        self.state.keeps_supporters[side] = false;
    }
}
