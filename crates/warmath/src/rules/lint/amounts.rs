//! Warns of numbers that are cut off, or with which nothing happens.

use crate::input::diagnostic::Findings;
use crate::input::document::Node;
use crate::rules::{
    ATTACK, Ability, Action, Arithmetic, Effect, Expr, FULL_HEALTH, Operation, Slot, Trigger, Vocabulary,
};

pub(super) fn lint_ability(ability: &Ability, node: &Node, findings: &mut Findings) {
    let mut check = Check { written: node, findings };
    check.at_least(0, "chance", ability.chance.as_ref(), "give a percentage from 0 to 100");
    check.at_least(1, "uses", ability.uses.as_ref(), "leave `uses` out for no limit");
    if let (Some(Expr::Number(101..)), Some(chance)) = (&ability.chance, node.get("chance")) {
        findings
            .add(chance.place.warning("this is a chance above 100%", "it is in percent, so 100 is always"));
    }
}

pub(super) fn lint_effect(
    ability: &Ability,
    effect: &Effect,
    written: &Node,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) {
    let mut check = Check { written, findings };
    check.at_least(0, "times", effect.times.as_ref(), "give a number above 0");
    check.at_least(0, "count", effect.selector.pick.as_ref().map(|pick| &pick.1), "give a number above 0");
    match &effect.action {
        Action::Damage { amount, .. } => {
            check.at_least(0, "damage", Some(amount), "give it above 0, or use `heal`")
        }
        Action::Heal(amount) => check.at_least(0, "heal", Some(amount), "give it above 0, or use `damage`"),
        Action::Revive(amount) => {
            check.at_least(1, "revive", Some(amount), "give the health that it rises with")
        }
        Action::Grant { abilities, turns } => {
            check.at_least(
                1,
                "turns",
                turns.as_ref(),
                "give 1 or more; without `turns` a grant lasts for good",
            );
            for ((_, value), entry) in abilities.iter().zip(written.section("grant")) {
                if is_below(1, value) {
                    let help = "a grant never lowers a number; use `set` or `add` for that";
                    let message = format!("a grant of `{}` below 1 does nothing", entry.key);
                    findings.add(entry.node.place.warning(message, help));
                }
            }
        }
        Action::Change(Operation::Set, changes) => {
            for ((slot, value), entry) in changes.iter().zip(written.section("set")) {
                // Here it may be the bonus to a roll, which can be negative.
                let is_bonus = ability.trigger == Trigger::Always && *slot == Slot::Stat(ATTACK);
                let least = match *slot {
                    Slot::Stat(FULL_HEALTH) => 1,
                    Slot::Stat(column) => vocabulary.rules(column).least,
                    _ => 0,
                };
                if is_below(least, value) && !is_bonus {
                    let message = format!("this sets `{}` to {least}, which is as low as it goes", entry.key);
                    findings.add(entry.node.place.warning(message, "to lower it by that much, use `add`"));
                }
            }
        }
        _ => {}
    }
}

struct Check<'a> {
    written: &'a Node,
    findings: &'a mut Findings,
}

impl Check<'_> {
    fn at_least(&mut self, least: i64, key: &str, number: Option<&Expr>, help: &str) {
        if let Some(node) = self.written.get(key)
            && number.is_some_and(|number| is_below(least, number))
        {
            self.findings
                .add(node.place.warning(format!("nothing happens with `{key}` below {least}"), help));
        }
    }
}

fn is_below(limit: i64, expr: &Expr) -> bool {
    greatest(expr).is_some_and(|greatest| greatest < limit)
}

/// `None` if it cannot be told before the battle.
fn greatest(expr: &Expr) -> Option<i64> {
    let Expr::Arithmetic(operator, operands) = expr else {
        return if let Expr::Number(number) = expr { Some(*number) } else { None };
    };
    match (operator, &**operands) {
        (
            Arithmetic::Multiply,
            [Expr::Number(factor @ ..=0), other] | [other, Expr::Number(factor @ ..=0)],
        ) => Some(least(other)?.saturating_mul(*factor)),
        (Arithmetic::Multiply | Arithmetic::Divide, [other, Expr::Number(right @ 1..)]) => {
            Some(operator.apply(greatest(other)?, *right))
        }
        (Arithmetic::Add, [left, right]) => Some(greatest(left)?.saturating_add(greatest(right)?)),
        (Arithmetic::Subtract, [left, right]) => Some(greatest(left)?.saturating_sub(least(right)?)),
        _ => None,
    }
}

fn least(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Number(number) => Some(*number),
        // At 0 an ability is off.
        Expr::Value => Some(1),
        Expr::Roll(dice) => Some(dice.usual_range().0),
        _ => None,
    }
}
