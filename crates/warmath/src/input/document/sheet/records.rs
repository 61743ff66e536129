//! Lays JSON records out as rows, under a header of their keys.

use indexmap::IndexMap;

use super::cell::{Cell, Kind, Row, trimmed};
use super::grid::Grid;
use crate::input::diagnostic::{Diagnostic, Place};
use crate::input::document::{Entry, Node, Value};
use crate::limits;
use crate::text::{fold, grouped, without_noise};

const HELP: &str = "write a list such as [{\"name\": \"Imp\", \"health\": 12, \"attack\": 5}]";

/// Takes a list of records, an object that holds one such list, or an object of records by name.
pub(super) fn grid(root: &Node) -> Result<Grid, Diagnostic> {
    lay_out(root, Layout::default())
}

/// As [`grid`], and an object is also the value of its own key: a range if it is a `min` and a `max`.
pub(super) fn grid_with_objects(root: &Node) -> Result<Grid, Diagnostic> {
    lay_out(root, Layout { keeps_objects: true, ..Layout::default() })
}

fn lay_out(root: &Node, mut layout: Layout) -> Result<Grid, Diagnostic> {
    let mut rows = Vec::new();
    for (key, record) in records(root)? {
        if !is_record(record) {
            return Err(record.place.error(format!("a row cannot be {}", record.describe()), HELP));
        }
        let mut row = Row::new();
        if let Some(key) = key.filter(|_| record.get("name").is_none()) {
            let column = layout.column("name", None, &key.place);
            layout.put(&mut row, column, cell(&key.key, Kind::Text, &key.place), &key.place)?;
        }
        layout.spread(record, None, &mut row)?;
        if !row.is_empty() {
            rows.push((record, row));
        }
    }
    if layout.keeps_objects {
        rows.iter_mut().try_for_each(|(record, row)| layout.mark_objects(record, None, row))?;
    }
    let rows = rows.into_iter().map(|(_, row)| row);
    let (header, last_parts): (Row, _) = layout.columns.into_values().unzip();
    let rows = [header].into_iter().filter(|header| !header.is_empty()).chain(rows).collect();
    Ok(Grid { place: root.place.clone(), rows, last_parts })
}

fn is_record(node: &Node) -> bool {
    matches!(node.value, Value::Table(_))
}

/// Each with the key that it stands under, if any.
fn records(root: &Node) -> Result<Vec<(Option<&Entry>, &Node)>, Diagnostic> {
    let holds_records = |entry: &&Entry| matches!(&entry.node.value, Value::List(items) if items.first().is_some_and(is_record));
    let list = match root.entries().filter(holds_records).collect::<Vec<_>>()[..] {
        [] if is_record(root) => return Ok(root.entries().map(|entry| (Some(entry), &entry.node)).collect()),
        [] => root,
        [only] => &only.node,
        [_, second, ..] => {
            return Err(second
                .place
                .error("this is a second list of records", "keep only that of the units"));
        }
    };
    let items = list.items().iter().filter(|item| !matches!(item.value, Value::Null));
    Ok(items.map(|item| (None, item)).collect())
}

#[derive(Default)]
struct Layout {
    /// By folded path: the heading, and the last part of a nested one.
    columns: IndexMap<String, (Cell, Option<String>)>,
    keeps_objects: bool,
    cells: usize,
    heading_bytes: usize,
}

impl Layout {
    fn spread(&mut self, record: &Node, parent: Option<&str>, row: &mut Row) -> Result<(), Diagnostic> {
        for entry in record.entries() {
            let path = path_of(entry, parent);
            if let Some(range) = range(&entry.node).filter(|_| self.keeps_objects) {
                let column = self.column(&path, parent.map(|_| &*entry.key), &entry.place);
                self.put(row, column, cell(&range, Kind::Text, &entry.node.place), &entry.place)?;
            }
            if is_record(&entry.node) {
                self.spread(&entry.node, Some(&path), row)?;
                continue;
            }
            let column = self.column(&path, parent.map(|_| &*entry.key), &entry.place);
            let kind = match entry.node.value {
                Value::List(_) => Kind::List,
                _ if entry.node.as_number().is_some() => Kind::Number,
                _ => Kind::Text,
            };
            self.put(row, column, cell(&text_of(&entry.node), kind, &entry.node.place), &entry.place)?;
        }
        Ok(())
    }

    /// Where other records have a value, an object must not pass for a blank.
    fn mark_objects(&mut self, record: &Node, parent: Option<&str>, row: &mut Row) -> Result<(), Diagnostic> {
        for entry in record.entries().filter(|entry| is_record(&entry.node) && range(&entry.node).is_none()) {
            let path = path_of(entry, parent);
            if let Some(column) = self.columns.get_index_of(&fold(&path)) {
                self.put(row, column, cell("(object)", Kind::Object, &entry.node.place), &entry.place)?;
            }
            self.mark_objects(&entry.node, Some(&path), row)?;
        }
        Ok(())
    }

    fn column(&mut self, path: &str, last_part: Option<&str>, place: &Place) -> usize {
        let entry = self.columns.entry(fold(path));
        let column = entry.index();
        entry.or_insert_with(|| {
            self.heading_bytes += path.len();
            (cell(path, Kind::Text, place), last_part.map(str::to_owned))
        });
        column
    }

    fn put(&mut self, row: &mut Row, column: usize, cell: Cell, place: &Place) -> Result<(), Diagnostic> {
        let width = if cell.is_filled() { row.len().max(column + 1) } else { row.len() };
        self.cells += width - row.len();
        if self.cells > limits::SHEET_CELLS || self.heading_bytes as u64 > limits::SCENARIO_BYTES {
            let (cells, size) = (grouped(limits::SHEET_CELLS), limits::SCENARIO_BYTES >> 20);
            let message = format!("this table is past the limit of {cells} cells or {size} MiB of headers");
            return Err(place.error(message, "remove the keys that are not needed"));
        }
        if cell.is_filled() {
            row.resize(width, Cell::default());
            row[column] = cell;
        }
        Ok(())
    }
}

fn path_of(entry: &Entry, parent: Option<&str>) -> String {
    parent.map_or(entry.key.clone(), |parent| format!("{parent}.{}", entry.key))
}

/// `{"min": 1, "max": 3}` as `1-3`.
fn range(node: &Node) -> Option<String> {
    let end = |key: &str| text_of(node.get(key)?).parse::<u32>().ok();
    let (low, high) = (end("min")?, end("max")?);
    (node.entries().count() == 2 && low <= high).then(|| format!("{low}-{high}"))
}

fn cell(text: &str, kind: Kind, place: &Place) -> Cell {
    Cell { text: trimmed(text).to_owned(), span: place.span.clone(), kind }
}

/// Null is a blank, and a list is written as in a spreadsheet's cell.
fn text_of(node: &Node) -> String {
    match &node.value {
        Value::Null | Value::Faulty => String::new(),
        Value::Text(text) => text.clone(),
        Value::Decimal(number) => without_noise(*number).to_string(),
        Value::List(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        Value::Bool(_) | Value::Whole(_) | Value::Table(_) => node.describe(),
    }
}
