//! Joining, leaving and standing in a line.

use super::{Id, NOBODY, Play, Unit};
use crate::armies::Mode;
use crate::engine::{Chance, Event, Observer, Side};
use crate::rules::{FULL_HEALTH, Step};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    /// Makes a unit and puts it directly behind `ahead`, or in front for `NOBODY`.
    #[inline]
    pub(super) fn join(&mut self, side: Side, profile: u32, ahead: Id) -> Id {
        let (game, id) = (self.game, self.state.units.len() as Id);
        let (made_from, mask) = (&game.profiles[profile as usize], game.masks[profile as usize]);
        let (health, row) = (made_from.health, self.shared_row(profile));
        let (lowest_health, behind, has_left) = (health, NOBODY, false);
        self.state.units.push(Unit {
            mask,
            profile,
            row,
            health,
            lowest_health,
            ahead,
            behind,
            rank: 0,
            side,
            has_left,
            slot: 0,
        });
        self.link(id, ahead);
        let line = &mut self.state.lines[side];
        line.abilities |= mask;
        if game.rules.units[made_from.recruit.unit_type].formation.is_some() {
            line.commanders.push(id);
        }
        self.observer.see(|| Event::Joined {
            unit: id,
            side: Some(side),
            name: made_from.name.clone(),
            health: health.into(),
            full_health: made_from.row[FULL_HEALTH].into(),
            stats: made_from.stats(&game.rules),
            at: None,
        });
        id
    }

    pub(super) fn shared_row(&self, profile: u32) -> u32 {
        profile * self.game.rules.row_length as u32
    }

    /// Puts a unit that is in no line directly behind `ahead`, or in front for `NOBODY`.
    #[inline]
    pub(super) fn link(&mut self, id: Id, ahead: Id) {
        let side = self.unit(id).side;
        let behind = if ahead == NOBODY { self.state.lines[side].front } else { self.unit(ahead).behind };
        let rank = match (ahead, behind) {
            (NOBODY, NOBODY) => 0,
            (_, NOBODY) => self.unit(ahead).rank + 1,
            _ => self.unit(behind).rank - 1,
        };
        self.unit_mut(id).rank = rank;
        self.connect(side, ahead, id);
        self.connect(side, id, behind);
        self.state.lines[side].length += 1;
        self.state.rolls[side].is_current = false;
        let (mut crowded, mut taken) = (ahead, rank);
        while crowded != NOBODY && self.unit(crowded).rank >= taken {
            taken -= 1;
            self.unit_mut(crowded).rank = taken;
            crowded = self.unit(crowded).ahead;
            self.state.work += 1;
        }
    }

    pub(super) fn unlink(&mut self, id: Id) {
        self.forget_holder(id);
        self.leave_group(id);
        let Unit { side, ahead, behind, slot, .. } = *self.unit(id);
        self.state.rolls[side].strike_off(slot);
        self.connect(side, ahead, behind);
        self.state.lines[side].length -= 1;
        (self.unit_mut(id).ahead, self.unit_mut(id).behind) = (NOBODY, NOBODY);
        self.rouse_around(ahead);
        self.rouse_around(behind);
    }

    #[inline]
    fn connect(&mut self, side: Side, ahead: Id, behind: Id) {
        *if ahead == NOBODY { &mut self.state.lines[side].front } else { &mut self.unit_mut(ahead).behind } =
            behind;
        *if behind == NOBODY { &mut self.state.lines[side].back } else { &mut self.unit_mut(behind).ahead } =
            ahead;
        self.state.counted = None;
    }

    /// The unit that fights for a side.
    #[inline]
    pub(super) fn front(&self, side: Side) -> Id {
        if self.state.is_pair_alone { self.state.pair[side] } else { self.state.lines[side].front }
    }

    /// In a straight fight nobody is ahead of or behind anybody.
    #[inline]
    pub(super) fn neighbour(&self, id: Id, step: Step) -> Id {
        match self.state.units.get(id as usize).filter(|_| self.game.mode != Mode::Straight) {
            Some(unit) if step == Step::Ahead => unit.ahead,
            Some(unit) => unit.behind,
            None => NOBODY,
        }
    }

    /// 1 for the front unit.
    #[inline(always)]
    pub(super) fn place(&mut self, id: Id) -> i64 {
        self.place_on_roll(id)
            .filter(|_| self.game.mode != Mode::Straight)
            .unwrap_or_else(|| self.count_place(id))
    }

    fn count_place(&mut self, id: Id) -> i64 {
        let (mut place, mut walker) = (0, id);
        while walker != NOBODY {
            if let Some((_, known)) = self.state.counted.filter(|counted| counted.0 == walker) {
                place += known;
                break;
            }
            (place, walker) = (place + 1, self.neighbour(walker, Step::Ahead));
            self.state.work += 1;
        }
        self.state.counted = Some((id, place));
        place
    }
}
