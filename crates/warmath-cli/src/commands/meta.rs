//! `meta`.

use std::io;

use clap::Args;
use warmath::internal::grouped;
use warmath::lab::{self};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::args::BudgetArgs;
use crate::output::cells::score;
use crate::output::table::Table;
use crate::output::{DIM, Out, PLAIN, tell};

#[derive(Args)]
pub struct Meta {
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    lab: LabArgs,
}

impl Meta {
    pub fn run(self, out: &mut Out) -> Done {
        if self.lab.scenario.armies().is_some() {
            tell(format_args!(
                "warning: `meta` chooses both armies itself, so these two have no part in it; see --pool"
            ));
        }
        self.lab.answer(out, |lab, scenario| lab.meta(scenario, &self.budget.budget()))
    }
}

impl Tables for lab::Meta {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        let mut mix = Table::new([">Play", ">Cost", "Army"]);
        for member in &self.mix {
            mix.row(PLAIN, [score(member.weight), grouped(member.cost), member.army.clone()]);
            if let Some(counter) = member.counters.first() {
                mix.row(
                    DIM,
                    [
                        String::new(),
                        String::new(),
                        format!("  countered by {} ({})", counter.army, score(counter.score.value)),
                    ],
                );
            }
        }
        mix.print(out)?;
        let mut units = Table::new(["Unit", ">In the mix", ""]);
        for usage in &self.units {
            let verdict = if usage.in_every {
                "in every good army"
            } else if usage.in_none {
                "in no good army"
            } else {
                ""
            };
            units.row(PLAIN, [usage.unit.to_string(), score(usage.share), verdict.to_owned()]);
        }
        units.print(out)
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let header = ["army", "weight", "cost", "counter", "counter_score"].map(String::from).to_vec();
        let rows = self.mix.iter().map(|member| {
            let counter = member
                .counters
                .first()
                .map(|counter| [counter.army.clone(), counter.score.value.to_string()])
                .unwrap_or_default();
            [member.army.clone(), member.weight.to_string(), member.cost.to_string()]
                .into_iter()
                .chain(counter)
                .collect()
        });
        [header].into_iter().chain(rows).collect()
    }
}
