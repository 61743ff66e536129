//! Joining, moving in and leaving a line.

use super::Units;
use super::holders::SHORT_LIST;
use super::state::Line;
use super::{Executor, Id, NOBODY, Reach, Unit};
use crate::map::Cell;
use crate::model::{Event, Side};
use crate::program::Run;
use crate::program::Variant;
use crate::rules::{FULL_HEALTH, Step};

impl<V: Variant> Executor<'_, V> {
    /// Stands a side's units in line. The runs number their templates from `first_template`.
    pub fn deploy(&mut self, side: Side, runs: &[Run], first_template: u32) {
        for run in runs {
            for _ in 0..run.count {
                self.join(side, first_template + run.template, self.state.lines[side].back);
            }
        }
        self.list_all(side);
        self.state.fighters[side] = self.state.front(side);
    }

    /// Makes a unit and puts it directly behind `ahead`, or in front for `NOBODY`. It is on no list yet.
    #[inline(always)]
    pub(super) fn join(&mut self, side: Side, template: u32, ahead: Id) -> Id {
        let id = self.state.joined();
        self.state.units.push(Unit { side, ..self.in_play.newcomers[template as usize] });
        self.link(id, ahead);
        self.share_bonuses(id, 1);
        self.tell(move |executor| {
            let template = executor.template(id);
            Event::Joined {
                unit: id,
                side: Some(side),
                name: template.name.clone(),
                health: template.health.into(),
                full_health: template.row[FULL_HEALTH].into(),
                stats: executor.shown_stats(template),
                at: executor.state.cell(id).map(Cell::position),
            }
        });
        id
    }

    /// For a unit that has been linked in the middle of a battle.
    pub(super) fn settle_in(&mut self, id: Id) {
        self.wake(id);
        self.wake_if_idle(self.unit(id).ahead);
        self.wake_if_idle(self.unit(id).behind);
    }

    pub fn move_to_front(&mut self, id: Id) {
        self.unlist(id);
        self.unlink(id);
        self.link(id, NOBODY);
        self.settle_in(id);
        self.note_moves(self.unit(id).side);
    }

    /// `order` has every unit of the line, front first.
    pub fn reorder(&mut self, side: Side, order: &[Id]) {
        self.state.work_left -= order.len() as i64;
        let Line { summons, marker, .. } = self.state.lines[side];
        self.state.lines[side] = Line { summons, marker, ..Line::default() };
        for &id in order.iter().rev() {
            self.link(id, NOBODY);
        }
        self.list_all(side);
        self.note_moves(side);
    }

    /// Brings up to date all that is kept of a side's places.
    #[inline(always)]
    pub(super) fn note_moves(&mut self, side: Side) {
        self.state.fighters[side] = self.state.front(side);
        self.wake_those_in_range(side);
        self.recount_strikes(side);
    }

    /// From now on these two fight for their sides, and abilities reach nobody else.
    pub fn set_apart(&mut self, pair: [Id; 2]) {
        self.state.fighters = pair;
        self.state.is_confined = true;
        self.state.holders.longest_plain = 0;
        Side::BOTH.into_iter().for_each(|side| self.recount_strikes(side));
    }

    /// Ends `set_apart`.
    pub fn rejoin_lines(&mut self) {
        self.state.fighters = Side::BOTH.map(|side| self.state.front(side));
        self.state.is_confined = false;
        self.state.holders.longest_plain = SHORT_LIST;
    }

    /// Puts a unit that is in no line directly behind `ahead`, or in front for `NOBODY`.
    #[inline(always)]
    fn link(&mut self, id: Id, ahead: Id) {
        let side = self.unit(id).side;
        let behind = if ahead == NOBODY { self.state.front(side) } else { self.unit(ahead).behind };
        let rank = match (ahead, behind) {
            (NOBODY, NOBODY) => 0,
            (_, NOBODY) => self.unit(ahead).rank + 1,
            _ => self.unit(behind).rank - 1,
        };
        self.unit_mut(id).rank = rank;
        self.connect(side, ahead, id);
        self.connect(side, id, behind);
        self.state.lines[side].length += 1;
        // Room is made towards the front, which is near in almost every case.
        let mut crowded = ahead;
        let mut taken = rank;
        while crowded != NOBODY && self.unit(crowded).rank >= taken {
            taken -= 1;
            self.unit_mut(crowded).rank = taken;
            crowded = self.unit(crowded).ahead;
            self.state.work_left -= 1;
        }
    }

    /// The unit keeps its rank, and its entries in the lists.
    #[inline(always)]
    pub(super) fn unlink(&mut self, id: Id) {
        let unit = self.unit_mut(id);
        let side = unit.side;
        let ahead = std::mem::replace(&mut unit.ahead, NOBODY);
        let behind = std::mem::replace(&mut unit.behind, NOBODY);
        self.connect(side, ahead, behind);
        self.state.lines[side].length -= 1;
        self.wake_if_idle(ahead);
        self.wake_if_idle(behind);
    }

    #[inline(always)]
    fn connect(&mut self, side: Side, ahead: Id, behind: Id) {
        let state = &mut *self.state;
        let line = &mut state.lines[side];
        match state.units.get_mut(ahead) {
            Some(unit) => unit.behind = behind,
            None => line.front = behind,
        }
        match state.units.get_mut(behind) {
            Some(unit) => unit.ahead = ahead,
            None => line.back = ahead,
        }
        line.counted = NOBODY;
    }

    /// `NOBODY` has none.
    #[inline(always)]
    pub(in crate::program) fn neighbour(&self, id: Id, step: Step) -> Id {
        let next = |unit: &Unit| if step == Step::Ahead { unit.ahead } else { unit.behind };
        if self.state.reach == Reach::Pair {
            return NOBODY;
        }
        let mut id = self.somebody(id).map_or(NOBODY, next);
        if let Reach::Past(gone) = self.state.reach {
            std::hint::cold_path();
            while let Some(unit) = self.somebody(id).filter(|unit| unit.presence >= gone) {
                id = next(unit);
            }
        }
        id
    }

    /// 1 for a unit with nobody ahead of it.
    #[inline(always)]
    pub(in crate::program) fn place(&mut self, id: Id) -> i64 {
        if self.neighbour(id, Step::Ahead) == NOBODY {
            return 1;
        }
        let unit = self.unit(id);
        let line = &self.state.lines[unit.side];
        let front_rank = self.unit(line.front).rank;
        let has_gaps = self.unit(line.back).rank - front_rank >= line.length as i32;
        if has_gaps { self.count_place(id) } else { (unit.rank - front_rank + 1).into() }
    }

    /// Numbers the line only as far as it is asked, so that a death in a long one costs little.
    #[inline(never)]
    fn count_place(&mut self, id: Id) -> i64 {
        let state = &mut *self.state;
        let Unit { side, rank, .. } = state.units[id];
        let line = &mut state.lines[side];
        if state.places.len() < state.units.count() as usize {
            state.places.resize(state.units.count() as usize, 0);
        }
        let (mut next, mut place) = match state.units.get(line.counted) {
            Some(counted) if counted.rank >= rank => return state.places[id as usize].into(),
            Some(counted) => (counted.behind, state.places[line.counted as usize]),
            None => (line.front, 0),
        };
        line.counted = id;
        loop {
            place += 1;
            state.places[next as usize] = place;
            state.work_left -= 1;
            if next == id {
                return place.into();
            }
            next = state.units[next].behind;
        }
    }
}
