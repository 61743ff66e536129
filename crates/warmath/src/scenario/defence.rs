//! Takes `defence` for `defense`.

use crate::input::diagnostic::Findings;
use crate::input::document::{Node, Value};

/// Whether a layer has a stat or an ability of its own by that name. Then the two are different things.
pub(super) fn is_declared(tree: &Node) -> bool {
    ["stats", "abilities"]
        .iter()
        .any(|section| tree.get(section).is_some_and(|own| own.get("defence").is_some()))
}

/// Done before layers merge, so that either spelling overrides the other.
pub(super) fn respell(tree: &mut Node, findings: &mut Findings) {
    for section in ["units", "weapons"] {
        for definition in tree.get_mut(section).into_iter().flat_map(Node::values_mut) {
            respell_key(definition, findings);
            definition.get_mut("grants").into_iter().for_each(|grants| respell_key(grants, findings));
        }
    }
}

fn respell_key(node: &mut Node, findings: &mut Findings) {
    let Value::Table(table) = &mut node.value else { return };
    let Some((index, _, mut entry)) = table.shift_remove_full("defence") else { return };
    if table.contains_key("defense") {
        let message = format!("`{}` is given twice: it is the same as `defense`", entry.key);
        return findings.add(entry.place.error(message, "keep one"));
    }
    entry.key = "defense".to_owned();
    table.shift_insert(index, entry.key.clone(), entry);
}
