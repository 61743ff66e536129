//! The grammar of dice notation, down to its pools.

use std::sync::Arc;

use super::bounds::Bounds;
use super::syntax::{Operator, Term};
use crate::input::cursor::{Cursor, Slip};
use crate::limits;
use crate::text::grouped;

pub(super) const EXAMPLES: &str = "write dice like `d10`, `2d6+3`, `4d6kh3` or `b3d10`";

/// A term with its bounds, which are checked as the tree grows.
pub(super) type Bounded = (Term, Bounds);

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    /// What was read in a way that its writer may not expect.
    pub doubts: &'a mut Vec<Slip>,
}

impl Parser<'_> {
    /// Reads to the end of the text.
    pub fn whole(&mut self) -> Result<Bounded, Slip> {
        let parsed = self.sum()?;
        let help = match self.cursor.peek() {
            None => return Ok(parsed),
            Some('<' | '>' | '=') => "count successes with `cs>=` or `cs<=`, as in `5d10cs>=8`",
            Some('.') => "numbers here are whole: write `d6*3/2` for one and a half times d6",
            Some(_) => EXAMPLES,
        };
        Err(self.cursor.expected("`+`, `-`, `*` or `/`", help))
    }

    fn sum(&mut self) -> Result<Bounded, Slip> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Bounded, Slip> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::factor)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        operand: fn(&mut Self) -> Result<Bounded, Slip>,
    ) -> Result<Bounded, Slip> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.cursor.eat(sign)) {
            let start = self.cursor.skip_space();
            let right = operand(self)?;
            left = self.combine(operator, left, right, start)?;
        }
        Ok(left)
    }

    /// `start` is where the right operand began.
    pub fn combine(
        &self,
        operator: Operator,
        left: Bounded,
        right: Bounded,
        start: usize,
    ) -> Result<Bounded, Slip> {
        let span = start..self.cursor.at;
        let bounds = match operator {
            Operator::Divide => left.1.divided_by(&right.0, right.1).ok_or_else(|| {
                let message = format!("the divisor `{}` can be 0", &self.cursor.text[span.clone()]);
                Slip::new(span.clone(), message, "divide by something that is always above 0")
            })?,
            _ => left.1.combine(operator, right.1),
        };
        within_limit((Term::Binary(operator, Arc::new([left.0, right.0])), bounds), span)
    }

    fn factor(&mut self) -> Result<Bounded, Slip> {
        let mut negative = false;
        while let Some(sign) = ["-", "+"].into_iter().find(|sign| self.cursor.eat(sign)) {
            negative ^= sign == "-";
        }
        let start = self.cursor.skip_space();
        let functions = [("min", Operator::Min), ("max", Operator::Max)];
        let operand =
            if let Some((name, operator)) = functions.into_iter().find(|(name, _)| self.cursor.eat(name)) {
                self.call(name, operator)?
            } else if let Some(dice) = self.bracket_or_pool()? {
                dice
            } else {
                let number =
                    self.cursor.digits().ok_or_else(|| self.cursor.expected("a number or dice", EXAMPLES))?;
                within_limit(constant(number), start..self.cursor.at)?
            };
        if negative { self.combine(Operator::Subtract, constant(0), operand, start) } else { Ok(operand) }
    }

    /// Takes nothing if neither comes next.
    pub fn bracket_or_pool(&mut self) -> Result<Option<Bounded>, Slip> {
        let start = self.cursor.skip_space();
        if !self.cursor.eat("(") {
            return self.pool();
        }
        self.cursor.descend()?;
        let inner = self.sum()?;
        self.cursor.ascend()?;
        self.counted_by(inner, start).map(Some)
    }

    /// The brackets after `min` or `max`.
    fn call(&mut self, name: &str, operator: Operator) -> Result<Bounded, Slip> {
        let keep = if operator == Operator::Min { "kl" } else { "kh" };
        let help = || format!("write `{name}(d8,d6)`; for one die of a pool, `2d6{keep}1`");
        if !self.cursor.eat("(") {
            return Err(self.cursor.expected("`(`", help()));
        }
        self.cursor.descend()?;
        let mut chosen = self.sum()?;
        if self.cursor.peek() != Some(',') {
            return Err(self.cursor.expected("`,` and a second roll", help()));
        }
        while self.cursor.eat(",") {
            let start = self.cursor.skip_space();
            let other = self.sum()?;
            chosen = self.combine(operator, chosen, other, start)?;
        }
        self.cursor.ascend()?;
        Ok(chosen)
    }
}

pub(super) fn within_limit(parsed: Bounded, span: std::ops::Range<usize>) -> Result<Bounded, Slip> {
    if parsed.1.is_within(limits::ROLL) {
        return Ok(parsed);
    }
    Err(Slip::new(
        span,
        format!("this can go past the limit of {}", grouped(limits::ROLL)),
        "use smaller numbers",
    ))
}

pub(super) fn constant(number: i64) -> Bounded {
    (Term::Constant(number), Bounds::exactly(number))
}
