//! Names within army text: where one ends, and how it is quoted.

use crate::games::armies::definitions::Named;
use crate::limits;
use crate::text::{fold, is_filler, singulars};

pub(super) const SEPARATORS: [char; 4] = [',', ';', '\n', '\r'];

/// Whether the text begins like `x3`.
pub(super) fn is_times(text: &str) -> bool {
    text.strip_prefix(['x', 'X', '*', '×'])
        .is_some_and(|rest| rest.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit()))
}

/// The longest known name, or its plural, that the text begins with, and its length there.
pub(super) fn known_name<T>(text: &str, names: &Named<T>) -> Option<(usize, usize)> {
    let in_quotes =
        unquoted(text).and_then(|(name, length)| Some((names.get_index_of(&fold(&name))?, length)));
    // A name may itself begin and end with quotation marks. In a tie it is the last, and wins.
    in_quotes.into_iter().chain(bare_name(text, names)).max_by_key(|&(_, length)| length)
}

fn bare_name<T>(text: &str, names: &Named<T>) -> Option<(usize, usize)> {
    let mut folded = String::new();
    let mut longest = None;
    let letters = text
        .char_indices()
        .take(2 * limits::NAME_CHARS)
        .take_while(|(_, letter)| !SEPARATORS.contains(letter));
    for (at, letter) in letters.filter(|&(_, letter)| !is_filler(letter)) {
        folded.extend(letter.to_lowercase());
        let end = at + letter.len_utf8();
        if !text[end..].starts_with(char::is_alphanumeric) || is_times(&text[end..]) {
            let found = names
                .get_index_of(&folded)
                .or_else(|| singulars(&folded).find_map(|single| names.get_index_of(&single)));
            longest = found.map(|index| (index, end)).or(longest);
        }
    }
    longest.filter(|_| !text.starts_with('-'))
}

/// The name in quotes that the text begins with, and its length there. `""` within it is one `"`.
pub(super) fn unquoted(text: &str) -> Option<(String, usize)> {
    let inner = text.strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end + 1..].starts_with('"') {
        end += 2 + inner[end + 2..].find('"')?;
    }
    Some((inner[..end].replace("\"\"", "\""), end + 2))
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
