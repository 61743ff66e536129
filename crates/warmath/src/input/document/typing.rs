//! Remedies for the syntax errors that editors and habit cause, in TOML and JSON alike.

use crate::input::diagnostic::Place;

const CURLY: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The remedy for a syntax error at `place`, if its cause can be told.
pub(super) fn remedy(place: &Place) -> Option<&'static str> {
    let text = &place.source.text;
    let (before, after) = text.split_at(text.floor_char_boundary(place.span.start));
    let (before, after) = (before.rsplit('\n').next()?, after.split('\n').next()?);
    let word = after.split([' ', '\t']).next()?;
    let has_digit_before = before.ends_with(|letter: char| letter.is_ascii_digit());
    let has_digit_after = after.get(1..).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_unseen = |letter: char| {
        !letter.is_ascii() && letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
    };
    Some(if before.ends_with('\r') && !after.is_empty() || after.trim_end().starts_with('\r') {
        "its lines end in CR alone; save it with LF or CRLF"
    } else if text.starts_with("{\\rtf") {
        "this is rich text; save it as plain text"
    } else if word.contains(CURLY) || before.trim_end().ends_with(CURLY) {
        "these quotes are curly; type straight ones, as in \"Knight\""
    } else if word.contains(is_unseen) {
        "there is a non-breaking or invisible space here; type an ordinary one"
    } else if before.starts_with("```") || word.starts_with("``") {
        "remove the lines of ``` that came along with the text"
    } else if before.rsplit(['"', ' ']).next()?.contains('\\') || word.starts_with('\\') {
        "a backslash begins an escape; write it twice, or use / in a path"
    } else if has_digit_before && after.starts_with(',') && has_digit_after {
        "write thousands without commas, and decimals with a point"
    } else if word.starts_with(|letter: char| letter.is_ascii_digit()) && word.trim_end().ends_with('%') {
        "leave out the sign: a percentage is written 25 for 25%"
    } else {
        return None;
    })
}
