//! Abilities that a table of blows can hold: they follow every hit, and depend on nothing but its damage.

use super::is_arithmetic;
use crate::rules::{Ability, Action, Base, Effect, Expr, Step, Target, Trigger};

#[derive(Debug)]
pub(crate) struct OnHit {
    pub effect: HitEffect,
    /// 0 where the ability's condition fails.
    size: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum HitEffect {
    HealStriker,
    /// Damages the unit behind the victim.
    Splash,
    /// Whenever the holder's side hits, and whatever the damage.
    HealAhead,
}

impl OnHit {
    pub(super) fn of(ability: &Ability) -> Option<Self> {
        // Every field is named, so that a new key of an ability cannot slip in unseen.
        let Ability {
            trigger: Trigger::Hit,
            by,
            to: Target { base: Base::Everyone, .. },
            waits: false,
            with_fallen: false,
            condition,
            chance: None,
            uses: None,
            effects,
            is_base: _,
            name: _,
            place: _,
            column: _,
            order: _,
        } = ability
        else {
            return None;
        };
        let [Effect { action, selector, condition: None, times: None, doer: None }] = &effects[..] else {
            return None;
        };
        let (Action::Heal(size) | Action::Damage { amount: size, as_strike: false }) = action else {
            return None;
        };
        let size = match condition {
            Some(condition) => Expr::choice(condition.clone(), size.clone(), Expr::Number(0)),
            None => size.clone(),
        };
        let beside = |base, step| Target { base, step: Some(step), distance: 1 };
        let reads_amount = size.any(&|node| matches!(node, Expr::Amount));
        let effect = match (action, *by, selector.target) {
            (Action::Heal(_), Target::HOLDER, Target::HOLDER) => HitEffect::HealStriker,
            (Action::Damage { .. }, Target::HOLDER, target)
                if target == beside(Base::Victim, Step::Behind) =>
            {
                HitEffect::Splash
            }
            (Action::Heal(_), by, target)
                if by == Target::of(Base::Army)
                    && target == beside(Base::Holder, Step::Ahead)
                    && !reads_amount =>
            {
                HitEffect::HealAhead
            }
            _ => return None,
        };
        (selector.is_plain() && size.all(&is_arithmetic)).then_some(Self { effect, size })
    }

    /// How much a holder with this value heals or deals, after a hit for `damage`.
    pub fn size(&self, value: i64, damage: i64) -> i64 {
        calculate(&self.size, value, damage)
    }
}

fn calculate(expr: &Expr, value: i64, amount: i64) -> i64 {
    let part = |part| calculate(part, value, amount);
    match expr {
        Expr::Number(number) => *number,
        Expr::Value => value,
        Expr::Amount => amount,
        Expr::Arithmetic(operator, operands) => operator.apply(part(&operands[0]), part(&operands[1])),
        Expr::Choice(parts) => part(&parts[if part(&parts[0]) != 0 { 1 } else { 2 }]),
        _ => unreachable!("`OnHit::of` accepts only arithmetic"),
    }
}
