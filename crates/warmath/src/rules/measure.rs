//! Measures: expressions over the position in which a battle ends.

use std::cell::RefCell;

use super::parse::{FinalWords, Type};
use super::{Arithmetic, Base, Expr, Field, Scope, Target, Vocabulary};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Entry, Node};
use crate::limits;
use crate::model::{Name, Side};
use crate::text::{brief, grouped};

#[derive(Debug, Clone)]
pub(crate) struct Measure {
    pub name: Name,
    /// Whether it is true or false, so that its mean is a chance.
    pub is_chance: bool,
    pub inputs: Vec<Input>,
    /// Each `Local` in it is a position among the inputs.
    pub(super) formula: Expr,
    place: Place,
}

/// What a measure reads of the final position.
#[derive(Debug, Clone)]
pub(crate) enum Input {
    Rounds,
    /// Whether this side has won, or nobody has.
    Winner(Option<Side>),
    Survivors(Side),
    /// Of the units that the side began with.
    Losses(Side),
    Health(Side),
    Units(OverUnits),
}

/// The sum, least or greatest of a number, over the living or the fallen of a side. Of nobody it is 0.
#[derive(Debug, Clone)]
pub(crate) struct OverUnits {
    pub side: Side,
    pub of_fallen: bool,
    pub operator: Arithmetic,
    pub(super) each: Expr,
}

/// Within `OverUnits`, the cost of the unit at hand.
pub(super) const COST: Expr = Expr::Local(0);

/// Why a measure has no value in some position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Undefined {
    DivisionByZero,
    NoCost(Name),
}

impl Measure {
    /// The name of a measure that was typed in place of a name. It goes by its own text.
    pub const UNNAMED: &str = "(aim)";

    /// Those of a scenario. Without a `vocabulary`, they can speak of whole sides only.
    pub fn read_all(
        root: &Node,
        sides: [&str; 2],
        vocabulary: Option<&Vocabulary>,
        findings: &mut Findings,
    ) -> Vec<Self> {
        let mut measures = Vec::new();
        for (index, entry) in root.section("measures").enumerate() {
            if index >= limits::MEASURES && entry.key != Self::UNNAMED {
                let message = format!("this is past the limit of {} measures", limits::MEASURES);
                findings.add(entry.place.error(message, "define fewer"));
                break;
            }
            let has_units = vocabulary.is_some();
            let words = FinalWords { sides, has_units, earlier: &measures, inputs: RefCell::default() };
            let read = match vocabulary {
                Some(vocabulary) => Self::read(entry, words, vocabulary),
                None => Self::read(entry, words, &Vocabulary::new(root, &[], false, findings)),
            };
            measures.extend(findings.keep(read));
        }
        measures
    }

    fn read(entry: &Entry, words: FinalWords, vocabulary: &Vocabulary) -> Result<Self, Diagnostic> {
        let (warnings, locals) = &Default::default();
        let final_words = Some(&words);
        let scope = Scope { vocabulary, ability: None, has_candidate: false, warnings, locals, final_words };
        let (formula, kind) = scope.anything(&entry.node)?;
        let inputs = words.inputs.take();
        let place = entry.node.place.clone();
        let is_sound = |input: &Input| match input {
            Input::Units(units) => units.each.all(&is_known_at_the_end),
            _ => true,
        };
        if !formula.all(&is_known_at_the_end) || !inputs.iter().all(is_sound) {
            let help = "it cannot roll dice, read a stat that may be dice, or look at a unit's neighbours";
            return Err(place.error("a measure reads only what is there when the battle ends", help));
        }
        let text = entry.node.as_text().filter(|_| entry.key == Self::UNNAMED);
        let name = text.map_or(entry.key.as_str().into(), brief);
        Ok(Self { name: name.trim().into(), is_chance: kind == Type::Truth, inputs, formula, place })
    }

    pub fn reads_rounds(&self) -> bool {
        self.inputs.iter().any(|input| matches!(input, Input::Rounds))
    }

    /// `input` is asked by position.
    pub fn value(&self, input: impl Fn(usize) -> Result<i64, Undefined>) -> Result<i64, Diagnostic> {
        let leaf = |leaf: &Expr| if let Expr::Local(at) = leaf { input(*at) } else { Ok(0) };
        let (fault, help) = match evaluate(&self.formula, &leaf) {
            Ok(value) if value.unsigned_abs() <= limits::MEASURE as u64 => return Ok(value),
            Ok(_) => (format!("is past the limit of {}", grouped(limits::MEASURE)), "scale it down"),
            Err(Undefined::DivisionByZero) => {
                ("divides by zero".into(), "keep the divisor above 0, as in `x / max(1, y)`")
            }
            Err(Undefined::NoCost(unit)) => {
                (format!("needs the cost of the unit `{unit}`, which has none"), "give it a `cost`")
            }
        };
        Err(self.place.error(format!("the measure `{}` {fault}", self.name), help))
    }
}

impl OverUnits {
    /// Its number for one unit.
    pub fn of_unit(
        &self,
        field: impl Fn(Field) -> i64,
        cost: impl Fn() -> Result<i64, Undefined>,
    ) -> Result<i64, Undefined> {
        evaluate(&self.each, &|leaf| if let Expr::Field(_, read) = leaf { Ok(field(*read)) } else { cost() })
    }
}

fn is_known_at_the_end(node: &Expr) -> bool {
    use Field::*;
    match node {
        Expr::Field(whose, field) => {
            *whose == Target::of(Base::Candidate)
                && matches!(field, Health | Wounds | Alive | Attack | Is(_) | Stat(_) | Side)
        }
        Expr::Number(_) | Expr::Local(_) => true,
        Expr::Arithmetic(..) | Expr::Division(..) | Expr::Choice(_) | Expr::Chosen(_) => true,
        _ => false,
    }
}

fn evaluate(expr: &Expr, leaf: &impl Fn(&Expr) -> Result<i64, Undefined>) -> Result<i64, Undefined> {
    let child = |at: usize| evaluate(&expr.children()[at], leaf);
    match expr {
        Expr::Number(number) => Ok(*number),
        Expr::Arithmetic(operator, _) => Ok(operator.apply(child(0)?, child(1)?)),
        Expr::Division(is_remainder, _) => {
            let operator = if *is_remainder { Arithmetic::Remainder } else { Arithmetic::Divide };
            let divisor = Some(child(1)?).filter(|&divisor| divisor != 0).ok_or(Undefined::DivisionByZero)?;
            Ok(operator.apply(child(0)?, divisor))
        }
        Expr::Choice(_) => child(if child(0)? != 0 { 1 } else { 2 }),
        Expr::Chosen(parts) => child(child(0)?.clamp(1, parts.len() as i64 - 1) as usize),
        _ => leaf(expr),
    }
}
