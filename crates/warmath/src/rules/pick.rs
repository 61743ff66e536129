//! How to choose among units, or put them in order.

use super::parse::{Scope, word};
use super::{Arithmetic, Expr};
use crate::input::cursor::{Cursor, Slip};
use crate::input::diagnostic::{Diagnostic, Place};

/// As in `highest attack, lowest health, random`: each part settles the ties of those before it.
#[derive(Debug, Clone)]
pub(crate) struct Pick {
    /// The lowest comes first.
    pub keys: Vec<Expr>,
    pub ties: Ties,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ties {
    First,
    Last,
    Random,
}

impl Pick {
    pub fn parse(text: &str, place: &Place, scope: Scope) -> Result<Self, Diagnostic> {
        let mut keys = Vec::new();
        let mut start = 0;
        loop {
            let end = start + part_length(&text[start..]);
            let mut cursor = Cursor::new(&text[..end]);
            cursor.at = start;
            let (name, span) = word(&mut cursor);
            let key = || scope.with_candidate().number_within(text, cursor.at..end, place);
            let ties = match (name.to_ascii_lowercase().as_str(), cursor.peek()) {
                ("first", None) => Some(Ties::First),
                ("last", None) => Some(Ties::Last),
                ("random", None) => Some(Ties::Random),
                ("lowest", _) => {
                    keys.push(key()?);
                    None
                }
                ("highest", _) => {
                    keys.push(Expr::arithmetic(Arithmetic::Subtract, Expr::Number(0), key()?));
                    None
                }
                _ => {
                    let help = match name.to_ascii_lowercase().as_str() {
                        "nearest" | "closest" => "write `first`, or on a map `lowest distance`",
                        _ => "write `first`, `last`, `random`, or `lowest` or `highest` and a stat",
                    };
                    let message = format!("unknown pick `{}`", text[start..end].trim());
                    return Err(place.locate(text, Slip::new(span, message, help)));
                }
            };
            if end == text.len() {
                return Ok(Self { keys, ties: ties.unwrap_or(Ties::First) });
            }
            if ties.is_some() {
                let message = format!("`{name}` leaves no tie for anything after it to settle");
                return Err(place.locate(text, Slip::new(span, message, "put it last")));
            }
            start = end + 1;
        }
    }

    pub fn involves_chance(&self) -> bool {
        self.ties == Ties::Random || self.keys.iter().any(Expr::involves_chance)
    }
}

/// As far as the first comma outside brackets.
fn part_length(text: &str) -> usize {
    let mut depth = 0;
    let comma = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    comma.unwrap_or(text.len())
}
