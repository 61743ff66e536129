//! When an ability is sure to do nothing.

use super::is_arithmetic;
use crate::dice::floor_divide;
use crate::program::linear::Linear;
use crate::rules::{Ability, Action, Base, Expr, Field, Step, Trigger};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::program) enum Idle {
    /// It only heals its holder, or the neighbour that this step leads to, and that unit is unhurt.
    WhileUnhurt(Option<Step>),
    /// Its condition holds only near the front, and its holder stands farther back.
    WhileFarBack(Range),
}

/// The condition `self.place <= ...`, in any spelling.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::program) struct Range(Linear);

impl Range {
    /// The last place at which the condition holds.
    pub fn last_place(&self, value: i64) -> i64 {
        floor_divide(self.0.at(value, 0), -self.0.place)
    }

    pub(super) fn of(condition: &Expr) -> Option<Self> {
        if let Some([first, second]) = condition.as_both() {
            return Self::of(first).or_else(|| Self::of(second).filter(|_| first.all(&leaves_no_trace)));
        }
        Linear::of_comparison(condition).filter(|linear| linear.place < 0 && !linear.reads_amount()).map(Self)
    }
}

impl Idle {
    pub(super) fn of(ability: &Ability) -> Option<Self> {
        if ability.trigger == Trigger::Always {
            return None;
        }
        if let Some(range) = ability.condition.as_ref().and_then(Range::of) {
            return Some(Self::WhileFarBack(range));
        }
        let [effect] = &ability.effects[..] else { return None };
        let patient = effect.selector.target;
        let is_near = patient.base == Base::Holder && patient.is_single() && patient.distance <= 1;
        let is_free = ability.uses.is_none()
            && !ability.involves_chance()
            && ability.expressions().all(|expr| expr.all(&leaves_no_trace));
        (matches!(effect.action, Action::Heal(_)) && is_near && is_free)
            .then_some(Self::WhileUnhurt(patient.step))
    }
}

/// Whether working out a node draws nothing and cannot fail.
fn leaves_no_trace(node: &Expr) -> bool {
    match node {
        Expr::Field(_, field) => !matches!(field, Field::Roll | Field::Rolled(_)),
        Expr::Count(..) => true,
        _ => is_arithmetic(node),
    }
}
