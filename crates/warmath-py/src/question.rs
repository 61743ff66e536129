//! The lab's questions, and their answers.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use warmath::internal::{check_rewritable, repriced_files};
use warmath::lab::{self, Budget, Lab};
use warmath::{Error, Pages, Report, Scenario};

use crate::errors::rejection;
use crate::interrupt::interruptibly;
use crate::play::{Told, told};

#[pyclass(frozen, module = "warmath._native")]
pub struct Axis(lab::Axis);

#[pymethods]
impl Axis {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(rejection)
    }

    /// Values are drawn one at a time, so that an endless iterable is refused at the limit.
    #[staticmethod]
    fn of(key: &str, values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut failure = None;
        let texts = values.try_iter()?.map_while(|value| {
            value.and_then(|value| value.extract::<String>()).map_err(|error| failure = Some(error)).ok()
        });
        let axis = lab::Axis::new(key, texts);
        failure.map_or_else(|| axis.map(Self).map_err(rejection), Err)
    }
}

#[pyclass(frozen, from_py_object, module = "warmath._native")]
#[derive(Clone)]
pub struct Question(Kind);

#[derive(Clone)]
enum Kind {
    /// With whether a timeline is wanted.
    Odds(bool),
    Sweep(Vec<lab::Axis>),
    Weights,
    Matrix(Option<Vec<String>>),
    /// Without a budget, it is the order that is chosen.
    Best(Option<Budget>, Vec<(String, f64)>),
    Meta(Budget),
    Balance(Vec<lab::Axis>, f64),
    Tiers(Budget),
    /// With the pinned units, and whether the costs are to be written.
    Price(Budget, Vec<String>, bool),
    Why,
    /// With the old version.
    Diff(Scenario),
    Test,
}

/// The most cost, the most units, the pool, and whether weapons are for sale.
type Purse = (u64, Option<u64>, Option<Vec<String>>, bool);

fn budget((cost, max_units, pool, weapons): Purse) -> Budget {
    let budget = max_units.into_iter().fold(Budget::new(cost).weapons(weapons), Budget::max_units);
    pool.iter().fold(budget, Budget::pool)
}

