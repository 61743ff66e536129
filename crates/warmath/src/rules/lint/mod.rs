//! Warns of an ability with a key that is ignored, or that does something other than it seems to.

mod amounts;
mod overlap;
mod repeats;

use self::overlap::resolved;
use super::{
    Ability, Action, Allegiance, Base, Effect, Expr, Field, Slot, Step, Target, Trigger, Vocabulary,
};
use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Family, Node};

/// The ability has no errors, so that it has an effect for each entry of `do`.
pub(super) fn lint_ability(
    ability: &Ability,
    family: &Family,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) {
    let node = &family.merged;
    warn_of_inherited_keys(family.own(), findings);
    warn_of_hearing_everybody(ability, node, findings);
    warn_of_hearing_nobody(ability, vocabulary.is_in_phases, findings);
    amounts::lint_ability(ability, node, findings);
    for (effect, written) in ability.effects.iter().zip(node.list("do")) {
        amounts::lint_effect(ability, effect, written, vocabulary, findings);
        repeats::lint_effect(ability, effect, written, findings);
        warn_of_ignored_choice(ability, effect, written, findings);
    }
    warn_of_healing_the_fallen(ability, node, findings);
}

/// A table with `on` and `do` reads as a whole ability, but merges with a built-in one of its name.
fn warn_of_inherited_keys(own: &Entry, findings: &mut Findings) {
    let is_written = |key| own.node.entry(key).is_some_and(|entry| !entry.place.source.built_in);
    if !is_written("on") || !is_written("do") {
        return;
    }
    let inherited: Vec<String> = ["by", "to", "if", "chance", "uses", "order"]
        .into_iter()
        .filter(|key| !is_written(key))
        .filter_map(|key| Some(format!("`{key} = {}`", own.node.get(key)?.place.text())))
        .collect();
    if !inherited.is_empty() {
        let message =
            format!("`{}` is a built-in ability, and yours inherits its {}", own.key, inherited.join(", "));
        findings.add(own.place.warning(message, "give yours another name, or write those keys out"));
    }
}

fn warn_of_hearing_everybody(ability: &Ability, node: &Node, findings: &mut Findings) {
    // Every source is `source`, and every victim `victim`.
    let tests_source = node.get("by").is_some() && ability.by != Target::of(Base::Source);
    let tests_victim = node.get("to").is_some() && ability.to != Target::of(Base::Victim);
    let is_own = ability.trigger.is_personal() && node.get("by").is_none();
    if !tests_source && !tests_victim && !is_own {
        let message = format!(
            "`{}` fires on every `{}` in the battle, whoever's it is",
            ability.name,
            ability.trigger.word()
        );
        let help = "add `by = \"self\"` or `to = \"self\"`; or `by = \"everyone\"` if that is meant";
        findings.add(ability.place.warning(message, help));
    }
}

fn warn_of_hearing_nobody(ability: &Ability, is_in_phases: bool, findings: &mut Findings) {
    let (name, event) = (&ability.name, ability.trigger.word());
    let [by, to] = [ability.by, ability.to].map(Allegiance::of);
    let is_behind =
        |target: Target| target.step == Some(Step::Behind) && Allegiance::of(target) == Allegiance::Own;
    let faces_the_front = ability.trigger.is_personal() || (ability.trigger == Trigger::Aim && !is_in_phases);
    let (reason, help) = if faces_the_front && by != Allegiance::Either && by == to {
        (
            format!("the victim of `{event}` is the front unit of the other side"),
            "remove `to`; `by` says whose event it is, and an effect's `target` whom it affects",
        )
    } else if faces_the_front && is_behind(ability.to) {
        (
            format!("the victim of `{event}` is a front unit"),
            "remove `to`, or name a unit that can be in front",
        )
    } else if ability.trigger.is_personal() && is_behind(ability.by) && !is_in_phases {
        (
            format!("others hear `{event}` only of the unit at the front"),
            "give the ability to the unit behind",
        )
    } else {
        return;
    };
    findings.add(ability.place.warning(format!("`{name}` never fires: {reason}"), help));
}

/// `target`, `pick` and `count`, where there is nothing for them to choose.
fn warn_of_ignored_choice(ability: &Ability, effect: &Effect, written: &Node, findings: &mut Findings) {
    let mut warn = |key: &str, message: String, help: &str| {
        written.entry(key).into_iter().for_each(|entry| findings.add(entry.place.warning(&message, help)));
    };
    let target = effect.selector.target;
    let picks_several = matches!(effect.selector.pick, Some((_, Expr::Number(2..))));
    if target.is_single() && effect.selector.pick.is_some() {
        let message =
            format!("`pick` has only `{}` to choose from", written.text("target").unwrap_or("self"));
        warn("pick", message, "name a group, such as `target = \"allies\"`");
    } else if matches!(effect.action, Action::Aim) && picks_several {
        let help = "remove it; `damage` with `as_strike = true` strikes several";
        warn("count", "`count` is ignored: a strike has one victim".into(), help);
    }
    let changes_the_event = match &effect.action {
        Action::Cancel => true,
        Action::Change(_, changes) => {
            changes.iter().any(|change| change.0 == Slot::Amount) && target.is_single()
        }
        _ => false,
    };
    let reads_target = |expr: &&Expr| {
        expr.any(&|node| matches!(node, Expr::Field(whose, _) if whose.base == Base::Candidate))
    };
    let is_put_to_use = effect.selector.filter.is_some() || effect.expressions().iter().any(reads_target);
    let names_another = target != Target::HOLDER && target != Target::of(Base::Source);
    if ability.trigger.is_personal() && changes_the_event && names_another && !is_put_to_use {
        let event = ability.trigger.word();
        let message = format!("this changes the `{event}` at hand, and not that of its `target`");
        warn(
            "target",
            message,
            "remove it; to change another's, listen with `by`, or `grant` it an ability such as `stunned`",
        );
    }
}

fn warn_of_healing_the_fallen(ability: &Ability, node: &Node, findings: &mut Findings) {
    // A later ability, or one that asks, may find the unit raised.
    let asks =
        ability.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Field(_, Field::Alive))));
    if ability.trigger != Trigger::Death || ability.order > 0 || asks {
        return;
    }
    let fallen = resolved(Target::of(Base::Victim), ability);
    let effects = ability.effects.iter().zip(node.list("do"));
    for (effect, written) in effects.take_while(|(effect, _)| !matches!(effect.action, Action::Revive(_))) {
        if matches!(effect.action, Action::Heal(_)) && resolved(effect.selector.target, ability) == fallen {
            findings
                .add(written.place.warning("`heal` does nothing for a unit that has fallen", "use `revive`"));
        }
    }
}
