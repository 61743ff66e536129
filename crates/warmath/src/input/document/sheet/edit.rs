//! Writes figures into one column of CSV or TSV text, and leaves every other byte as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cell::{Row, has_digits};
use super::delimited::{SEPARATORS, split};
use crate::text::fold;

pub(crate) struct NewFigure {
    /// Where another figure of its row was read.
    pub neighbour: Range<usize>,
    /// Where the old figure was read, if there is one.
    pub old: Option<Range<usize>>,
    pub figure: u64,
}

/// A row with no old figure gets it under the heading that `any_read` has, or else under this `heading`, which is added
/// if need be. `None` if the text is not as it was read, or a column that was never read would lose a figure.
pub(crate) fn with_figures(
    text: &str,
    heading: &str,
    any_read: Option<Range<usize>>,
    figures: &[NewFigure],
) -> Option<String> {
    let (separator, rows) = SEPARATORS.into_iter().find_map(|separator| {
        let rows: Vec<Row> = split(text, separator).map(|(row, _)| row).collect();
        figures.iter().all(|new| find(&rows, &new.neighbour).is_some()).then_some((separator, rows))
    })?;
    let header_of = |(at, column): (usize, usize)| {
        let is_header = |row: &&Row| {
            row.get(column).is_some_and(|cell| cell.is_filled() && !has_digits(std::slice::from_ref(cell)))
        };
        rows[..at].iter().rfind(is_header)
    };
    let read_heading = any_read.and_then(|span| {
        let cell = find(&rows, &span)?;
        Some(fold(&header_of(cell)?[cell.1].text))
    });
    let width = rows.iter().map(Vec::len).max()?;
    // By where each begins: where it ends, and its new text.
    let mut edits = BTreeMap::new();
    let mut write = |row: &Row, column: usize, value: String| match row.get(column) {
        Some(cell) => {
            let is_in_quotes = !cell.is_filled() && text[cell.span.start..].starts_with('"');
            let start = cell.span.start + usize::from(is_in_quotes);
            edits.insert(start, (cell.span.end.max(start), value + unit_after(&cell.text)));
        }
        None => {
            let last = row.last().map_or(0, |cell| cell.span.end);
            let end = text[last..].find(['\r', '\n']).map_or(text.len(), |length| last + length);
            edits.insert(
                end,
                (end, char::from(separator).to_string().repeat(column + 1 - row.len()) + &value),
            );
        }
    };
    for new in figures {
        let (at, neighbour) = find(&rows, &new.neighbour)?;
        let header = header_of((at, neighbour))?;
        let own = new.old.as_ref().and_then(|old| Some(find(&rows, old)?.1));
        let wanted = read_heading.as_deref().unwrap_or(heading);
        let column = own.or(header.iter().position(|cell| fold(&cell.text) == wanted));
        if read_heading.is_none()
            && column.and_then(|column| rows[at].get(column)).is_some_and(|cell| cell.is_filled())
        {
            return None;
        }
        if column.is_none() {
            write(header, width, wanted.to_owned());
        }
        write(&rows[at], column.unwrap_or(width), new.figure.to_string());
    }
    let mut edited = text.to_owned();
    edits.into_iter().rev().for_each(|(start, (end, value))| edited.replace_range(start..end, &value));
    Some(edited)
}

/// The row and the column of the cell that was read there.
fn find(rows: &[Row], span: &Range<usize>) -> Option<(usize, usize)> {
    let row = rows.partition_point(|row| row[0].span.start <= span.start).checked_sub(1)?;
    Some((row, rows[row].iter().position(|cell| cell.span == *span)?))
}

/// The ` gp` of `25 gp`.
fn unit_after(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_word =
        rest.len() < cell.len() && rest.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
    if is_word { rest } else { "" }
}
