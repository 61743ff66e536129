//! Reads a stat as other games' tables write it.

use crate::dice::Dice;
use crate::input::cursor::Slip;
use crate::input::document::Value;
use crate::input::document::sheet::{Cell, Kind, has_digits};
use crate::text::{brief, fold};

/// What tables write for "there is none", folded. A hyphen folds to nothing.
const BLANKS: [&str; 9] = ["", "\u{2013}", "\u{2014}", "\u{2212}", "?", "n/a", "na", "nan", "null"];
/// Stat blocks put these after the damage. They do not change its amount.
const DAMAGE_WORDS: [&str; 14] = [
    "acid",
    "bludgeoning",
    "cold",
    "damage",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

/// How a value differs from what the cell says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Conversion {
    Part,
    FirstLevel,
    Range,
    Mean,
    Rounded,
}

pub(super) struct Figure {
    pub value: Value,
    pub conversion: Option<Conversion>,
}

enum Amount {
    Number(f64),
    Dice(Dice),
}

/// `None` for a blank. Text that has no reading here is passed on, for the rules to accept or refuse.
pub(super) fn read(key: &str, cell: &Cell) -> Result<Option<Figure>, Slip> {
    refuse_nested(key, cell)?;
    let words = cell.words()?;
    if is_blank(words) {
        return Ok(None);
    }
    let plain = cell.value(key)?;
    let Value::Text(_) = plain else { return number(key, cell, plain).map(Some) };
    let converted = if Cell::holds_words(key) { None } else { convert(key, words) };
    let is_figure = has_digits(std::slice::from_ref(cell)) && !words.contains('{');
    if key == "health" && is_figure && converted.is_none() {
        let help = "a health cell holds a number written out, such as `1500`; dice, `3d8+1`; \
            a range, `3-8`; or a number with its dice, `7 (2d6)`";
        return Err(Slip::new(
            cell.span.clone(),
            format!("`{}` cannot be read as health", brief(words)),
            help,
        ));
    }
    Ok(Some(converted.unwrap_or(Figure { value: plain, conversion: None })))
}

pub(super) fn is_blank(words: &str) -> bool {
    BLANKS.contains(&fold(words).as_str())
}

/// Only a key that holds words, such as `tags`, takes a list.
pub(super) fn refuse_nested(key: &str, cell: &Cell) -> Result<(), Slip> {
    let (what, help) = match cell.kind {
        Kind::Object => (
            "an object",
            format!(
                "give one value, or a range such as {{\"min\": 1, \"max\": 3}}; \
                or choose a key within it with `--column {key}=OUTER.INNER`"
            ),
        ),
        Kind::List if !Cell::holds_words(key) => {
            ("a list", format!("give one value, or choose another key with `--column {key}=HEADER`"))
        }
        _ => return Ok(()),
    };
    Err(Slip::new(cell.span.clone(), format!("the {key} of this unit is {what}"), help))
}

fn number(key: &str, cell: &Cell, value: Value) -> Result<Figure, Slip> {
    if cell.text.ends_with('%') && ["health", "attack", "defense"].contains(&key) {
        let message = format!("`{}` is a percentage, and {key} is counted in points", brief(&cell.text));
        let help = match key {
            "defense" => {
                "leave it out with `--column defense=none`; or, for a share of the damage, \
                use `--rules as-written --column resistance=HEADER`"
            }
            _ => "give points, or choose another column with `--column`",
        };
        return Err(Slip::new(cell.span.clone(), message, help));
    }
    Ok(match value {
        Value::Decimal(number) => rounded(number, None),
        value => Figure { value, conversion: None },
    })
}

/// A fraction below 1 is kept, and so refused: it is more likely a share than points.
fn rounded(number: f64, conversion: Option<Conversion>) -> Figure {
    let kept = if number.abs() < 1.0 { number } else { number.round() };
    let rounding = (kept != number).then_some(Conversion::Rounded);
    Figure { value: Value::number(kept), conversion: conversion.or(rounding) }
}

