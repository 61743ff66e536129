//! Works out which units a target means.

use std::ops::Range;

use super::{EventContext, Executor, Id, NOBODY, Presence, Reach, Role, Unit};
use crate::model::Side;
use crate::program::Variant;
use crate::rules::{Allegiance, Base, Column, Step, Target};

/// Which units an effect can take as its target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Living,
    Fallen,
    Either,
    /// Living, or fallen and not yet leaving.
    Present,
}

impl Standing {
    #[inline(always)]
    pub fn admits(self, unit: &Unit) -> bool {
        match self {
            Self::Living => unit.health > 0,
            Self::Fallen => unit.health <= 0 && !unit.has_left(),
            Self::Either => !unit.has_left(),
            Self::Present => unit.presence == Presence::Present,
        }
    }

    /// `admits`, for a walk along a line, in which a jump for each unit would cost more than the test.
    #[inline(always)]
    fn test(self) -> impl Fn(&Unit) -> bool {
        let (health, furthest) = match self {
            Self::Living => (1..=i32::MAX, Presence::Left),
            Self::Fallen => (i32::MIN..=0, Presence::Settled),
            Self::Either => (i32::MIN..=i32::MAX, Presence::Settled),
            Self::Present => (i32::MIN..=i32::MAX, Presence::Present),
        };
        let (least, span) = (*health.start(), health.end().abs_diff(*health.start()));
        move |unit| unit.health.wrapping_sub(least) as u32 <= span && unit.presence as u8 <= furthest as u8
    }
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(in crate::program) fn is_within_reach(&self, id: Id) -> bool {
        !self.state.is_confined || self.state.fighters.contains(&id)
    }

    #[inline(always)]
    pub(in crate::program) fn is_eligible(&self, id: Id, standing: Standing) -> bool {
        self.somebody(id).is_some_and(|unit| standing.admits(unit)) && self.is_within_reach(id)
    }

    /// The unit that a target starts from. A group's steps are seen from it.
    #[inline(always)]
    pub(super) fn anchor(&self, base: Base, context: &EventContext) -> Id {
        match base {
            Base::Source => context[Role::Source],
            Base::Victim => context[Role::Victim],
            Base::Candidate => context[Role::Candidate],
            Base::Enemies => self.enemy_at_hand(context),
            Base::Holder | Base::Allies | Base::Army | Base::Everyone => context[Role::Holder],
        }
    }

    fn enemy_at_hand(&self, context: &EventContext) -> Id {
        let enemy = self.unit(context[Role::Holder]).side.other();
        let is_enemy = |&id: &Id| self.somebody(id).is_some_and(|unit| unit.side == enemy);
        [context[Role::Victim], context[Role::Source]]
            .into_iter()
            .find(is_enemy)
            .unwrap_or(self.state.fighters[enemy])
    }

    /// The unit that a single target means.
    pub(in crate::program) fn single(&self, target: Target, context: &EventContext) -> Id {
        let start = self.anchor(target.base, context);
        match target.step {
            None => start,
            Some(_) if self.state.ground.is_some() => self.single_on_map(start, target, context),
            Some(step) => (0..target.distance).fold(start, |id, _| self.neighbour(id, step)),
        }
    }

    /// Whether `id` can be in a target of this allegiance, for any holder on `side`.
    #[inline(always)]
    fn may_include(&self, allegiance: Allegiance, side: Side, id: Id) -> bool {
        allegiance == Allegiance::Either
            || self.somebody(id).is_some_and(|unit| allegiance.admits(unit.side == side))
    }

    /// Whether `id` is in a target, dead or alive.
    pub(in crate::program) fn includes(&self, target: Target, context: &EventContext, id: Id) -> bool {
        if target.base == Base::Everyone {
            return true;
        }
        if id == NOBODY || target.is_single() {
            return id != NOBODY && self.single(target, context) == id;
        }
        let holder = context[Role::Holder];
        if target.is_group() && !self.may_include(Allegiance::of(target), self.unit(holder).side, id) {
            return false;
        }
        let Some(step) = target.step else { return target.base != Base::Allies || id != holder };
        if self.state.ground.is_some() {
            return self.includes_on_map(target, context, id);
        }
        let anchor = self.anchor(target.base, context);
        self.somebody(anchor).filter(|_| self.state.reach != Reach::Pair).is_some_and(|unit| match step {
            Step::Ahead => self.unit(id).rank < unit.rank,
            Step::Behind => self.unit(id).rank > unit.rank,
            Step::Adjacent => {
                [Step::Ahead, Step::Behind].iter().any(|&step| self.neighbour(anchor, step) == id)
            }
        })
    }

