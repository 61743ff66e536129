//! What comes before any question: the measure that it aims at, and a try at exact odds.

use std::sync::Arc;

use super::reader::Focus;
use super::{Aim, Lab, Method};
use crate::input::diagnostic::Error;
use crate::scenario::Scenario;

impl Lab {
    /// Asks a question that can aim at a measure. It is given a scenario that has that measure.
    pub(super) fn ask<A>(
        &self,
        scenario: &Scenario,
        question: impl Fn(&Lab, &Scenario) -> Result<A, Error>,
    ) -> Result<A, Error> {
        let Some(text) = &self.aim_text else { return self.with_best_effort(|lab| question(lab, scenario)) };
        let (scenario, at) = scenario.with_measure(text)?;
        if scenario.measures().is_empty() {
            // A club with no attackers has not even these.
            scenario.compiled()?;
        }
        self.aimed_at(&scenario, at).with_best_effort(|lab| question(lab, &scenario))
    }

    /// At the measure that has this position in the scenario.
    pub(super) fn aimed_at(&self, scenario: &Scenario, at: usize) -> Self {
        let measure = &scenario.measures()[at];
        let aim = Aim { name: measure.name.clone(), is_chance: measure.is_chance };
        Self { aim: Some(aim), focus: Focus::Measure(at), ..self.clone() }
    }

    /// Asks a question in which both sides play to win.
    pub(super) fn ask_of_scores<A>(
        &self,
        command: &str,
        question: impl Fn(&Lab) -> Result<A, Error>,
    ) -> Result<A, Error> {
        self.refuse_aim(command)?;
        self.with_best_effort(question)
    }

    pub(super) fn refuse_aim(&self, command: &str) -> Result<(), Error> {
        let help = "leave it out; `odds`, `sweep`, `weights`, `best` and `balance` take one";
        self.aim_text
            .iter()
            .try_for_each(|_| Err(Error::new(format!("`{command}` cannot aim at a measure"), help)))
    }

    /// The whole answer is exact or none of it is, so that its figures can be compared.
    pub(super) fn with_best_effort<A>(
        &self,
        question: impl Fn(&Lab) -> Result<A, Error>,
    ) -> Result<A, Error> {
        self.check()?;
        if self.is_best_effort && self.method != Method::Exact {
            let quick = Lab {
                method: Method::Exact,
                quick_work: Some(Arc::default()),
                on_progress: None,
                ..self.clone()
            };
            // Whatever else is wrong, sampling finds it too.
            if let Ok(answer) = question(&quick) {
                return Ok(answer);
            }
        }
        question(self)
    }
}
