//! Who acts in a phase, in what order, and at whom.

use super::course::Course;
use super::phases::{Deaths, Order, Phase, Sides, Victim, Who};
use super::rounds::Actor;
use crate::model::Side;
use crate::program::{Id, NOBODY, Variant};

/// Makes the draw of a random victim constant work in a line of any length.
#[derive(Debug, Clone, Default)]
pub(super) struct Living {
    /// By side: all the living, and some who have fallen since, in any order.
    ids: [Vec<Id>; 2],
    /// The count of arrivals for which that holds.
    as_of: Option<u32>,
}

impl Living {
    pub fn forget(&mut self) {
        self.as_of = None;
    }
}

impl<V: Variant> Course<'_, V> {
    /// Fills the schedule's list of actors, which is empty.
    #[inline(always)]
    pub(super) fn choose_actors(&mut self, phase: &Phase) {
        let acting = self.progress.schedule.acting;
        let sides = &[acting, acting.other()][..if phase.sides == Sides::Both { 2 } else { 1 }];
        let mut ids = std::mem::take(&mut self.progress.scratch);
        ids.clear();
        if !V::IS_LEAN {
            let can_wait =
                phase.order == Order::Random && phase.deaths == Deaths::AtOnce && !phase.keeps_order;
            self.progress.schedule.is_unordered = can_wait && self.executor.shortcuts().is_some();
        }
        if phase.keeps_order {
            self.recall_order(phase, sides, &mut ids);
            ids.retain(|&id| self.may_act(id, phase));
        } else {
            sides.iter().for_each(|&side| self.gather(phase, side, &mut ids));
            self.put_in_order(phase.order, &mut ids);
            self.sort_like_strikers(phase, &mut ids);
        }
        let state = &self.executor.state;
        let actor = |&id: &Id| {
            let strikes = phase.who != Who::Front || id == state.front(state.unit(id).side);
            Actor { id, strikes: strikes.into(), has_begun: false }
        };
        self.progress.schedule.actors.extend(ids.iter().rev().map(actor));
        self.progress.scratch = ids;
    }

    #[inline(always)]
    fn may_act(&mut self, id: Id, phase: &Phase) -> bool {
        (phase.deaths != Deaths::AtOnce || self.executor.is_alive(id))
            && (!phase.is_without_strikes || self.executor.has_turn_effects_for(id))
            && phase.filter.is_none_or(|filter| self.executor.passes(filter, id, id))
    }

    #[inline(always)]
    fn gather(&mut self, phase: &Phase, side: Side, ids: &mut Vec<Id>) {
        let start = ids.len();
        match phase.who {
            Who::Next => return ids.extend(self.rotate(phase, side)),
            Who::Front => self.executor.front_and_supporters(side, ids),
            Who::All => ids.extend(self.executor.state.ids(side)),
        }
        let mut kept = start;
        for at in start..ids.len() {
            if self.may_act(ids[at], phase) {
                ids[kept] = ids[at];
                kept += 1;
            }
        }
        ids.truncate(kept);
    }

    /// The first behind the marker who may act, going round to the front. The marker moves onto it.
    #[inline(always)]
    fn rotate(&mut self, phase: &Phase, side: Side) -> Option<Id> {
        let mut id = self.executor.state.marker(side);
        for _ in 0..self.executor.state.length(side) {
            let state = &self.executor.state;
            let behind = if id == NOBODY { NOBODY } else { state.unit(id).behind };
            id = if behind == NOBODY { state.front(side) } else { behind };
            if self.executor.is_alive(id) && self.may_act(id, phase) {
                self.executor.state.move_marker(id);
                return Some(id);
            }
            self.executor.note_work(1);
        }
        self.executor.spend(0, None);
        None
    }

    /// Those who joined since the order was last used come after the others.
    #[inline(never)]
    fn recall_order(&mut self, phase: &Phase, sides: &[Side], ids: &mut Vec<Id>) {
        let schedule = &mut self.progress.schedule;
        let stage = schedule.stage;
        if schedule.kept_orders.len() <= stage {
            schedule.kept_orders.resize_with(stage + 1, Default::default);
        }
        let mut kept = std::mem::take(&mut schedule.kept_orders[stage]);
        let state = &self.executor.state;
        kept.ids.retain(|&id| !state.unit(id).has_left());
        if kept.joined < state.joined() {
            ids.extend(sides.iter().flat_map(|&side| state.ids(side)).filter(|&id| id >= kept.joined));
            kept.joined = state.joined();
            self.put_in_order(phase.order, ids);
            kept.ids.append(ids);
        }
        self.sort_like_strikers(phase, &mut kept.ids);
        ids.extend_from_slice(&kept.ids);
        self.progress.schedule.kept_orders[stage] = kept;
    }

    #[inline(always)]
    fn put_in_order(&mut self, order: Order, ids: &mut [Id]) {
        match order {
            Order::Line => {}
            // In a rehearsal nothing changes, so the order cannot matter.
            _ if self.progress.schedule.is_rehearsal => {}
            Order::Random if !V::IS_LEAN && self.progress.schedule.is_unordered => {}
            Order::Random => self.executor.shuffle(ids),
            Order::Ranked(query) => {
                if self.executor.shortcuts().is_none() || !self.draw_ranking(query, ids) {
                    self.executor.rank(query, ids, ids.len());
                }
            }
        }
    }

    /// Where all fire goes one way, units of a template who act one after another do the same in any order, now and
    /// in later rounds. Exact odds then keep only one such order.
    #[inline(always)]
    fn sort_like_strikers(&mut self, phase: &Phase, ids: &mut [Id]) {
        if self.executor.shortcuts().is_some()
            && self.game.in_play.has_only_actions()
            && self.game.flow.phases().is_some_and(|flow| flow.is_one_way)
            && phase.who == Who::All
            && phase.has_steady_strikes
            && phase.own_side_readings.as_ref().is_some_and(Vec::is_empty)
        {
            let template = |id: &Id| self.executor.state.unit(*id).template;
            ids.chunk_by_mut(|one, next| template(one) == template(next)).for_each(<[Id]>::sort_unstable);
        }
    }

    /// Puts one of those who are left last in the list, unless a turn is under way.
    #[inline(never)]
    pub(super) fn draw_next_actor(&mut self) {
        let actors = &mut self.progress.schedule.actors;
        if actors.last().is_some_and(|actor| !actor.has_begun) {
            actors.retain(|actor| self.executor.is_alive(actor.id));
            if let count @ 2.. = actors.len() {
                actors.swap(count - 1, self.executor.draw_below(Side::A, count as u32) as usize);
            }
        }
    }

    /// A living enemy, or `NOBODY`.
    #[inline(always)]
    pub(super) fn choose_victim(&mut self, striker: Id, victim: Victim) -> Id {
        let side = self.executor.state.unit(striker).side;
        match victim {
            Victim::First => {
                let mut id = self.executor.state.front(side.other());
                while id != NOBODY && !self.executor.is_alive(id) && self.executor.spend(1, None) {
                    id = self.executor.state.unit(id).behind;
                }
                id
            }
            Victim::Random => self.draw_enemy_of(side),
            Victim::Chosen(query) => self.executor.choose(query, striker),
        }
    }

    fn draw_enemy_of(&mut self, side: Side) -> Id {
        let (executor, living) = (&mut self.executor, &mut self.progress.schedule.living);
        if living.as_of.replace(executor.state.arrivals) != Some(executor.state.arrivals) {
            for side in Side::BOTH {
                living.ids[side].clear();
                living.ids[side].extend(executor.state.ids(side).filter(|&id| executor.is_alive(id)));
                executor.note_work(living.ids[side].len() as u64);
            }
        }
        let enemies = &mut living.ids[side.other()];
        executor.spend(0, None);
        // With the first two living, there is a draw only where there is a choice.
        for at in 0..2 {
            while enemies.get(at).is_some_and(|&id| !executor.is_alive(id)) {
                enemies.swap_remove(at);
            }
        }
        while enemies.len() > 1 {
            let at = executor.draw_below(side, enemies.len() as u32) as usize;
            if executor.is_alive(enemies[at]) {
                return enemies[at];
            }
            enemies.swap_remove(at);
        }
        enemies.first().copied().unwrap_or(NOBODY)
    }
}
