//! Splits a line of an attacker file into fields, however it was typed.

use std::ops::Range;

use crate::limits;
use crate::text::fold;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What a spreadsheet saves for a broken formula. Taken for a comment, it would hide the rest of its row.
const CELL_ERRORS: [&str; 8] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

pub(super) type Span = Range<usize>;

/// The columns of an attacker, in their usual order.
pub(super) const COLUMNS: [(&str, &[&str]); 4] = [
    ("class", &["class", "challengeclass", "challenge", "challenges", "type"]),
    ("health", &["health", "hitpoints", "hp", "life"]),
    ("attack", &["attack", "attackstrength", "strength", "damage", "dice"]),
    ("recovery", &["recovery", "recoveryspeed", "recoveryrate", "regen", "regeneration"]),
];

/// The position in `COLUMNS` that a heading names.
pub(super) fn column_of(heading: &str) -> Option<usize> {
    let heading = fold(heading);
    COLUMNS.iter().position(|(_, spellings)| spellings.contains(&heading.as_str()))
}

/// Fills `cells` with what lies between commas, semicolons and tabs, up to any `#`.
/// A comma within `min(...)` or `max(...)` parts nothing. Quotes and outer spaces are left off, and so are empty cells at the end.
pub(super) fn split_cells(line: &str, cells: &mut Vec<Span>) {
    cells.clear();
    let (mut start, mut is_quoted, mut depth) = (0, false, 0);
    for (at, letter) in line.char_indices().chain([(line.len(), '#')]) {
        is_quoted ^= letter == '"';
        match letter {
            '(' if depth > 0 || ends_with_function(&line[start..at]) => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' if depth > 0 => continue,
            _ => {}
        }
        let is_comment = letter == '#' && !CELL_ERRORS.iter().any(|error| line[at..].starts_with(error));
        if (!is_quoted && (is_comment || SEPARATORS.contains(&letter))) || at == line.len() {
            let cell = line[start..at].trim_start_matches(is_padding);
            cells.push(at - cell.len()..at - cell.len() + cell.trim_end_matches(is_padding).len());
            (start, depth) = (at + 1, 0);
            if is_comment {
                break;
            }
        }
    }
    while cells.pop_if(|cell| cell.start == cell.end).is_some() {}
}

fn ends_with_function(text: &str) -> bool {
    let name = text.get(text.len().saturating_sub(3)..).unwrap_or("");
    name.eq_ignore_ascii_case("min") || name.eq_ignore_ascii_case("max")
}

/// Fills `words` with the words of all the cells.
pub(super) fn split_words(line: &str, cells: &[Span], words: &mut Vec<Span>) {
    words.clear();
    for word in
        cells.iter().flat_map(|cell| line[cell.clone()].split(is_padding)).filter(|word| !word.is_empty())
    {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        words.push(start..start + word.len());
    }
}

/// Files joined end to end have byte order marks in the middle.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\u{feff}')
}

/// A whole number of 0 or more. Spreadsheets may write it as `13.0`.
pub(super) fn whole(text: &str) -> Option<i64> {
    let digits = text
        .split_once(['.', ','])
        .filter(|(_, zeros)| matches!(*zeros, "0" | "00"))
        .map_or(text, |(digits, _)| digits);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(i64::MAX))
}

/// Whether one of the first lines of a text begins with one of these classes, or has it in a cell.
pub(crate) fn names_a_class(text: &str, is_class: impl Fn(&str) -> bool) -> bool {
    let (mut cells, mut words) = (Vec::new(), Vec::new());
    let mut lines = text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(limits::TITLE_LINES);
    lines.any(|line| {
        split_cells(line, &mut cells);
        split_words(line, &cells, &mut words);
        let named = words.iter().skip_while(|&word| whole(&line[word.clone()]).is_some());
        let start = named.clone().next().map_or(0, |word| word.start);
        let openings = named.take(2).map(|word| start..word.end);
        openings.chain(cells.iter().cloned()).any(|span| is_class(&line[span]))
    })
}
