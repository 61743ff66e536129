//! The two halves of settling deaths. A flow says when each happens.

use super::{EventContext, Executor, Fall, Id, Presence, State};
use crate::model::{Event, Side};
use crate::program::Variant;
use crate::program::ability_set::AbilitySet;
use crate::rules::Trigger;

/// Deaths that one settling may hold beyond two for each unit. More can only come of dying and rising in turn.
const SPARE_DEATHS: usize = 1_000;

impl<V: Variant> Executor<'_, V> {
    /// Raises `death` for those who fell together, front to back; then for any who fell of that.
    #[inline(always)]
    pub fn raise_deaths(&mut self) {
        match self.state.fallen[..] {
            [fall] if !self.hears(self.audience(fall.killer, fall.unit), Trigger::Death) => {}
            _ => self.raise_heard_deaths(),
        }
    }

    pub(super) fn most_deaths(&self) -> usize {
        2 * self.state.joined() as usize + SPARE_DEATHS
    }

    #[inline(never)]
    fn raise_heard_deaths(&mut self) {
        let most = self.most_deaths();
        let mut raised = 0;
        while raised < self.state.fallen.len() {
            let State { units, fallen, .. } = &mut *self.state;
            let end = fallen.len();
            if end > most {
                return self.fail_endless_deaths();
            }
            fallen[raised..].sort_by_key(|fall| (units[fall.unit].side, units[fall.unit].rank));
            for at in raised..end {
                let Fall { unit, killer, witnesses } = self.state.fallen[at];
                self.state.witnesses = witnesses;
                self.raise(Trigger::Death, &mut EventContext::new(killer, unit, 0), None);
            }
            raised = end;
        }
    }

    /// Those of the fallen who are still down leave; `on_leaving` sees each just before.
    /// Returns, by side, whether anybody fell there.
    #[inline(always)]
    pub fn remove_the_dead(&mut self, mut on_leaving: impl FnMut(&State<V::Units>, Id)) -> [bool; 2] {
        // One death at a time is the rule, and needs no tally by side.
        if let [Fall { unit, .. }] = self.state.fallen[..] {
            let side = self.unit(unit).side;
            let mut losses = Losses::NONE;
            self.state.fallen.clear();
            self.remove_if_dead(unit, &mut losses, &mut on_leaving);
            self.close_ranks(side, &losses);
            return [side == Side::A, side == Side::B];
        }
        self.remove_several(&mut on_leaving)
    }

    #[inline(never)]
    fn remove_several(&mut self, on_leaving: &mut impl FnMut(&State<V::Units>, Id)) -> [bool; 2] {
        let mut losses = [Losses::NONE; 2];
        for at in 0..self.state.fallen.len() {
            let id = self.state.fallen[at].unit;
            self.remove_if_dead(id, &mut losses[self.unit(id).side], on_leaving);
        }
        self.state.fallen.clear();
        Side::BOTH.into_iter().for_each(|side| self.close_ranks(side, &losses[side]));
        losses.map(|losses| losses.is_any)
    }

    #[inline(always)]
    fn remove_if_dead(
        &mut self,
        id: Id,
        losses: &mut Losses,
        on_leaving: &mut impl FnMut(&State<V::Units>, Id),
    ) {
        let unit = self.unit_mut(id);
        losses.is_any = true;
        if unit.health > 0 || unit.has_left() {
            return;
        }
        unit.presence = Presence::Left;
        losses.held |= V::narrow(unit.held);
        losses.last_rank = losses.last_rank.max(unit.rank);
        on_leaving(&self.state, id);
        self.give_up_row(id);
        self.unlink(id);
        if !self.is_over() {
            self.tell(move |_| Event::Left { unit: id });
        }
    }

    #[inline(always)]
    fn close_ranks(&mut self, side: Side, losses: &Losses) {
        if !losses.is_any {
            return;
        }
        self.note_moves(side);
        if V::narrow(losses.held) & self.sets.on_any_list != 0 {
            self.unlist_departed(side, losses.held, losses.last_rank);
        }
    }
}

/// One side's, in one settling.
#[derive(Clone, Copy)]
struct Losses {
    /// Even if they have risen again.
    is_any: bool,
    /// The abilities of those who leave.
    held: AbilitySet,
    /// That of the hindmost who leaves.
    last_rank: i32,
}

impl Losses {
    const NONE: Self = Self { is_any: false, held: 0, last_rank: i32::MIN };
}
