//! Warns where a layer keeps more of what lies under it than it seems to, or less.

use crate::input::diagnostic::{Findings, Place};
use crate::input::document::{Entry, Node, Value};
use crate::text::{fold, listed};

/// These change no battle.
const IDLE_KEYS: [&str; 2] = ["about", "cost"];

/// Warns of each null in `layer` that takes something away. It is often a blank from a data frame.
pub(super) fn warn_of_nulls(layer: &Node, under: Option<&Node>, findings: &mut Findings) {
    let has_base = layer.get("base").or(under.and_then(|under| under.get("base"))).is_some();
    for entry in layer.entries() {
        let old = under.and_then(|under| under.get(&entry.key));
        if !matches!(entry.node.value, Value::Null) {
            warn_of_nulls(&entry.node, old, findings);
        } else if old.map_or(has_base, is_in_force) {
            let help = "leave the key out to keep it as it is, or write false to take it away";
            findings.add(entry.node.place.warning(format!("null takes `{}` away", entry.key), help));
        }
    }
}

fn is_in_force(node: &Node) -> bool {
    !matches!(node.value, Value::Null | Value::Bool(false) | Value::Whole(0))
}

/// A row that gives both health and attack, and so looks like the whole of a unit.
#[derive(Debug, Clone)]
pub(super) struct FullRow {
    name: String,
    place: Place,
}

impl FullRow {
    pub fn of(unit: &Entry) -> Option<Self> {
        let is_full = unit.node.get("health").and(unit.node.get("attack")).is_some();
        is_full.then(|| Self { name: unit.key.clone(), place: unit.place.clone() })
    }

    /// `root` has every layer merged, and `columns` are the folded keys of the row's sheet.
    pub fn warn_of_kept_stats(&self, root: &Node, columns: &[String], findings: &mut Findings) {
        let Some(unit) = root.get("units").and_then(|units| units.get(&self.name)) else { return };
        let is_kept = |stat: &&Entry| {
            let is_shown = || columns.contains(&fold(&stat.key)) || IDLE_KEYS.contains(&stat.key.as_str());
            stat.node.place.source.built_in && is_in_force(&stat.node) && !is_shown()
        };
        let kept: Vec<&str> = unit.entries().filter(is_kept).map(|stat| stat.key.as_str()).collect();
        if !kept.is_empty() {
            let message =
                format!("`{}` is a built-in unit, and keeps its {}", self.name, listed(kept, usize::MAX));
            let help = "add a column for each, in which `none` takes it away; \
                or read the file with `--units`, and nothing is inherited";
            findings.add(self.place.warning(message, help));
        }
    }
}
