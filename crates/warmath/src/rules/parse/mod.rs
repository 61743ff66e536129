//! Parses expressions and checks their types.

mod final_words;
mod functions;
mod names;

use std::cell::RefCell;
use std::ops::Range;

pub(super) use self::final_words::FinalWords;
use super::{Arithmetic, Column, Expr, Locals, Reading, Trigger, Vocabulary};
use crate::dice::{Dice, doubts};
use crate::input::cursor::{Cursor, Slip};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Node, Value};
use crate::limits;
use crate::text::{brief, grouped};

const COMPARISONS: [(&str, Arithmetic); 7] = [
    ("==", Arithmetic::Equal),
    ("!=", Arithmetic::Unequal),
    ("<=", Arithmetic::AtMost),
    (">=", Arithmetic::AtLeast),
    ("<", Arithmetic::Less),
    (">", Arithmetic::Greater),
    ("=", Arithmetic::Equal),
];

/// What the words of an expression can mean where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The ability that the expression is part of, if any.
    pub ability: Option<(Column, Trigger)>,
    /// Whether `target` means something. Then a bare stat is the target's.
    pub has_candidate: bool,
    /// Where warnings about dice are gathered.
    pub warnings: &'a RefCell<Vec<Diagnostic>>,
    pub locals: &'a Locals,
    /// In a measure, its words.
    pub final_words: Option<&'a FinalWords<'a>>,
}

impl Scope<'_> {
    /// Reads what belongs to no ability. A bare stat there is that of the unit at hand.
    pub fn of_candidate<T>(
        vocabulary: &Vocabulary,
        findings: &mut Findings,
        read: impl FnOnce(Scope) -> T,
    ) -> T {
        let (warnings, locals) = (&RefCell::default(), &Locals::default());
        let parsed = read(Scope {
            vocabulary,
            ability: None,
            has_candidate: true,
            warnings,
            locals,
            final_words: None,
        });
        warnings.take().into_iter().for_each(|warning| findings.add(warning));
        parsed
    }

    pub fn with_candidate(self) -> Self {
        Self { has_candidate: true, ..self }
    }

    pub fn number(self, node: &Node) -> Result<Expr, Diagnostic> {
        match &node.value {
            Value::Text(text) => self.number_within(text, 0..text.len(), &node.place),
            _ => Ok(Expr::Number(node.as_whole().unwrap_or(1))),
        }
    }

    pub fn condition(self, node: &Node) -> Result<Expr, Diagnostic> {
        match &node.value {
            Value::Text(text) => Ok(self.parse(text, 0..text.len(), &node.place, Some(Type::Truth))?.0),
            value => Ok(Expr::Number(matches!(value, Value::Bool(true)).into())),
        }
    }

    /// A number, a condition or a pool.
    pub(super) fn anything(self, node: &Node) -> Result<(Expr, Type), Diagnostic> {
        match &node.value {
            Value::Text(text) => self.parse(text, 0..text.len(), &node.place, None),
            _ => Ok((self.number(node)?, Type::Number)),
        }
    }

    pub(super) fn number_within(
        self,
        text: &str,
        span: Range<usize>,
        place: &Place,
    ) -> Result<Expr, Diagnostic> {
        Ok(self.parse(text, span, place, Some(Type::Number))?.0)
    }

    fn parse(
        self,
        text: &str,
        span: Range<usize>,
        place: &Place,
        wanted: Option<Type>,
    ) -> Result<(Expr, Type), Diagnostic> {
        let parse = || {
            let cursor = Cursor::on_formula(&text[..span.end])?;
            let mut parser = Parser { cursor, scope: self, place, doubts: Vec::new() };
            parser.cursor.at = span.start;
            let parsed = parser.either()?;
            if parser.cursor.peek().is_some() {
                return Err(parser
                    .cursor
                    .expected("an operator", "use `+ - * / %`, a comparison, `and` or `or`"));
            }
            parser.doubts.extend(doubts::slashed_list(text, 3));
            self.warnings.borrow_mut().extend(doubts::warnings(
                std::mem::take(&mut parser.doubts),
                text,
                place,
            ));
            let kind = wanted.unwrap_or(parsed.kind);
            Ok((parser.typed(parsed, kind)?, kind))
        };
        parse().map_err(|slip| place.locate(text, slip))
    }
}

