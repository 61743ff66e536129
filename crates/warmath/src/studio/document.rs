//! A work's text, with all the rules that lie under it.

use std::sync::Arc;

use crate::input::diagnostic::{Error, Place, Storage};
use crate::input::document::{Key, KeyPath, Node, Rewrite};
use crate::scenario::{GameKind, Merged, Scenario, ScenarioBuilder, shape};
use crate::text::fold;

/// What messages call the text.
const NAME: &str = "the scenario";

/// It outlives a fault in the rules, so that the grid can show the fault and mend it.
pub(super) struct Document<'a> {
    pub text: &'a str,
    pub game: GameKind,
    pub root: Node,
}

pub(super) fn builder(text: &str) -> ScenarioBuilder {
    ScenarioBuilder::toml(text).found_at(NAME, 1).kept_in(&Storage::Held(Arc::new([])))
}

pub(super) fn scenario(text: &str) -> Result<Scenario, Error> {
    builder(text).build()
}

/// Whether it is in the work's own text.
pub(super) fn is_own(place: &Place) -> bool {
    place.source.name == NAME
}

pub(super) fn path(parts: &[&str]) -> KeyPath {
    parts.iter().map(|&part| part.to_owned()).collect()
}

impl<'a> Document<'a> {
    pub fn read(text: &'a str) -> Result<Self, Error> {
        Ok(Self::of(text, &builder(text).merge()?))
    }

    pub fn of(text: &'a str, merged: &Merged) -> Self {
        Self { text, game: merged.game, root: merged.root.clone() }
    }

    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |node, part| node.get(part.as_ref()))
    }

    pub fn key(&self, path: &[String]) -> Option<&'static Key> {
        shape(self.game).key_at(path)
    }

    /// The names in a table, by their folded forms.
    pub fn names(&self, section: &str) -> indexmap::IndexMap<String, String> {
        self.root.section(section).map(|entry| (fold(&entry.key), entry.key.clone())).collect()
    }

    /// The abilities and stats that a unit may have, each with what it does.
    pub fn stats(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.root.section("abilities").chain(self.root.section("stats"));
        all.map(|entry| (entry.key.as_str(), entry.node.text("about").unwrap_or("")))
    }

    pub fn mode_is(&self, mode: &str) -> bool {
        self.root.text("mode").is_some_and(|own| fold(own) == mode)
    }

    pub fn has_phases(&self) -> bool {
        self.get(&["flow", "phases"]).is_some()
    }

    pub fn rewrite(&self) -> Result<Rewrite<'a>, Error> {
        Rewrite::of(self.text)
    }
}
