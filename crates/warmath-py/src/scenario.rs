//! Loading scenarios.

use std::path::PathBuf;

use pyo3::prelude::*;
use warmath::{Example, Pack, ScenarioBuilder};

use crate::errors::{Finding, findings, rejection};
use crate::interrupt::interruptibly;
use crate::overlay::Overlay;
use crate::play::{Told, play};

#[pyclass(frozen, module = "warmath._native")]
pub struct Builder(pub ScenarioBuilder);

#[pymethods]
impl Builder {
    #[staticmethod]
    fn file(path: PathBuf) -> Self {
        Self(ScenarioBuilder::file(path))
    }

    #[staticmethod]
    fn json(text: String, file: PathBuf, line: usize) -> Self {
        Self(ScenarioBuilder::json(text).found_at(file, line))
    }

    #[staticmethod]
    fn toml(text: String, file: PathBuf) -> Self {
        Self(ScenarioBuilder::toml(text).found_at(file, 1))
    }

    #[staticmethod]
    fn game(name: &str) -> PyResult<Self> {
        Ok(Self(ScenarioBuilder::game(name.parse().map_err(rejection)?)))
    }

    #[staticmethod]
    fn armies(a: String, b: String) -> Self {
        Self(ScenarioBuilder::armies(a, b))
    }

    #[staticmethod]
    fn club(attackers: PathBuf) -> Self {
        Self(ScenarioBuilder::club(attackers))
    }

    fn set(&self, settings: Vec<String>) -> Self {
        Self(settings.into_iter().fold(self.0.clone(), ScenarioBuilder::set))
    }

    /// A builder takes one overlay.
    fn under(&self, overlay: &Overlay) -> Self {
        Self(overlay.onto(self.0.clone()))
    }

    fn build(&self, py: Python<'_>) -> PyResult<Scenario> {
        let builder = self.0.clone();
        interruptibly(py, 1, move |_| builder.build()).map(Scenario)
    }

    fn check(&self, py: Python<'_>) -> PyResult<Scenario> {
        let builder = self.0.clone();
        interruptibly(py, 1, move |_| builder.check()).map(Scenario)
    }
}

#[pyclass(frozen, module = "warmath._native")]
pub struct Scenario(pub warmath::Scenario);

#[pymethods]
impl Scenario {
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    fn warnings(&self) -> Vec<Finding> {
        findings(self.0.warnings())
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    /// The files that it was read from.
    fn files(&self) -> Vec<PathBuf> {
        warmath::internal::files_of(&self.0).map(PathBuf::from).collect()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn play(&self, py: Python<'_>, seed: u64) -> PyResult<Told> {
        let scenario = self.0.clone();
        interruptibly(py, 1, move |stop| play(&scenario, seed, stop))
    }
}

/// Each example's name, and what it shows.
#[pyfunction]
pub fn examples() -> Vec<(&'static str, &'static str)> {
    Example::all().iter().map(|example| (example.name(), example.about())).collect()
}

/// Each pack's name, and what it models.
#[pyfunction]
pub fn packs() -> Vec<(&'static str, &'static str)> {
    Pack::all().iter().map(|pack| (pack.name(), pack.about())).collect()
}
