//! Merges the layers of a scenario over the built-in rules.

use std::sync::Arc;

use indexmap::IndexSet;

use super::inherited::{FullRow, warn_of_nulls};
use super::layers::{Layer, Layers, starts_from_nothing};
use super::sheet_file::{SheetFile, Terms, fixed_keys};
use super::unit_table::UnitTable;
use super::{GameKind, defence};
use crate::input::diagnostic::Findings;
use crate::input::document::{Node, Value};
use crate::text::{fold, listed, printable};

pub(super) const BUILT_IN: &str = "built_in";
pub(super) const BUILT_IN_UNITS: &str = "built_in_units";

/// The merged tree, and a note on each table that is the whole roster.
pub(super) fn flatten(layers: Layers, game: GameKind, findings: &mut Findings) -> (Node, Vec<String>) {
    let mut root = game.defaults();
    if game == GameKind::Armies && starts_from_nothing(layers.trees()) {
        game.definitions().for_each(|section| drop(root.remove(section)));
    }
    // The built-in mode is only a default, which phases take the place of.
    if layers.trees().any(|tree| tree.get("flow").is_some_and(|flow| flow.section("phases").next().is_some()))
    {
        root.remove("mode");
    }
    let has_sheets = layers.layers.iter().any(|layer| matches!(layer, Layer::Sheets(_)));
    let trees = layers.trees().chain([&root]).filter(|_| has_sheets);
    let defined = trees.flat_map(|tree| tree.section("abilities").chain(tree.section("stats")));
    let defined = defined.map(|entry| entry.key.clone()).collect();
    let takes_defence = game == GameKind::Armies && !layers.trees().any(defence::is_declared);
    let speaks_of_map = |tree: &Node| {
        tree.get("field").is_some() || tree.text("mode").is_some_and(|mode| fold(mode) == "field")
    };
    let has_map = layers.trees().any(speaks_of_map);
    let mut merger = Merger {
        terms: Terms { game, defined, takes_defence, has_map },
        has_built_in_units: has_built_in_units(&layers),
        root,
        full_rows: Vec::new(),
        notes: Vec::new(),
        findings,
    };
    if !merger.has_built_in_units {
        merger.root.remove("units");
    }
    for layer in layers.layers {
        match layer {
            Layer::Tree(tree) => merger.add_tree(tree),
            Layer::Sheets(file) => merger.add_sheets(file),
            Layer::Units(table) => merger.add_units(table),
        }
    }
    let Merger { root, full_rows, notes, findings, .. } = merger;
    for (rows, columns) in &full_rows {
        rows.iter().for_each(|row| row.warn_of_kept_stats(&root, columns, findings));
    }
    (root, notes)
}

fn has_built_in_units(layers: &Layers) -> bool {
    let says = |layer: &Layer| match layer {
        Layer::Tree(tree) => tree.get(BUILT_IN_UNITS).map(|_| tree.flag(BUILT_IN_UNITS)),
        Layer::Sheets(_) => None,
        Layer::Units(_) => Some(false),
    };
    layers.layers.iter().rev().find_map(says).unwrap_or(true)
}

struct Merger<'a> {
    terms: Terms,
    has_built_in_units: bool,
    root: Node,
    /// For each sheet of units, with the keys of its columns.
    full_rows: Vec<(Vec<FullRow>, Vec<String>)>,
    notes: Vec<String>,
    findings: &'a mut Findings,
}

impl Merger<'_> {
    fn add_tree(&mut self, mut tree: Node) {
        if tree.place.source.built_in && !self.has_built_in_units {
            tree.remove("units");
            tree.remove("pool");
        }
        if self.terms.takes_defence {
            defence::respell(&mut tree, self.findings);
        }
        warn_of_nulls(&tree, Some(&self.root), self.findings);
        self.root.merge(tree);
    }

    fn add_sheets(&mut self, file: Arc<SheetFile>) {
        let reading = file.reading(&self.terms);
        self.findings.append(reading.findings);
        self.full_rows.extend(reading.full_rows);
        reading.tree.into_iter().for_each(|tree| self.root.merge(tree));
    }

    fn add_units(&mut self, UnitTable { tree, mut note }: UnitTable) {
        if self.findings.keep(fixed_keys(self.terms.game, "units", &tree.place)).is_none() {
            return;
        }
        let replaced = self.root.remove("units");
        let sources = replaced.iter().flat_map(Node::entries).map(|unit| &unit.place.source);
        let files: IndexSet<&str> =
            sources.filter(|source| !source.built_in).map(|source| &*source.name).collect();
        if !files.is_empty() {
            note += &format!("\nThey take the place of the units in {}.", printable(&listed(files, 3)));
        }
        // With this key, an exported scenario has the same units without naming the table.
        let place = tree.place.clone();
        self.root
            .merge(Node { value: Value::Bool(false), place: place.clone() }.under(BUILT_IN_UNITS, &place));
        self.root.merge(tree);
        self.notes = vec![note];
    }
}
