//! The grammar of one pool, such as `4d6kh3`, `b3d10` or `(1d4)d6`, and the checks on it.

use std::ops::Range;

use super::bounds::Bounds;
use super::parse::{Bounded, EXAMPLES, Parser, constant, within_limit};
use super::syntax::{Faces, Keep, Operator, Pool, Term};
use super::varying::{Growth, VaryingPool};
use super::{doubts, modifiers};
use crate::input::cursor::{Cursor, Slip};
use crate::limits;
use crate::text::grouped;

/// A letter before a pool.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Best,
    Average,
}

impl Parser<'_> {
    /// One pool whose count, if it has one, is a plain number. Takes nothing if no dice come next.
    pub(super) fn pool(&mut self) -> Result<Option<Bounded>, Slip> {
        let mut cursor = self.cursor;
        let start = cursor.skip_space();
        let prefixes = [("b", Prefix::Best), ("a", Prefix::Average)];
        let prefix = prefixes.into_iter().find(|(letter, _)| cursor.eat(letter)).map(|found| found.1);
        let _ = prefix.is_some() && cursor.eat(".");
        let count = cursor.digits();
        let _ = count.is_some() && cursor.eat(".");
        if (prefix.is_some() && count.is_none()) || !cursor.eat("d") {
            return Ok(None);
        }
        self.cursor = cursor;
        self.dice(start, prefix, constant(count.unwrap_or(1))).map(Some)
    }

    /// The pool that a bracket counts the dice of, if one follows it; or else the bracket's own value.
    pub(super) fn counted_by(&mut self, bracket: Bounded, start: usize) -> Result<Bounded, Slip> {
        let span = start..self.cursor.at;
        if !self.cursor.eat("d") {
            return Ok(bracket);
        }
        if bracket.1.low < 0 {
            let help = "keep the number of dice at 0 or more, as in `(max(0,d4-2))d6`";
            return Err(self.fault(span, "can be below 0", help));
        }
        if bracket.1.max().is_none() {
            let help = "give the number of dice a greatest value, as in `(min(d4!,20))d6`";
            return Err(self.fault(span, "has no greatest value", help));
        }
        self.dice(start, None, bracket)
    }

    /// All that follows the `d` of a pool.
    fn dice(
        &mut self,
        start: usize,
        prefix: Option<Prefix>,
        (count, counts): Bounded,
    ) -> Result<Bounded, Slip> {
        let letter = self.cursor.at - 1;
        let faces = sides(&mut self.cursor)?;
        let span = start..self.cursor.at;
        self.doubts.extend(doubts::table_roll(self.cursor.text, letter..span.end));
        if faces.high == 0 {
            return Err(self.fault(span, "has no sides", "give the die at least one side"));
        }
        if counts.high == 0 && prefix.is_some() {
            return Err(self.fault(span, "has no dice to choose from", "roll at least one"));
        }
        if counts.high > limits::DICE_IN_POOL || faces.high > limits::DIE_SIDES {
            let (dice, sides) = (grouped(limits::DICE_IN_POOL), grouped(limits::DIE_SIDES));
            return Err(self.fault(
                span,
                &format!("is past the limit of {dice} dice of {sides} sides"),
                "use fewer",
            ));
        }
        let die = Pool::new(counts.high as usize, faces);
        let mut pool = VaryingPool { count, die, growth: Growth::Never, keeps: Vec::new() };
        let written = modifiers::read(&mut self.cursor, &mut pool)?;
        pool.keeps.extend((prefix == Some(Prefix::Best)).then_some(Keep::Highest(1)));
        let span = start..self.cursor.at;
        if prefix == Some(Prefix::Average) && pool.growth != Growth::Never {
            return Err(self.fault(span, "has no set number of dice to average", "divide it by a number"));
        }
        self.doubts.extend(written.iter().filter_map(|one| doubts::modifier(self.cursor.text, one, &pool)));
        let term =
            settle(pool, counts).map_err(|(problem, help)| self.fault(span.clone(), &problem, help))?;
        let total = within_limit(term, span)?;
        match &total.0 {
            Term::Pool(pool) if prefix == Some(Prefix::Average) => {
                let kept = constant(pool.kept.len().max(1) as i64);
                self.combine(Operator::Divide, total, kept, start)
            }
            _ => Ok(total),
        }
    }

    fn fault(&self, span: Range<usize>, problem: &str, help: &str) -> Slip {
        Slip::new(span.clone(), format!("`{}` {problem}", &self.cursor.text[span]), help)
    }
}

fn sides(cursor: &mut Cursor) -> Result<Faces, Slip> {
    cursor.eat(".");
    if cursor.eat("%") {
        return Ok(Faces { low: 1, high: 100 });
    }
    if cursor.eat("f") {
        return Ok(Faces { low: -1, high: 1 });
    }
    let high = cursor.digits().ok_or_else(|| cursor.expected("the number of sides", EXAMPLES))?;
    Ok(Faces { low: 1, high })
}

/// What is wrong with a pool, and the remedy.
type Problem = (String, &'static str);

/// The simplest term that the pool amounts to. `counts` are the bounds of its count.
fn settle(mut pool: VaryingPool, counts: Bounds) -> Result<Bounded, Problem> {
    check_faces(&pool)?;
    let die = &pool.die;
    // Dice that are only summed come to the same, whether they explode into one die or into many.
    let is_summed = pool.keeps.is_empty() && die.successes.is_none() && die.clamp == Faces::ALL;
    if die.exploding_faces() == 0 || (pool.growth == Growth::Always && is_summed) {
        pool.growth = Growth::Never;
    }
    if pool.growth == Growth::Never && counts.low == counts.high {
        let plain = pool.with_count(die.count);
        let bounds = Bounds::of_pool(&plain);
        return Ok((Term::Pool(Box::new(plain)), bounds));
    }
    if pool.expected_dice() > limits::EXPLODED_DICE {
        let problem =
            format!("explodes past the limit of {} dice on average", grouped(limits::EXPLODED_DICE));
        return Err((problem, "roll fewer, or explode on fewer faces"));
    }
    if die.clamp.low > limits::STAT || die.clamp.high < -limits::STAT {
        return Err((
            format!("counts a die as past the limit of {}", grouped(limits::STAT)),
            "use smaller numbers",
        ));
    }
    let bounds = Bounds::of_varying(&pool, counts);
    Ok((Term::Varying(Box::new(pool)), bounds))
}

fn check_faces(pool: &VaryingPool) -> Result<(), Problem> {
    let (live, exploding) = (pool.die.live_faces(), pool.die.exploding_faces());
    let repeats = pool.growth != Growth::Once;
    let (problem, help) = if live == 0 {
        ("rerolls every face, so it never ends", "leave a face that stands")
    } else if repeats && exploding == live {
        ("explodes on every face, so it never ends", "leave a face that stands")
    } else if repeats && exploding * 100 > live * 99 {
        ("explodes on more than the limit of 99% of its faces", "explode on fewer")
    } else if exploding > 0 && pool.die.faces.low < 0 {
        ("cannot explode: Fate dice have faces below 1", "use numbered dice")
    } else {
        return Ok(());
    };
    Err((problem.to_owned(), help))
}
