//! The files that a builder lays over a scenario.

use std::sync::{Arc, OnceLock};

use super::flatten::BUILT_IN;
use super::layers::{Layers, own_stats};
use super::unit_table::Choice;
use crate::input::diagnostic::{Findings, Folder, Place, Source};
use crate::input::document::{Input, Node};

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
    /// `below` are the scenario's own.
    pub fn layers(&self, below: &Layers) -> (Layers, Findings) {
        // These keys bear on how the table of units is read.
        let has_a_say =
            |tree: &Node| [BUILT_IN, "stats", "abilities"].iter().any(|key| tree.get(key).is_some());
        match self.cache.as_ref().filter(|_| self.units.is_none() || !below.trees().any(has_a_say)) {
            Some(cache) => cache.0.get_or_init(|| self.read(below)).clone(),
            None => self.read(below),
        }
    }

    fn read(&self, below: &Layers) -> (Layers, Findings) {
        let (mut layers, mut findings) = (Layers::default(), Findings::default());
        for input in &self.rules {
            let added = match input.content {
                Some(_) => layers.add_file(input, true, &mut findings),
                None => layers.add_path(&Folder::root_of(&input.storage), &input.path, true, &mut findings),
            };
            findings.keep(added);
        }
        let choices: Vec<Choice> = self.columns.iter().map(|(stat, header)| choice(stat, header)).collect();
        if let Some(units) = &self.units {
            let own = own_stats(below.trees().chain(layers.trees()));
            let added = layers.insert_units(0, units, &choices, own.as_deref(), &mut findings);
            findings.keep(added);
        } else if let Some(choice) = choices.first() {
            findings.add(choice.place.error("this column is of no table", "give a table of units too"));
        }
        (layers, findings)
    }
}

fn choice(stat: &str, header: &str) -> Choice {
    let place = Place::whole(Source::new("--column", format!("{stat}={header}")));
    Choice { stat: stat.trim().to_owned(), header: header.to_owned(), place }
}
