//! The lab's questions, and their answers.

use pyo3::prelude::*;
use warmath::lab::{self, Budget, Lab};
use warmath::{Error, Scenario};

use crate::errors::rejection;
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
    Matrix,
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
    fn matrix() -> Self {
        Self(Kind::Matrix)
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
        Ok(Answer(match &self.0 {
            Kind::Odds => Found::Odds(Box::new(lab.odds(scenario)?)),
            Kind::Sweep(axes) => Found::Sweep(lab.sweep(scenario, axes)?),
            Kind::Weights => Found::Weights(lab.weights(scenario)?),
            Kind::Matrix => Found::Matrix(lab.matrix(scenario)?),
            Kind::Best(budget) => Found::Best(lab.best(scenario, budget)?),
            Kind::Meta(budget) => Found::Meta(lab.meta(scenario, budget)?),
            Kind::Balance(axes, target) => Found::Balance(lab.balance(scenario, axes, *target)?),
        }))
    }
}

#[pyclass(frozen, module = "warmath._native")]
pub struct Answer(Found);

enum Found {
    Odds(Box<lab::Odds>),
    Sweep(lab::Sweep),
    Weights(lab::Weights),
    Matrix(lab::Matrix),
    Best(lab::Best),
    Meta(lab::Meta),
    Balance(lab::Balance),
}

macro_rules! with_answer {
    ($found:expr, $answer:ident => $body:expr) => {
        match $found {
            Found::Odds($answer) => $body,
            Found::Sweep($answer) => $body,
            Found::Weights($answer) => $body,
            Found::Matrix($answer) => $body,
            Found::Best($answer) => $body,
            Found::Meta($answer) => $body,
            Found::Balance($answer) => $body,
        }
    };
}

#[pymethods]
impl Answer {
    fn told(&self) -> Told {
        with_answer!(&self.0, answer => told(answer))
    }

    /// TOML text with the values written in that this answer found, if it found any.
    fn apply_to(&self, toml: String) -> PyResult<String> {
        if let Found::Balance(balance) = &self.0 {
            balance.apply_to(&toml).map_err(rejection)
        } else {
            Ok(toml)
        }
    }
}
