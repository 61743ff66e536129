//! When an ability fires.

use std::cell::RefCell;

use super::effect_reader::EffectReader;
use super::lint::lint_ability;
use super::{
    Action, Base, Column, Effect, Expr, Locals, Scope, Summoned, Target, Trigger, Vocabulary, flattened,
};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Family, Node};
use crate::model::Name;

#[derive(Debug, Clone)]
pub(crate) struct Ability {
    pub name: Name,
    pub place: Place,
    pub column: Column,
    pub trigger: Trigger,
    pub order: i64,
    pub by: Target,
    pub to: Target,
    /// It fires once deaths are settled, and not with its event.
    pub waits: bool,
    /// To it, the fallen are there until they begin to leave.
    pub with_fallen: bool,
    /// Others start from it, so it need do nothing by itself.
    pub is_base: bool,
    pub condition: Option<Expr>,
    pub chance: Option<Expr>,
    pub uses: Option<Expr>,
    pub effects: Vec<Effect>,
}

impl Ability {
    /// One that stands for a phase or a terrain. It fires for its holder, and has no effects yet.
    pub fn unwritten(vocabulary: &Vocabulary, column: Column, trigger: Trigger, place: &Place) -> Self {
        Self {
            name: vocabulary.name(column).clone(),
            place: place.clone(),
            column,
            trigger,
            order: 0,
            by: Target::HOLDER,
            to: Target::of(Base::Everyone),
            waits: false,
            is_base: false,
            with_fallen: false,
            condition: None,
            chance: None,
            uses: None,
            effects: Vec::new(),
        }
    }

    /// Those within a `do` of their own included.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        flattened(&self.effects).into_iter()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let own = [&self.condition, &self.chance, &self.uses].into_iter().flatten();
        own.chain(self.all_effects().flat_map(Effect::expressions))
    }

    /// Whether its number is a percentage: a chance, or part of a formula with 100 in it.
    pub fn is_in_percent(&self) -> bool {
        let is_chance =
            self.chance.as_ref().is_some_and(|chance| chance.any(&|node| matches!(node, Expr::Value)));
        is_chance || self.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Number(100))))
    }

    pub fn involves_chance(&self) -> bool {
        let picks_at_random =
            |effect: &Effect| effect.selector.pick.as_ref().is_some_and(|pick| pick.0.involves_chance());
        self.chance.is_some()
            || self.all_effects().any(picks_at_random)
            || self.expressions().any(Expr::involves_chance)
    }

    /// Whether it summons with `copy`.
    pub fn copies(&self) -> bool {
        self.all_effects().any(|effect| matches!(effect.action, Action::Summon { units: Summoned::Copy, .. }))
    }

    /// Whether `by` or `to` makes the event's source or victim the holder.
    pub fn is_holder(&self, base: Base) -> bool {
        match base {
            Base::Source => self.by == Target::HOLDER,
            // `aim` replaces the victim.
            Base::Victim => self.to == Target::HOLDER && self.trigger != Trigger::Aim,
            _ => base == Base::Holder,
        }
    }

    pub fn word_of_map(&self) -> Option<&'static str> {
        self.expressions().find_map(Expr::word_of_map)
    }

    /// A word of it that only a flow with phases gives a meaning to.
    pub fn word_of_phases(&self) -> Option<&'static str> {
        match self.trigger {
            Trigger::Aura => Some("on = \"aura\""),
            _ => self.waits.then_some("wait"),
        }
    }
}

/// Reads the abilities of a rule set, and the `do` of its phases.
pub(crate) struct AbilityReader<'a, 'n> {
    pub vocabulary: &'a Vocabulary,
    /// The army texts of `summon`, which are read once the units are known.
    pub summonings: Vec<&'n Node>,
    pub findings: &'a mut Findings,
}

impl<'a, 'n> AbilityReader<'a, 'n> {
    /// `None` if it has a fault that leaves no ability to speak of.
    pub fn ability(&mut self, family: &'n Family, is_base: bool) -> Option<Ability> {
        let (own, node) = (family.own(), &family.merged);
        let column = self.vocabulary.ability(&own.key)?;
        for (key, example) in [("on", "on = \"hit\""), ("do", "do = [{ heal = \"value\" }]")] {
            if family.is_whole && node.get(key).is_none() && !(is_base && key == "do") {
                let message = format!("the ability `{}` has no `{key}`", own.key);
                self.findings.add(own.place.error(message, format!("add a line such as `{example}`")));
            }
        }
        let named = node.text("on").and_then(Trigger::named);
        // `strike` allows the most, so reading on as if it were meant finds other faults and invents few.
        let (mut ability, times) = self.read(node, &own.place, column, named.unwrap_or(Trigger::Strike));
        named?;
        ability.is_base = is_base;
        check_sense(&ability, times.is_some(), self.findings);
        // After an error, parts of the ability may be missing or made up.
        if !self.findings.has_errors() {
            lint_ability(&ability, family, self.vocabulary, self.findings);
        }
        if times.is_some() {
            let block = Action::Block { effects: std::mem::take(&mut ability.effects), index: None };
            ability.effects = vec![Effect { times, ..Effect::plain(block) }];
        }
        Some(ability)
    }

