//! What can be told of targets before a battle.

use crate::rules::{Ability, Allegiance, Base, Target};

/// `source` or `victim` as `self`, where `by` or `to` makes it so.
pub(super) fn resolved(target: Target, ability: &Ability) -> Target {
    if ability.is_holder(target.base) { Target { base: Base::Holder, ..target } } else { target }
}

/// Whether two targets are likely to have a unit in common.
pub(super) fn overlaps(first: Target, second: Target, ability: &Ability) -> bool {
    let [first, second] = [first, second].map(|target| resolved(target, ability));
    if first.is_single() && second.is_single() {
        return first == second;
    }
    let has_holder =
        |target: Target| target.step.is_none() && matches!(target.base, Base::Army | Base::Everyone);
    if first == Target::HOLDER || second == Target::HOLDER {
        return has_holder(first) || has_holder(second);
    }
    let sides = [first, second].map(Allegiance::of);
    sides[0] == sides[1] || sides.contains(&Allegiance::Either)
}
