//! Army text as it is written, for changing one part and leaving the rest. It need not be sound.

use std::ops::Range;

use super::names::{SEPARATORS, known_name};
use super::spelling::name_before;
use crate::games::armies::definitions::Named;

/// Where each entry is, without the separators and spaces around it.
pub(crate) fn entry_spans(text: &str) -> Vec<Range<usize>> {
    let (mut depth, mut is_quoted, mut start, mut spans) = (0_usize, false, 0, Vec::new());
    for (at, letter) in text.char_indices().chain([(text.len(), ',')]) {
        is_quoted ^= letter == '"';
        if !is_quoted {
            depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        }
        let entry = text[start..at].trim_start();
        let is_in_count =
            letter == ',' && !entry.is_empty() && entry.chars().all(|c| c.is_ascii_digit() || c == ',');
        if at == text.len() || !is_quoted && depth == 0 && SEPARATORS.contains(&letter) && !is_in_count {
            spans.extend(
                (!entry.is_empty()).then(|| at - entry.len()..at - entry.len() + entry.trim_end().len()),
            );
            start = (at + 1).min(text.len());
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

/// With `new` wherever it names `old`, which is one of `names`.
pub(crate) fn renamed(text: &str, names: &Named<String>, old: &str, new: &str) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_at_word = !first.is_whitespace() && !done.ends_with(char::is_alphabetic);
        let found = is_at_word.then(|| named_at(rest, names)).flatten();
        let (word, after) = rest.split_at(found.map_or(first.len_utf8(), |(_, length)| length));
        done += if found.is_some_and(|(name, _)| name == old) { new } else { word };
        rest = after;
    }
    done
}
