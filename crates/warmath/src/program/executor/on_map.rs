//! A unit's turn on a map: where it walks, and whom it can strike.

use std::sync::Arc;

use super::{EventContext, Executor, Id, NOBODY, Role, State, Units};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::map::{Cell, Ground, Map, Route, Walker};
use crate::model::{Event, Side, Stat};
use crate::program::{MapColumns, Template, Variant};
use crate::rules::Trigger;
use crate::text::grouped;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Stance {
    #[default]
    Advance,
    Hold,
    KeepAway,
}

/// How all units move.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Manner {
    /// Whether ties between cells are drawn. Otherwise the first in reading order is taken.
    pub draws_ties: bool,
    pub closes_up: bool,
}

#[derive(Debug, Clone)]
pub(super) struct OnMap {
    pub ground: Ground,
    manner: Manner,
    route: Route,
}

impl OnMap {
    pub fn copy_from(&mut self, other: &Self) {
        self.ground.copy_from(&other.ground);
        self.manner = other.manner;
    }
}

impl<U: Units> State<U> {
    /// `None` in a battle without a map.
    pub fn cell(&self, id: Id) -> Option<Cell> {
        self.ground.as_ref().map(|on_map| on_map.ground.cell(id))
    }

    /// What finding ways has taken so far.
    pub fn work_on_map(&self) -> u64 {
        self.ground.as_ref().map_or(0, |on_map| on_map.ground.work)
    }
}

const ONLY_ON_MAP: &str = "only a battle on a map asks";