    /// What an actor does in place of a strike. `column` is the phase's.
    pub fn action(&mut self, effects: &'n Node, column: Column, with_fallen: bool) -> Ability {
        let (warnings, locals) = (RefCell::default(), Locals::default());
        let scope = self.scope(column, Trigger::Act, &warnings, &locals);
        let ability = Ability {
            with_fallen,
            effects: EffectReader::new(scope, &mut self.summonings, self.findings).list(effects.items()),
            ..Ability::unwritten(self.vocabulary, column, Trigger::Act, &effects.place)
        };
        warnings.take().into_iter().for_each(|warning| self.findings.add(warning));
        ability
    }

    /// Gives its `times` beside it.
    fn read(
        &mut self,
        node: &'n Node,
        place: &Place,
        column: Column,
        trigger: Trigger,
    ) -> (Ability, Option<Expr>) {
        let (warnings, locals) = (RefCell::default(), Locals::default());
        let scope = self.scope(column, trigger, &warnings, &locals);
        let findings = &mut *self.findings;
        let [by, to] = ["by", "to"].map(|key| {
            let written = node.get(key)?;
            findings.keep(Target::parse(written.as_text()?, &written.place, false))
        });
        let conditions = [
            node.get("during")
                .and_then(|name| findings.keep(self.vocabulary.phase(name))?.map(Expr::InPhase)),
            node.flag("per_side").then_some(Expr::IsForemost(column)),
            node.get("if").and_then(|node| findings.keep(scope.condition(node))),
        ];
        let [chance, uses, times] =
            ["chance", "uses", "times"].map(|key| findings.keep(scope.number(node.get(key)?)));
        let ability = Ability {
            name: self.vocabulary.name(column).clone(),
            place: place.clone(),
            column,
            trigger,
            order: node.whole("order").unwrap_or(0),
            by: by.unwrap_or(if trigger.is_personal() { Target::HOLDER } else { Target::of(Base::Everyone) }),
            // A unit's own turn is not aimed at it, but `to = "self"` can only have meant that.
            to: to
                .filter(|&to| !(trigger.is_personal() && by.is_none() && to == Target::HOLDER))
                .unwrap_or(Target::of(Base::Everyone)),
            waits: node.flag("wait"),
            is_base: false,
            with_fallen: node.flag("with_fallen") || trigger == Trigger::Aura,
            condition: conditions.into_iter().flatten().reduce(Expr::both),
            chance,
            uses,
            effects: EffectReader::new(scope, &mut self.summonings, findings).list(node.list("do")),
        };
        warnings.take().into_iter().for_each(|warning| findings.add(warning));
        (ability, times)
    }

    fn scope<'s>(
        &self,
        column: Column,
        trigger: Trigger,
        warnings: &'s RefCell<Vec<Diagnostic>>,
        locals: &'s Locals,
    ) -> Scope<'s>
    where
        'a: 's,
    {
        let ability = Some((column, trigger));
        Scope {
            vocabulary: self.vocabulary,
            ability,
            has_candidate: false,
            warnings,
            locals,
            final_words: None,
        }
    }
}

fn check_sense(ability: &Ability, has_times: bool, findings: &mut Findings) {
    let Ability { name, place, trigger, .. } = ability;
    let mut refuse = |message: String, help: &str| findings.add(place.error(message, help));
    if trigger.is_bonus() {
        let word = trigger.word();
        let repeats = has_times || ability.effects.iter().any(|effect| effect.times.is_some());
        if ability.involves_chance() || ability.uses.is_some() || repeats {
            refuse(
                format!(
                    "`{name}` holds `{word}`, so it cannot have dice, `chance`, `uses`, `times` or a random pick"
                ),
                "remove them, or fire it on `start` or `turn`",
            );
        }
        if ability.by != Target::HOLDER || ability.to.base != Base::Everyone {
            refuse(format!("`{name}` has no event for `by` or `to` to test"), "remove them");
        }
        if ability.waits {
            refuse(format!("`{name}` has no event to `wait` after"), "remove it");
        }
    }
    if *trigger == Trigger::Always && ability.with_fallen {
        refuse(format!("`{name}` holds `always`, which ends as its unit falls"), "write `on = \"aura\"`");
    }
    if ability.waits && ability.all_effects().any(Effect::changes_its_event) {
        let help = "remove `wait`, or the effect that aims, cancels or changes `amount`";
        refuse(format!("`{name}` waits, so its event is over when it fires"), help);
    }
}
