//! A spreadsheet, as more rows of the present game or as a new one.

use indexmap::IndexMap;

use super::{Offer, leaves_of};
use crate::games::armies::form::KEYS_OF_MAP;
use crate::games::armies::lineup::written_name;
use crate::input::diagnostic::{Diagnostic, Error, Findings};
use crate::input::document::sheet::{HEADER_DEPTH, Row, read_grids};
use crate::input::document::{Input, KeyPath, to_json};
use crate::scenario::{GameKind, Merged, ScenarioBuilder};
use crate::studio::document::{Document, builder, path};
use crate::studio::edit::Edited;
use crate::text::{fold, key_for};

const NEW_GAME: &str = "game = \"armies\"\nbuilt_in_units = false\n";
const HEADERS: &str = "head its columns Name, Health and Attack, and others by the names of their stats";

pub(super) fn offers(input: &Input, current: Option<&Document>) -> Result<Vec<Offer>, Error> {
    let offer = |label, is_new_work| move |Edited { text, notes }| Offer { label, text, is_new_work, notes };
    let join = |current: &Document| {
        let Edited { text, notes } = with_table(current, input)?;
        Ok(Edited { text: current.with_pool_in_step(&text)?, notes })
    };
    let joined = current.map(|current| join(current).map(offer("Add its rows to this game", false)));
    let new = new_game(input).map(offer("Start a new game with these units", true));
    match (joined, new) {
        (Some(Err(fault)), Err(_)) | (None, Err(fault)) => Err(fault),
        (joined, new) => Ok(joined.into_iter().chain([new]).flatten().collect()),
    }
}

/// The first two units meet, so that there is a battle to look at.
fn new_game(input: &Input) -> Result<Edited, Error> {
    let Edited { text, notes } = with_table(&Document::read(NEW_GAME)?, input)?;
    let document = Document::read(&text)?;
    let names = document.names("units");
    let first = names.values().next().ok_or_else(|| Error::new("this table has no units", HEADERS))?;
    let armies = [("a", first), ("b", names.values().nth(1).unwrap_or(first))];
    let armies = armies.map(|(side, name)| (path(&[side]), written_name(name, &names).into()));
    Ok(Edited { text: document.rewrite()?.set(armies)?.text(), notes })
}

/// The text with the table's rows in it, and notes on how they were read.
///
/// A table whose headers are all Warmath's own keys is read as rules. Any other is read as people keep them.
pub(in crate::studio) fn with_table(document: &Document, input: &Input) -> Result<Edited, Error> {
    let bytes = input.bytes()?;
    let read = |builder: ScenarioBuilder| -> Result<(Merged, Vec<Diagnostic>), Error> {
        let merged = builder.merge().map_err(without_flags)?;
        let found = merged.findings.clone().finish().map_err(without_flags)?;
        let is_of_table = |found: &Diagnostic| {
            found.file().is_some_and(|file| file.starts_with(&*input.path.to_string_lossy()))
        };
        Ok((merged, found.into_iter().filter(is_of_table).collect()))
    };
    let as_rules = read(builder(document.text).rules_from(&input.path, &bytes));
    let is_plain = as_rules.as_ref().is_ok_and(|(_, warnings)| warnings.is_empty());
    let as_roster = || {
        let roster = builder(document.text).units_from(&input.path, &bytes);
        read(
            stat_headers(document, input)
                .into_iter()
                .fold(roster, |roster, (stat, header)| roster.column(stat, header)),
        )
    };
    let (merged, warnings) = match (document.game == GameKind::Armies && !is_plain).then(as_roster) {
        Some(Err(fault)) => as_rules.map_err(|_| fault)?,
        Some(roster) => roster?,
        None => as_rules?,
    };
    let (wanted, present) = (to_json(&merged.root), to_json(&document.root));
    let sections = document.sections().into_iter().take(2).map(|(section, _)| section);
    let leaves =
        |section: KeyPath| Some(leaves_of(wanted.get(&section[0])?, present.get(&section[0]), section));
    let warnings = warnings.iter().map(|warning| warning.message().to_owned());
    // Here the rows join the others, and take the place of none.
    let notes = merged
        .notes()
        .iter()
        .flat_map(|note| note.lines())
        .filter(|line| !line.starts_with("They take the place"));
    let values =
        sections.filter_map(leaves).flatten().map(|(path, value)| (document.as_written(path), value));
    Ok(Edited {
        text: document.rewrite()?.set(values)?.text(),
        notes: notes.map(str::to_owned).chain(warnings).collect(),
    })
}

/// The headers that name a stat which would otherwise have to be asked for.
fn stat_headers(document: &Document, input: &Input) -> IndexMap<String, String> {
    let on_map = KEYS_OF_MAP.into_iter().filter(|_| document.mode_is("field"));
    let stats = document.stats().map(|(name, _)| name).chain(["cost", "tags"]).chain(on_map);
    let stats: IndexMap<String, &str> =
        stats.filter(|stat| key_for(stat).is_none()).map(|stat| (fold(stat), stat)).collect();
    let known = |row: &Row| row.iter().filter(|cell| key_for(&cell.text).is_some()).count();
    let rank = |rows: &mut dyn Iterator<Item = Row>| rows.map(|row| (known(&row), row.len())).max();
    let grids = read_grids(input, &rank, &mut Findings::default()).unwrap_or_default();
    let header =
        grids.iter().flat_map(|grid| grid.rows.iter().take(HEADER_DEPTH)).rev().max_by_key(|row| known(row));
    header
        .into_iter()
        .flatten()
        .filter_map(|cell| Some(((*stats.get(&fold(&cell.text))?).to_owned(), cell.text.clone())))
        .collect()
}

/// The studio has no flags with which to choose columns.
fn without_flags(error: Error) -> Error {
    let Some(first) =
        error.diagnostics().iter().find(|fault| fault.is_error() && fault.help().contains("`--"))
    else {
        return error;
    };
    let fault = Diagnostic::error(first.message(), HEADERS);
    first.place().into_iter().fold(fault, Diagnostic::at).into()
}
