//! The words of a measure, which speak of the sides as a battle leaves them.

use std::cell::RefCell;
use std::ops::Range;

use super::{Parser, Type, word};
use crate::input::cursor::Slip;
use crate::limits;
use crate::model::Side;
use crate::rules::measure::{COST, Input, Measure, OverUnits};
use crate::rules::{Arithmetic, Base, Expr, Field, Kind, Target};
use crate::text::{closest, fold, grouped, suggest};

const FUNCTIONS: [&str; 6] = ["count", "sum", "min", "max", "if", "choose"];
const OF_A_SIDE: [&str; 6] = ["wins", "survivors", "losses", "kills", "health", "cost_lost"];

pub(crate) struct FinalWords<'a> {
    /// What the game calls `a` and `b`.
    pub sides: [&'a str; 2],
    pub has_units: bool,
    pub earlier: &'a [Measure],
    /// What the measure has read so far.
    pub inputs: RefCell<Vec<Input>>,
}

impl FinalWords<'_> {
    fn side(&self, name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| [self.sides[side], ["a", "b"][side]].contains(&&*fold(name)))
    }

    fn read(&self, input: Input) -> (Expr, Type) {
        let kind = if matches!(input, Input::Winner(_)) { Type::Truth } else { Type::Number };
        let mut inputs = self.inputs.borrow_mut();
        inputs.push(input);
        (Expr::Local(inputs.len() - 1), kind)
    }

    /// Writes an earlier measure out.
    fn include(&self, other: &Measure, span: Range<usize>) -> Result<(Expr, Type), Slip> {
        /// Returns how many terms it has.
        fn shift(expr: &mut Expr, by: usize) -> usize {
            if let Expr::Local(at) = expr {
                *at += by;
            }
            1 + expr.children_mut().iter_mut().map(|child| shift(child, by)).sum::<usize>()
        }
        let mut inputs = self.inputs.borrow_mut();
        let mut formula = other.formula.clone();
        if shift(&mut formula, inputs.len()) > limits::MEASURE_TERMS {
            let limit = grouped(limits::MEASURE_TERMS);
            let message = format!("written out, `{}` is past the limit of {limit} terms", other.name);
            return Err(Slip::new(span, message, "build it of fewer other measures"));
        }
        inputs.extend_from_slice(&other.inputs);
        Ok((formula, if other.is_chance { Type::Truth } else { Type::Number }))
    }

    fn unknown(&self, name: &str, span: Range<usize>) -> Slip {
        let side = self.sides[0];
        let measures = self.earlier.iter().map(|measure| &*measure.name);
        let help = match (closest(name, measures.chain(["rounds", "draw"])), closest(name, OF_A_SIDE)) {
            (Some(known), _) => format!("did you mean `{known}`?"),
            (_, Some(word)) => format!("say whose, as in `{side}.{word}`"),
            _ => {
                format!("use a word such as `{side}.kills` or `rounds`, or an earlier entry of `[measures]`")
            }
        };
        Slip::new(span, format!("`{name}` names nothing that can be measured"), help)
    }

    fn need_units(&self, span: Range<usize>) -> Result<(), Slip> {
        let help = format!("use a word for a whole side, such as `{}.survivors`", self.sides[0]);
        self.has_units.then_some(()).ok_or(Slip::new(span, "only the armies game can measure units", help))
    }
}

