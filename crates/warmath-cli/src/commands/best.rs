//! `best`.

use std::io;

use clap::Args;
use warmath::internal::{grouped, printable};
use warmath::lab::{self, Basis};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::args::BudgetArgs;
use crate::output::cells::score;
use crate::output::table::Table;
use crate::output::{Out, PLAIN, tell};

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    lab: LabArgs,
}

impl Best {
    pub fn run(self, out: &mut Out) -> Done {
        if let Some([a, _]) = self.lab.scenario.armies() {
            let a = printable(&a);
            tell(format_args!(
                "note: `best` chooses army a itself, so \"{a}\" is at most one of the candidates"
            ));
        }
        self.lab.answer(out, |lab, scenario| lab.best(scenario, &self.budget.budget()))
    }
}

impl Tables for lab::Best {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        let mut table = Table::new([">Score", ">95% interval", ">Health left", ">Cost", "Army"]);
        for army in &self.armies {
            let interval = if self.method == Basis::Exact {
                String::new()
            } else {
                format!("{} to {}", score(army.low), score(army.high))
            };
            table.row(
                PLAIN,
                [
                    score(army.score),
                    interval,
                    grouped(format_args!("{:.1}", army.health_left)),
                    grouped(army.cost),
                    army.army.clone(),
                ],
            );
        }
        table.print(out)
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let header = ["army", "cost", "score", "low", "high", "health_left"].map(String::from).to_vec();
        let rows = self.armies.iter().map(|army| {
            let figures =
                [army.score, army.low, army.high, army.health_left].map(|figure| figure.to_string());
            [army.army.clone(), army.cost.to_string()].into_iter().chain(figures).collect()
        });
        [header].into_iter().chain(rows).collect()
    }
}
