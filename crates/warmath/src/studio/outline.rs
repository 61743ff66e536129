//! All that the studio shows of a text, short of playing it.

use std::collections::HashSet;

use serde::Serialize;

use super::board::Board;
use super::document::{Document, builder, scenario};
use super::fault::Fault;
use super::forces::Force;
use super::settings::{Knob, Setting};
use super::sheets::Sheet;
use crate::input::diagnostic::{Diagnostic, Error};
use crate::scenario::{GameKind, Scenario};
use crate::text::fold;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Outline {
    pub faults: Vec<Fault>,
    /// None unless the text is TOML.
    pub parts: Option<Parts>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parts {
    #[cfg_attr(feature = "typescript", tsify(type = "\"armies\" | \"world\" | \"club\""))]
    pub game: GameKind,
    pub forces: Vec<Force>,
    /// The first is of those who fight, and the second of what they carry.
    pub sheets: Vec<Sheet>,
    pub settings: Vec<Setting>,
    pub board: Option<Board>,
    /// Whether the battle could be moved onto a map.
    pub takes_map: bool,
    pub knobs: Vec<Knob>,
    pub measures: Vec<String>,
    /// The names of `[armies]`.
    pub armies: Vec<String>,
}

pub fn outline(text: &str) -> Outline {
    let merged = match builder(text).merge() {
        Ok(merged) => merged,
        Err(error) => return Outline { faults: super::faults_of(&error), parts: None },
    };
    let (document, compiled) = (Document::of(text, &merged), merged.compile(true));
    let found: &[Diagnostic] = compiled.as_ref().map_or_else(Error::diagnostics, Scenario::warnings);
    let forces = document.forces(compiled.as_ref().ok());
    let squads = forces.iter().flat_map(|force| &force.squads);
    let fielded: HashSet<String> = squads.filter_map(|squad| squad.name.as_deref().map(fold)).collect();
    let sheet = |(section, noun)| document.sheet(section, noun, &fielded, found);
    let sheets: Vec<Sheet> = document.sections().into_iter().map(sheet).collect();
    let settings = document.settings(found);
    let parts = Parts {
        game: document.game,
        board: document.board(),
        takes_map: document.game == GameKind::Armies && !document.has_phases(),
        knobs: document.knobs(&sheets, &settings, |name| fielded.contains(&fold(name))),
        measures: document.names("measures").into_values().collect(),
        armies: document.names("armies").into_values().collect(),
        forces,
        sheets,
        settings,
    };
    Outline { faults: found.iter().map(Fault::of).collect(), parts: Some(parts) }
}

/// One of the sheets as CSV, which can be read back.
pub fn table(text: &str, section: &str) -> Result<String, Error> {
    let scenario = scenario(text)?;
    if section == "weapons" { scenario.weapons_csv() } else { scenario.units_csv() }
}
