//! Catches a setting that was meant for a unit or the like, and makes a new one instead.

use super::GameKind;
use crate::input::diagnostic::Findings;
use crate::input::document::{Node, Value};
use crate::text::{closest, fold};

/// Warns of each definition that only `setting` names, if its name is a slip away from another.
pub(super) fn warn_of_misplaced_settings(
    game: GameKind,
    root: &Node,
    setting: &Node,
    findings: &mut Findings,
) {
    for section in game.definitions() {
        for set in setting.section(section) {
            let Some(merged) = root.get(section).and_then(|table| table.get(&set.key)) else { continue };
            let is_new = merged.entries().all(|own| own.place.source.name == set.place.source.name);
            if !is_new {
                continue;
            }
            let others = root
                .section(section)
                .map(|other| other.key.as_str())
                .filter(|other| fold(other) != fold(&set.key));
            if let Some(meant) =
                closest(&set.key, others).filter(|meant| mentions(root, &fold(&set.key), &fold(meant)) == 1)
            {
                let message = format!("this adds `{}` to `{section}`, and nothing names it", set.key);
                findings.add(set.place.warning(message, format!("did you mean `{meant}`?")));
            }
        }
    }
}

/// How many keys and texts have `name` in them, other than as a part of `longer`.
fn mentions(node: &Node, name: &str, longer: &str) -> usize {
    let has_it = |text: &str| {
        let text = fold(text);
        usize::from(if longer.contains(name) { text.replace(longer, " ") } else { text }.contains(name))
    };
    match &node.value {
        Value::Text(text) => has_it(text),
        Value::List(items) => items.iter().map(|item| mentions(item, name, longer)).sum(),
        _ => node.entries().map(|entry| has_it(&entry.key) + mentions(&entry.node, name, longer)).sum(),
    }
}
