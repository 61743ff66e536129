//! What is laid over a scenario.

use std::path::PathBuf;

use pyo3::prelude::*;
use warmath::ScenarioBuilder;
use warmath::internal::OverlayCache;

#[derive(FromPyObject)]
enum File {
    /// Its name and its text.
    InMemory(String, String),
    OnDisk(PathBuf),
}

/// Its files are read once, however many scenarios it is laid over.
#[pyclass(frozen, module = "warmath._native")]
pub struct Overlay {
    units: Option<File>,
    columns: Vec<(String, String)>,
    rules: Vec<File>,
    settings: Vec<String>,
    cache: OverlayCache,
}

#[pymethods]
impl Overlay {
    #[new]
    fn new(
        units: Option<File>,
        columns: Vec<(String, String)>,
        rules: Vec<File>,
        settings: Vec<String>,
    ) -> Self {
        Self { units, columns, rules, settings, cache: OverlayCache::default() }
    }
}

impl Overlay {
    pub fn onto(&self, builder: ScenarioBuilder) -> ScenarioBuilder {
        let builder = self.units.iter().fold(builder, |builder, file| match file {
            File::InMemory(name, text) => builder.units_from(name, text),
            File::OnDisk(path) => builder.units(path),
        });
        let builder =
            self.columns.iter().fold(builder, |builder, (stat, header)| builder.column(stat, header));
        let builder = self.rules.iter().fold(builder, |builder, file| match file {
            File::InMemory(name, text) => builder.rules_from(name, text),
            File::OnDisk(path) => builder.rules(path),
        });
        self.cache.attach(self.settings.iter().fold(builder, ScenarioBuilder::set))
    }
}
