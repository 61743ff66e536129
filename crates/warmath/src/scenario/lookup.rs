//! Finds what a dotted key is set to.

use serde_json::Value as Json;

use super::Scenario;
use crate::input::document::{Node, to_json};
use crate::limits;
use crate::text::{fold, suggest};

/// The parts of a dotted key. A part with a dot in it is written in quotes.
pub(crate) fn key_parts(key: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_dot = |letter: char| {
        is_quoted ^= letter == '"';
        letter == '.' && !is_quoted
    };
    key.split(is_dot).map(|part| part.trim().trim_matches('"')).collect()
}

/// The reverse of `key_parts`.
pub(crate) fn dotted(parts: &[&str]) -> String {
    let is_bare =
        |part: &str| part.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    parts
        .iter()
        .map(|&part| if is_bare(part) { part.to_owned() } else { format!("\"{part}\"") })
        .collect::<Vec<_>>()
        .join(".")
}

impl Scenario {
    /// The value in force, be it written, inherited from a `base`, or a class's default.
    pub(crate) fn value_of(&self, key: &str) -> Option<Json> {
        let mut parts = key_parts(key);
        if let [_, _, .., last] = &mut parts[..]
            && fold(last) == "defence"
            && self.takes_defence()
        {
            *last = "defense";
        }
        let root = if fold(parts[0]) == "vars" { &self.0.written } else { &self.0.checked };
        let [section, name, rest @ ..] = &parts[..] else { return descend(root, &parts).map(to_json) };
        let Some(definition) = root.get(section).and_then(|table| table.get(name)) else {
            return descend(root, &parts).map(to_json);
        };
        let inherits = rest.first().is_some_and(|key| fold(key) != "count");
        let base = |definition: &&Node| root.get(section)?.get(definition.text("base").filter(|_| inherits)?);
        let default = root.get("defender").filter(|_| fold(section) == "classes");
        let lineage = std::iter::successors(Some(definition), base).take(limits::NESTING + 1);
        lineage.chain(default).find_map(|definition| descend(definition, rest)).map(to_json)
    }

    /// Fails, with a remedy, if `section` is a table of definitions that lacks this name.
    pub(crate) fn check_defined(&self, section: &str, name: &str) -> Result<(), String> {
        let holds_definitions = self.game().definitions().any(|known| fold(known) == fold(section));
        let is_defined = self.0.written.get(section).is_some_and(|table| table.get(name).is_some());
        if holds_definitions && !is_defined { Err(suggest(name, self.names_in(section))) } else { Ok(()) }
    }

    /// A unit's keys as they were written, each of which knows its place.
    pub(crate) fn written_unit(&self, name: &str) -> Option<&Node> {
        self.0.written.get("units")?.get(name)
    }

    /// The names in one of its tables.
    pub(crate) fn names_in(&self, section: &str) -> Vec<&str> {
        self.0.written.section(section).map(|entry| entry.key.as_str()).collect()
    }
}

fn descend<'a>(node: &'a Node, parts: &[&str]) -> Option<&'a Node> {
    parts.iter().try_fold(node, |node, part| {
        node.get(part).or_else(|| match crate::input::document::end_of_pair(&fold(part)) {
            _ if node.entries().next().is_some() && part.parse::<usize>().is_err() => None,
            Some(0) => node.items().first(),
            Some(_) => node.items().last(),
            None => node.items().get(part.parse::<usize>().ok()?),
        })
    })
}
