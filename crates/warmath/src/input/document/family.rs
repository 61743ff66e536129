//! Resolves `base`: a definition starts from the one that it names.

use super::{Entry, Node};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::limits;
use crate::text::{grouped, suggest};

/// A definition with all that it inherits.
pub(crate) struct Family<'a> {
    /// The definition itself, then its base, then that one's base.
    pub lineage: Vec<&'a Entry>,
    pub merged: Node,
    /// False if a fault in `base` cut the lineage short, so that keys may be missing through no fault of their own.
    pub is_whole: bool,
}

impl Family<'_> {
    pub fn own(&self) -> &Entry {
        self.lineage[0]
    }
}

/// The definitions in the table `section`, in file order. `noun` is what messages call one.
pub(crate) fn families<'a>(
    root: &'a Node,
    section: &str,
    noun: &str,
    findings: &mut Findings,
) -> Vec<Family<'a>> {
    let Some(table) = root.get(section) else { return Vec::new() };
    if let Some(extra) = table.entries().nth(limits::DEFINITIONS) {
        let message = format!("`{section}` is past the limit of {} entries", grouped(limits::DEFINITIONS));
        findings.add(extra.place.error(message, "define fewer"));
    }
    let family = |own: &'a Entry| {
        let mut lineage = vec![own];
        let traced = findings.keep(trace(&mut lineage, table, noun)).is_some();
        let mut layers = lineage.iter().rev().map(|entry| entry.node.clone());
        let mut merged = layers.next().unwrap_or_else(|| own.node.clone());
        layers.for_each(|layer| merged.merge(layer));
        let is_sound =
            |entry: &&Entry| !entry.node.is_faulty() && !entry.node.get("base").is_some_and(Node::is_faulty);
        Family { is_whole: traced && lineage.iter().all(is_sound), lineage, merged }
    };
    table.entries().take(limits::DEFINITIONS).map(family).collect()
}

fn trace<'a>(lineage: &mut Vec<&'a Entry>, table: &'a Node, noun: &str) -> Result<(), Diagnostic> {
    while let Some(base) = lineage[lineage.len() - 1].node.get("base") {
        let Some(name) = base.as_text() else { break };
        let Some(parent) = table.entry(name) else {
            let help = suggest(name, table.entries().map(|entry| entry.key.as_str()));
            return Err(base.place.error(format!("unknown {noun} `{name}`"), help));
        };
        if let Some(start) = lineage.iter().position(|known| known.key == parent.key) {
            // Every member finds the same cycle; telling it from one member reports it once.
            let mut cycle = lineage[start..].to_vec();
            let first = (0..cycle.len()).min_by_key(|&index| &cycle[index].key).unwrap_or(0);
            cycle.rotate_left(first);
            let names: Vec<&str> = cycle.iter().chain([&cycle[0]]).map(|entry| entry.key.as_str()).collect();
            let place = &cycle[0].node.get("base").unwrap_or(base).place;
            let message = format!("`base` goes round in a cycle: {}", names.join(" -> "));
            return Err(place.error(message, "remove `base` from one of them"));
        }
        if lineage.len() > limits::NESTING {
            let message = format!("this chain of `base` is past the limit of {} steps", limits::NESTING);
            return Err(base.place.error(message, "start from a nearer base"));
        }
        lineage.push(parent);
    }
    Ok(())
}