impl Parser<'_> {
    /// `None` for a word that means what it does in any expression.
    pub(super) fn final_word(
        &mut self,
        words: &FinalWords,
        name: &str,
        span: Range<usize>,
    ) -> Result<Option<(Expr, Type)>, Slip> {
        let folded = fold(name);
        if self.cursor.peek() == Some('(') {
            return self.final_call(words, &folded, span);
        }
        if self.scope.has_candidate {
            return Ok(self.word_of_a_unit(&folded));
        }
        let side = words.side(name);
        if let Some(side) = side
            && self.cursor.eat(".")
        {
            return self.word_of_a_side(words, side).map(Some);
        }
        if let Some(other) = words.earlier.iter().find(|other| fold(&other.name) == folded) {
            return words.include(other, span).map(Some);
        }
        match &*folded {
            "true" | "false" => Ok(None),
            "rounds" | "round" | "days" => Ok(Some(words.read(Input::Rounds))),
            "draw" => Ok(Some(words.read(Input::Winner(None)))),
            _ if side.is_some() => {
                let help = format!("write `{name}.survivors`, or `{name}.wins`");
                Err(Slip::new(span, format!("`{name}` is a side, not a number"), help))
            }
            _ => Err(words.unknown(name, span)),
        }
    }

    fn word_of_a_side(&mut self, words: &FinalWords, side: Side) -> Result<(Expr, Type), Slip> {
        let (name, span) = word(&mut self.cursor);
        let sum =
            |of_fallen, each| Input::Units(OverUnits { side, of_fallen, operator: Arithmetic::Add, each });
        Ok(words.read(match &*fold(name) {
            "wins" => Input::Winner(Some(side)),
            "survivors" => Input::Survivors(side),
            "losses" => Input::Losses(side),
            "kills" => Input::Losses(side.other()),
            "health" => Input::Health(side),
            "costlost" => words.need_units(span).map(|()| sum(true, COST))?,
            _ => match self.scope.vocabulary.kind(name).ok().filter(|_| words.has_units) {
                Some(kind) => sum(false, is_of_kind(kind)),
                None => {
                    let kinds = self.scope.vocabulary.kinds().filter(|_| words.has_units);
                    let help = suggest(name, OF_A_SIDE.into_iter().chain(kinds));
                    return Err(Slip::new(span, format!("a side has no `{name}`"), help));
                }
            },
        }))
    }

    /// Beside its stats, a unit has a cost here, and the name of a type or a tag tests it.
    fn word_of_a_unit(&mut self, folded: &str) -> Option<(Expr, Type)> {
        let mut ahead = self.cursor;
        if folded == "target" && ahead.eat(".") && fold(word(&mut ahead).0) == "cost" {
            self.cursor = ahead;
            return Some((COST, Type::Number));
        }
        let vocabulary = self.scope.vocabulary;
        match folded {
            "cost" => Some((COST, Type::Number)),
            "target" | "health" | "wounds" => None,
            _ if vocabulary.column(folded).is_some() => None,
            _ => Some((is_of_kind(vocabulary.kind(folded).ok()?), Type::Truth)),
        }
    }

    fn final_call(
        &mut self,
        words: &FinalWords,
        function: &str,
        span: Range<usize>,
    ) -> Result<Option<(Expr, Type)>, Slip> {
        let mut ahead = self.cursor;
        ahead.eat("(");
        let side = words.side(word(&mut ahead).0).filter(|_| !self.scope.has_candidate);
        let of_fallen = ahead.eat(".");
        let is_group = !of_fallen || fold(word(&mut ahead).0) == "fallen";
        let (operator, side) = match (function, side.filter(|_| is_group)) {
            ("count" | "sum", Some(side)) => (Arithmetic::Add, side),
            ("min", Some(side)) => (Arithmetic::Min, side),
            ("max", Some(side)) => (Arithmetic::Max, side),
            ("count" | "sum", None) => {
                let help = "write `count(a, Knight)` or `sum(b.fallen, cost)`, and not one within another";
                return Err(Slip::new(span, format!("here `{function}` is of a side or its fallen"), help));
            }
            _ if FUNCTIONS.contains(&function) => return Ok(None),
            _ => {
                let message = format!("a measure has no function `{function}`");
                return Err(Slip::new(span, message, suggest(function, FUNCTIONS)));
            }
        };
        words.need_units(span)?;
        self.cursor = ahead;
        self.cursor.descend()?;
        let each = match function {
            "count" if self.cursor.eat(",") => self.of_each(Type::Truth)?,
            "count" => Expr::Number(1),
            _ => self.comma(&format!("{function}(a, health)")).and_then(|()| self.of_each(Type::Number))?,
        };
        self.cursor.ascend()?;
        Ok(Some(words.read(Input::Units(OverUnits { side, of_fallen, operator, each }))))
    }
}

fn is_of_kind(kind: Kind) -> Expr {
    Expr::Field(Target::of(Base::Candidate), Field::Is(kind))
}
