//! Merges the layers of a scenario over the built-in rules.

use indexmap::IndexSet;

use super::inherited::{FullRow, warn_of_nulls};
use super::layers::{Layer, Layers};
use super::unit_table::UnitTable;
use super::{GameKind, defence};
use crate::diagnostic::{Diagnostic, Findings, Place};
use crate::document::sheet::{Sheet, join_sheets};
use crate::document::{Node, Value};
use crate::text::{listed, printable};

pub(super) const BUILT_IN_UNITS: &str = "built_in_units";

/// The merged tree, and a note on each table that is the whole roster.
pub(super) fn flatten(layers: Layers, game: GameKind, findings: &mut Findings) -> (Node, Vec<String>) {
    let root = game.defaults();
    let has_sheets = layers.layers.iter().any(|layer| matches!(layer, Layer::Sheets(_)));
    let trees = layers.trees().chain([&root]).filter(|_| has_sheets);
    let defined = trees.flat_map(|tree| tree.section("abilities").chain(tree.section("stats")));
    let mut merger = Merger {
        game,
        defined: defined.map(|entry| entry.key.clone()).collect(),
        has_built_in_units: has_built_in_units(&layers),
        takes_defence: game == GameKind::Armies && !layers.trees().any(defence::is_declared),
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
            Layer::Sheets(sheets) => merger.add_sheets(&sheets),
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
    game: GameKind,
    /// The abilities and stats of all layers, which a sheet may have columns for.
    defined: Vec<String>,
    has_built_in_units: bool,
    takes_defence: bool,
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
        if self.takes_defence {
            defence::respell(&mut tree, self.findings);
        }
        warn_of_nulls(&tree, Some(&self.root), self.findings);
        self.root.merge(tree);
    }

    fn add_sheets(&mut self, sheets: &[Sheet]) {
        let mut trees = Vec::new();
        for sheet in sheets {
            let Some(mut known) = self.findings.keep(fixed_keys(self.game, sheet.section, &sheet.place))
            else {
                continue;
            };
            known.extend(self.defined.iter().map(String::as_str));
            known.extend(self.takes_defence.then_some("defence"));
            let mut tree = sheet.to_node(&known, self.findings);
            let mut columns = sheet.headings();
            if self.takes_defence {
                defence::respell(&mut tree, self.findings);
                columns.iter_mut().filter(|key| *key == "defence").for_each(|key| *key = "defense".into());
            }
            self.full_rows.push((tree.section("units").filter_map(FullRow::of).collect(), columns));
            trees.push(tree);
        }
        join_sheets(trees, self.findings).into_iter().for_each(|joined| self.root.merge(joined));
    }

    fn add_units(&mut self, UnitTable { tree, mut note }: UnitTable) {
        if self.findings.keep(fixed_keys(self.game, "units", &tree.place)).is_none() {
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

/// The fixed keys of the definitions in a section.
fn fixed_keys<'a>(game: GameKind, section: &str, sheet: &Place) -> Result<Vec<&'a str>, Diagnostic> {
    let definition = game.keys().iter().find(|key| key.name == section).and_then(|key| key.shape.named());
    let lacking =
        || sheet.within(0..0).error(format!("the game {game} has no {section}"), "write its rules in TOML");
    Ok(definition.ok_or_else(lacking)?.shape.keys().iter().map(|key| key.name).collect())
}
