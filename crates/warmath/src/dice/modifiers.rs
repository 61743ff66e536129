//! Reads what follows `4d6`: keeping, exploding, rerolling, clamping and counting.

use std::ops::Range;

use super::syntax::{Faces, Keep};
use super::varying::{Growth, VaryingPool};
use crate::input::cursor::{Cursor, Slip};
use crate::limits;

const WORDS: [&str; 13] = ["kh", "kl", "dh", "dl", "!!", "!", "xo", "x", "ro", "rr", "min", "max", "cs"];

/// A modifier as it was written.
pub(super) struct Modifier {
    pub word: &'static str,
    /// Of the word and its number or faces.
    pub span: Range<usize>,
}

impl Modifier {
    /// Whether a number follows its word with no sign between, as in `x10`.
    pub fn has_bare_number(&self, text: &str) -> bool {
        text[self.span.clone()][self.word.len()..].trim_start().starts_with(|c: char| c.is_ascii_digit())
    }
}

/// A pool has at most one modifier of each group.
fn group(word: &str) -> &str {
    match word {
        "ro" => "rr",
        "!!" | "xo" | "x" => "!",
        _ => word,
    }
}

pub(super) fn read(cursor: &mut Cursor, pool: &mut VaryingPool) -> Result<Vec<Modifier>, Slip> {
    let mut seen: Vec<Modifier> = Vec::new();
    loop {
        let start = cursor.text.len() - cursor.rest().trim_start().len();
        let Some(word) = WORDS.into_iter().find(|word| cursor.eat(word)) else {
            return refuse_unclear(cursor).map(|()| seen);
        };
        if seen.iter().any(|earlier| group(earlier.word) == group(word)) {
            return Err(Slip::new(
                start..cursor.at,
                format!("`{word}` repeats an earlier modifier"),
                "keep one",
            ));
        }
        let die = &mut pool.die;
        match word {
            "!" | "!!" | "x" | "xo" => explode(cursor, pool, word, start)?,
            "ro" => die.reroll_once = required_faces(cursor, word)?.common(die.faces),
            "rr" => die.reroll_always = required_faces(cursor, word)?.common(die.faces),
            "cs" => die.successes = Some(required_faces(cursor, word)?),
            "min" => die.clamp.low = number(cursor)?,
            "max" => die.clamp.high = number(cursor)?,
            _ => keep(cursor, pool, word, start)?,
        }
        if pool.die.clamp.len() == 0 {
            return Err(Slip::new(start..cursor.at, "`min` is above `max`", "swap them"));
        }
        seen.push(Modifier { word, span: start..cursor.at });
    }
}

fn explode(cursor: &mut Cursor, pool: &mut VaryingPool, word: &str, start: usize) -> Result<(), Slip> {
    let all = pool.die.faces;
    pool.die.explode = faces(cursor)?.unwrap_or(Faces { low: all.high, high: all.high }).common(all);
    pool.growth = match word {
        "x" => Growth::Always,
        "xo" => Growth::Once,
        _ => return Ok(()),
    };
    let span = start..cursor.at;
    if pool.die.explode.len() == 0 {
        let message = format!("`{}` explodes on no face of this die", &cursor.text[span.clone()]);
        return Err(Slip::new(span, message, "name a face that it has; to multiply, write `*`"));
    }
    if !pool.keeps.is_empty() {
        // Some tools would explode only the dice that are kept.
        let help = format!("dice explode before any is kept: write `{word}` first, as in `4d6{word}kh3`");
        return Err(Slip::new(span, format!("`{word}` after keeping or dropping is unclear"), help));
    }
    Ok(())
}

fn keep(cursor: &mut Cursor, pool: &mut VaryingPool, word: &str, start: usize) -> Result<(), Slip> {
    let count = cursor.digits().unwrap_or(1);
    let most = pool.most_dice(pool.die.count).unwrap_or(limits::EXPLODED_DICE as usize);
    let have = Keep::positions(&pool.keeps, most).len();
    if count > have as i64 {
        let message =
            format!("`{}` needs {count} dice, and there are {have}", &cursor.text[start..cursor.at]);
        return Err(Slip::new(start..cursor.at, message, "roll more dice, or keep or drop fewer"));
    }
    let keep = match word {
        "kh" => Keep::Highest,
        "kl" => Keep::Lowest,
        "dh" => Keep::AllButHighest,
        _ => Keep::AllButLowest,
    };
    pool.keeps.push(keep(count as usize));
    Ok(())
}

/// Popular tools disagree on these spellings.
fn refuse_unclear(cursor: &Cursor) -> Result<(), Slip> {
    let help = match cursor.peek().map(|letter| letter.to_ascii_lowercase()) {
        Some('k') => "write `kh` to keep the highest or `kl` to keep the lowest",
        Some('d') => "write `dl` to drop the lowest, `dh` to drop the highest, or `+` to add more dice",
        Some('r') => "write `ro` to reroll once or `rr` to reroll until it no longer matches",
        _ => return Ok(()),
    };
    Err(cursor.slip(format!("a bare `{}` is unclear", cursor.peek().unwrap_or(' ')), help))
}

fn number(cursor: &mut Cursor) -> Result<i64, Slip> {
    let sign = if cursor.eat("-") { -1 } else { 1 };
    let digits =
        cursor.digits().ok_or_else(|| cursor.expected("a number", "give the face, as in `d6min2`"))?;
    Ok(sign * digits.min(limits::ROLL + 1))
}

fn faces(cursor: &mut Cursor) -> Result<Option<Faces>, Slip> {
    if cursor.eat(">=") {
        return Ok(Some(Faces { low: number(cursor)?, ..Faces::ALL }));
    }
    if cursor.eat("<=") {
        return Ok(Some(Faces { high: number(cursor)?, ..Faces::ALL }));
    }
    if let Some(sign @ ('<' | '>')) = cursor.peek() {
        let help = format!("write `{sign}=` with the last face that counts, as in `{sign}=3`");
        return Err(cursor.slip(format!("a bare `{sign}` is unclear"), help));
    }
    if cursor.eat("=") || cursor.peek().is_some_and(|next| next.is_ascii_digit()) {
        return number(cursor).map(|face| Some(Faces { low: face, high: face }));
    }
    Ok(None)
}

fn required_faces(cursor: &mut Cursor, word: &str) -> Result<Faces, Slip> {
    let help = format!("write `{word}1`, `{word}<=2` or `{word}>=5`");
    faces(cursor)?.ok_or_else(|| cursor.expected(&format!("the faces for `{word}`"), help))
}
