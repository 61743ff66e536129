//! The world's creatures as the rows of a sheet, in which a cell may be a range or a flag.

use serde_json::Value as Json;

use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Node, Value};
use crate::text::fold;

pub(super) const SECTION: &str = "creatures";
/// The table `area` takes a column for each of its keys.
pub(super) const AREA_COLUMNS: [&str; 2] = ["area.x", "area.y"];
const RANGES: [&str; 6] = ["strength", "magic", "health", "speed", AREA_COLUMNS[0], AREA_COLUMNS[1]];
const RANGE_SIGNS: [&str; 5] = ["..", "to", "-", "\u{2013}", "\u{2014}"];

/// Turns the cells of each row into the values that TOML would have.
pub(super) fn interpret(tree: &mut Node, findings: &mut Findings) {
    for row in tree.get_mut(SECTION).into_iter().flat_map(Node::values_mut) {
        for key in RANGES {
            row.get_mut(key).into_iter().for_each(read_range);
        }
        row.get_mut("joins_hordes").into_iter().for_each(read_flag);
        let axis = |column: &str| {
            let place = row.entry(column)?.place.clone();
            Some(Entry { key: column.strip_prefix("area.")?.to_owned(), place, node: row.remove(column)? })
        };
        let axes: Vec<Entry> = AREA_COLUMNS.into_iter().filter_map(axis).collect();
        if let Some(place) = axes.first().map(|axis| axis.node.place.clone()) {
            row.merge(Node::table(axes, place.clone(), findings).under("area", &place));
        }
    }
}

fn read_range(cell: &mut Node) {
    let Some(text) = cell.as_text().map(str::to_lowercase) else { return };
    if let Some(ends) = RANGE_SIGNS.iter().find_map(|sign| text.split_once(sign)) {
        let end = |end: &str| Node { value: Value::Text(end.trim().to_owned()), place: cell.place.clone() };
        let is_figure =
            |end: &str| end.trim().starts_with(|first: char| first.is_ascii_digit() || first == '{');
        if is_figure(ends.0) && is_figure(ends.1) {
            cell.value = Value::List(vec![end(ends.0), end(ends.1)]);
        }
    }
}

fn read_flag(cell: &mut Node) {
    match (cell.as_whole(), cell.as_text().map(fold).as_deref()) {
        (Some(1), _) | (_, Some("true" | "yes" | "y")) => cell.value = Value::Bool(true),
        (Some(0), _) | (_, Some("false" | "no" | "n")) => cell.value = Value::Bool(false),
        _ => {}
    }
}

/// A value as `interpret` reads it back. A spreadsheet would make a date of `1-10`.
pub(super) fn cell(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(ends) => ends.iter().map(cell).collect::<Vec<_>>().join(RANGE_SIGNS[0]),
        other => other.to_string(),
    }
}