impl<V: Variant> Executor<'_, V> {
    /// Comes before `deploy`. `starts` has a cell for each unit of each side.
    pub fn take_the_field(&mut self, map: &Arc<Map>, starts: &[Vec<Cell>; 2], manner: Manner) {
        let mut ground = Ground::new(map.clone());
        for side in Side::BOTH {
            starts[side].iter().for_each(|&cell| ground.add(side, cell));
        }
        self.state.ground = Some(Box::new(OnMap { ground, manner, route: Route::default() }));
        if self.is_watched() {
            map.events().for_each(|event| self.tell(|_| event));
        }
    }

    #[inline(always)]
    pub(super) fn ground(&self) -> &Ground {
        &self.state.ground.as_ref().expect(ONLY_ON_MAP).ground
    }

    #[inline(always)]
    fn map_columns(&self) -> MapColumns {
        self.in_play.program.map.expect(ONLY_ON_MAP)
    }

    /// Those of a unit as it joins.
    pub(super) fn shown_stats(&self, template: &Template) -> Arc<[Stat]> {
        let names = &self.in_play.program.column_names;
        let stats = template.stats(|column| &names[column]);
        let Some(MapColumns { movement, reach }) = self.in_play.program.map else { return stats };
        let missing = [movement, reach].into_iter().filter(|column| !template.filled.contains(column));
        stats
            .iter()
            .cloned()
            .chain(missing.map(|column| Stat::flat(&names[column], template.row[column])))
            .collect()
    }

    /// A unit's own event, whose victim is the nearest enemy. Gives the amount, unless it is cancelled.
    #[inline(always)]
    pub fn raise_on_map(&mut self, trigger: Trigger, id: Id, amount: u32) -> Option<u32> {
        if self.hears_own(trigger, id) {
            self.raise_facing_nearest(trigger, id, amount)
        } else {
            Some(amount)
        }
    }

    #[inline(never)]
    fn raise_facing_nearest(&mut self, trigger: Trigger, id: Id, amount: u32) -> Option<u32> {
        let mut context = EventContext::new(id, self.nearest_enemy(id), amount.into());
        self.note_search(self.state.length(self.unit(id).side.other()).into());
        if context[Role::Victim] == NOBODY {
            context = self.own_context(id, amount.into());
        }
        self.raise(trigger, &mut context, None);
        (!context.is_stopped).then_some(context.amount as u32)
    }

    /// Returns how often it strikes, unless it loses its turn.
    #[inline(always)]
    pub fn begin_turn_on_map(&mut self, id: Id) -> Option<u32> {
        self.age_grants_of(id);
        self.raise_on_map(Trigger::Turn, id, 1)
    }

    #[inline(always)]
    pub fn end_turn_on_map(&mut self, id: Id) {
        self.raise_on_map(Trigger::End, id, 0);
        self.end_grants_of(id);
    }

    #[inline(always)]
    fn reach(&mut self, id: Id) -> u32 {
        self.signed_reach(id).max(0) as u32
    }

    /// Its `reach`, or as far as an ability lets it strike from. A bonus to `reach` comes on top of either.
    #[inline(always)]
    fn signed_reach(&mut self, id: Id) -> i32 {
        let column = self.map_columns().reach;
        let (own, mut beyond) = (i64::from(self.in_row(id, column)), 0);
        for bit in V::members(self.held(id) & self.in_play.abilities.far_striking) {
            let ability = self.in_play.ability(bit);
            if let (Some(range), value @ 1..) = (ability.facts.reach, self.stat(id, ability.column)) {
                beyond = beyond.max(range.last_place(value).saturating_sub(own));
            }
        }
        self.unbounded_stat(id, column).saturating_add(beyond).clamp(-limits::STAT, limits::STAT) as i32
    }

    /// Makes a unit's move. Returns whether it has taken a step.
    pub fn walk_on_map(&mut self, id: Id, stance: Stance) -> bool {
        let movement = self.stat(id, self.map_columns().movement).max(0) as u32;
        if stance == Stance::Hold || movement == 0 {
            return false;
        }
        let (side, reach) = (self.unit(id).side, self.signed_reach(id));
        // Apart from the state, it can be read while ties are drawn.
        let mut on_map = self.state.ground.take().expect(ONLY_ON_MAP);
        let OnMap { ground, manner, route } = &mut *on_map;
        let walker = Walker {
            cell: ground.cell(id),
            enemy: side.other(),
            reach: reach.saturating_sub(ground.map.reach_granted(ground.cell(id))),
            movement,
            keeps_away: stance == Stance::KeepAway,
            closes_up: manner.closes_up,
        };
        let mut tiebreak = |count| if manner.draws_ties { self.draw_below(side, count) } else { 0 };
        let work = route.plan(ground, &walker, &mut tiebreak);
        let last = route.steps.last().copied();
        if let Some(cell) = last {
            ground.shift(id, side, cell);
            route.steps.iter().for_each(|step| self.tell(|_| Event::Moved { unit: id, to: step.position() }));
        }
        self.state.ground = Some(on_map);
        self.note_search(work);
        if last.is_some() {
            self.state.round.note_lasting_change();
            self.refresh_auras();
        }
        last.is_some()
    }

    /// An enemy in reach and sight, by a pick among the program's queries; or `NOBODY`.
    #[inline(always)]
    pub fn choose_in_reach(&mut self, id: Id, pick: usize) -> Id {
        let (enemy, reach) = (self.unit(id).side.other(), self.reach(id));
        let State { ground, chosen, .. } = &mut *self.state;
        let (ground, start) = (&mut ground.as_mut().expect(ONLY_ON_MAP).ground, chosen.len());
        ground.work += ground.visit_in_reach(enemy, ground.cell(id), reach, |found| chosen.push((0, found)));
        if chosen.len() == start { NOBODY } else { self.pick_from_chosen(pick, id, start) }
    }

    /// Whether a unit has an enemy in reach and sight.
    pub fn is_on_post(&mut self, id: Id) -> bool {
        let (enemy, reach, mut is_found) = (self.unit(id).side.other(), self.reach(id), false);
        self.ground().visit_in_reach(enemy, self.ground().cell(id), reach, |_| is_found = true);
        is_found
    }

    /// Of `chosen[start..]`.
    pub(in crate::program) fn keep_chosen_in_reach(&mut self, striker: Id, start: usize) {
        let reach = self.reach(striker);
        let mut chosen = std::mem::take(&mut self.state.chosen);
        chosen.extract_if(start.., |&mut (_, id)| !self.ground().reaches(striker, reach, id)).for_each(drop);
        self.state.chosen = chosen;
    }

    /// Sets a cell aside for the unit that joins next. False if none can be come to.
    #[inline(never)]
    pub(super) fn find_cell_near(&mut self, anchor: Id, side: Side) -> bool {
        let mut on_map = self.state.ground.take().expect(ONLY_ON_MAP);
        let cells = on_map.ground.nearest_free(on_map.ground.cell(anchor));
        let is_drawn = on_map.manner.draws_ties && cells.len() > 1;
        let cell = cells.get(if is_drawn { self.draw_below(side, cells.len() as u32) as usize } else { 0 });
        cell.into_iter().for_each(|&cell| on_map.ground.add(side, cell));
        self.state.ground = Some(on_map);
        self.note_search(0);
        cell.is_some() && !self.is_over()
    }

    /// For the fallen who are about to leave.
    pub fn clear_cells_of_the_dead(&mut self) {
        let State { ground, fallen, units, .. } = &mut *self.state;
        let ground = &mut ground.as_mut().expect(ONLY_ON_MAP).ground;
        for fall in fallen.iter().filter(|fall| units[fall.unit].health <= 0) {
            ground.remove(fall.unit, units[fall.unit].side);
        }
    }

    #[inline(always)]
    pub(super) fn note_search(&mut self, work: u64) {
        let ground = &mut self.state.ground.as_mut().expect(ONLY_ON_MAP).ground;
        ground.work += work;
        if ground.work > limits::MAP_WORK {
            self.fail_lost_on_map();
        }
    }

    #[cold]
    fn fail_lost_on_map(&mut self) {
        let message = format!(
            "finding ways and enemies takes more than the limit of {} steps in one battle",
            grouped(limits::MAP_WORK)
        );
        self.fail(Diagnostic::error(message, "use fewer units or a smaller map, or set `rounds`"));
    }
}
