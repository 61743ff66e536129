//! Turns the files that are dropped on the studio into one TOML text.

mod table;
mod written;

use std::sync::Arc;

use serde::Serialize;

pub(super) use self::table::with_table;
use self::written::worked_in;
pub(super) use self::written::{as_toml, leaves_of};
use super::command::Command;
use super::document::{Document, builder, path};
use super::edit::Edited;
use super::watch::page_of;
use crate::games::club::names_a_class;
use crate::input::diagnostic::{Error, Source, Storage};
use crate::input::document::sheet::is_spreadsheet;
use crate::input::document::{Input, Rewrite};
use crate::limits;
use crate::model::{Game, Side};
use crate::record::Replay;
use crate::scenario::{GameKind, ScenarioBuilder, with_game};
use crate::text::{counted, listed};

const NEW_CLUB: &str = "game = \"club\"\n";

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Opened {
    /// That of the file, without its extension.
    pub name: String,
    /// What can be made of it.
    pub offers: Vec<Offer>,
    /// That of a replay.
    pub page: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Offer {
    pub label: &'static str,
    pub text: String,
    /// If not, it is the present text with the file worked in.
    pub is_new_work: bool,
    /// How the file was read.
    pub notes: Vec<String>,
}

/// `files` are one file, or a scenario and those that it names. `current` is the text that is open.
pub fn open(files: Vec<(String, Vec<u8>)>, current: &str) -> Result<Opened, Error> {
    let names: Vec<String> = files.iter().map(|file| file.0.clone()).collect();
    let storage = Storage::Held(Arc::from(files));
    let input = outermost(&names, &storage)?;
    let name = input.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if input.extension() != "replay" {
        return Ok(Opened {
            name,
            offers: offers(&input, names.len() == 1, Document::read(current).ok())?,
            page: None,
        });
    }
    let replay = Replay::stored(
        format!("`{}`", input.path.display()),
        storage.read(&input.path, limits::FILE_BYTES)?,
    )?;
    let page = page_of(&replay, |_| Command::of(&["replay", &names[0]]).text())?;
    let scenario = ScenarioBuilder::json(replay.scenario_json()).kept_in(&Storage::Held(Arc::new([])));
    let offers = worked_in(&format!("game = \"{}\"\n", replay.game()), &scenario)
        .map(|text| new_work("Open its scenario", text));
    Ok(Opened { name, offers: offers.into_iter().collect(), page: Some(page) })
}

/// The file that no other names.
fn outermost(names: &[String], storage: &Storage) -> Result<Input, Error> {
    let inputs: Vec<Input> = names.iter().map(|name| Input::kept_in(storage, name)).collect();
    let texts =
        inputs.iter().filter(|input| ["toml", "json"].contains(&&*input.extension()) && names.len() > 1);
    let texts: Vec<Source> = texts.filter_map(|input| input.text().ok()).collect();
    let is_in = |name: &str, line: &str| {
        ['"', '\'']
            .iter()
            .any(|quote| line.to_lowercase().contains(&format!("{}{quote}", name.to_lowercase())))
    };
    let is_named = |name: &String| {
        texts.iter().any(|text| text.name != *name && text.text.lines().any(|line| is_in(name, line)))
    };
    match &names.iter().filter(|name| !is_named(name)).collect::<Vec<_>>()[..] {
        [only] => Ok(Input::kept_in(storage, only)),
        _ => Err(Error::new(
            format!("these files do not belong together: {}", listed(names.iter().map(String::as_str), 4)),
            "open one at a time, or a scenario with the files that it names",
        )),
    }
}

fn offers(input: &Input, is_alone: bool, current: Option<Document>) -> Result<Vec<Offer>, Error> {
    let extension = input.extension();
    if extension.starts_with("xls") {
        return table::offers(input, current.as_ref());
    }
    let source = match input.text() {
        Err(_) if is_spreadsheet(input) => return table::offers(input, current.as_ref()),
        Err(_) if !["toml", "json", "txt", "map"].contains(&&*extension) => return Err(unknown(input)),
        source => source?,
    };
    let text = source.text.replace("\r\n", "\n");
    let has_keys = text.lines().any(|line| line.split('#').next().is_some_and(|line| line.contains(" = ")));
    if text.trim_start().starts_with('{') {
        let whole = ScenarioBuilder::file(&input.path).kept_in(&input.storage);
        let text = worked_in(&format!("game = \"{}\"\n", whole.merge()?.game), &whole)?;
        return Ok(vec![new_work("Open it", text)]);
    }
    if extension == "toml" || has_keys && !is_spreadsheet(input) {
        // Alone it opens as it is, and its errors are shown in place.
        return Ok(vec![new_work(
            "Open it",
            if is_alone { text.into() } else { with_its_files(&text, input)? },
        )]);
    }
    let club = current.as_ref().filter(|current| current.game == GameKind::Club);
    let new_club = Document::read(NEW_CLUB)?;
    let is_for = |club: &&Document| names_a_class(&text, |name| club.get(&["classes", name]).is_some());
    let as_table = (is_spreadsheet(input) || extension == "json" || text.contains('\t'))
        .then(|| table::offers(input, current.as_ref()));
    let mut offers = Vec::new();
    if !matches!(as_table, Some(Ok(_))) {
        // As one text that ends in a line end, the lines are read just as the file would be.
        let lines = || {
            (
                path(&["attackers"]),
                [format!("{}\n", text.trim_end().replace('\r', "\n"))].into_iter().collect(),
            )
        };
        for (club, is_new_work) in [(club, false), (Some(&new_club), true)] {
            let Some(club) = club.filter(is_for) else { continue };
            let label = if is_new_work {
                "Start a new club with these attackers"
            } else {
                "Make them this club's attackers"
            };
            let notes = vec![format!("It has {}.", counted(attackers_in(input, club)?, "attacker"))];
            offers.push(Offer { label, text: club.rewrite()?.set([lines()])?.text(), is_new_work, notes });
        }
    }
    if let Some(armies) = current.filter(|current| current.game == GameKind::Armies && is_like_a_map(&text)) {
        let values = [
            (path(&["mode"]), "field".into()),
            (path(&["field", "map"]), format!("{}\n", text.trim_end()).into()),
        ];
        let text = armies.rewrite()?.set(values)?.text();
        offers.push(Offer { label: "Fight on this map", text, is_new_work: false, notes: Vec::new() });
    }
    match as_table {
        Some(table) if offers.is_empty() => table,
        None if offers.is_empty() => Err(unknown(input)),
        _ => Ok(offers),
    }
}

/// Reading them as a file has each fault told with its own line.
fn attackers_in(input: &Input, club: &Document) -> Result<u64, Error> {
    let text = club.rewrite()?.set([(path(&["attackers"]), (&*input.path.to_string_lossy()).into())])?.text();
    let scenario = builder(&text).kept_in(&input.storage).build()?;
    Ok(with_game!(scenario.compiled()?, game => game.started())[Side::A])
}

fn unknown(input: &Input) -> Error {
    Error::new(
        format!("`{}` is no file that Warmath knows", input.path.display()),
        "open a scenario (TOML or JSON), a table (CSV or xlsx), an attacker file, a map or a replay",
    )
}

fn is_like_a_map(text: &str) -> bool {
    let mut widths = text.lines().map(|line| line.trim().chars().count()).filter(|&width| width > 0);
    let first = widths.next();
    widths.all(|width| Some(width) == first)
        && ['a', 'b', '.'].iter().all(|&letter| text.to_lowercase().contains(letter))
}

fn new_work(label: &'static str, Edited { text, notes }: Edited) -> Offer {
    Offer { label, text, is_new_work: true, notes }
}

/// The text of `input`, with the other files worked in.
fn with_its_files(text: &str, input: &Input) -> Result<Edited, Error> {
    let (whole, storage) = (ScenarioBuilder::file(&input.path).kept_in(&input.storage), &input.storage);
    whole.build()?;
    let rewrite = Rewrite::of(text)?;
    let is_file = |item: &toml_edit::Value| item.as_str().is_some_and(|name| storage.is_file(name.as_ref()));
    let names_file = |key: &&str| {
        let value = rewrite.get(&[key]).and_then(toml_edit::Item::as_value);
        value.is_some_and(|value| {
            is_file(value) || value.as_array().is_some_and(|items| items.iter().any(is_file))
        })
    };
    let gone: Vec<_> = ["rules", "units"]
        .into_iter()
        .filter(names_file)
        .chain(["columns"])
        .map(|key| path(&[key]))
        .collect();
    worked_in(&rewrite.remove(&gone)?.text(), &whole)
}
