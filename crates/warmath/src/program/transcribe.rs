//! Marks an ability's expressions so that exact odds can tell which branches of chance come to the same.
//!
//! Five dice fall in thousands of ways, and what an ability does with them may differ in only four. So its dice
//! and its names are `Hidden`, and all that passes between them and the battle is `Noted`: each number that is
//! read, each effect that is done, and each number that an effect is given. Branches with the same notes have
//! done the same to the battle, and will in any other position in which one of them gives those notes again.

use crate::rules::{Ability, Action, Effect, Expr, Field, Operation};

/// Whether it has something to hide, and can hide it.
pub(super) fn hides_draws(ability: &Ability) -> bool {
    // The dice of such a pool are the battle's, and they would get in unnoted.
    let is_pool_of_stat = |node: &Expr| matches!(node, Expr::Pool(pool) if matches!(pool.0[1], Expr::Field(_, Field::Rolled(_))));
    let expressions = || ability.all_effects().flat_map(Effect::expressions);
    expressions().any(is_private) && !expressions().any(|expr| expr.any(&is_pool_of_stat))
}

pub(super) fn transcribe(ability: &Ability) -> Option<Ability> {
    hides_draws(ability).then_some(())?;
    let mut scribe = Scribe { sites: (ability.column as i64) << 32 };
    // A branch in which it does nothing must still differ from one in which it has not fired.
    let effects = [vec![scribe.marker()], scribe.effects(ability.effects.clone())].concat();
    Some(Ability { effects, ..ability.clone() })
}

/// Whether it has dice or names in it.
fn is_private(expr: &Expr) -> bool {
    expr.any(&|node| matches!(node, Expr::Roll(_) | Expr::Pool(_) | Expr::Lucky(_) | Expr::Local(_)))
}

struct Scribe {
    /// Each note says where it was made.
    sites: i64,
}

impl Scribe {
    fn noted(&mut self, expr: Expr) -> Expr {
        self.sites += 1;
        Expr::Noted(self.sites, Box::new(expr))
    }

    /// An effect that only notes that it was reached.
    fn marker(&mut self) -> Effect {
        let condition = Some(self.noted(Expr::Number(1)));
        Effect { condition, ..Effect::plain(Action::Change(Operation::Add, Vec::new())) }
    }

    fn effects(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let mut marked = Vec::new();
        for effect in effects {
            // Whether its doer is there is for the battle to say.
            marked.extend(effect.doer.map(|_| self.marker()));
            marked.push(self.effect(effect));
        }
        marked
    }

    fn effect(&mut self, mut effect: Effect) -> Effect {
        let begun = effect.doer.map(|_| self.noted(Expr::Number(1)));
        let condition = effect.condition.take().map(|condition| self.hidden(condition));
        let mut done = None;
        if let Action::Let(names) = &mut effect.action {
            names.iter_mut().for_each(|(_, expr)| *expr = self.hidden(expr.clone()));
        } else {
            done = Some(self.noted(Expr::Number(1)));
            effect.expressions_mut().into_iter().for_each(|expr| self.make_output(expr));
        }
        if let Action::Block { effects, .. } = &mut effect.action {
            *effects = [vec![self.marker()], self.effects(std::mem::take(effects))].concat();
        }
        Effect { condition: [begun, condition, done].into_iter().flatten().reduce(Expr::both), ..effect }
    }

    /// For a number that the battle is given.
    fn make_output(&mut self, expr: &mut Expr) {
        if is_private(expr) {
            let hidden = self.hidden(expr.clone());
            *expr = self.noted(hidden);
        }
    }

    fn hidden(&mut self, mut expr: Expr) -> Expr {
        self.note_readings(&mut expr);
        Expr::Hidden(Box::new(expr))
    }

    fn note_readings(&mut self, expr: &mut Expr) {
        use Expr::*;
        let is_calculation =
            matches!(expr, Arithmetic(..) | Choice(_) | Chosen(_) | Reading(..) | Pool(_) | Lucky(_));
        if matches!(expr, Number(_) | Local(_) | Roll(_)) {
            return;
        }
        if is_calculation && is_private(expr) {
            expr.children_mut().iter_mut().for_each(|child| self.note_readings(child));
        } else {
            expr.children_mut().iter_mut().for_each(|child| self.make_output(child));
            *expr = self.noted(expr.clone());
        }
    }
}
