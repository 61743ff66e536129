//! When an ability fires.

use std::cell::RefCell;

use super::effect_reader::EffectReader;
use super::lint::lint_ability;
use super::{Base, Column, Effect, Expr, Pick, Scope, Target, Vocabulary};
use crate::input::diagnostic::{Findings, Place};
use crate::input::document::{Family, Node};
use crate::model::Name;

/// The words of `on`.
pub(crate) const TRIGGERS: [&str; 11] =
    ["start", "duel", "turn", "aim", "strike", "damage", "hit", "heal", "death", "end", "always"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Start,
    Duel,
    Turn,
    Aim,
    Strike,
    Damage,
    Hit,
    Heal,
    Death,
    End,
    Always,
}

impl Trigger {
    /// In the order of `TRIGGERS`.
    pub const ALL: [Self; TRIGGERS.len()] = {
        use Trigger::*;
        [Start, Duel, Turn, Aim, Strike, Damage, Hit, Heal, Death, End, Always]
    };

    /// As `on` has it.
    pub fn word(self) -> &'static str {
        TRIGGERS[self as usize]
    }

    /// What the event's `amount` is, if it has one.
    pub fn amount(self) -> Option<&'static str> {
        match self {
            Self::Duel => Some("initiative"),
            Self::Turn => Some("strikes"),
            Self::Strike => Some("attack"),
            Self::Damage | Self::Hit => Some("damage"),
            Self::Heal => Some("healing"),
            _ => None,
        }
    }

    /// Whether each unit has this event for itself, so that `by` defaults to `self`.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Start | Self::Duel | Self::Turn | Self::End | Self::Always)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Ability {
    pub name: Name,
    pub place: Place,
    pub column: Column,
    pub trigger: Trigger,
    pub order: i64,
    pub by: Target,
    pub to: Target,
    pub condition: Option<Expr>,
    pub chance: Option<Expr>,
    pub uses: Option<Expr>,
    pub effects: Vec<Effect>,
}

impl Ability {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let own = [&self.condition, &self.chance, &self.uses].into_iter().flatten();
        own.chain(self.effects.iter().flat_map(Effect::expressions))
    }

    /// Whether its number is a percentage: a chance, or part of a formula with 100 in it.
    pub fn is_in_percent(&self) -> bool {
        let is_chance =
            self.chance.as_ref().is_some_and(|chance| chance.any(&|node| matches!(node, Expr::Value)));
        is_chance || self.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Number(100))))
    }

    pub fn involves_chance(&self) -> bool {
        let picks_at_random = |effect: &Effect| matches!(effect.selector.pick, Some((Pick::Random, _)));
        self.chance.is_some()
            || self.effects.iter().any(picks_at_random)
            || self.expressions().any(Expr::involves_chance)
    }
}

/// `None` if it has a fault that leaves no ability to speak of.
pub(crate) fn compile_ability<'n>(
    family: &'n Family,
    vocabulary: &Vocabulary,
    summonings: &mut Vec<&'n Node>,
    findings: &mut Findings,
) -> Option<Ability> {
    let (own, node) = (family.own(), &family.merged);
    let column = vocabulary.ability(&own.key)?;
    for (key, example) in [("on", "on = \"hit\""), ("do", "do = [{ heal = \"value\" }]")] {
        if family.is_whole && node.get(key).is_none() {
            let message = format!("the ability `{}` has no `{key}`", own.key);
            findings.add(own.place.error(message, format!("add a line such as `{example}`")));
        }
    }
    let named = node.text("on").and_then(|on| TRIGGERS.iter().position(|word| *word == on));
    // `strike` allows the most, so reading on as if it were meant finds other faults and invents few.
    let trigger = named.map_or(Trigger::Strike, |position| Trigger::ALL[position]);
    let warnings = RefCell::default();
    let scope =
        Scope { vocabulary, ability: Some((column, trigger)), has_candidate: false, warnings: &warnings };
    let [by, to] = ["by", "to"].map(|key| {
        let written = node.get(key)?;
        findings.keep(Target::parse(written.as_text()?, &written.place))
    });
    let condition = node.get("if").and_then(|node| findings.keep(scope.condition(node)));
    let [chance, uses] = ["chance", "uses"].map(|key| findings.keep(scope.number(node.get(key)?)));
    let mut reader = EffectReader { scope, column, trigger, summonings, findings };
    let ability = Ability {
        name: vocabulary.name(column).clone(),
        place: own.place.clone(),
        column,
        trigger,
        order: node.whole("order").unwrap_or(0),
        by: by.unwrap_or(if trigger.is_personal() { Target::HOLDER } else { Target::of(Base::Everyone) }),
        // A unit's own turn is not aimed at it, but `to = "self"` can only have meant that.
        to: to
            .filter(|&to| !(trigger.is_personal() && by.is_none() && to == Target::HOLDER))
            .unwrap_or(Target::of(Base::Everyone)),
        condition,
        chance,
        uses,
        effects: node.list("do").iter().filter_map(|effect| reader.read(effect)).collect(),
    };
    warnings.take().into_iter().for_each(|warning| findings.add(warning));
    named?;
    check_sense(&ability, findings);
    // After an error, parts of the ability may be missing or made up.
    if !findings.has_errors() {
        lint_ability(&ability, family, findings);
    }
    Some(ability)
}

fn check_sense(ability: &Ability, findings: &mut Findings) {
    let Ability { name, place, trigger, .. } = ability;
    let repeats = ability.effects.iter().any(|effect| effect.times.is_some());
    if *trigger == Trigger::Always && (ability.involves_chance() || ability.uses.is_some() || repeats) {
        let message = format!(
            "`{name}` holds `always`, so it cannot have dice, `chance`, `uses`, `times` or a random pick"
        );
        findings.add(place.error(message, "remove them, or fire it on `start` or `turn`"));
    }
    if *trigger == Trigger::Always && (ability.by != Target::HOLDER || ability.to.base != Base::Everyone) {
        findings.add(place.error(format!("`{name}` has no event for `by` or `to` to test"), "remove them"));
    }
}
