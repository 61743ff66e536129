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
        let Some(measure) = scenario.measures().get(at) else {
            return Err(scenario.compiled().expect_err("a scenario with a battle has its measures"));
        };
        let aim = Aim { name: measure.name.clone(), is_chance: measure.is_chance };
        let lab = Lab { aim: Some(aim), focus: Focus::Measure(at), ..self.clone() };
        lab.with_best_effort(|lab| question(lab, &scenario))
    }

    /// Asks a question in which both sides play to win.
    pub(super) fn ask_of_scores<A>(
        &self,
        command: &str,
        question: impl Fn(&Lab) -> Result<A, Error>,
    ) -> Result<A, Error> {
        if self.aim_text.is_some() {
            let help = "leave it out; `odds`, `sweep`, `weights`, `best` and `balance` take one";
            return Err(Error::new(format!("`{command}` cannot aim at a measure"), help));
        }
        self.with_best_effort(question)
    }

    /// The whole answer is exact or none of it is, so that its figures can be compared.
    fn with_best_effort<A>(&self, question: impl Fn(&Lab) -> Result<A, Error>) -> Result<A, Error> {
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
