//! Finds out whether it can matter who stands where in a line, in a flow with phases.
//!
//! Each word that is accepted is listed, so a new one is left out until somebody lets it in.

use super::Rules;
use crate::games::armies::flow::{Deaths, Order, Phase, Phases, Victim, Who};
use crate::program::InPlay;
use crate::rules::{
    Ability, Action, Arithmetic, Base, Column, Effect, Expr, Field, Pick, Selector, Target, Ties, Trigger,
};

/// Which units of a side can change places with no change to the odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symmetry {
    None,
    /// Neighbours of one template, whatever has befallen them.
    Like,
    All,
}

impl Rules {
    /// `tells_apart` says whether no two templates of the side in question have the same number in a column.
    pub fn symmetry(
        &self,
        flow: &Phases,
        in_play: &InPlay,
        tells_apart: &dyn Fn(Column) -> bool,
    ) -> Symmetry {
        // Fire that goes one way changes no stat.
        let is_one_way = flow.is_one_way && in_play.has_only_actions();
        let words = Words { tells_apart: &|column| is_one_way && tells_apart(column), sees: Sees::Event };
        let is_blind = |column: Column| self.ability_in(column).is_some_and(|own| words.ability(own, flow));
        if flow.settings.opener.is_some() || !in_play.abilities().all(|ability| is_blind(ability.column)) {
            return Symmetry::None;
        }
        let words = Words { sees: Sees::NoVictim, ..words };
        let of_each = flow.phases.iter().map(|phase| self.symmetry_of(phase, &words, is_one_way));
        of_each.min().unwrap_or(Symmetry::None)
    }

    fn symmetry_of(&self, phase: &Phase, words: &Words, is_one_way: bool) -> Symmetry {
        let queries = &self.queries;
        let mut numbers = phase.filter.iter().chain(&phase.strikes).map(|&query| queries.number(query));
        let is_blind = phase.who == Who::All
            && numbers.all(|number| words.expression(number))
            && match phase.victim {
                Victim::First => false,
                Victim::Random => true,
                Victim::Chosen(query) => words.selector(queries.choice(query)),
            };
        let is_simultaneous = is_one_way && phase.deaths == Deaths::After;
        match phase.order {
            _ if !is_blind => Symmetry::None,
            Order::Random => Symmetry::All,
            Order::Ranked(query) if words.pick(queries.ranking(query)) => Symmetry::All,
            Order::Ranked(query) if !words.keys(queries.ranking(query)) => Symmetry::None,
            _ if !is_simultaneous => Symmetry::None,
            _ if self.has_equal_hits(phase) => Symmetry::All,
            _ => Symmetry::Like,
        }
    }

    /// Whether one-way fire comes down to a number of hits, each of which is the same whoever has made it.
    fn has_equal_hits(&self, phase: &Phase) -> bool {
        let Some(action) = phase.action.and_then(|column| self.ability_in(column)) else { return false };
        let Some((hit, before)) = action.effects.split_last() else { return false };
        let reads_victim = |node: &Expr| matches!(node, Expr::Field(Target { base: Base::Victim, .. }, _));
        let is_naming = |effect: &Effect| {
            matches!(effect.action, Action::Let(_)) && effect.selector.target == Target::HOLDER
        };
        let victim = match phase.victim {
            Victim::Chosen(query) => Some(self.queries.choice(query)),
            _ => None,
        };
        let is_aimed_alike = if hit.selector.target == Target::of(Base::Victim) {
            hit.selector.is_plain() && hit.times.is_none() && victim.is_none_or(reads_only_candidates)
        } else {
            reads_only_candidates(&hit.selector) && victim.is_none_or(|victim| victim.filter.is_none())
        };
        is_aimed_alike
            && matches!(hit.action, Action::Damage { amount: Expr::Number(_), .. })
            && before.iter().all(is_naming)
            && !action.expressions().any(|expr| expr.any(&reads_victim))
    }

    fn ability_in(&self, column: Column) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.column == column)
    }
}

fn reads_only_candidates(selector: &Selector) -> bool {
    let keys = selector.pick.iter().flat_map(|pick| &pick.0.keys);
    selector.filter.iter().chain(keys).all(|expr| {
        expr.all(&|node| match node {
            Expr::Field(whose, _) => whose.base == Base::Candidate,
            _ => matches!(node, Expr::Number(_) | Expr::Arithmetic(..) | Expr::Choice(_)),
        })
    })
}

