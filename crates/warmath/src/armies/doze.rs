//! Finds the abilities that most of a long line need not be asked about.

use crate::rules::{Ability, Action, Arithmetic, Base, Expr, Field, Target, Trigger};

/// When an ability is sure to do nothing, so that a long line need not ask it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Doze {
    /// It only heals this unit, who is unhurt.
    WhileUnhurt(Target),
    /// It needs `self.place <= value`, and its holder stands farther back.
    WhileFarBack,
}

impl Doze {
    pub fn of(ability: &Ability) -> Option<Self> {
        if let Some(Expr::Arithmetic(Arithmetic::AtMost, operands)) = &ability.condition
            && let [Expr::Field(Target::HOLDER, Field::Place), Expr::Value] = &**operands
        {
            return Some(Self::WhileFarBack).filter(|_| ability.trigger != Trigger::Always);
        }
        let [effect] = &ability.effects[..] else { return None };
        let patient = effect.selector.target;
        let is_near = patient.base == Base::Holder && patient.is_single() && patient.distance <= 1;
        let can_fail = ability.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Division(..))));
        let leaves_no_trace = ability.uses.is_none() && !ability.involves_chance() && !can_fail;
        (matches!(effect.action, Action::Heal(_)) && is_near && leaves_no_trace)
            .then_some(Self::WhileUnhurt(patient))
    }
}
