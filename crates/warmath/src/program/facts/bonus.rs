//! Whom an `always` ability reaches, and whether its bonuses can be summed beforehand.

use crate::limits;
use crate::program::linear::Linear;
use crate::rules::{Ability, Action, Allegiance, Base, Column, Effect, Operation, Slot, Target};

/// The most that one holder may add to a sum, so that no army can overflow it.
const LARGEST_SHARE: i64 = 100 * limits::STAT;

#[derive(Debug)]
pub(in crate::program) struct Bonus {
    pub is_for_holder_only: bool,
    /// If it sets a stat, the order of that stat's bonuses matters.
    pub only_adds: bool,
    /// All that it does, if that is to add to whole sides a number that depends on `value` alone.
    pub shares: Option<Vec<Share>>,
}

/// What each living holder adds to one stat of a whole side, or of both.
#[derive(Debug)]
pub(in crate::program) struct Share {
    pub column: Column,
    pub receivers: Allegiance,
    pub leaves_out_holder: bool,
    size: Linear,
}

impl Share {
    pub fn size(&self, value: i32) -> i64 {
        if value == 0 { 0 } else { self.size.at(value.into(), 0) }
    }
}

impl Bonus {
    pub(super) fn of(ability: &Ability) -> Self {
        let effects = || ability.effects.iter();
        let shares: Option<Vec<Vec<Share>>> = effects().map(shares).collect();
        Self {
            is_for_holder_only: effects().all(|effect| effect.selector.target == Target::HOLDER),
            only_adds: effects().all(|effect| matches!(effect.action, Action::Change(Operation::Add, _))),
            shares: shares
                .filter(|_| ability.condition.is_none())
                .map(|all| all.into_iter().flatten().collect()),
        }
    }
}

fn shares(effect: &Effect) -> Option<Vec<Share>> {
    let Effect {
        action: Action::Change(Operation::Add, changes),
        selector,
        condition: None,
        times: None,
        doer: None,
    } = effect
    else {
        return None;
    };
    if !selector.is_plain() || !selector.target.is_group() || selector.target.step.is_some() {
        return None;
    }
    let mut shares: Vec<Share> = Vec::new();
    for (slot, operand) in changes {
        let Slot::Stat(column) = *slot else { return None };
        let size = Linear::of(operand)?;
        let is_named_twice = shares.iter().any(|share| share.column == column);
        if size.place != 0 || size.greatest_size()? > LARGEST_SHARE || is_named_twice {
            return None;
        }
        let leaves_out_holder = selector.target.base == Base::Allies;
        shares.push(Share { column, receivers: Allegiance::of(selector.target), leaves_out_holder, size });
    }
    Some(shares)
}
