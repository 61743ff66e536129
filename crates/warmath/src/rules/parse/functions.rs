//! The functions of an expression.

use std::ops::Range;

use super::{Parser, Type, word};
use crate::input::cursor::Slip;
use crate::rules::{Arithmetic, Base, Expr, Field, Reading, Target};
use crate::text::suggest;

const FUNCTIONS: [&str; 11] =
    ["min", "max", "if", "choose", "count", "sum", "pool", "nth", "at_least", "at_most", "distance"];

impl Parser<'_> {
    /// What stands between the brackets.
    pub(super) fn call(&mut self, name: &str, span: Range<usize>) -> Result<(Expr, Type), Slip> {
        let number = match name.to_ascii_lowercase().as_str() {
            "if" => return self.choice(),
            "pool" => return Ok((self.pool()?, Type::Pool)),
            "min" => self.extreme("min", Arithmetic::Min),
            "max" => self.extreme("max", Arithmetic::Max),
            "sum" => self.sum_of(),
            "choose" => self.choose(),
            "count" => self.count(),
            "distance" => self.distance(),
            "nth" => self.reading("nth(pool, 1)", Reading::Nth),
            "at_least" => self.reading("at_least(pool, 5)", Reading::AtLeast),
            "at_most" => self.reading("at_most(pool, 2)", Reading::AtMost),
            _ => Err(Slip::new(span, format!("unknown function `{name}`"), suggest(name, FUNCTIONS))),
        };
        Ok((number?, Type::Number))
    }

    pub(super) fn comma(&mut self, form: &str) -> Result<(), Slip> {
        if self.cursor.eat(",") {
            Ok(())
        } else {
            Err(self.cursor.expected("`,`", format!("write `{form}`")))
        }
    }

    fn choice(&mut self) -> Result<(Expr, Type), Slip> {
        let test = self.operand(Self::either, Type::Truth)?;
        self.comma("if(test, then, else)")?;
        let then = self.either()?;
        self.comma("if(test, then, else)")?;
        Ok((Expr::choice(test, then.expr, self.operand(Self::either, then.kind)?), then.kind))
    }

    /// Of several numbers, or of one number for each unit of a target.
    fn extreme(&mut self, function: &str, operator: Arithmetic) -> Result<Expr, Slip> {
        let mut ahead = self.cursor;
        if Target::take(&mut ahead, self.scope.has_candidate).is_ok() && ahead.eat(",") {
            return self.gather(function, operator);
        }
        let mut chosen = self.operand(Self::either, Type::Number)?;
        self.comma(&format!("{function}(a, b)"))?;
        loop {
            chosen = Expr::arithmetic(operator, chosen, self.operand(Self::either, Type::Number)?);
            if !self.cursor.eat(",") {
                return Ok(chosen);
            }
        }
    }

    /// Over a target, or of a pool.
    fn sum_of(&mut self) -> Result<Expr, Slip> {
        let name = word(&mut { self.cursor }).0;
        if name.eq_ignore_ascii_case("pool") || self.scope.locals.find(name).is_some() {
            return self.operand(Self::either, Type::Number);
        }
        self.gather("sum", Arithmetic::Add)
    }

    fn gather(&mut self, function: &str, operator: Arithmetic) -> Result<Expr, Slip> {
        let target = Target::take(&mut self.cursor, self.scope.has_candidate)?;
        self.comma(&format!("{function}(allies, health)"))?;
        Ok(Expr::Gather(operator, target, Box::new(self.of_each(Type::Number)?)))
    }

    fn count(&mut self) -> Result<Expr, Slip> {
        let target = Target::take(&mut self.cursor, self.scope.has_candidate)?;
        let filter = self.cursor.eat(",").then(|| self.of_each(Type::Truth)).transpose()?;
        Ok(Expr::Count(target, filter.map(Box::new)))
    }

    fn distance(&mut self) -> Result<Expr, Slip> {
        let one = self.one_unit()?;
        self.comma("distance(victim, target)")?;
        let other = self.one_unit()?;
        // Whatever asks if an expression reads `target` looks at the first.
        let [one, other] = if other.base == Base::Candidate { [other, one] } else { [one, other] };
        Ok(Expr::Field(one, Field::Distance(other)))
    }

    fn one_unit(&mut self) -> Result<Target, Slip> {
        let start = self.cursor.skip_space();
        let target = Target::take(&mut self.cursor, self.scope.has_candidate)?;
        let several = || {
            let help = "name one; the distance to the nearest enemy is `min(enemies, distance)`";
            Slip::new(start..self.cursor.at, "a distance is between two single units", help)
        };
        target.is_single().then_some(target).ok_or_else(several)
    }

    /// An argument in which `target` is each unit in turn.
    pub(super) fn of_each(&mut self, wanted: Type) -> Result<Expr, Slip> {
        let outer = self.scope;
        self.scope = outer.with_candidate();
        let argument = self.operand(Self::either, wanted);
        self.scope = outer;
        argument
    }

    fn pool(&mut self) -> Result<Expr, Slip> {
        let start = self.cursor.skip_space();
        let count = self.operand(Self::either, Type::Number)?;
        let place = self.place.narrow(self.cursor.text, start..self.cursor.at);
        self.comma("pool(3, d6)")?;
        Ok(Expr::Pool(Box::new(([count, self.operand(Self::either, Type::Number)?], place))))
    }

    fn choose(&mut self) -> Result<Expr, Slip> {
        let mut parts = vec![self.operand(Self::either, Type::Number)?];
        self.comma("choose(n, first, second, third)")?;
        loop {
            parts.push(self.operand(Self::either, Type::Number)?);
            if !self.cursor.eat(",") {
                return Ok(Expr::Chosen(parts));
            }
        }
    }

    fn reading(&mut self, form: &str, reading: Reading) -> Result<Expr, Slip> {
        let pool = self.operand(Self::either, Type::Pool)?;
        self.comma(form)?;
        Ok(Expr::Reading(reading, Box::new([pool, self.operand(Self::either, Type::Number)?])))
    }
}
