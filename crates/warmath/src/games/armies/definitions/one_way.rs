//! Finds out whether a phase's fire goes one way only: it takes nothing but the health of living enemies, and
//! nothing that it reads of its own side depends on health. Then each side's losses are independent of the other's.
//!
//! Each word that is accepted is listed, so a new one is left out until somebody lets it in.

use crate::rules::{Action, Base, Effect, Expr, Field, Selector, Target};

/// What the fire reads of the rest of the striker's side. `None` if it does not go one way.
pub(super) fn own_side_readings(effects: &[Effect], victim: &Selector) -> Option<Vec<Expr>> {
    let mut readings = Readings(Vec::new());
    // A unit that finds no victim gives up its other strikes, which is the same only if they would find none.
    victim.filter.as_ref().is_none_or(|filter| !filter.involves_chance()).then_some(())?;
    let keys = victim.pick.iter().flat_map(|pick| &pick.0.keys);
    // Until a victim is chosen, `victim` is the front unit, which may have fallen.
    let reads_front = |node: &Expr| matches!(node, Expr::Field(Target { base: Base::Victim, .. }, _));
    for expr in victim.filter.iter().chain(keys) {
        (!expr.any(&reads_front)).then_some(())?;
        readings.expression(expr, true)?;
    }
    readings.effects(effects, false)?;
    Some(readings.0)
}

/// Whether such fire leaves a number of the striker's as it is.
pub(super) fn is_steady(expr: &Expr) -> bool {
    is_of_own_side(expr, false)
}

struct Readings(Vec<Expr>);

impl Readings {
    /// `is_enemy_at_hand` says what `target` means around them.
    fn effects(&mut self, effects: &[Effect], is_enemy_at_hand: bool) -> Option<()> {
        for effect in effects {
            let target = effect.selector.target;
            let is_at_enemy = is_enemy(target, is_enemy_at_hand) || target == Target::of(Base::Enemies);
            let is_on_self = target == Target::HOLDER && effect.selector.is_plain();
            match &effect.action {
                _ if effect.doer.is_some() => return None,
                Action::Damage { .. } if is_at_enemy => {}
                Action::Let(_) | Action::Cancel if is_at_enemy || is_on_self => {}
                Action::Block { effects, .. } if is_at_enemy || is_on_self => {
                    self.effects(effects, is_at_enemy)?
                }
                _ => return None,
            }
            // Its `if` and its `times` come before it has a target of its own.
            let is_outer = |expr: &Expr| {
                [&effect.condition, &effect.times].into_iter().flatten().any(|own| std::ptr::eq(own, expr))
            };
            for expr in effect.expressions() {
                self.expression(expr, if is_outer(expr) { is_enemy_at_hand } else { is_at_enemy })?;
            }
        }
        Some(())
    }

    fn expression(&mut self, expr: &Expr, is_enemy_at_hand: bool) -> Option<()> {
        use Expr::*;
        if is_of_own_side(expr, false) {
            let looks_around = |node: &Expr| match node {
                Field(whose, field) => whose.step.is_some() || *field == self::Field::Place,
                _ => matches!(node, Count(..) | Gather(..)),
            };
            self.0.extend(expr.any(&looks_around).then(|| expr.clone()));
            return Some(());
        }
        match expr {
            Field(whose, field) => {
                let is_own_roll = is_striker(*whose) && whose.step.is_none() && expr.involves_chance();
                (is_own_roll || (is_enemy(*whose, is_enemy_at_hand) && *field != self::Field::Place))
                    .then_some(())
            }
            Local(_) | Roll(_) | Pool(_) | Lucky(_) | Reading(..) | Arithmetic(..) | Division(..)
            | Choice(_) | Chosen(_) => {
                expr.children().iter().try_for_each(|child| self.expression(child, is_enemy_at_hand))
            }
            _ => None,
        }
    }
}

fn is_enemy(target: Target, is_enemy_at_hand: bool) -> bool {
    target == Target::of(Base::Victim) || (is_enemy_at_hand && target == Target::of(Base::Candidate))
}

fn is_striker(target: Target) -> bool {
    matches!(target.base, Base::Holder | Base::Source)
}

/// Whether it is the same throughout the phase, and cannot fail. Within a count, `target` is of the own side.
fn is_of_own_side(expr: &Expr, is_in_count: bool) -> bool {
    let is_own = |target: Target| is_striker(target) || (is_in_count && target.base == Base::Candidate);
    let are_all = |is_in_count| expr.children().iter().all(|child| is_of_own_side(child, is_in_count));
    match expr {
        Expr::Number(_) => true,
        Expr::Field(whose, field) => {
            is_own(*whose)
                && matches!(field, Field::Place | Field::Attack | Field::Is(_) | Field::Stat(_) | Field::Side)
        }
        Expr::Count(target, _) | Expr::Gather(_, target, _) => {
            (is_own(*target) || matches!(target.base, Base::Army | Base::Allies)) && are_all(true)
        }
        Expr::Arithmetic(..) | Expr::Choice(_) | Expr::Chosen(_) => are_all(is_in_count),
        _ => false,
    }
}
