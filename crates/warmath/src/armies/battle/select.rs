//! Works out which units a target means.

use super::fire::Moment;
use super::{Id, NOBODY, Play};
use crate::armies::Mode;
use crate::engine::{Chance, Observer, Side};
use crate::rules::{Base, Expr, Pick, Selector, Step, Target};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    /// During a duel of a straight fight, only `always` abilities reach outside the pair.
    #[inline(always)]
    pub(super) fn is_confined(&self) -> bool {
        self.state.is_pair_alone && !self.state.is_boosting
    }

    #[inline(always)]
    pub(super) fn is_within_reach(&self, id: Id) -> bool {
        !self.is_confined() || self.state.pair.contains(&id)
    }

    /// The unit that a target starts from. A group's steps are seen from it.
    #[inline(always)]
    fn anchor(&self, base: Base, moment: &Moment) -> Id {
        match base {
            Base::Source => moment.source,
            Base::Victim => moment.victim,
            Base::Candidate => moment.candidate,
            Base::Enemies => self.enemy_at_hand(moment),
            _ => moment.holder,
        }
    }

    fn enemy_at_hand(&self, moment: &Moment) -> Id {
        let enemy = self.unit(moment.holder).side.other();
        let is_enemy = |&id: &Id| id != NOBODY && self.unit(id).side == enemy;
        [moment.victim, moment.source].into_iter().find(is_enemy).unwrap_or(self.front(enemy))
    }

    /// The unit that a single target means.
    #[inline(always)]
    pub(super) fn single(&self, target: Target, moment: &Moment) -> Id {
        let start = self.anchor(target.base, moment);
        target.step.map_or(start, |step| (0..target.distance).fold(start, |id, _| self.neighbour(id, step)))
    }

    /// Whether `id` can be in the target of any holder on `side`.
    #[inline(always)]
    pub(super) fn may_include(&self, target: Target, side: Side, id: Id) -> bool {
        let own_side = self.state.units.get(id as usize).map(|unit| unit.side == side);
        match target.base {
            Base::Holder | Base::Allies | Base::Army => own_side == Some(true),
            Base::Enemies => own_side == Some(false),
            _ => true,
        }
    }

    #[inline(always)]
    pub(super) fn includes(&self, target: Target, moment: &Moment, id: Id) -> bool {
        match (target.base, target.step) {
            (Base::Everyone, _) => true,
            (Base::Holder, None) => id == moment.holder,
            _ => id != NOBODY && self.includes_other(target, moment, id),
        }
    }

    fn includes_other(&self, target: Target, moment: &Moment, id: Id) -> bool {
        if target.is_single() {
            return self.single(target, moment) == id;
        }
        let is_member = !target.is_group() || self.may_include(target, self.unit(moment.holder).side, id);
        let Some(step) = target.step else {
            return is_member && (target.base != Base::Allies || id != moment.holder);
        };
        let anchor = self.anchor(target.base, moment);
        if !is_member || anchor == NOBODY || self.game.mode == Mode::Straight {
            return false;
        }
        match step {
            Step::Ahead => self.unit(id).rank < self.unit(anchor).rank,
            Step::Behind => self.unit(id).rank > self.unit(anchor).rank,
            Step::Adjacent => id == self.unit(anchor).ahead || id == self.unit(anchor).behind,
        }
    }

    /// Pushes the selected units onto `chosen`, and returns where they begin there.
    pub(super) fn select(&mut self, selector: &Selector, standing: Standing, moment: &mut Moment) -> usize {
        let start = self.gather(selector.target, selector.filter.as_ref(), standing, moment);
        if let Some((pick, count)) = &selector.pick {
            let count =
                self.evaluate(count, moment).clamp(0, (self.state.chosen.len() - start) as i64) as usize;
            self.rank_by(pick, start, count, moment);
            self.state.chosen.truncate(start + count);
        }
        start
    }

    /// Like `select`, without a pick. Side `a` comes first, and each side front to back.
    pub(super) fn gather(
        &mut self,
        target: Target,
        filter: Option<&Expr>,
        standing: Standing,
        moment: &mut Moment,
    ) -> usize {
        let start = self.state.chosen.len();
        let consider = |play: &mut Self, id: Id, moment: &mut Moment| {
            if play.is_eligible(id, standing) && play.holds_of(id, filter, moment) {
                play.state.chosen.push((0, id));
            }
        };
        if target.is_single() {
            consider(self, self.single(target, moment), moment);
        } else if target.step == Some(Step::Adjacent) {
            let anchor = self.anchor(target.base, moment);
            [Step::Ahead, Step::Behind]
                .into_iter()
                .for_each(|step| consider(self, self.neighbour(anchor, step), moment));
        } else {
            for side in Side::BOTH {
                let mut id =
                    if self.is_confined() { self.state.pair[side] } else { self.state.lines[side].front };
                let is_wanted = self.may_include(target, self.unit(moment.holder).side, id);
                while is_wanted && id != NOBODY && self.may_go_on() {
                    if self.includes(target, moment, id) {
                        consider(self, id, moment);
                    }
                    id = if self.is_confined() { NOBODY } else { self.unit(id).behind };
                }
            }
        }
        start
    }

    #[inline(always)]
    pub(super) fn is_eligible(&self, id: Id, standing: Standing) -> bool {
        let Some(unit) = self.state.units.get(id as usize) else { return false };
        self.is_within_reach(id)
            && match standing {
                Standing::Living => unit.health > 0,
                Standing::Fallen => unit.health <= 0 && !unit.has_left,
                Standing::Either => !unit.has_left,
            }
    }

    /// Brings the `count` best of `chosen[start..]` to its beginning.
    fn rank_by(&mut self, pick: &Pick, start: usize, count: usize, moment: &mut Moment) {
        let (end, side) = (self.state.chosen.len(), self.unit(moment.holder).side);
        match pick {
            Pick::First => {}
            Pick::Last => self.state.chosen[start..].reverse(),
            Pick::Random => {
                for at in (start..start + count).filter(|at| end - at > 1) {
                    let drawn = self.luck().below(side, (end - at) as u32) as usize;
                    self.state.chosen.swap(at, at + drawn);
                }
            }
            Pick::Lowest(key) => {
                for at in start..end {
                    self.state.chosen[at].0 = self.evaluate_for(self.state.chosen[at].1, key, moment);
                }
                self.state.chosen[start..].sort_by_key(|&(key, _)| key);
            }
        }
    }
}

/// Which units an effect can take as its target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Living,
    Fallen,
    Either,
}
