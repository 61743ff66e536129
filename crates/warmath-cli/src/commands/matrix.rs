//! `matrix`.

use clap::Args;
use warmath::Scenario;
use warmath::lab::Lab;

use super::Done;
use super::lab::LabArgs;
use crate::output::Out;

#[derive(Args)]
pub struct Matrix {
    /// The units, or named armies, that play [default: the scenario's armies, its pool, or every unit]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pool: Option<Vec<String>>,
    #[command(flatten)]
    lab: LabArgs,
}

impl Matrix {
    pub fn run(mut self, out: &mut Out) -> Done {
        for (name, army) in ["a", "b"].into_iter().zip(self.lab.scenario.armies().into_iter().flatten()) {
            self.lab.overlay.set.insert(usize::from(name == "b"), format!("armies.{name}={army}"));
        }
        // Armies that were typed play too, beside those of the pool.
        let typed = self.lab.scenario.armies().map_or(&[][..], |_| &["a", "b"]);
        let ask = |lab: &Lab, scenario: &Scenario| match &self.pool {
            Some(pool) => {
                lab.matrix_among(scenario, typed.iter().copied().chain(pool.iter().map(String::as_str)))
            }
            None => lab.matrix(scenario),
        };
        self.lab.answer(out, ask)
    }
}