fn convert(key: &str, words: &str) -> Option<Figure> {
    let wants_dice = key == "attack";
    let text = without_damage_words(words);
    let (amount, conversion) = first_level(text)
        .map(|amount| (amount, Some(Conversion::FirstLevel)))
        .or_else(|| Some((range(text)?, Some(Conversion::Range))))
        .or_else(|| Some((bracketed(text, wants_dice)?, Some(Conversion::Part))))
        .or_else(|| Some((amount(text)?, (text != words).then_some(Conversion::Part))))?;
    Some(match amount {
        Amount::Number(number) => rounded(number, conversion),
        Amount::Dice(dice) if wants_dice => Figure { value: Value::Text(dice.to_string()), conversion },
        Amount::Dice(dice) => {
            Figure { value: Value::number(mean(&dice)?), conversion: Some(Conversion::Mean) }
        }
    })
}

fn without_damage_words(mut text: &str) -> &str {
    while let Some((rest, last)) = text.rsplit_once(' ')
        && DAMAGE_WORDS.contains(&fold(last).as_str())
    {
        text = rest.trim_end();
    }
    text
}

/// One number, or an expression with dice in it.
fn amount(text: &str) -> Option<Amount> {
    let part = Cell { text: text.trim().to_owned(), span: 0..0, kind: Kind::Text };
    match part.value("").ok().filter(|_| !text.contains('%'))? {
        Value::Whole(number) => Some(Amount::Number(number as f64)),
        Value::Decimal(number) => Some(Amount::Number(number)),
        _ if text.contains(['d', 'D']) => Dice::parse(&part.text).ok().map(Amount::Dice),
        _ => None,
    }
}

/// `50/90/162`, `1-4/2-8` or `1d8/19-20`. Neither `d6/2` nor a date is such a list.
fn first_level(text: &str) -> Option<Amount> {
    let is_dice = |level: &Amount| matches!(level, Amount::Dice(_));
    let level = |part: &str| amount(part).or_else(|| range(part).filter(is_dice));
    let levels: Vec<Amount> = text.split('/').map(level).collect::<Option<_>>()?;
    let is_division = text.contains(['d', 'D']) && !levels[1..].iter().any(is_dice);
    let is_date = matches!(
        levels[..],
        [Amount::Number(..=31.0), Amount::Number(..=31.0), Amount::Number(1900.0..2100.0)]
            | [Amount::Number(1900.0..2100.0), Amount::Number(..=12.0), Amount::Number(..=31.0)]
    );
    let is_list = levels.len() > 1 && !is_division && !is_date;
    levels.into_iter().next().filter(|_| is_list)
}

/// `3-8`, with each number as likely as the next.
fn range(text: &str) -> Option<Amount> {
    let (low, high) = text.split_once(['-', '\u{2013}'])?;
    let (low, high): (u32, u32) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    match u64::from(high.checked_sub(low)?) + 1 {
        1 => Some(Amount::Number(low.into())),
        sides if low == 1 => amount(&format!("d{sides}")),
        sides => amount(&format!("d{sides}{:+}", i64::from(low) - 1)),
    }
}

/// `7 (2d6)`, `2d6 (7)` or `2 (leather)`.
fn bracketed(text: &str, wants_dice: bool) -> Option<Amount> {
    let (outside, inside) = text.strip_suffix(')')?.split_once('(')?;
    let is_wanted = |amount: &Amount| matches!(amount, Amount::Dice(_)) == wants_dice;
    let outside = amount(outside).filter(|_| !inside.contains(['(', ')']))?;
    match amount(inside) {
        Some(inside) if is_wanted(&inside) && !is_wanted(&outside) => Some(inside),
        _ => Some(outside),
    }
}

/// Rounded down, as stat blocks do. Only dice that are quick to work out have one, since a table has many rows.
fn mean(dice: &Dice) -> Option<f64> {
    const ROUNDING_ERROR: f64 = 1e-6;
    Some((dice.quick_mean()? + ROUNDING_ERROR).floor())
}
