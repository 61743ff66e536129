//! The files that a builder lays over a scenario.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::layers::Layers;
use super::unit_table::Choice;
use crate::input::diagnostic::{Findings, Place, Source};
use crate::input::document::Input;

#[derive(Debug, Clone, Default)]
pub(super) struct Overlay {
    pub units: Option<Input>,
    /// Each a stat and its header.
    pub columns: Vec<(String, String)>,
    pub rules: Vec<Input>,
    pub cache: Option<OverlayCache>,
}

/// Lets builders that have the same rules files and table of units read them once between them.
#[derive(Debug, Clone, Default)]
pub struct OverlayCache(Arc<OnceLock<(Layers, Findings)>>);

impl Overlay {
    pub fn layers(&self) -> (Layers, Findings) {
        match &self.cache {
            Some(cache) => cache.0.get_or_init(|| self.read()).clone(),
            None => self.read(),
        }
    }

    fn read(&self) -> (Layers, Findings) {
        let (mut layers, mut findings) = (Layers::default(), Findings::default());
        let choices: Vec<Choice> = self.columns.iter().map(|(stat, header)| choice(stat, header)).collect();
        if let Some(units) = &self.units {
            let added = layers.add_units(units, &choices, &mut findings);
            findings.keep(added);
        } else if let Some(choice) = choices.first() {
            findings.add(choice.place.error("this column is of no table", "give a table of units too"));
        }
        for input in &self.rules {
            let added = match input.content {
                Some(_) => layers.add_file(input, true, &mut findings),
                None => layers.add_path(Path::new(""), &input.path, true, &mut findings),
            };
            findings.keep(added);
        }
        (layers, findings)
    }
}

fn choice(stat: &str, header: &str) -> Choice {
    let place = Place::whole(Source::new("--column", format!("{stat}={header}")));
    Choice { stat: stat.trim().to_owned(), header: header.to_owned(), place }
}
