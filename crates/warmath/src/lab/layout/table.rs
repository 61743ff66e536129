//! A table for people.

use crate::lab::Estimate;
use crate::model::Side;
use crate::text::percent;

/// Whoever shows it leaves out its empty columns.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// For a page, where it stands among charts.
    pub title: String,
    /// One that begins with `>` has its column aligned to the right.
    pub headings: Vec<String>,
    /// Each has a cell for each heading.
    pub rows: Vec<(Tone, Vec<Cell>)>,
    /// Sentences on how to read it.
    pub notes: Vec<String>,
    /// Text to be copied as it is.
    pub verbatim: Option<String>,
}

/// One place in a table.
#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    /// Words or a figure.
    Text(String),
    /// A share of so many characters. A page has charts instead.
    Bar(f64, usize),
}

/// How a row stands out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    /// It does not.
    Plain,
    /// Of less weight than the other rows.
    Faint,
    /// In the colour of the side that it is about.
    Side(Side),
}

impl Table {
    pub(super) fn new(title: &str, headings: impl IntoIterator<Item = impl ToString>) -> Self {
        let headings = headings.into_iter().map(|heading| heading.to_string()).collect();
        Self { title: title.to_owned(), headings, ..Self::default() }
    }

    /// Cells that are missing at its end are empty.
    pub(super) fn row(&mut self, tone: Tone, cells: impl IntoIterator<Item = String>) -> &mut Self {
        let mut cells: Vec<Cell> = cells.into_iter().map(Cell::Text).collect();
        cells.resize(self.headings.len(), Cell::Text(String::new()));
        self.rows.push((tone, cells));
        self
    }

    /// Puts a bar in the last cell of the last row.
    pub(super) fn bar(&mut self, share: f64, width: usize) {
        if let Some(cell) = self.rows.last_mut().and_then(|row| row.1.last_mut()) {
            *cell = Cell::Bar(share, width);
        }
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

pub(super) fn share(share: f64) -> String {
    percent(share, 1)
}

/// Nothing for an exact figure.
pub(super) fn interval(estimate: &Estimate, write: impl Fn(f64) -> String) -> String {
    let Estimate { low, high, .. } = *estimate;
    if low == high { String::new() } else { format!("{} to {}", write(low), write(high)) }
}

/// The figure, and its interval.
pub(super) fn with_interval(estimate: &Estimate, write: impl Fn(f64) -> String) -> [String; 2] {
    [write(estimate.value), interval(estimate, write)]
}
