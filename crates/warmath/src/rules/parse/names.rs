//! What the names in an expression mean: stats, units, and those that `let` gives.

use std::ops::Range;

use super::{Parser, Type, negated, word};
use crate::input::cursor::Slip;
use crate::rules::target::{BASES, STEPS};
use crate::rules::{ATTACK, Base, Expr, Field, Target, Trigger};

const FIELDS: [(&str, Field); 5] = [
    ("health", Field::Health),
    ("wounds", Field::Wounds),
    ("place", Field::Place),
    ("alive", Field::Alive),
    ("roll", Field::Roll),
];

impl Parser<'_> {
    pub(super) fn named(&mut self) -> Result<(Expr, Type), Slip> {
        let before = self.cursor;
        let (name, span) = word(&mut self.cursor);
        if name.is_empty() {
            return Err(
                before.expected("a number or a name", "write something like `value * 2` or `victim.health`")
            );
        }
        if let Some(words) = self.scope.final_words
            && let Some(read) = self.final_word(words, name, span.clone())?
        {
            return Ok(read);
        }
        if self.cursor.eat("(") {
            self.cursor.descend()?;
            let called = self.call(name, span)?;
            self.cursor.ascend()?;
            return Ok(called);
        }
        if let Some(local) = self.scope.locals.find(name) {
            return Ok((Expr::Local(local.offset), local.kind));
        }
        let is_path =
            self.cursor.rest().starts_with('.') || BASES.iter().any(|base| base.0.eq_ignore_ascii_case(name));
        match (name.to_ascii_lowercase().as_str(), self.scope.ability) {
            ("true", _) => Ok((Expr::Number(1), Type::Truth)),
            ("false", _) => Ok((Expr::Number(0), Type::Truth)),
            ("round", _) if self.scope.vocabulary.column(name).is_none() => Ok((Expr::Round, Type::Number)),
            ("value", Some((_, trigger))) if trigger != Trigger::Act => Ok((Expr::Value, Type::Number)),
            ("amount", Some((_, trigger))) if trigger.amount().is_some() => Ok((Expr::Amount, Type::Number)),
            ("amount", _) => {
                let help = "only `duel`, `turn`, `strike`, `damage`, `hurt`, `hit` and `heal` have one";
                Err(Slip::new(span, "there is no `amount` here", help))
            }
            _ if is_path => {
                self.cursor = before;
                self.path()
            }
            _ => self.bare_stat(name, span),
        }
    }

    fn bare_stat(&self, name: &str, span: Range<usize>) -> Result<(Expr, Type), Slip> {
        if self.scope.locals.is_past(name) && self.scope.vocabulary.column(name).is_none() {
            let help = "put its `let` before that `do`, or this effect inside it";
            return Err(Slip::new(span, format!("`{name}` was named in a `do` that has ended"), help));
        }
        let locals = self.scope.locals.names();
        let words = locals.iter().map(|name| &**name).chain(["value", "amount", "round"]);
        let words: Vec<&str> = words.filter(|word| !word.eq_ignore_ascii_case(name)).collect();
        let field = self.field(name, span.clone(), &words)?;
        if !self.scope.has_candidate {
            return Err(Slip::new(
                span,
                format!("whose `{name}` is this?"),
                format!("write `self.{name}` or `victim.{name}`"),
            ));
        }
        Ok(read(Target::of(Base::Candidate), field))
    }

    fn path(&mut self) -> Result<(Expr, Type), Slip> {
        let start = self.cursor.at;
        let target = Target::take(&mut self.cursor, self.scope.has_candidate)?;
        let text = &self.cursor.text[start..self.cursor.at];
        if !target.is_single() {
            let help = format!("count them with `count({text})`, or name one unit");
            return Err(Slip::new(start..self.cursor.at, format!("`{text}` is several units"), help));
        }
        if self.keyword("is") && !self.is_at_terrain() {
            let is_negated = self.keyword("not");
            let (name, span) = word(&mut self.cursor);
            let unknown = |help| Slip::new(span, format!("no unit is named or tagged `{name}`"), help);
            let test = Expr::Field(target, Field::Is(self.scope.vocabulary.kind(name).map_err(unknown)?));
            return Ok((if is_negated { negated(test) } else { test }, Type::Truth));
        }
        if let Some(is_negated) = self.take_in() {
            let (name, span) = word(&mut self.cursor);
            let unknown = |help| Slip::new(span, format!("no terrain is named `{name}`"), help);
            let terrains = self.scope.vocabulary.terrains_named(name).map_err(unknown)?;
            let test = Expr::Field(target, Field::In(terrains));
            return Ok((if is_negated { negated(test) } else { test }, Type::Truth));
        }
        if !self.cursor.eat(".") {
            let help = format!("write `{text}.health`, or test it with `{text} is undead`");
            return Err(Slip::new(start..self.cursor.at, format!("`{text}` is a unit, not a number"), help));
        }
        let (name, span) = word(&mut self.cursor);
        match self.scope.ability {
            Some((column, _)) if name.eq_ignore_ascii_case("value") => Ok(read(target, Field::Stat(column))),
            _ => Ok(read(target, self.field(name, span, &STEPS.map(|step| step.0))?)),
        }
    }

    /// After `is`, `in` may also be the name of a unit or a tag.
    fn is_at_terrain(&mut self) -> bool {
        let before = self.cursor;
        let is_found = self.take_in().is_some() && self.scope.vocabulary.kind("in").is_err();
        self.cursor = before;
        is_found
    }

    /// Takes `in` or `not in`, and tells whether it was the second.
    fn take_in(&mut self) -> Option<bool> {
        let before = self.cursor;
        let is_negated = self.keyword("not");
        if self.keyword("in") {
            return Some(is_negated);
        }
        self.cursor = before;
        None
    }

    fn field(&self, name: &str, span: Range<usize>, also: &[&str]) -> Result<Field, Slip> {
        let vocabulary = self.scope.vocabulary;
        let column = vocabulary.column(vocabulary.respelt(name));
        match (FIELDS.iter().find(|field| field.0.eq_ignore_ascii_case(name)), column) {
            (Some(&(_, field)), _) => Ok(field),
            (_, Some(ATTACK)) => Ok(Field::Attack),
            (_, Some(column)) if vocabulary.rules(column).may_be_dice => Ok(Field::Rolled(column)),
            (_, Some(column)) => Ok(Field::Stat(column)),
            _ if name.eq_ignore_ascii_case("side") => Ok(Field::Side),
            _ if name.eq_ignore_ascii_case("distance") => Ok(Field::Distance(Target::HOLDER)),
            _ => {
                let words = FIELDS
                    .iter()
                    .map(|field| field.0)
                    .chain(["full_health", "distance"])
                    .chain(also.iter().copied());
                Err(Slip::new(span, format!("unknown stat `{name}`"), vocabulary.suggest_stat(name, words)))
            }
        }
    }
}

fn read(target: Target, field: Field) -> (Expr, Type) {
    (Expr::Field(target, field), if field == Field::Alive { Type::Truth } else { Type::Number })
}