    /// Whether nobody of this standing ahead of a unit has the ability in `column`.
    pub(in crate::program) fn is_foremost(&mut self, id: Id, column: Column, standing: Standing) -> bool {
        let mut ahead = self.neighbour(id, Step::Ahead);
        while ahead != NOBODY {
            if standing.admits(self.unit(ahead)) && self.in_row(ahead, column) != 0 {
                return false;
            }
            self.note_work(1);
            ahead = self.unit(ahead).ahead;
        }
        true
    }

    /// Visits the eligible units of a target: side `a` first, and each side front to back.
    /// `visit` must leave the lines as they are.
    #[inline(always)]
    pub(in crate::program) fn for_members(
        &mut self,
        target: Target,
        standing: Standing,
        context: &mut EventContext,
        mut visit: impl FnMut(&mut Self, &mut EventContext, Id),
    ) {
        if !target.is_group() || target.step.is_some() || self.state.is_confined {
            return self.for_members_in_full(target, standing, context, &mut visit);
        }
        let holder = context[Role::Holder];
        let left_out = if target.base == Base::Allies { holder } else { NOBODY };
        let own_side = self.unit(holder).side;
        let (mut side, last_side) = match Allegiance::of(target) {
            Allegiance::Own => (own_side, own_side),
            Allegiance::Enemy => (own_side.other(), own_side.other()),
            Allegiance::Either => (Side::A, Side::B),
        };
        let admits = standing.test();
        while self.spend(self.state.lines[side].length, None) {
            let mut next = self.state.front(side);
            while let Some(unit) = self.somebody(next) {
                let id = std::mem::replace(&mut next, unit.behind);
                if admits(unit) && id != left_out {
                    visit(self, context, id);
                }
            }
            if std::mem::replace(&mut side, last_side) == last_side {
                return;
            }
        }
    }

    /// The first and the last of a unit's enemies that it can reach. It pays for a walk along them.
    #[inline(always)]
    pub(in crate::program) fn reachable_enemies(&mut self, id: Id) -> [Id; 2] {
        let side = self.unit(id).side.other();
        let line = self.state.lines[side];
        if self.state.is_confined {
            return [self.state.fighters[side]; 2];
        }
        if self.spend(line.length, None) { [line.front, line.back] } else { [NOBODY; 2] }
    }

    #[inline(always)]
    pub(in crate::program) fn living_among(&self, [first, last]: [Id; 2]) -> impl Iterator<Item = Id> {
        let next = move |&id: &Id| (id != last).then(|| self.unit(id).behind);
        std::iter::successors((first != NOBODY).then_some(first), next).filter(|&id| self.unit(id).health > 0)
    }

    /// `for_members`, for any target but whole sides.
    #[inline(never)]
    fn for_members_in_full(
        &mut self,
        target: Target,
        standing: Standing,
        context: &mut EventContext,
        visit: &mut dyn FnMut(&mut Self, &mut EventContext, Id),
    ) {
        if target.step == Some(Step::Adjacent) && self.state.ground.is_some() {
            for id in self.adjacent_on_map(target, context) {
                if self.is_eligible(id, standing) {
                    visit(self, context, id);
                }
            }
            return;
        }
        if !target.is_group() || target.step == Some(Step::Adjacent) || self.state.is_confined {
            for id in self.few_members(target, context) {
                if self.is_eligible(id, standing) {
                    visit(self, context, id);
                }
            }
            return;
        }
        let own_side = self.unit(context[Role::Holder]).side;
        let side = if Allegiance::of(target) == Allegiance::Own { own_side } else { own_side.other() };
        let mut id =
            if self.spend(self.state.lines[side].length, None) { self.state.front(side) } else { NOBODY };
        while id != NOBODY {
            if standing.admits(self.unit(id)) && self.includes(target, context, id) {
                visit(self, context, id);
            }
            id = self.unit(id).behind;
        }
    }

    /// The members of a target that needs no walk along a line.
    fn few_members(&self, target: Target, context: &EventContext) -> [Id; 2] {
        if target.is_single() {
            [self.single(target, context), NOBODY]
        } else if target.step == Some(Step::Adjacent) {
            let anchor = self.anchor(target.base, context);
            [Step::Ahead, Step::Behind].map(|step| self.neighbour(anchor, step))
        } else {
            self.state.fighters.map(|id| if self.includes(target, context, id) { id } else { NOBODY })
        }
    }

    /// Brings `count` of `chosen[range]`, drawn at random, to its beginning.
    #[inline(always)]
    pub(in crate::program) fn shuffle_chosen(
        &mut self,
        Range { start, end }: Range<usize>,
        count: usize,
        context: &EventContext,
    ) {
        let side = self.unit(context[Role::Holder]).side;
        for at in start..(start + count).min(end.saturating_sub(1)) {
            let drawn = self.draw_below(side, (end - at) as u32) as usize;
            self.state.chosen.swap(at, at + drawn);
        }
    }
}
