//! The single values of a scenario.

use serde::Serialize;

use super::cells::{Cell, choices};
use super::document::{Document, path};
use crate::input::diagnostic::Diagnostic;
use crate::input::document::{Key, KeyPath, Shape};
use crate::scenario::shape;
use crate::text::capitalised;

/// These change what everything else means, and are left to the text.
const NO_SETTINGS: [&str; 5] = ["format", "game", "built_in", "built_in_units", "flow"];

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Setting {
    pub path: Vec<String>,
    pub label: String,
    pub about: &'static str,
    pub choices: Vec<&'static str>,
    pub cell: Option<Cell>,
}

impl Document<'_> {
    pub(super) fn settings(&self, faults: &[Diagnostic]) -> Vec<Setting> {
        let is_offered = |key: &&Key| match key.name {
            "mode" => !self.has_phases(),
            "field" => self.mode_is("field"),
            name => !NO_SETTINGS.contains(&name),
        };
        let mut paths: Vec<KeyPath> =
            self.root.section("vars").map(|var| path(&["vars", &var.key])).collect();
        for key in shape(self.game).keys().iter().filter(is_offered) {
            paths.extend(is_single(key).then(|| path(&[key.name])));
            paths.extend(
                key.shape
                    .keys()
                    .iter()
                    .filter(|inner| is_single(inner))
                    .map(|inner| path(&[key.name, inner.name])),
            );
        }
        paths.sort_by_key(|path| path[0] == "seed");
        let setting = |path: KeyPath| {
            let key = self.key(&path)?;
            Some(Setting {
                label: capitalised(path.join(" ").trim_start_matches("vars ")).replace('_', " "),
                about: match &*path[0] {
                    "vars" => "",
                    "seed" => "Another one plays other battles.",
                    _ => key.about,
                },
                choices: choices(key.shape),
                cell: self.get(&path).map(|node| Cell::of(node, Some(key.shape), false, faults)),
                path,
            })
        };
        paths.into_iter().filter_map(setting).collect()
    }
}

fn is_single(key: &Key) -> bool {
    matches!(key.shape.forms()[0], Shape::Whole(..) | Shape::Choice(_) | Shape::Flag)
}
