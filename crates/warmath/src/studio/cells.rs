//! A value as a cell shows it, and what is typed into a cell as a value.

use serde::Serialize;
use toml_edit::Array;

use super::document::{Document, is_own};
use crate::input::diagnostic::{Diagnostic, Error, Place};
use crate::input::document::{KeyPath, Node, Shape, Value, sheet};
use crate::scenario::{flag_of, range_ends};
use crate::text::fold;

/// Their lists are written in one text, whose commas are its own.
const ARMIES: [&str; 2] = ["a", "b"];

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Cell {
    pub text: String,
    /// If not, it comes from a base or from the rules under the text.
    pub is_own: bool,
    pub fault: Option<String>,
}

impl Cell {
    pub(super) fn of(node: &Node, shape: Option<Shape>, is_inherited: bool, faults: &[Diagnostic]) -> Self {
        let forms = shape.map(Shape::forms).unwrap_or_default();
        let fault = fault_at(&node.place, faults).filter(|_| !is_inherited);
        Self { text: shown(node, &forms), is_own: is_own(&node.place) && !is_inherited, fault }
    }
}

pub(super) fn fault_at(place: &Place, faults: &[Diagnostic]) -> Option<String> {
    let is_here =
        |at: &Place| is_own(at) && place.span.start <= at.span.start && at.span.end <= place.span.end;
    let found = faults.iter().find(|fault| fault.is_error() && fault.place().is_some_and(is_here));
    found.filter(|_| is_own(place)).map(|fault| format!("{}: {}", fault.message(), fault.help()))
}

fn shown(node: &Node, forms: &[Shape]) -> String {
    match &node.value {
        Value::Bool(flag) if *flag || forms.iter().any(|form| matches!(form, Shape::Flag)) => {
            flag.to_string()
        }
        Value::Bool(_) | Value::Null => "none".to_owned(),
        Value::Whole(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Text(text) => text.clone(),
        Value::List(items) => {
            let between = forms.iter().find_map(|form| match form {
                Shape::Pair(_, ["width", _]) => Some(" x "),
                Shape::Pair(..) => Some(".."),
                _ => None,
            });
            items.iter().map(|item| shown(item, &[])).collect::<Vec<_>>().join(between.unwrap_or(", "))
        }
        Value::Table(_) | Value::Faulty => String::new(),
    }
}

/// What a cell can be, if there is a short list.
pub(super) fn choices(shape: Shape) -> Vec<&'static str> {
    match shape {
        Shape::Choice(words) => words.to_vec(),
        Shape::Flag => vec!["true", "false"],
        _ => Vec::new(),
    }
}

impl Document<'_> {
    /// The text with these cells typed into it. An empty one takes the text's own value away.
    pub(super) fn with_cells(&self, cells: Vec<(KeyPath, &str)>) -> Result<String, Error> {
        let (cleared, filled): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|(_, text)| text.trim().is_empty());
        let cleared: Vec<KeyPath> = cleared.into_iter().map(|(path, _)| self.as_written(path)).collect();
        let value = |(path, text): (KeyPath, &str)| {
            Ok((self.as_written(path.clone()), self.typed(&path, text.trim())?))
        };
        let values = filled.into_iter().map(value).collect::<Result<Vec<_>, Error>>()?;
        Ok(self.rewrite()?.set(values)?.remove(&cleared)?.text())
    }

    /// The merged rules call `defence` by its other name.
    pub(super) fn as_written(&self, mut path: KeyPath) -> KeyPath {
        if let Some((last, above)) = path.split_last_mut()
            && let Some(entry) = self.get(above).and_then(|table| table.entry(last))
            && is_own(&entry.place)
            && fold(entry.place.text()) == "defence"
        {
            *last = "defence".to_owned();
        }
        path
    }

    fn typed(&self, path: &[String], text: &str) -> Result<toml_edit::Value, Error> {
        let key = path.last().map_or("", String::as_str);
        let forms = self.key(path).map_or(vec![Shape::Number], |key| key.shape.forms());
        let may_be = |is_wanted: fn(&Shape) -> bool| forms.iter().any(is_wanted);
        if may_be(|form| matches!(form, Shape::Pair(..)))
            && let Some(ends) = range_ends(&text.replace(['x', '×'], "..")).or_else(|| range_ends(text))
        {
            let ends = ends.iter().map(|end| plain(key, end)).collect::<Result<Vec<_>, _>>()?;
            return Ok(ends.into_iter().map(|end| as_toml(end, text)).collect());
        }
        let value = plain(key, text)?;
        Ok(match flag_of(&value) {
            Some(flag) if may_be(|form| matches!(form, Shape::Flag)) => flag.into(),
            _ if may_be(|form| matches!(form, Shape::Off))
                && ["none", "false", ""].contains(&&*fold(text)) =>
            {
                false.into()
            }
            _ if may_be(|form| matches!(form, Shape::List(_))) && !ARMIES.contains(&key) => {
                Array::from_iter(text.split(',').map(str::trim).filter(|item| !item.is_empty())).into()
            }
            _ if may_be(|form| matches!(form, Shape::Whole(..) | Shape::Hundredths(..) | Shape::Number)) => {
                as_toml(value, text)
            }
            _ => text.into(),
        })
    }
}

/// As a spreadsheet's cell would be read.
fn plain(key: &str, text: &str) -> Result<Value, Error> {
    let cell = sheet::Cell { text: text.to_owned(), ..sheet::Cell::BLANK };
    cell.value(key).map_err(|slip| Error::new(slip.message, slip.help))
}

fn as_toml(value: Value, typed: &str) -> toml_edit::Value {
    match value {
        Value::Whole(number) => number.into(),
        Value::Decimal(number) => number.into(),
        Value::Text(text) => text.into(),
        _ => typed.into(),
    }
}
