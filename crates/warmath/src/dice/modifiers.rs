//! Reads what follows `4d6`: keeping, exploding, rerolling, clamping and counting.

use super::syntax::{Faces, Pool};
use crate::cursor::{Cursor, Slip};
use crate::limits;

const WORDS: [&str; 10] = ["kh", "kl", "dh", "dl", "!", "ro", "rr", "min", "max", "cs"];

pub(super) fn read(cursor: &mut Cursor, pool: &mut Pool) -> Result<(), Slip> {
    let mut seen = Vec::new();
    loop {
        let start = cursor.text.len() - cursor.rest().trim_start().len();
        let Some(word) = WORDS.into_iter().find(|word| cursor.eat(word)) else {
            return refuse_unclear(cursor);
        };
        let group = if word == "ro" { "rr" } else { word };
        if seen.contains(&group) {
            return Err(Slip::new(
                start..cursor.at,
                format!("`{word}` repeats an earlier modifier"),
                "keep one",
            ));
        }
        seen.push(group);
        match word {
            "!" => {
                let top = Faces { low: pool.faces.high, high: pool.faces.high };
                pool.explode = faces(cursor)?.unwrap_or(top).common(pool.faces);
            }
            "ro" => pool.reroll_once = required_faces(cursor, word)?.common(pool.faces),
            "rr" => pool.reroll_always = required_faces(cursor, word)?.common(pool.faces),
            "cs" => pool.successes = Some(required_faces(cursor, word)?),
            "min" => pool.clamp.low = number(cursor)?,
            "max" => pool.clamp.high = number(cursor)?,
            _ => keep(cursor, pool, word, start)?,
        }
        if pool.clamp.len() == 0 {
            return Err(Slip::new(start..cursor.at, "`min` is above `max`", "swap them"));
        }
    }
}

fn keep(cursor: &mut Cursor, pool: &mut Pool, word: &str, start: usize) -> Result<(), Slip> {
    let (count, have) = (cursor.digits().unwrap_or(1), pool.kept.len());
    if count > have as i64 {
        let message =
            format!("`{}` needs {count} dice, and there are {have}", &cursor.text[start..cursor.at]);
        return Err(Slip::new(start..cursor.at, message, "roll more dice, or keep or drop fewer"));
    }
    let (count, kept) = (count as usize, pool.kept.clone());
    pool.kept = match word {
        "kh" => kept.start..kept.start + count,
        "kl" => kept.end - count..kept.end,
        "dh" => kept.start + count..kept.end,
        _ => kept.start..kept.end - count,
    };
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
