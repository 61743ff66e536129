//! Which keys somebody heeds, and the warnings about the rest.

use std::collections::{HashMap, HashSet};
use std::ptr;
use std::sync::Arc;

use super::Written;
use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Family, Node, Value, to_json};
use crate::text::fold;

/// Why a key does nothing.
#[derive(Clone, Copy)]
pub(super) struct Idle {
    pub reason: &'static str,
    pub help: &'static str,
}

/// Entries are told apart by their addresses in the document.
#[derive(Default)]
pub(super) struct Usage {
    /// `None` for a key that somebody heeds.
    keys: HashMap<*const Entry, Option<Idle>>,
    /// The kinds that take the field, and their bases.
    definitions: HashSet<*const Entry>,
}

const OVERRIDDEN: Idle = Idle {
    reason: "every piece and kind that could inherit it has its own",
    help: "change it where it is given again, under `place` or in the kinds with this `base`",
};

impl Usage {
    pub fn note_present(&mut self, family: &Family) {
        self.definitions.extend(family.lineage.iter().map(|&entry| ptr::from_ref(entry)));
    }

    /// Notes that somebody heeds a key, or why it does not.
    pub fn note(&mut self, key: Option<&Entry>, idle: Option<Idle>) {
        let Some(key) = key else { return };
        let known = self.keys.entry(key).or_insert(idle);
        if idle.is_none() {
            *known = None;
        }
    }

    /// The same for a key that several give, of which the first counts.
    pub fn note_first<'a>(&mut self, mut given: impl Iterator<Item = &'a Entry>, idle: Option<Idle>) {
        self.note(given.next(), idle);
        given.for_each(|overridden| self.note(Some(overridden), Some(OVERRIDDEN)));
    }

    pub fn warn(&self, written: &Written, findings: &mut Findings) {
        self.warn_of_keys(written.root, Some(written.built_in), "", findings);
        for (position, piece) in written.root.list("place").iter().enumerate() {
            self.warn_of_keys(piece, None, &format!("place.{position}."), findings);
        }
        for section in ["creatures", "items"] {
            for kind in
                written.root.section(section).filter(|&kind| !self.definitions.contains(&ptr::from_ref(kind)))
            {
                let built_in = written.built_in.get(section).and_then(|kinds| kinds.get(&kind.key));
                warn_of_absence(kind, built_in, findings);
            }
        }
    }

    fn warn_of_keys(&self, table: &Node, built_in: Option<&Node>, prefix: &str, findings: &mut Findings) {
        for entry in table.entries() {
            let built_in = built_in.and_then(|table| table.get(&entry.key));
            let path = format!("{prefix}{}", entry.key);
            match self.keys.get(&ptr::from_ref(entry)) {
                Some(Some(idle)) if is_changed(entry, built_in) => {
                    findings.add(
                        entry.place.warning(format!("`{path}` does nothing: {}", idle.reason), idle.help),
                    );
                }
                _ => self.warn_of_keys(&entry.node, built_in, &format!("{path}."), findings),
            }
        }
    }
}

fn warn_of_absence(kind: &Entry, built_in: Option<&Node>, findings: &mut Findings) {
    // A kind has the place of the last layer that speaks of it. If that gave the count, it meant to have none.
    let is_switched_off =
        kind.node.entry("count").is_some_and(|count| Arc::ptr_eq(&count.place.source, &kind.place.source));
    let mut keys =
        kind.node.entries().filter(|entry| !["about", "count"].contains(&fold(&entry.key).as_str()));
    if !is_switched_off && keys.any(|entry| is_changed(entry, built_in.and_then(|kind| kind.get(&entry.key))))
    {
        findings.add(kind.place.warning(
            format!("there is no `{}` in this world, so its keys do nothing", kind.key),
            "give it a `count`, which is never inherited, or `place` one; `count = 0` here says that none is meant",
        ));
    }
}

/// Whether the user gave it a value of their own. A copy of the built-in rules has none.
fn is_changed(entry: &Entry, built_in: Option<&Node>) -> bool {
    !entry.place.source.built_in && built_in.is_none_or(|built_in| to_json(built_in) != to_json(&entry.node))
}

/// Whether a value is 0, or a range of nothing else. Such a value is not expected to do anything.
pub(super) fn is_zero(node: &Node) -> bool {
    node.items().iter().all(|item| matches!(item.value, Value::Whole(0)))
}
