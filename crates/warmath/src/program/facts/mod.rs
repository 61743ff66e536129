//! What can be known of an ability before any battle.
//!
//! The executor and the fast paths skip work only where a fact allows it. Each such fact lists the words that it
//! accepts, so a new word has none of them until somebody lets it in.

mod bonus;
mod idle;
mod on_hit;

pub(super) use self::bonus::{Bonus, Share};
pub(super) use self::idle::{Idle, Range};
pub(crate) use self::on_hit::{HitEffect, OnHit};
use super::columns::ColumnFacts;
use super::executor::Role;
use crate::rules::{
    Ability, Action, Allegiance, Base, Column, Effect, Expr, Field, STYLE, Slot, Summoned, Target, Trigger,
};

#[derive(Debug)]
pub(crate) struct Facts {
    pub trigger: Trigger,
    pub(super) holder: Holder,
    pub involves_chance: bool,
    /// The columns that it can change, which brings their abilities into play.
    pub(super) changes: Vec<Column>,
    /// Those of them that it grants for some turns.
    pub(super) timed_grants: Vec<Column>,
    /// Positions in the program's summonings.
    pub(super) summonings: Vec<usize>,
    /// Whether it summons with `copy`.
    pub(super) copies: bool,
    pub(super) idle: Option<Idle>,
    /// It only works out a unit's strikes for a turn, from its place and its own stats, so the answer can be kept.
    pub(super) only_counts_strikes: bool,
    /// On a map: it gives its holder strikes from as far back as this, which is then its reach.
    pub(super) reach: Option<Range>,
    /// Of an `always` ability.
    pub(super) bonus: Option<Bonus>,
    pub on_hit: Option<OnHit>,
}

/// Which units can fire an ability on an event.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Source,
    Victim,
    /// Any that has it, if the event's source and victim are on these sides.
    Listener {
        source: Allegiance,
        victim: Allegiance,
    },
}

impl Holder {
    /// `None` for a listener.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Source => Some(Role::Source),
            Self::Victim => Some(Role::Victim),
            Self::Listener { .. } => None,
        }
    }

    /// Of a listener: the unit of the event that tells which side can hear it, and whether that is its own side.
    pub fn side(self) -> Option<(Role, bool)> {
        let Self::Listener { source, victim } = self else { return None };
        let (role, allegiance) = [(Role::Source, source), (Role::Victim, victim)]
            .into_iter()
            .find(|named| named.1 != Allegiance::Either)?;
        Some((role, allegiance == Allegiance::Own))
    }
}

impl Facts {
    pub(super) fn of(ability: &Ability, columns: &[ColumnFacts], is_on_map: bool) -> Self {
        let effects = || ability.all_effects();
        let is_timed = |effect: &&Effect| matches!(effect.action, Action::Grant { turns: Some(_), .. });
        let summoning = |effect: &Effect| match effect.action {
            Action::Summon { units: Summoned::Listed(summoning), .. } => Some(summoning),
            _ => None,
        };
        // A value that is worked out at each reading can change with anything.
        let has_plain_value = !columns[ability.column].is_boosted;
        let is_by_holder = effects().all(|effect| effect.doer.is_none());
        // Whatever is kept of places and neighbours holds only in a line.
        let is_usual =
            has_plain_value && is_by_holder && !ability.waits && !ability.with_fallen && !is_on_map;
        Self {
            trigger: ability.trigger,
            holder: match (ability.by, ability.to) {
                (Target::HOLDER, _) => Holder::Source,
                (_, Target::HOLDER) => Holder::Victim,
                (by, to) => Holder::Listener { source: Allegiance::of(by), victim: Allegiance::of(to) },
            },
            involves_chance: ability.involves_chance(),
            changes: effects().flat_map(Effect::columns).collect(),
            timed_grants: effects().filter(is_timed).flat_map(Effect::columns).collect(),
            summonings: effects().filter_map(summoning).collect(),
            copies: ability.copies(),
            idle: Idle::of(ability).filter(|_| is_usual),
            only_counts_strikes: is_usual && only_counts_strikes(ability, columns),
            reach: is_on_map.then(|| reach_of(ability)).flatten(),
            bonus: (ability.trigger == Trigger::Always).then(|| Bonus::of(ability)),
            on_hit: OnHit::of(ability),
        }
    }

    /// Whether holders that could do nothing are set aside.
    pub fn may_idle(&self) -> bool {
        self.idle.is_some()
    }
}

fn reach_of(ability: &Ability) -> Option<Range> {
    let gives_strikes = |effect: &Effect| matches!(&effect.action, Action::Change(_, changes) if changes.iter().any(|change| change.0 == Slot::Amount));
    let is_own_turn = ability.trigger == Trigger::Turn && ability.by == Target::HOLDER;
    Range::of(ability.condition.as_ref()?)
        .filter(|_| is_own_turn && ability.effects.iter().any(gives_strikes))
}

fn only_counts_strikes(ability: &Ability, columns: &[ColumnFacts]) -> bool {
    let is_own_turn = ability.trigger == Trigger::Turn && ability.by == Target::HOLDER;
    let is_sure = ability.to.base == Base::Everyone && ability.chance.is_none() && ability.uses.is_none();
    let changes_only_amount = |effect: &Effect| {
        let is_on_holder = effect.selector.target == Target::HOLDER && effect.selector.is_plain();
        match &effect.action {
            Action::Change(_, changes) => {
                is_on_holder && changes.iter().all(|change| change.0 == Slot::Amount)
            }
            Action::Cancel => is_on_holder,
            _ => false,
        }
    };
    let is_steady = |node: &Expr| match node {
        Expr::Field(Target::HOLDER, Field::Place | Field::Is(_) | Field::Alive) => true,
        Expr::Field(Target::HOLDER, Field::Stat(column)) => *column > STYLE && !columns[*column].is_boosted,
        _ => is_arithmetic(node),
    };
    is_own_turn
        && is_sure
        && ability.effects.iter().all(changes_only_amount)
        && ability.expressions().all(|expr| expr.all(&is_steady))
}

/// Its own, and those that its expressions name.
pub(super) fn columns_read(ability: &Ability) -> Vec<Column> {
    let mut columns = vec![ability.column];
    let mut unseen: Vec<&Expr> = ability.expressions().collect();
    while let Some(expr) = unseen.pop() {
        unseen.extend(expr.children());
        if let Expr::Field(_, Field::Stat(column)) = expr {
            columns.push(*column);
        }
    }
    columns
}

/// Whether a node reads nothing of the battle but `value` and `amount`, and cannot fail.
fn is_arithmetic(node: &Expr) -> bool {
    matches!(node, Expr::Number(_) | Expr::Value | Expr::Amount | Expr::Arithmetic(..) | Expr::Choice(_))
}
