//! `tiers`.

use clap::Args;

use super::Done;
use super::lab::LabArgs;
use crate::args::BudgetArgs;
use crate::output::Out;

#[derive(Args)]
pub struct Tiers {
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    lab: LabArgs,
}

impl Tiers {
    pub fn run(self, out: &mut Out) -> Done {
        self.lab.answer(out, |lab, scenario| lab.tiers(scenario, &self.budget.budget()))
    }
}