fn plain(axes: &[PyRef<'_, Axis>]) -> Vec<lab::Axis> {
    axes.iter().map(|axis| axis.0.clone()).collect()
}

#[pymethods]
impl Question {
    #[staticmethod]
    fn odds(timeline: bool) -> Self {
        Self(Kind::Odds(timeline))
    }

    #[staticmethod]
    fn sweep(axes: Vec<PyRef<'_, Axis>>) -> Self {
        Self(Kind::Sweep(plain(&axes)))
    }

    #[staticmethod]
    fn weights() -> Self {
        Self(Kind::Weights)
    }

    #[staticmethod]
    fn matrix(pool: Option<Vec<String>>) -> Self {
        Self(Kind::Matrix(pool))
    }

    #[staticmethod]
    fn best(purse: Option<Purse>, field: Vec<(String, f64)>) -> Self {
        Self(Kind::Best(purse.map(budget), field))
    }

    #[staticmethod]
    fn meta(purse: Purse) -> Self {
        Self(Kind::Meta(budget(purse)))
    }

    #[staticmethod]
    fn balance(axes: Vec<PyRef<'_, Axis>>, target: f64) -> Self {
        Self(Kind::Balance(plain(&axes), target))
    }

    #[staticmethod]
    fn tiers(purse: Purse) -> Self {
        Self(Kind::Tiers(budget(purse)))
    }

    #[staticmethod]
    fn price(purse: Purse, pinned: Vec<String>, write: bool) -> Self {
        Self(Kind::Price(budget(purse), pinned, write))
    }

    #[staticmethod]
    fn why() -> Self {
        Self(Kind::Why)
    }

    #[staticmethod]
    fn diff(old: &crate::scenario::Scenario) -> Self {
        Self(Kind::Diff(old.0.clone()))
    }

    #[staticmethod]
    fn test() -> Self {
        Self(Kind::Test)
    }
}

impl Question {
    pub fn ask(&self, lab: &Lab, scenario: &Scenario) -> Result<Answer, Error> {
        Ok(match &self.0 {
            Kind::Odds(timeline) => Answer::of(lab.clone().timeline(*timeline).odds(scenario)?, scenario),
            Kind::Sweep(axes) => Answer::of(lab.sweep(scenario, axes)?, scenario),
            Kind::Weights => Answer::of(lab.weights(scenario)?, scenario),
            Kind::Matrix(None) => Answer::of(lab.matrix(scenario)?, scenario),
            Kind::Matrix(Some(pool)) => Answer::of(lab.matrix_among(scenario, pool)?, scenario),
            Kind::Best(budget, field) => {
                let field: Vec<(&str, f64)> = field.iter().map(|(name, weight)| (&**name, *weight)).collect();
                match budget {
                    Some(budget) => Answer::of(lab.best_against(scenario, budget, &field)?, scenario),
                    None => Answer::of(lab.best_order(scenario, &field)?, scenario),
                }
            }
            Kind::Tiers(budget) => Answer::of(lab.tiers(scenario, budget)?, scenario),
            Kind::Price(budget, pinned, write) => {
                if *write {
                    check_rewritable(scenario)?;
                }
                let price =
                    lab.price(scenario, budget, &pinned.iter().map(String::as_str).collect::<Vec<_>>())?;
                let files = if *write { repriced_files(&price, scenario)? } else { Vec::new() };
                Answer { files, ..Answer::of(price, scenario) }
            }
            Kind::Why => Answer::of(lab.why(scenario)?, scenario),
            Kind::Diff(old) => Answer::of(lab.diff(old, scenario)?, scenario),
            Kind::Test => Answer::of(lab.test(scenario)?, scenario),
            Kind::Meta(budget) => Answer::of(lab.meta(scenario, budget)?, scenario),
            Kind::Balance(axes, target) => {
                let balance = lab.balance(scenario, axes, *target)?;
                Answer { balance: Some(Box::new(balance.clone())), ..Answer::of(balance, scenario) }
            }
        })
    }
}

#[pyclass(frozen, module = "warmath._native")]
pub struct Answer {
    told: Told,
    warnings: Vec<lab::Warning>,
    /// Most answers are never shown, so the page is made when it is asked for.
    page: Arc<dyn Fn() -> String + Send + Sync>,
    balance: Option<Box<lab::Balance>>,
    /// Those that are to be rewritten, each with its old text and its new.
    #[pyo3(get)]
    files: Vec<(PathBuf, [String; 2])>,
}

impl Answer {
    fn of<A: Report + Send + Sync + 'static>(answer: A, scenario: &Scenario) -> Self {
        let scenario = scenario.clone();
        Self {
            told: told(&answer),
            warnings: answer.warnings().to_vec(),
            page: Arc::new(move || Pages::new().report(&answer, &scenario)),
            balance: None,
            files: Vec::new(),
        }
    }
}

#[pymethods]
impl Answer {
    fn told(&self) -> Told {
        self.told.clone()
    }

    /// Each one's message and help.
    fn warnings(&self) -> Vec<(&str, &str)> {
        self.warnings.iter().map(|warning| (&*warning.message, &*warning.help)).collect()
    }

    fn page(&self, py: Python<'_>) -> PyResult<String> {
        let page = self.page.clone();
        interruptibly(py, 1, move |_| Ok(page()))
    }

    /// TOML text with the values written in that this answer found, if it found any.
    fn apply_to(&self, toml: String) -> PyResult<String> {
        self.balance.iter().try_fold(toml, |toml, balance| balance.apply_to(&toml)).map_err(rejection)
    }
}

/// The columns and rows of a stored answer, as JSON.
#[pyfunction]
pub fn records(kind: &str, json: &str) -> Option<String> {
    warmath::internal::records_of(kind, json).map(|records| records.to_json().to_string())
}

/// The same as CSV.
#[pyfunction]
pub fn records_csv(kind: &str, json: &str) -> Option<String> {
    warmath::internal::records_of(kind, json).map(|records| records.to_csv())
}
