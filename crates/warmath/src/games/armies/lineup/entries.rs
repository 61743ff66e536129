//! Army text as it is written, for changing one part and leaving the rest. It need not be sound.

use std::ops::Range;

use super::names::{SEPARATORS, known_name};
use super::spelling::name_before;
use crate::games::armies::definitions::Named;

/// Those outside quotes and brackets, with their positions.
pub(crate) fn outer_letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0_usize, false);
    text.char_indices().filter(move |&(_, letter)| {
        is_quoted ^= letter == '"';
        if !is_quoted {
            depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        }
        depth == 0 && !is_quoted
    })
}

/// Where each entry is, without the separators and spaces around it.
pub(crate) fn entry_spans(text: &str) -> Vec<Range<usize>> {
    let (mut start, mut spans) = (0, Vec::new());
    let separators = outer_letters(text).filter(|(_, letter)| SEPARATORS.contains(letter));
    for (at, letter) in separators.chain([(text.len(), '\n')]) {
        let entry = text[start..at].trim_start();
        let is_in_count =
            letter == ',' && !entry.is_empty() && entry.chars().all(|c| c.is_ascii_digit() || c == ',');
        if !is_in_count {
            spans.extend(
                (!entry.is_empty()).then(|| at - entry.len()..at - entry.len() + entry.trim_end().len()),
            );
            start = at + 1;
        }
    }
    spans
}

/// The name that the text begins with, and its length there.
pub(crate) fn named_at<'a>(text: &str, names: &'a Named<String>) -> Option<(&'a str, usize)> {
    known_name(text, names).map(|(index, length)| (names[index].as_str(), length))
}

pub(crate) fn written_name(name: &str, names: &Named<String>) -> String {
    name_before(name, "", names)
}

/// Another name for one unit, or for one weapon.
pub(crate) struct Renaming<'a> {
    pub units: &'a Named<String>,
    pub weapons: &'a Named<String>,
    pub is_of_weapon: bool,
    pub old: &'a str,
    /// As it is to be written.
    pub new: &'a str,
}

impl Renaming<'_> {
    pub fn applied_to(&self, text: &str) -> String {
        // Whether the next name is a weapon's, where one can stand.
        let (mut done, mut rest, mut is_weapon) = (String::new(), text, Some(false));
        while let Some(first) = rest.chars().next() {
            let names = is_weapon
                .filter(|_| !first.is_whitespace())
                .map(|is| if is { self.weapons } else { self.units });
            let found = names.and_then(|names| named_at(rest, names));
            let length = match (found, first) {
                (Some((_, length)), _) => length,
                (_, '{') => rest.find('}').map_or(rest.len(), |end| end + 1),
                // Figures, and not a group.
                (_, '(') if is_weapon != Some(false) => {
                    outer_letters(rest).next().map_or(rest.len(), |end| end.0 + 1)
                }
                _ => first.len_utf8(),
            };
            let is_renamed =
                found.is_some_and(|(name, _)| name == self.old) && is_weapon == Some(self.is_of_weapon);
            done += if is_renamed { self.new } else { &rest[..length] };
            is_weapon = match first {
                _ if found.is_some() => None,
                '+' => Some(true),
                _ if SEPARATORS.contains(&first) => Some(false),
                _ if first == ')' || first.is_alphabetic() && !"xX".contains(first) => None,
                _ => is_weapon,
            };
            rest = &rest[length..];
        }
        done
    }
}
