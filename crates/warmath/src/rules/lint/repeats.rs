//! Warns of a `times` that does not do what it seems to.

use super::overlap::overlaps;
use crate::input::diagnostic::Findings;
use crate::input::document::Node;
use crate::rules::{ATTACK, Ability, Action, Base, Column, Effect, Expr, FULL_HEALTH, Field, Slot, Target};

pub(super) fn lint_effect(ability: &Ability, effect: &Effect, written: &Node, findings: &mut Findings) {
    let (Some(times), Some(entry)) = (&effect.times, written.entry("times")) else { return };
    if matches!(times, Expr::Number(..=1)) {
        return;
    }
    if matches!((&effect.action, times), (Action::Aim | Action::Cancel, Expr::Number(_))) {
        let help = "remove it; `uses` says how many times an ability can fire";
        findings.add(entry.place.warning("`times` is ignored: the first time ends the event", help));
    } else if let Some((condition, entry)) = effect.condition.as_ref().zip(written.entry("if"))
        && condition.any(&|node| is_changed_by(node, effect, ability))
    {
        let message = "this `if` is tested once for all `times`, although the effect changes what it reads";
        findings.add(entry.place.warning(message, "write it as `where`, which is tested each time"));
    }
}

fn is_changed_by(read: &Expr, effect: &Effect, ability: &Ability) -> bool {
    let action = &effect.action;
    let reaches =
        |whom: &Target| whom.base != Base::Candidate && overlaps(*whom, effect.selector.target, ability);
    let is_changed_field =
        |node: &Expr| matches!(node, Expr::Field(_, field) if changes_field(effect, *field));
    match read {
        Expr::Amount => changes_slot(action, Slot::Amount),
        Expr::Field(whom, field) => reaches(whom) && changes_field(effect, *field),
        // The summoned join a group that their summoner need not be in.
        Expr::Count(..) if matches!(action, Action::Summon { .. }) => true,
        Expr::Count(whom, filter) => {
            let changes_the_living = matches!(action, Action::Damage { .. } | Action::Revive(_));
            reaches(whom)
                && (changes_the_living || filter.as_ref().is_some_and(|filter| filter.any(&is_changed_field)))
        }
        _ => false,
    }
}

fn changes_field(effect: &Effect, field: Field) -> bool {
    let action = &effect.action;
    let writes = |column: Column| effect.columns().contains(&column);
    let changes_health = matches!(action, Action::Damage { .. } | Action::Heal(_) | Action::Revive(_))
        || changes_slot(action, Slot::Health);
    match field {
        Field::Health | Field::Wounds => changes_health || writes(FULL_HEALTH),
        Field::Stat(FULL_HEALTH) => changes_slot(action, Slot::Health) || writes(FULL_HEALTH),
        Field::Attack | Field::Roll => writes(ATTACK),
        Field::Stat(column) | Field::Rolled(column) => writes(column),
        Field::Place | Field::Alive | Field::Is(_) | Field::Side | Field::Distance(_) | Field::In(_) => false,
    }
}

fn changes_slot(action: &Action, slot: Slot) -> bool {
    matches!(action, Action::Change(_, changes) if changes.iter().any(|change| change.0 == slot))
}
