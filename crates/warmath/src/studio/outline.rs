//! All that the studio shows of a text, short of playing it.

use std::collections::HashSet;

use serde::Serialize;

use super::board::Board;
use super::document::{Document, builder, scenario};
use super::fault::Fault;
use super::forces::Force;
use super::knobs::Knob;
use super::settings::Setting;
use super::sheets::Sheet;
use crate::input::diagnostic::{Diagnostic, Error};
use crate::scenario::{GameKind, Scenario};
use crate::text::fold;

const MOST_ABOUT_LINES: usize = 40;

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
    /// What the text says of itself, by paragraph.
    pub about: Vec<String>,
    pub forces: Vec<Force>,
    /// What a unit has unless it says otherwise, by key.
    pub usual_figures: Vec<(String, String)>,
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
        about: about(&document),
        usual_figures: usual_figures(&document),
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

/// Its `about`, and the comment at its head, less any advice for the command line.
fn about(document: &Document) -> Vec<String> {
    let mut paragraphs: Vec<String> = document.root.text("about").map(str::to_owned).into_iter().collect();
    let comments = document.text.lines().map_while(|line| line.strip_prefix('#'));
    for line in comments
        .filter(|line| !line.trim().is_empty() && !line.contains("`warmath ") && !line.starts_with(':'))
        .take(MOST_ABOUT_LINES)
    {
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match paragraphs.last_mut().filter(|last| line.starts_with("  ") || !last.ends_with('.')) {
            Some(last) => *last = format!("{last} {words}"),
            None => paragraphs.push(words),
        }
    }
    paragraphs
}

fn usual_figures(document: &Document) -> Vec<(String, String)> {
    let told = document.root.section("stats").filter(|stat| !stat.node.flag("quiet"));
    let usual = told.filter_map(|stat| Some((stat.key.clone(), stat.node.whole("default")?.to_string())));
    usual.chain((document.game == GameKind::Armies).then(|| ("wounds".to_owned(), "0".to_owned()))).collect()
}

/// One of the sheets as CSV, which can be read back.
pub fn table(text: &str, section: &str) -> Result<String, Error> {
    let scenario = scenario(text)?;
    if section == "weapons" { scenario.weapons_csv() } else { scenario.units_csv() }
}
