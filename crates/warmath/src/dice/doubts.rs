//! Notation that has a meaning, and is often written for another. Each doubt becomes a warning.

use std::ops::Range;

use super::Dice;
use super::modifiers::Modifier;
use super::varying::VaryingPool;
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Diagnostic, Place};
use crate::text::brief;

/// The warnings for doubts about `text`, which was read from `place`.
pub(crate) fn warnings(doubts: Vec<Slip>, text: &str, place: &Place) -> Vec<Diagnostic> {
    // What a variable filled in is arithmetic, whatever it looks like: `d{n}` is no table roll at 66.
    let is_written =
        |doubt: &Slip| !place.text().contains('{') || place.text().contains(&text[doubt.span.clone()]);
    let warning = |doubt: Slip| place.narrow(text, doubt.span).warning(doubt.message, doubt.help);
    doubts.into_iter().filter(is_written).map(warning).collect()
}

/// `span` is that of a `d` and its sides.
pub(super) fn table_roll(text: &str, span: Range<usize>) -> Option<Slip> {
    let sides = &text[span.start + 1..span.end];
    let digits = match sides {
        "66" => "d6*10+d6",
        "666" => "d6*100+d6*10+d6",
        _ => return None,
    };
    let help = format!(
        "the table roll, with a d6 for each digit, is `{digits}`; write `d.{sides}` if one die is meant"
    );
    Some(Slip::new(span, format!("`d{sides}` is one die of {sides} sides"), help))
}

pub(super) fn modifier(text: &str, modifier: &Modifier, pool: &VaryingPool) -> Option<Slip> {
    let (die, word, written) = (&pool.die, modifier.word, &text[modifier.span.clone()]);
    let is_idle = match word {
        "!" | "!!" => die.explode.len() == 0,
        "ro" => die.reroll_once.len() == 0,
        "rr" => die.reroll_always.len() == 0,
        _ => false,
    };
    let (message, help) = match word {
        _ if is_idle => (
            format!("`{written}` matches no face of this die, and does nothing"),
            "name a face that it has, or remove it".to_owned(),
        ),
        "!" if die.successes.is_some() || !pool.keeps.is_empty() => (
            format!(
                "`!` adds to the same die, so the extra rolls are not {} as dice of their own",
                if die.successes.is_some() { "counted" } else { "kept or dropped" }
            ),
            "write `x` for separate dice, as most tabletops roll them, or `!!` if this is meant".to_owned(),
        ),
        "x" if modifier.has_bare_number(text) && die.successes.is_none() && pool.keeps.is_empty() => {
            let face = die.explode.low;
            (
                format!("`{written}` explodes on a {face}, and does not multiply"),
                format!("write `*{face}` to multiply, or `x={face}` if this is meant"),
            )
        }
        _ => return None,
    };
    Some(Slip::new(modifier.span.clone(), message, help))
}

/// A unit's attack that is worked out, and never to more than 0. A plain number is taken as meant.
pub(crate) fn harmless_attack(attack: &Dice, place: &Place) -> Option<Diagnostic> {
    let (text, greatest) = (&attack.0.text, attack.0.bounds.high);
    let is_meant = text.parse::<f64>().is_ok() || place.text().contains('{');
    // A slashed list has a warning of its own.
    if greatest > 0 || is_meant || slashed_list(text, 2).is_some() {
        return None;
    }
    let message = format!("the attack `{}` is never above 0: it comes to {greatest} at most", brief(text));
    Some(place.warning(
        message,
        "`-` subtracts and `/` divides; give one roll, such as `d6`, or 0 if this is meant",
    ))
}

/// A list such as `50/90/162` or `d8/d10`, of at least `least` figures, which is read as division.
pub(crate) fn slashed_list(text: &str, least: usize) -> Option<Slip> {
    let figures: Vec<&str> = text.split('/').map(str::trim).collect();
    if figures.len() < least || text.contains(['(', '*']) {
        return None;
    }
    let is_number = |figure: &&str| figure.parse::<u64>().is_ok();
    let is_dice = |figure: &&str| Dice::parse(figure).is_ok_and(|dice| dice.fixed().is_none());
    (figures.iter().all(is_number) || figures.iter().all(is_dice)).then(|| {
        let quotient = Dice::parse(text).ok().and_then(|dice| dice.fixed());
        let result = quotient.map_or(String::new(), |quotient| format!(", and comes to {quotient}"));
        let help = format!(
            "give one figure, such as `{}`; put brackets round it if division is meant",
            brief(figures[0])
        );
        Slip::new(0..text.len(), format!("`{}` is read as division{result}", brief(text)), help)
    })
}
