//! What the words of a line mean on a map. As in a line, a unit's neighbours are of its own side.

use super::{EventContext, Executor, Id, NOBODY, Presence, Reach, Role};
use crate::map::Tile;
use crate::model::Side;
use crate::program::Variant;
use crate::rules::{Base, Step, Target, Trigger};

impl<V: Variant> Executor<'_, V> {
    /// 0 if either is `NOBODY`.
    pub(in crate::program) fn distance(&self, one: Id, other: Id) -> i64 {
        if one == NOBODY || other == NOBODY { 0 } else { self.ground().distance(one, other).into() }
    }

    /// `terrains` has a bit for each.
    pub(in crate::program) fn stands_in(&self, id: Id, terrains: u64) -> bool {
        let ground = self.ground();
        matches!(ground.map.tile(ground.cell(id)), Tile::Terrain(terrain) if terrains >> terrain & 1 == 1)
    }

    /// What `place` means: 1 beside an enemy.
    pub(in crate::program) fn distance_from_enemies(&mut self, id: Id) -> i64 {
        self.note_search(self.state.length(self.unit(id).side.other()).into());
        self.distance(id, self.nearest_enemy(id))
    }

    /// Of the living. Ties go to the nearer as the crow flies, and then by the army's order.
    pub(super) fn nearest_enemy(&self, id: Id) -> Id {
        let enemies = self.state.ids(self.unit(id).side.other()).filter(|&enemy| self.is_alive(enemy));
        enemies.min_by_key(|&enemy| self.remoteness(id, enemy)).unwrap_or(NOBODY)
    }

    fn remoteness(&self, one: Id, other: Id) -> (u32, i32) {
        let ground = self.ground();
        (ground.distance(one, other), ground.cell(one).spacing(ground.cell(other)))
    }

    /// The enemy that a unit's `ahead` and `behind` are reckoned from: that of the event, or else the nearest.
    fn opponent(&self, id: Id, context: &EventContext) -> Id {
        let enemy = self.unit(id).side.other();
        let on = &self.in_play.abilities.sets.on;
        let has_event =
            (on[Trigger::Always as usize] | on[Trigger::Aura as usize]) & V::only(context.ability) == 0;
        [Role::Source, Role::Victim]
            .map(|role| context[role])
            .into_iter()
            .filter(|_| has_event)
            .find(|&party| self.somebody(party).is_some_and(|unit| unit.side == enemy))
            .unwrap_or_else(|| self.nearest_enemy(id))
    }

    /// Where a single target with steps leads from `start`.
    #[inline(never)]
    pub(super) fn single_on_map(&self, start: Id, target: Target, context: &EventContext) -> Id {
        let opponent = if start == NOBODY { NOBODY } else { self.opponent(start, context) };
        if opponent == NOBODY {
            return NOBODY;
        }
        let ground = self.ground();
        let away = ground.cell(opponent).offset_to(ground.cell(start));
        let next = |id: Id, _| match target.step {
            Some(Step::Behind) => {
                let cell = ground.map.grid.next_cell(ground.cell(id), away)?;
                ground.unit_at(self.unit(id).side, cell).filter(|&found| self.is_on_the_ground(found))
            }
            _ => {
                let neighbours =
                    self.neighbours(id, self.unit(id).side).filter(|&other| self.is_alive(other));
                let nearest = neighbours.min_by_key(|&other| (self.remoteness(other, opponent), other))?;
                (ground.distance(nearest, opponent) <= ground.distance(id, opponent)).then_some(nearest)
            }
        };
        (0..target.distance).try_fold(start, next).unwrap_or(NOBODY)
    }

    /// The fallen keep their cells while deaths are settled, but are passed over as they are in a line.
    fn is_on_the_ground(&self, id: Id) -> bool {
        self.unit(id).presence < if let Reach::Past(gone) = self.state.reach { gone } else { Presence::Left }
    }

    /// Those of a side in the cells around a unit, in reading order.
    fn neighbours(&self, id: Id, side: Side) -> impl Iterator<Item = Id> + use<V> {
        let (ground, mut found, mut count) = (self.ground(), [NOBODY; 8], 0);
        ground.visit_in_reach(side, ground.cell(id), 1, |other| {
            if other != id && self.is_on_the_ground(other) {
                found[count] = other;
                count += 1;
            }
        });
        found.into_iter().take(count)
    }

    /// `enemies.adjacent` are those around the holder.
    pub(super) fn adjacent_on_map(
        &self,
        target: Target,
        context: &EventContext,
    ) -> impl Iterator<Item = Id> + use<V> {
        let is_hostile = target.base == Base::Enemies;
        let centre = if is_hostile { context[Role::Holder] } else { self.anchor(target.base, context) };
        let side = self.somebody(centre).map(|unit| if is_hostile { unit.side.other() } else { unit.side });
        side.map(|side| self.neighbours(centre, side)).into_iter().flatten()
    }

    /// For a target of several that has a step. `id` is of a side that it can include.
    #[inline(never)]
    pub(super) fn includes_on_map(&self, target: Target, context: &EventContext, id: Id) -> bool {
        if target.step == Some(Step::Adjacent) {
            return self.adjacent_on_map(target, context).any(|other| other == id);
        }
        let holder = context[Role::Holder];
        let opponent = self.opponent(holder, context);
        let [anchor, seen_from] =
            if target.base == Base::Enemies { [opponent, holder] } else { [holder, opponent] };
        let [own, other] = [anchor, id].map(|unit| self.distance(unit, seen_from));
        opponent != NOBODY && if target.step == Some(Step::Ahead) { other < own } else { other > own }
    }
}
