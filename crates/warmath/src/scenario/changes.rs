//! What differs between two versions of a scenario.

use serde_json::Value as Json;

use super::{Scenario, dotted};
use crate::input::document::{Node, Value, to_json};
use crate::text::fold;

/// They have no say in any battle.
const IDLE_KEYS: [&str; 7] = ["format", "game", "seed", "expect", "measures", "builtin", "builtinunits"];

/// A dotted key, with its old value and its new one.
type Change = (String, [Option<Json>; 2]);

impl Scenario {
    /// A definition that only one version has is one change. Spelling, order and prose are none.
    pub(crate) fn changes_to(&self, new: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        let variables = [self, new].map(|version| version.0.written.get("vars"));
        compare(&mut vec!["vars".to_owned()], variables, &mut changes);
        compare(&mut Vec::new(), [self, new].map(|version| Some(&version.0.checked)), &mut changes);
        changes
    }
}

fn compare(path: &mut Vec<String>, [old, new]: [Option<&Node>; 2], changes: &mut Vec<Change>) {
    let is_table = |node: &Node| matches!(node.value, Value::Table(_));
    // A whole section that is new is gone through, to name what is in it.
    let goes_deeper =
        old.into_iter().chain(new).all(is_table) && (path.len() <= 1 || old.is_some() == new.is_some());
    let mut parts = Vec::new();
    if goes_deeper {
        let added = new
            .into_iter()
            .flat_map(Node::entries)
            .filter(|entry| old.is_none_or(|old| old.get(&entry.key).is_none()));
        for entry in old.into_iter().flat_map(Node::entries).chain(added) {
            let key = fold(&entry.key);
            if key != "about" && !(path.is_empty() && IDLE_KEYS.contains(&&*key)) {
                parts.push((entry.key.clone(), [old, new].map(|table| table?.get(&key))));
            }
        }
    } else if let Some((old, new)) = old.zip(new).map(|(old, new)| (old.items(), new.items()))
        && old.len() == new.len()
        && old.iter().chain(new).all(is_table)
    {
        parts.extend(
            old.iter().zip(new).enumerate().map(|(at, (old, new))| (at.to_string(), [Some(old), Some(new)])),
        );
    } else if old.and_then(gist) != new.and_then(gist) {
        let key = dotted(&path.iter().map(String::as_str).collect::<Vec<_>>());
        changes.push((key, [old, new].map(|node| node.map(to_json))));
    }
    for (key, values) in parts {
        path.push(key);
        compare(path, values, changes);
        path.pop();
    }
}

/// A value without its spaces and letter case. `None` for one that takes a key away.
fn gist(node: &Node) -> Option<Vec<String>> {
    let bare = |item: &Node| {
        let text = item.as_text().map_or_else(|| to_json(item).to_string(), str::to_owned);
        text.split_whitespace().collect::<String>().to_lowercase()
    };
    (!matches!(node.value, Value::Null)).then(|| node.items().iter().map(bare).collect())
}