/// The units that may be named.
#[derive(Clone, Copy, PartialEq)]
enum Sees {
    Event,
    /// The victim of a unit's own event is the enemy's front unit.
    NoVictim,
    /// Several have the event at once, in the order of their line.
    Holder,
}

/// Each method says whether something is blind to the order of a line.
#[derive(Clone, Copy)]
struct Words<'a> {
    tells_apart: &'a dyn Fn(Column) -> bool,
    sees: Sees,
}

impl Words<'_> {
    /// Several holders of one ability would fire front to back, so each must hear only its own events.
    fn ability(&self, ability: &Ability, flow: &Phases) -> bool {
        use Trigger::*;
        let is_only =
            |holder: Target, other: Target| holder == Target::HOLDER && other.base == Base::Everyone;
        let sees = match ability.trigger {
            Aim | Strike | Damage | Hurt | Hit | Heal | Act if is_only(ability.by, ability.to) => Sees::Event,
            Strike | Damage | Hurt | Hit | Heal if is_only(ability.to, ability.by) => Sees::Event,
            Turn | End | Duel if is_only(ability.by, ability.to) => Sees::NoVictim,
            Start if is_only(ability.by, ability.to) => Sees::Holder,
            // The first to rise would take the last slot.
            Death if is_only(ability.to, ability.by) && flow.settings.slots.is_none() => Sees::Holder,
            _ => return false,
        };
        let words = Self { sees, ..*self };
        !ability.waits
            && ability.all_effects().all(|effect| words.effect(effect))
            && ability.expressions().all(|expr| words.expression(expr))
    }

    fn effect(&self, effect: &Effect) -> bool {
        use Action::*;
        let is_allowed = match effect.action {
            Change(..) | Grant { .. } | Cancel | Aim | Let(_) | Block { .. } => true,
            // These raise events, which reach further.
            Damage { .. } | Heal(_) => self.sees != Sees::Holder,
            Revive(_) => self.sees == Sees::Holder,
            _ => false,
        };
        is_allowed && effect.doer.is_none_or(|doer| self.target(doer)) && self.selector(&effect.selector)
    }

    /// It must come to one unit, since several would be taken front to back.
    fn selector(&self, selector: &Selector) -> bool {
        let is_one = |(pick, count): &(Pick, Expr)| matches!(count, Expr::Number(1)) && self.pick(pick);
        self.target(selector.target)
            && selector.filter.iter().all(|filter| self.expression(filter))
            && (selector.target.is_single() || selector.pick.as_ref().is_some_and(is_one))
    }

    fn pick(&self, pick: &Pick) -> bool {
        self.keys(pick) && (pick.ties == Ties::Random || pick.keys.iter().any(|key| self.leaves_no_tie(key)))
    }

    fn keys(&self, pick: &Pick) -> bool {
        pick.keys.iter().all(|key| self.expression(key))
    }

    /// But among units of one template, which keep their order.
    fn leaves_no_tie(&self, key: &Expr) -> bool {
        match key {
            Expr::Arithmetic(Arithmetic::Subtract, operands) => {
                matches!(operands[0], Expr::Number(0)) && self.leaves_no_tie(&operands[1])
            }
            Expr::Field(whose, Field::Stat(column)) => {
                whose.base == Base::Candidate && (self.tells_apart)(*column)
            }
            _ => false,
        }
    }

    fn expression(&self, expr: &Expr) -> bool {
        use Expr::*;
        expr.all(&|node| match node {
            Field(whose, field) => self.target(*whose) && is_blind(*field),
            Count(target, _) | Gather(_, target, _) => self.target(*target),
            Number(_) | Value | Amount | Roll(_) | Local(_) | Pool(_) | Lucky(_) | Chosen(_)
            | Reading(..) | Round | InPhase(_) | Arithmetic(..) | Division(..) | Choice(_) => true,
            _ => false,
        })
    }

    fn target(&self, target: Target) -> bool {
        target.step.is_none()
            && match self.sees {
                Sees::Event => true,
                Sees::NoVictim => target.base != Base::Victim,
                Sees::Holder => matches!(target.base, Base::Holder | Base::Candidate),
            }
    }
}

fn is_blind(field: Field) -> bool {
    use Field::*;
    matches!(field, Health | Wounds | Alive | Attack | Roll | Is(_) | Stat(_) | Rolled(_) | Side)
}
