//! Units, weapons and their like, as grids.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::cells::{Cell, choices, fault_at};
use super::document::{Document, is_own, path};
use crate::games::armies::form::KEYS_OF_MAP;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Family, KeyPath, Node, Shape, Value, families};
use crate::scenario::GameKind;
use crate::text::{capitalised, fold};

/// These stand first, where a game has them.
const LEADING: [&str; 5] = ["name", "side", "count", "health", "attack"];
/// No definition takes these from its base.
pub(super) const UNINHERITED: [&str; 3] = ["about", "base", "count"];

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sheet {
    pub section: Vec<String>,
    pub title: String,
    /// What one row is.
    pub noun: &'static str,
    pub columns: Vec<Column>,
    /// Those that no row has yet.
    pub spare_columns: Vec<Column>,
    /// The text's own come first.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Column {
    /// Within a row.
    pub path: Vec<String>,
    pub about: String,
    pub choices: Vec<&'static str>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    pub name: String,
    /// Whether the text alone defines it, so that it can be renamed or removed.
    pub is_own: bool,
    /// Whether the text has anything of it.
    pub is_written: bool,
    /// Whether it only came along with the built-in rules, and is outside the pool.
    pub is_spare: bool,
    pub fault: Option<String>,
    /// By column.
    pub cells: Vec<Option<Cell>>,
}

