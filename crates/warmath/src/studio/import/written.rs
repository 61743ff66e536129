//! Writes rules that came from elsewhere into a text.

use serde_json::Value as Json;

use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, to_json};
use crate::scenario::ScenarioBuilder;
use crate::studio::document::{Document, scenario};
use crate::studio::edit::Edited;

/// The tables whose order can decide a battle.
const ORDERED: [&str; 7] =
    ["/abilities", "/stats", "/measures", "/flow/phases", "/creatures", "/items", "/classes"];

/// `text`, with whatever more it takes to be `whole` by itself.
pub(super) fn worked_in(text: &str, whole: &ScenarioBuilder) -> Result<Edited, Error> {
    let whole = whole.build()?;
    let wanted = whole.resolved();
    let grown = || -> Result<String, Error> {
        // These decide what lies under the text, and so what it lacks.
        let switches = ["built_in", "built_in_units"]
            .into_iter()
            .filter_map(|key| Some((vec![key.to_owned()], as_toml(wanted.get(key)?))));
        let text = Document::read(text)?.rewrite()?.set(switches)?.text();
        let document = Document::read(&text)?;
        Ok(document.rewrite()?.set(leaves_of(&wanted, Some(&to_json(&document.root)), Vec::new()))?.text())
    };
    let is_same = |text: &String| scenario(text).is_ok_and(|own| is_same_game(&own.resolved(), &wanted));
    let note = "Its rules depend on their order, so all of them are written out, and without any comments.";
    let in_full = || Edited { text: whole.to_toml(), notes: vec![note.to_owned()] };
    Ok(grown().ok().filter(is_same).map_or_else(in_full, Into::into))
}

fn is_same_game(one: &Json, other: &Json) -> bool {
    fn names<'a>(root: &'a Json, pointer: &str) -> Vec<&'a String> {
        root.pointer(pointer).and_then(Json::as_object).into_iter().flat_map(|table| table.keys()).collect()
    }
    one == other && ORDERED.iter().all(|table| names(one, table) == names(other, table))
}

/// Each value within `wanted` that `present` lacks or has otherwise, with its path from `at`.
pub(in crate::studio) fn leaves_of(
    wanted: &Json,
    present: Option<&Json>,
    at: KeyPath,
) -> Vec<(KeyPath, toml_edit::Value)> {
    match wanted.as_object().filter(|table| !table.is_empty()) {
        _ if present == Some(wanted) => Vec::new(),
        // What lies deep within a definition reads best on one line.
        Some(table) if at.len() < 3 || present.is_some() || at[0] == "flow" => {
            let within = |(key, value): (&String, &Json)| {
                leaves_of(
                    value,
                    present.and_then(|own| own.get(key)),
                    [&at[..], std::slice::from_ref(key)].concat(),
                )
            };
            table.iter().flat_map(within).collect()
        }
        _ => vec![(at, as_toml(wanted))],
    }
}

pub(in crate::studio) fn as_toml(value: &Json) -> toml_edit::Value {
    match value {
        Json::Null => false.into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Into::into)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(as_toml).collect(),
        Json::Object(table) => table.iter().map(|(key, value)| (key, as_toml(value))).collect(),
    }
}
