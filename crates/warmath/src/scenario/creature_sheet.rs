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
    if let Some(ends) = cell.as_text().and_then(range_ends) {
        let value = |end: String| end.parse().map_or(Value::Text(end), Value::Whole);
        cell.value =
            Value::List(ends.map(|end| Node { value: value(end), place: cell.place.clone() }).into());
    }
}

pub(crate) fn range_ends(text: &str) -> Option<[String; 2]> {
    let text = text.to_lowercase();
    let ends = <[&str; 2]>::from(RANGE_SIGNS.iter().find_map(|sign| text.split_once(sign))?).map(str::trim);
    let is_figure = |end: &&str| end.starts_with(|first: char| first.is_ascii_digit() || first == '{');
    ends.iter().all(is_figure).then(|| ends.map(str::to_owned))
}

fn read_flag(cell: &mut Node) {
    if let Some(flag) = flag_of(&cell.value) {
        cell.value = Value::Bool(flag);
    }
}

pub(crate) fn flag_of(cell: &Value) -> Option<bool> {
    match cell {
        Value::Whole(number @ (0 | 1)) => Some(*number == 1),
        Value::Text(text) => match fold(text).as_str() {
            "true" | "yes" | "y" => Some(true),
            "false" | "no" | "n" => Some(false),
            _ => None,
        },
        _ => None,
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
