//! Splits CSV or TSV text into rows.

use super::cell::{Cell, Kind, Row, trimmed};
use super::grid::HeaderRank;
use super::header;
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Diagnostic, Place};
use crate::limits;
use crate::text::grouped;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

/// The rows that have something in them, split at the separator that gives the best header.
/// There are none if no separator gives a header.
pub(super) fn rows(file: &Place, rank: HeaderRank) -> Result<Vec<Row>, Diagnostic> {
    let text = file.text();
    let ranked = |separator: u8| {
        let mut top = split(text, separator).take(header::DEPTH).map(|(row, _)| row);
        Some((rank(&mut top)?, separator))
    };
    let Some((_, separator)) = SEPARATORS.into_iter().filter_map(ranked).max() else {
        return Ok(Vec::new());
    };
    let (mut rows, mut cells) = (Vec::new(), 0);
    for (row, slip) in split(text, separator) {
        if let Some(slip) = slip {
            return Err(file.within(slip.span).error(slip.message, slip.help));
        }
        cells += row.len();
        if cells > limits::SHEET_CELLS {
            let message = format!("this sheet is past the limit of {} cells", grouped(limits::SHEET_CELLS));
            return Err(file
                .within(row[0].span.clone())
                .error(message, "split it, or remove what is not needed"));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Each row comes with the first fault in its quotes.
pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = (Row, Option<Slip>)> {
    // The reader drops a byte order mark in silence, and counts it in the first record.
    let skipped = text.len() - text.trim_start_matches('\u{feff}').len();
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(&text.as_bytes()[skipped..]);
    // The text is valid UTF-8 and rows may differ in length, so no record can fail.
    let rows = reader.into_records().flatten().map(move |record| {
        // A record's position lies before any blank lines, and between the CR and LF that end the last.
        let position = skipped + record.position().map_or(0, |position| position.byte() as usize);
        let mut at = text.len() - text[position..].trim_start_matches(['\r', '\n']).len();
        let mut slip = None;
        let cell = |field: &str| {
            let (start, written) = (at, as_written(&text[at..], field));
            at = text.len().min(at + written.len() + 1);
            slip = slip.take().or_else(|| misquoted(written, field, start));
            let value = trimmed(field);
            let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let value = unquoted.filter(|_| !written.starts_with('"')).map_or(value, trimmed);
            let (offset, length) = written.find(value).map_or((0, written.len()), |at| (at, value.len()));
            Cell { text: value.to_owned(), span: start + offset..start + offset + length, kind: Kind::Text }
        };
        (record.iter().take(limits::SHEET_CELLS + 1).map(cell).collect::<Row>(), slip)
    });
    rows.filter(|(row, _)| row.iter().any(Cell::is_filled))
}

/// The start of `rest` that was read as `field`. The two differ only in quotes.
fn as_written<'a>(rest: &'a str, field: &str) -> &'a str {
    let mut unread = rest.chars();
    field.chars().for_each(|letter| _ = unread.find(|&written| written == letter));
    &rest[..rest.len() - unread.as_str().trim_start_matches('"').len()]
}

/// The reader refuses nothing: it lets an open quote swallow the rows below, and takes one after a space as text.
fn misquoted(written: &str, field: &str, start: usize) -> Option<Slip> {
    let quote = written.len() - written.trim_start().strip_prefix('"')?.len() - 1;
    let span = start + quote..start + quote + 1;
    if quote > 0 {
        let help = "remove the space, or close the quote";
        let is_open = written.matches('"').count() == 1;
        return is_open
            .then(|| Slip::new(span, "a quote after a space does not hold its cell together", help));
    }
    let is_open =
        field.trim_end().contains(['\r', '\n']) && written != format!("\"{}\"", field.replace('"', "\"\""));
    let help = "close it; a quote within quotes is written twice";
    is_open.then(|| Slip::new(span, "this quote is not closed, and takes in the rows below", help))
}
