//! The games that a visitor can start from.

use serde::Serialize;

use super::document::Document;
use crate::scenario::{Example, Pack};
use crate::text::capitalised;

/// One for each of the three games, with its title.
const ORIGINALS: [(&str, &str); 3] =
    [("skirmish", "Armies"), ("middle-earth", "World"), ("fight-club", "Club")];
const FIRST_SHELF: &str = "The three games, or your own";
const MOST_FACES: usize = 3;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Exhibit {
    pub shelf: &'static str,
    pub title: String,
    pub about: String,
    pub text: &'static str,
    /// For each side, the names of a few who fight for it.
    pub faces: Vec<Vec<String>>,
}

pub fn gallery() -> Vec<Exhibit> {
    let originals = ORIGINALS.iter().filter_map(|&(name, title)| {
        let example = Example::find(name)?;
        Some(exhibit(FIRST_SHELF, title, example.about(), example.text()))
    });
    let packs = Pack::all().iter().map(|pack| {
        exhibit(
            "Rules of real games",
            pack.about().split(':').next().unwrap_or(pack.name()),
            pack.about(),
            pack.text(),
        )
    });
    let others =
        Example::all().iter().filter(|example| ORIGINALS.iter().all(|original| original.0 != example.name()));
    let others = others.map(|example| {
        exhibit("Examples", &example.name().replace('-', " "), example.about(), example.text())
    });
    let blank = exhibit(
        FIRST_SHELF,
        "New game",
        "Three units to change, and room for yours.",
        include_str!("new-game.toml"),
    );
    originals.chain([blank]).chain(packs).chain(others).collect()
}

fn exhibit(shelf: &'static str, title: &str, about: &str, text: &'static str) -> Exhibit {
    let forces = Document::read(text).map(|document| document.forces(None)).unwrap_or_default();
    let faces = forces.into_iter().take(2).map(|force| {
        let names: indexmap::IndexSet<String> =
            force.squads.into_iter().filter_map(|squad| squad.name).collect();
        names.into_iter().take(MOST_FACES).collect()
    });
    // Before the colon stands the game's name, unless a flag follows it.
    let about = capitalised(
        about
            .split_once(": ")
            .map_or(about, |(before, after)| if after.contains("--") { before } else { after }),
    );
    Exhibit { shelf, title: capitalised(title), about, text, faces: faces.collect() }
}
