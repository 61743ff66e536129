//! The lab's questions, and their answers.

use std::sync::Arc;

use pyo3::prelude::*;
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
    Odds,
    Sweep(Vec<lab::Axis>),
    Weights,
    Matrix(Option<Vec<String>>),
    Best(Budget),
    Meta(Budget),
    Balance(Vec<lab::Axis>, f64),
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
    fn odds() -> Self {
        Self(Kind::Odds)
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
    fn best(purse: Purse) -> Self {
        Self(Kind::Best(budget(purse)))
    }

    #[staticmethod]
    fn meta(purse: Purse) -> Self {
        Self(Kind::Meta(budget(purse)))
    }

    #[staticmethod]
    fn balance(axes: Vec<PyRef<'_, Axis>>, target: f64) -> Self {
        Self(Kind::Balance(plain(&axes), target))
    }
}

impl Question {
    pub fn ask(&self, lab: &Lab, scenario: &Scenario) -> Result<Answer, Error> {
        Ok(match &self.0 {
            Kind::Odds => Answer::of(lab.odds(scenario)?, scenario),
            Kind::Sweep(axes) => Answer::of(lab.sweep(scenario, axes)?, scenario),
            Kind::Weights => Answer::of(lab.weights(scenario)?, scenario),
            Kind::Matrix(None) => Answer::of(lab.matrix(scenario)?, scenario),
            Kind::Matrix(Some(pool)) => Answer::of(lab.matrix_among(scenario, pool)?, scenario),
            Kind::Best(budget) => Answer::of(lab.best(scenario, budget)?, scenario),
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
}

impl Answer {
    fn of<A: Report + Send + Sync + 'static>(answer: A, scenario: &Scenario) -> Self {
        let scenario = scenario.clone();
        Self {
            told: told(&answer),
            warnings: answer.warnings().to_vec(),
            page: Arc::new(move || Pages::new().report(&answer, &scenario)),
            balance: None,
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
