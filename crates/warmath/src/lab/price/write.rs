//! Puts new costs into the files that the old ones came from.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::Price;
use crate::input::diagnostic::{Error, Place, read_bytes};
use crate::input::document::Node;
use crate::input::document::sheet::{NewFigure, with_figures};
use crate::lab::Settings;
use crate::lab::patch::patched;
use crate::limits;
use crate::model::Name;
use crate::scenario::{Scenario, dotted, rules_files_of};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const BY_HAND: &str = "copy the costs over by hand, or save the file as CSV or TOML";

pub(super) fn cost_key(unit: &str) -> String {
    dotted(&["units", unit, "cost"])
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Fails if none of a scenario's files could take costs.
pub fn check_rewritable(scenario: &Scenario) -> Result<(), Error> {
    let help =
        "save the units as a .toml or .csv file first; `warmath examples NAME` prints a built-in scenario";
    let can_take_costs = |path| ["toml", "csv", "tsv"].contains(&&*extension(path));
    let has_file = rules_files_of(scenario).any(can_take_costs);
    has_file
        .then_some(())
        .ok_or_else(|| Error::new("there is no TOML or CSV file to write the costs into", help))
}

/// Each file that must change, with its old text and its new. `scenario` is the one that was priced.
pub fn repriced_files(price: &Price, scenario: &Scenario) -> Result<Vec<(PathBuf, [String; 2])>, Error> {
    let mut by_file: IndexMap<&Path, Vec<(&Name, u64)>> = IndexMap::new();
    // A cost that was only given with `--set` is part of the list too, though it did not change.
    let is_unsaved =
        |unit: &str| own_cost(unit, scenario).is_some_and(|cost| file_of(cost, scenario).is_none());
    let changed: Vec<&Name> = price.to_write().map(|(unit, _)| unit).collect();
    for (unit, &cost) in price.costs.iter().filter(|(unit, _)| changed.contains(unit) || is_unsaved(unit)) {
        by_file.entry(home_of(unit, scenario)?).or_default().push((unit, cost));
    }
    let rewrite = |(path, costs): (&Path, Vec<(&Name, u64)>)| {
        let refusal =
            |problem: &str, help| Error::new(format!("cannot rewrite `{}`: {problem}", path.display()), help);
        let old = String::from_utf8(read_bytes(path, limits::SCENARIO_BYTES)?);
        let new = match (&*extension(path), &old) {
            ("toml", Ok(old)) => {
                let settings = costs.iter().map(|(unit, cost)| (cost_key(unit), cost.to_string()));
                patched(old, &Settings(settings.collect()), false)?
            }
            ("csv" | "tsv", Ok(old)) => in_sheet(old, path, &costs, price, scenario).ok_or_else(|| {
                let help = "read its costs with `--column cost=HEADER`, or copy the new ones over by hand";
                refusal("it has costs that were not read, lacks a unit's health, or has changed since", help)
            })?,
            ("toml" | "csv" | "tsv", Err(_)) => {
                return Err(refusal("it is not UTF-8 text", "save it as UTF-8"));
            }
            _ => return Err(refusal("only TOML, CSV and TSV files are written", BY_HAND)),
        };
        Ok((path.to_owned(), [old.unwrap_or_default(), new]))
    };
    by_file.into_iter().map(rewrite).collect()
}

/// Whether the units of a scenario have these costs.
pub fn is_in_force(price: &Price, scenario: &Scenario) -> bool {
    price
        .costs
        .iter()
        .all(|(unit, &cost)| scenario.value_of(&cost_key(unit)).is_some_and(|found| found == cost))
}

fn is_in(place: &Place, path: &Path) -> bool {
    place.source.name.starts_with(&path.display().to_string())
}

fn file_of<'a>(node: &Node, scenario: &'a Scenario) -> Option<&'a Path> {
    rules_files_of(scenario).filter(|path| is_in(&node.place, path)).max_by_key(|path| path.as_os_str().len())
}

/// The cost that the user gave it.
fn own_cost<'a>(unit: &str, scenario: &'a Scenario) -> Option<&'a Node> {
    scenario.written_unit(unit)?.get("cost").filter(|cost| !cost.place.source.built_in)
}

/// The file that gives the unit its cost, or else its other figures; for a built-in unit, the first TOML file.
fn home_of<'a>(unit: &str, scenario: &'a Scenario) -> Result<&'a Path, Error> {
    let figures = scenario.written_unit(unit).into_iter().flat_map(Node::entries).map(|entry| &entry.node);
    let own = own_cost(unit, scenario).into_iter().chain(figures).find_map(|node| file_of(node, scenario));
    let help = "name the table with `rules` in a TOML scenario, and price that";
    own.or(rules_files_of(scenario).find(|path| extension(path) == "toml"))
        .ok_or_else(|| Error::new(format!("`{unit}` is in no file that could take its cost"), help))
}

fn in_sheet(
    text: &str,
    path: &Path,
    costs: &[(&Name, u64)],
    price: &Price,
    scenario: &Scenario,
) -> Option<String> {
    let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let span = |node: &Node| {
        (is_in(&node.place, path) && node.place.source.text == body).then(|| node.place.span.clone())
    };
    let new = |&(unit, figure): &(&Name, u64)| {
        let keys = scenario.written_unit(unit)?;
        let old = keys.get("cost").and_then(span);
        Some(NewFigure { neighbour: old.clone().or_else(|| span(keys.get("health")?))?, old, figure })
    };
    let any_read = price.costs.keys().find_map(|unit| span(own_cost(unit, scenario)?));
    let edited = with_figures(body, "cost", any_read, &costs.iter().map(new).collect::<Option<Vec<_>>>()?)?;
    Some(text[..text.len() - body.len()].to_owned() + &edited)
}
