//! Names and numbers as people type and read them.

use std::borrow::Cow;
use std::fmt::Display;

/// Whether a character is ignored when names are compared.
pub(crate) fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '_' | '-')
}

/// The form in which names are compared: `Great Axe`, `great_axe` and `GreatAxe` are one name.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|&letter| !is_filler(letter)).flat_map(char::to_lowercase).collect()
}

/// The singulars that a folded word could be the plural of.
pub(crate) fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 6] =
        [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")];
    ENDINGS.iter().filter_map(move |(plural, single)| Some(format!("{}{single}", word.strip_suffix(plural)?)))
}

/// The known name that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > crate::limits::NAME_CHARS {
        return None;
    }
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &fold(name)), name))
        .filter(|&(distance, _)| distance <= length.div_ceil(3).min(3) && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The remedy for an unknown name: the likely one, or else the choices.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "none is defined".to_owned(),
        None if known.len() > SHOWN => format!("choose from {}, ...", known[..SHOWN].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    }
}

/// Shortens users' text for quoting in a message.
pub(crate) fn brief(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Spells out control characters, so that users' text cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Writes a number with commas between its thousands: `1,234,567.5`.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// Writes a count with its noun: `1 round`, `2,000 rounds`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Writes a share as a percentage. One that is only near 0% or 100% is never rounded to it.
pub fn percent(share: f64, decimals: usize) -> String {
    let (points, step) = (share * 100.0, 1.0 / f64::from(10u32.pow(decimals as u32)));
    match points {
        _ if points > 0.0 && points < step / 2.0 => format!("<{step:.decimals$}%"),
        _ if points < 100.0 - 1e-10 && points >= 100.0 - step / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - step)
        }
        _ => format!("{points:.decimals$}%"),
    }
}

/// Writes a difference of shares in percentage points, with its sign.
pub fn points(difference: f64) -> String {
    // Adding 0 turns a rounded -0 into 0.
    format!("{:+.2}", (difference * 1e4).round() / 100.0 + 0.0)
}

/// What makes a spreadsheet take a cell for a formula.
pub(crate) const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// Writes rows as CSV, in which no text can be taken for a formula or steer a terminal.
pub fn to_csv(rows: &[Vec<String>]) -> String {
    let guarded = |cell: &String| match printable(cell) {
        text if text.trim_start().starts_with(FORMULA_SIGNS) && text.parse::<f64>().is_err() => {
            format!("'{text}")
        }
        text => text.into_owned(),
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.iter()
        .try_for_each(|row| writer.write_record(row.iter().map(guarded)))
        .expect("memory takes any row");
    String::from_utf8(writer.into_inner().expect("memory needs no flush")).expect("the cells were text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_before_the_point_only() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(1234.5678), "1,234.5678");
        assert_eq!(grouped(999), "999");
    }

    #[test]
    fn a_slip_is_matched_and_a_stranger_is_not() {
        assert_eq!(closest("Knigt", ["Warrior", "Knight"]), Some("Knight"));
        assert_eq!(closest("Dragon", ["Warrior", "Knight"]), None);
        assert_eq!(closest("c", ["a", "b"]), None);
    }

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(printable("a\u{1b}[31m\n"), "a\\u{1b}[31m\\n");
    }
}