/// Takes a run of letters, digits and `_`, which may be empty.
pub(super) fn word<'a>(cursor: &mut Cursor<'a>) -> (&'a str, Range<usize>) {
    let start = cursor.skip_space();
    (cursor.take_while(|letter| letter.is_alphanumeric() || letter == '_'), start..cursor.at)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Type {
    Number,
    Truth,
    /// Where a number is wanted, it is its total.
    Pool,
}

struct Parsed {
    expr: Expr,
    kind: Type,
    span: Range<usize>,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    scope: Scope<'a>,
    place: &'a Place,
    doubts: Vec<Slip>,
}

impl Parser<'_> {
    fn typed(&self, parsed: Parsed, wanted: Type) -> Result<Expr, Slip> {
        let text = brief(&self.cursor.text[parsed.span.clone()]);
        match wanted {
            _ if parsed.kind == wanted => Ok(parsed.expr),
            Type::Number if parsed.kind == Type::Pool => {
                Ok(Expr::Reading(Reading::Total, Box::new([parsed.expr, Expr::Number(0)])))
            }
            Type::Pool => {
                let help = "write one as `pool(3, d6)`, or name one with `let`";
                Err(Slip::new(parsed.span, format!("`{text}` is no pool of dice"), help))
            }
            Type::Truth => {
                let message = format!("`{text}` is a number, and true or false is needed here");
                Err(Slip::new(parsed.span, message, format!("compare it, as in `{text} > 0`")))
            }
            Type::Number => {
                let message = format!("`{text}` is true or false, and a number is needed here");
                Err(Slip::new(
                    parsed.span,
                    message,
                    format!("choose a number by it, as in `if({text}, 1, 0)`"),
                ))
            }
        }
    }

    fn done(&self, expr: Expr, kind: Type, start: usize) -> Result<Parsed, Slip> {
        Ok(Parsed { expr, kind, span: start..self.cursor.at })
    }

    fn operand(&mut self, level: fn(&mut Self) -> Result<Parsed, Slip>, wanted: Type) -> Result<Expr, Slip> {
        let parsed = level(self)?;
        self.typed(parsed, wanted)
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = self.cursor;
        let found = word(&mut ahead).0.eq_ignore_ascii_case(keyword);
        if found {
            self.cursor = ahead;
        }
        found
    }

    fn either(&mut self) -> Result<Parsed, Slip> {
        self.logic("or", Self::both, |left, right| Expr::choice(left, Expr::Number(1), right))
    }

    fn both(&mut self) -> Result<Parsed, Slip> {
        self.logic("and", Self::negation, Expr::both)
    }

    fn logic(
        &mut self,
        keyword: &str,
        level: fn(&mut Self) -> Result<Parsed, Slip>,
        join: fn(Expr, Expr) -> Expr,
    ) -> Result<Parsed, Slip> {
        let mut left = level(self)?;
        while self.keyword(keyword) {
            let start = left.span.start;
            let joined = join(self.typed(left, Type::Truth)?, self.operand(level, Type::Truth)?);
            left = self.done(joined, Type::Truth, start)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Parsed, Slip> {
        let start = self.cursor.skip_space();
        if !self.keyword("not") {
            return self.comparison();
        }
        let inner = self.operand(Self::negation, Type::Truth)?;
        self.done(negated(inner), Type::Truth, start)
    }

    fn comparison(&mut self) -> Result<Parsed, Slip> {
        let left = self.sum()?;
        let Some(&(_, operator)) = COMPARISONS.iter().find(|(sign, _)| self.cursor.eat(sign)) else {
            return Ok(left);
        };
        let start = left.span.start;
        let compared = Expr::arithmetic(
            operator,
            self.typed(left, Type::Number)?,
            self.operand(Self::sum, Type::Number)?,
        );
        self.done(compared, Type::Truth, start)
    }

    fn sum(&mut self) -> Result<Parsed, Slip> {
        self.chain(&[("+", Arithmetic::Add), ("-", Arithmetic::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Parsed, Slip> {
        self.chain(
            &[("*", Arithmetic::Multiply), ("/", Arithmetic::Divide), ("%", Arithmetic::Remainder)],
            Self::atom,
        )
    }

    fn chain(
        &mut self,
        signs: &[(&str, Arithmetic)],
        level: fn(&mut Self) -> Result<Parsed, Slip>,
    ) -> Result<Parsed, Slip> {
        let mut left = level(self)?;
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.cursor.eat(sign)) {
            let (start, right_start) = (left.span.start, self.cursor.skip_space());
            let operands = [self.typed(left, Type::Number)?, self.operand(level, Type::Number)?];
            let span = right_start..self.cursor.at;
            let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Remainder);
            let joined = match operands {
                [_, Expr::Number(0)] if divides => {
                    return Err(Slip::new(span, "this is a division by zero", "divide by something else"));
                }
                [left, right] if !divides || matches!(right, Expr::Number(_)) => {
                    Expr::arithmetic(operator, left, right)
                }
                _ => {
                    let place = self.place.narrow(self.cursor.text, span);
                    Expr::Division(operator == Arithmetic::Remainder, Box::new((operands, place)))
                }
            };
            left = self.done(joined, Type::Number, start)?;
        }
        Ok(left)
    }

    fn atom(&mut self) -> Result<Parsed, Slip> {
        let start = self.cursor.skip_space();
        let mut signs = 0;
        while self.cursor.eat("-") {
            signs += 1;
        }
        if signs > 0 {
            let inner = self.operand(Self::atom, Type::Number)?;
            let sign = Expr::Number(if signs % 2 == 1 { -1 } else { 1 });
            return self.done(Expr::arithmetic(Arithmetic::Multiply, sign, inner), Type::Number, start);
        }
        if counting_bracket(self.cursor.rest()).is_none() && self.cursor.eat("(") {
            self.cursor.descend()?;
            let inner = self.either()?;
            self.cursor.ascend()?;
            return self.done(inner.expr, inner.kind, start);
        }
        let (expr, kind) = match self.dice()? {
            Some(dice) => (dice.fixed().map_or(Expr::Roll(dice), Expr::Number), Type::Number),
            None => match self.cursor.digits() {
                Some(number) => (self.literal(number, start)?, Type::Number),
                None => self.named()?,
            },
        };
        self.done(expr, kind, start)
    }

    fn literal(&self, number: i64, start: usize) -> Result<Expr, Slip> {
        if self.cursor.rest().starts_with('.') {
            return Err(self
                .cursor
                .slip("numbers here are whole", "write a half as `x / 2`, 30% as `x * 30 / 100`"));
        }
        if self.cursor.rest().trim() == "%" {
            let help = "a `chance` is in percent already; write a share as `x * 30 / 100`";
            return Err(self.cursor.slip("`%` is the remainder here, not a percentage", help));
        }
        if number > limits::ROLL {
            let message = format!("this is past the limit of {}", grouped(limits::ROLL));
            return Err(Slip::new(start..self.cursor.at, message, "use a smaller number"));
        }
        Ok(Expr::Number(number))
    }

    /// Within an expression, dice are written without spaces, and `!=` is always the comparison.
    fn dice(&mut self) -> Result<Option<Dice>, Slip> {
        let bracket = counting_bracket(self.cursor.rest()).unwrap_or(0);
        let rest = &self.cursor.rest()[bracket..];
        let token =
            rest.split(char::is_whitespace).next().and_then(|token| token.split("!=").next()).unwrap_or("");
        let name = word(&mut Cursor::new(token)).0;
        let after_count = token
            .trim_start_matches(['a', 'b', 'A', 'B'])
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_named = || {
            self.scope.vocabulary.column(name).is_some()
                || self.scope.locals.names().iter().any(|local| local.eq_ignore_ascii_case(name))
        };
        if bracket == 0 && (!begins_with_die(after_count) || is_named()) {
            return Ok(None);
        }
        let mut inner = self.cursor;
        inner.text = &inner.text[..inner.at + bracket + token.len()];
        let dice = Dice::take_pool(&mut inner, &mut self.doubts)?;
        self.cursor.at = inner.at;
        Ok(dice)
    }
}

fn begins_with_die(text: &str) -> bool {
    let sides = text.strip_prefix(['d', 'D']).unwrap_or("");
    sides.starts_with(|c: char| c.is_ascii_digit() || "%.fF".contains(c))
}

/// The length of the bracket that the text begins with, if it counts dice, as in `(1d4)d6`.
fn counting_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    let last = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    (text.starts_with('(') && begins_with_die(&text[last + 1..])).then_some(last + 1)
}

fn negated(test: Expr) -> Expr {
    Expr::arithmetic(Arithmetic::Equal, test, Expr::Number(0))
}
