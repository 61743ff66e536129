//! A rules file of sheets, whose columns get their meaning once all layers are known.

use std::sync::{Arc, OnceLock};

use super::inherited::FullRow;
use super::{GameKind, creature_sheet, defence};
use crate::games::armies::form::KEYS_OF_MAP;
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::Node;
use crate::input::document::sheet::{Sheet, join_sheets};

#[derive(Debug)]
pub(super) struct SheetFile {
    sheets: Vec<Sheet>,
    /// Scenarios that share a file mostly have the same terms, so the first reading serves them too.
    first_reading: OnceLock<(Terms, Reading)>,
}

/// What the meaning of a column depends on.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Terms {
    pub game: GameKind,
    /// The abilities and stats of all layers.
    pub defined: Vec<String>,
    pub takes_defence: bool,
    /// Without a map, a column such as `move` is skipped like any other that is unknown.
    pub has_map: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Reading {
    pub tree: Option<Node>,
    /// For each sheet, with the keys of its columns.
    pub full_rows: Vec<(Vec<FullRow>, Vec<String>)>,
    pub findings: Findings,
}

impl SheetFile {
    pub fn new(sheets: Vec<Sheet>) -> Arc<Self> {
        Arc::new(Self { sheets, first_reading: OnceLock::new() })
    }

    pub fn reading(self: Arc<Self>, terms: &Terms) -> Reading {
        let shared = match Arc::try_unwrap(self) {
            Ok(own) => return own.read(terms),
            Err(shared) => shared,
        };
        let (first_terms, reading) = shared.first_reading.get_or_init(|| (terms.clone(), shared.read(terms)));
        if first_terms == terms { reading.clone() } else { shared.read(terms) }
    }

    fn read(&self, terms: &Terms) -> Reading {
        let (mut trees, mut full_rows, mut findings) = (Vec::new(), Vec::new(), Findings::default());
        for sheet in &self.sheets {
            let has_creatures = terms.game == GameKind::World && sheet.section == "units";
            let section = if has_creatures { creature_sheet::SECTION } else { sheet.section };
            let Some(mut known) = findings.keep(fixed_keys(terms.game, section, &sheet.place)) else {
                continue;
            };
            known.retain(|key| !KEYS_OF_MAP.contains(key));
            if terms.has_map {
                known.extend(if section == "units" { &KEYS_OF_MAP } else { &KEYS_OF_MAP[..2] });
            }
            known.extend(terms.defined.iter().map(String::as_str));
            known.extend(terms.takes_defence.then_some("defence"));
            if has_creatures {
                known.extend(creature_sheet::AREA_COLUMNS);
            }
            let mut tree = sheet.to_node(section, &known, &mut findings);
            creature_sheet::interpret(&mut tree, &mut findings);
            let mut columns = sheet.headings();
            if terms.takes_defence {
                defence::respell(&mut tree, &mut findings);
                columns.iter_mut().filter(|key| *key == "defence").for_each(|key| *key = "defense".into());
            }
            full_rows.push((tree.section("units").filter_map(FullRow::of).collect(), columns));
            trees.push(tree);
        }
        Reading { tree: join_sheets(trees, &mut findings), full_rows, findings }
    }
}

/// The fixed keys of the definitions in a section.
pub(super) fn fixed_keys<'a>(
    game: GameKind,
    section: &str,
    sheet: &Place,
) -> Result<Vec<&'a str>, Diagnostic> {
    let definition = game.keys().iter().find(|key| key.name == section).and_then(|key| key.shape.named());
    let lacking =
        || sheet.within(0..0).error(format!("the game {game} has no {section}"), "write its rules in TOML");
    Ok(definition.ok_or_else(lacking)?.shape.keys().iter().map(|key| key.name).collect())
}
