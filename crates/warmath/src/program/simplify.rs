//! Rewrites an ability into one of the spellings that mean the same, so that its speed does not depend on which
//! its author chose.

use super::columns::ColumnFacts;
use crate::rules::{Ability, Action, Arithmetic, Base, Column, Effect, Expr, Field, Target, Trigger};

pub(super) fn simplify(written: &Ability, columns: &[ColumnFacts]) -> Ability {
    let mut ability = written.clone();
    let mut rewriter = Rewriter {
        holder_is_source: written.is_holder(Base::Source),
        holder_is_victim: written.is_holder(Base::Victim),
        unchanged_column: Some(ability.column),
    };
    for expr in [&mut ability.condition, &mut ability.uses, &mut ability.chance].into_iter().flatten() {
        rewriter.expression(expr);
    }
    let may_change = columns[ability.column].is_changed && ability.trigger != Trigger::Always;
    for (index, effect) in ability.effects.iter_mut().enumerate() {
        if may_change && (index > 0 || !acts_once(effect)) {
            rewriter.unchanged_column = None;
        }
        rewriter.effect(effect);
    }
    // The `if` of a lone effect is the ability's, unless something is spent, drawn or shown in between.
    let is_unguarded = ability.condition.is_none() && ability.uses.is_none() && ability.chance.is_none();
    if let [effect] = &mut ability.effects[..]
        && is_unguarded
        && effect.doer.is_none()
        && !columns[ability.column].is_boosted
    {
        ability.condition = effect.condition.take();
    }
    ability
}

/// Whether all of an effect's numbers are worked out before it changes anything.
fn acts_once(effect: &Effect) -> bool {
    let parts = match &effect.action {
        Action::Change(_, changes) => changes.len(),
        Action::Grant { abilities, .. } => abilities.len(),
        Action::Block { .. } | Action::Summon { .. } => return false,
        _ => 1,
    };
    parts <= 1 && effect.times.is_none() && effect.selector.target.is_single()
}

struct Rewriter {
    holder_is_source: bool,
    holder_is_victim: bool,
    /// The ability's own column, for as long as it is sure to hold `value`.
    unchanged_column: Option<Column>,
}

impl Rewriter {
    fn target(&self, target: &mut Target) {
        let is_holder = match target.base {
            Base::Source => self.holder_is_source,
            Base::Victim => self.holder_is_victim,
            _ => false,
        };
        if is_holder {
            target.base = Base::Holder;
        }
    }

    fn effect(&self, effect: &mut Effect) {
        // Within it, `self` is another unit.
        if effect.doer.is_some() {
            return;
        }
        self.target(&mut effect.selector.target);
        if matches!(effect.times, Some(Expr::Number(1))) && !matches!(effect.action, Action::Block { .. }) {
            effect.times = None;
        }
        if let Action::Block { effects, .. } = &mut effect.action {
            effects.iter_mut().for_each(|effect| self.effect(effect));
        }
        effect.expressions_mut().into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&self, expr: &mut Expr) {
        expr.children_mut().iter_mut().for_each(|child| self.expression(child));
        match expr {
            Expr::Field(target, field) => {
                self.target(target);
                if *target == Target::HOLDER && Some(*field) == self.unchanged_column.map(Field::Stat) {
                    *expr = Expr::Value;
                }
            }
            Expr::Count(target, _) | Expr::Gather(_, target, _) => self.target(target),
            _ => {
                if let Some(comparison) = without_not(expr) {
                    *expr = comparison;
                }
            }
        }
    }
}

/// `not (a > b)`, which the parser reads as `(a > b) == 0`, is `a <= b`.
fn without_not(expr: &Expr) -> Option<Expr> {
    let Expr::Arithmetic(Arithmetic::Equal, operands) = expr else { return None };
    let [Expr::Arithmetic(comparison, compared), Expr::Number(0)] = &**operands else { return None };
    let opposite = match comparison {
        Arithmetic::Equal => Arithmetic::Unequal,
        Arithmetic::Unequal => Arithmetic::Equal,
        Arithmetic::Less => Arithmetic::AtLeast,
        Arithmetic::AtLeast => Arithmetic::Less,
        Arithmetic::Greater => Arithmetic::AtMost,
        Arithmetic::AtMost => Arithmetic::Greater,
        _ => return None,
    };
    Some(Expr::Arithmetic(opposite, compared.clone()))
}
