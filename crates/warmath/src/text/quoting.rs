//! Keeps users' text as text, in messages, terminals and spreadsheets.

use std::borrow::Cow;

/// Shortens users' text for quoting in a message.
pub(crate) fn brief(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Quotes the first few of users' texts, and counts the rest.
pub(crate) fn listed<'a>(texts: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut texts = texts.into_iter();
    let shown: Vec<String> = texts.by_ref().take(most).map(|text| format!("`{}`", brief(text))).collect();
    match texts.count() {
        0 => shown.join(", "),
        rest => format!("{} and {} more", shown.join(", "), super::grouped(rest)),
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

/// Like `printable`, but keeps the line breaks and tabs, which a quoted cell can hold.
fn printable_lines(text: &str) -> String {
    let line = |line: &str| {
        let content = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
        content.split('\t').map(printable).collect::<Vec<_>>().join("\t") + &line[content.len()..]
    };
    text.split_inclusive('\n').map(line).collect()
}

/// What makes a spreadsheet take a cell for a formula.
pub(crate) const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// Writes rows as CSV, in which no text can be taken for a formula or steer a terminal.
pub fn to_csv(rows: &[Vec<String>]) -> String {
    let guarded = |cell: &String| match printable_lines(cell) {
        text if text.trim_start().starts_with(FORMULA_SIGNS) && text.parse::<f64>().is_err() => {
            format!("'{text}")
        }
        text => text,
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
    fn escape_codes_become_text() {
        assert_eq!(printable("a\u{1b}[31m\n"), "a\\u{1b}[31m\\n");
    }
}