impl Document<'_> {
    /// Each one's path, and what a row of it is. Those who fight come first.
    pub(super) fn sections(&self) -> Vec<(KeyPath, &'static str)> {
        let mut sections = match self.game {
            GameKind::Armies => vec![(path(&["units"]), "unit"), (path(&["weapons"]), "weapon")],
            GameKind::World => vec![(path(&["creatures"]), "creature"), (path(&["items"]), "item")],
            GameKind::Club => vec![(path(&["classes"]), "class"), (path(&["weapons"]), "weapon")],
        };
        sections.extend(self.mode_is("field").then(|| (path(&["field", "terrain"]), "terrain")));
        sections
    }

    pub(super) fn families(&self, section: &[String]) -> Vec<Family<'_>> {
        let Some((last, above)) = section.split_last() else { return Vec::new() };
        let all = self.get(above).map(|parent| families(parent, last, "", &mut Findings::default()));
        let mut all = all.unwrap_or_default();
        all.retain(|family| matches!(family.own().node.value, Value::Table(_)));
        let defines = self.defines(last);
        all.sort_by_cached_key(|family| !defines(family.own()));
        all
    }

    /// Tells whether the text alone defines a row of this section.
    pub(super) fn defines(&self, section: &str) -> impl Fn(&Entry) -> bool + use<> {
        let is_off = |key| self.root.get(key).is_some() && !self.root.flag(key);
        let has_built_in = !(is_off("built_in") || section == "units" && is_off("built_in_units"));
        let built_in = self.game.defaults().remove(section).filter(|_| has_built_in);
        move |row| is_wholly_own(row) && built_in.as_ref().is_none_or(|rows| rows.get(&row.key).is_none())
    }

    /// `fielded` are the folded names of those who fight.
    pub(super) fn sheet(
        &self,
        section: KeyPath,
        noun: &'static str,
        fielded: &HashSet<String>,
        faults: &[Diagnostic],
    ) -> Sheet {
        let (families, defines) = (self.families(&section), self.defines(&section[section.len() - 1]));
        let within = |inner: &[String]| self.key(&[&section[..], &path(&["NAME"]), inner].concat());
        let possible = self.possible_columns(&section);
        let leading = possible.iter().filter(|column| LEADING.contains(&&*column.join(".")));
        let used = families.iter().flat_map(|family| leaves(&family.merged));
        let mut paths: IndexMap<String, KeyPath> = IndexMap::new();
        leading
            .cloned()
            .chain(used)
            .for_each(|column| _ = paths.entry(fold(&column.join("."))).or_insert(column));
        paths.sort_by_cached_key(|key, _| {
            (key == "about", LEADING.iter().position(|first| first == key).unwrap_or(LEADING.len()))
        });
        let stats: IndexMap<String, &str> = self.stats().map(|(name, about)| (fold(name), about)).collect();
        let column = |inner: &KeyPath| {
            let (key, stat) = (within(inner), inner.last().and_then(|last| stats.get(&fold(last))));
            let about = stat.copied().filter(|about| !about.is_empty()).or(key.map(|key| key.about));
            let choices = key.map(|key| choices(key.shape)).unwrap_or_default();
            Column { path: inner.clone(), about: about.unwrap_or("").to_owned(), choices }
        };
        let shapes: Vec<Option<Shape>> =
            paths.values().map(|inner| within(inner).map(|key| key.shape)).collect();
        let pool: Option<HashSet<String>> = (noun == "unit")
            .then(|| {
                Some(self.root.get("pool")?.items().iter().filter_map(Node::as_text).map(fold).collect())
            })
            .flatten();
        let row = |family: &Family| {
            let Entry { key: name, place, node } = family.own();
            let is_outside =
                |pool: &HashSet<String>| !pool.contains(&fold(name)) && !fielded.contains(&fold(name));
            Row {
                name: name.clone(),
                is_own: defines(family.own()),
                is_written: is_own(place),
                is_spare: !is_own(place) && pool.as_ref().is_some_and(is_outside),
                fault: fault_at(place, faults)
                    .or_else(|| node.entries().find_map(|key| fault_at(&key.place, faults))),
                cells: paths
                    .values()
                    .zip(&shapes)
                    .map(|(inner, &shape)| cell(family, inner, shape, faults))
                    .collect(),
            }
        };
        let is_spare = |inner: &&KeyPath| !paths.contains_key(&fold(&inner.join(".")));
        Sheet {
            title: capitalised(&section[section.len() - 1]),
            noun,
            columns: paths.values().map(column).collect(),
            spare_columns: possible.iter().filter(is_spare).map(column).collect(),
            rows: families.iter().map(row).collect(),
            section,
        }
    }

    pub(super) fn possible_columns(&self, section: &[String]) -> IndexSet<KeyPath> {
        let row = self.key(&[section, &path(&["NAME"])].concat());
        row.map(|row| self.keys_in(row.shape)).unwrap_or_default()
    }

    fn keys_in(&self, shape: Shape) -> IndexSet<KeyPath> {
        let forms = shape.forms();
        let fixed = forms.iter().flat_map(Shape::keys).map(|key| (key.name, key.shape));
        let named = forms
            .iter()
            .find_map(Shape::named)
            .into_iter()
            .flat_map(|key| self.names_for(key.name).into_iter().map(|(name, _)| (name, key.shape)));
        let is_idle = |name: &str| KEYS_OF_MAP.contains(&name) && !self.mode_is("field");
        let paths = fixed.chain(named).filter(|(name, _)| !is_idle(name)).flat_map(|(name, shape)| {
            let inner = self.keys_in(shape);
            let inner = if inner.is_empty() { [Vec::new()].into() } else { inner };
            inner.into_iter().map(move |rest| [path(&[name]), rest].concat())
        });
        paths.collect()
    }

    /// What can stand for the `STAT` or the `TAKER` of a shape, each with a word on it.
    pub(super) fn names_for(&self, placeholder: &str) -> Vec<(&str, &str)> {
        match placeholder {
            "STAT" => [("defense", "")].into_iter().chain(self.stats()).collect(),
            "TAKER" => vec![("orcs", ""), ("elves", "")],
            _ => Vec::new(),
        }
    }
}

fn is_wholly_own(definition: &Entry) -> bool {
    is_own(&definition.place) && definition.node.entries().all(is_wholly_own)
}

fn cell(family: &Family, inner: &[String], shape: Option<Shape>, faults: &[Diagnostic]) -> Option<Cell> {
    let within = |node| inner.iter().try_fold(node, |node: &Node, part| node.get(part));
    let own = within(&family.own().node);
    let node = own.or_else(|| within(&family.merged).filter(|_| !UNINHERITED.contains(&&*inner[0])))?;
    Some(Cell::of(node, shape, own.is_none(), faults))
}

/// The path of each value that is no table.
fn leaves(node: &Node) -> Vec<KeyPath> {
    let of_entry = |entry: &Entry| {
        let inner =
            if matches!(entry.node.value, Value::Table(_)) { leaves(&entry.node) } else { vec![Vec::new()] };
        inner.into_iter().map(|rest| [vec![entry.key.clone()], rest].concat()).collect::<Vec<_>>()
    };
    node.entries().flat_map(of_entry).collect()
}
