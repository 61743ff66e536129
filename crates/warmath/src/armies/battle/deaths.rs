//! Settling deaths: `death` abilities fire, those still dead leave, and commanders arrange their lines.

use super::Play;
use super::fire::Moment;
use super::state::Fall;
use crate::engine::{Chance, Event, Observer, Side};
use crate::rules::Trigger;

/// Deaths that one settling may hold beyond two for each unit. More can only come of dying and rising in turn.
const SPARE_DEATHS: usize = 1_000;

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        if !self.state.fallen.is_empty() {
            self.mourn();
            self.clear_the_dead();
        }
    }

    /// In a straight fight, once the duels are over.
    pub(super) fn settle_postponed(&mut self) {
        let state = &mut *self.state;
        state.is_pair_alone = false;
        state.fallen.append(&mut state.postponed);
        self.settle();
    }

    /// Fires `death` for those who fell together, front to back; then for any who fell of that.
    fn mourn(&mut self) {
        let (mut mourned, most) = (0, 2 * self.state.units.len() + SPARE_DEATHS);
        self.state.fired = 0;
        while mourned < self.state.fallen.len() {
            let (units, end) = (&self.state.units, self.state.fallen.len());
            self.state.fallen[mourned..]
                .sort_by_key(|fall| (units[fall.unit as usize].side, units[fall.unit as usize].rank));
            if end > most {
                return self.run_away(
                    self.state.fired,
                    "kill and bring back units without end, past the limit on deaths at once",
                );
            }
            for at in mourned..end {
                let Fall { unit, killer, witnesses } = self.state.fallen[at];
                self.fire(Trigger::Death, &mut Moment { witnesses, ..Moment::new(killer, unit, 0) });
            }
            mourned = end;
        }
    }

    fn clear_the_dead(&mut self) {
        if self.state.is_pair_alone {
            let witnesses = self.state.pair;
            return self
                .state
                .postponed
                .extend(self.state.fallen.drain(..).map(|fall| Fall { witnesses, ..fall }));
        }
        let mut bereaved = [false; 2];
        for at in 0..self.state.fallen.len() {
            let unit = self.state.fallen[at].unit;
            bereaved[self.unit(unit).side] = true;
            if !self.is_alive(unit) && !self.unit(unit).has_left {
                self.unlink(unit);
                self.free_row(unit);
                self.unit_mut(unit).has_left = true;
                if !self.state.status.is_over() {
                    self.observer.see(|| Event::Left { unit });
                }
            }
        }
        self.state.fallen.clear();
        for side in Side::BOTH {
            if bereaved[side] && !self.state.status.is_over() {
                self.arrange(side);
                self.rouse_front(side);
                self.state.is_duel_over |= self.state.lines[side].front != self.state.pair[side];
            }
        }
    }
}
