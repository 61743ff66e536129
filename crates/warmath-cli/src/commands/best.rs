//! `best`.

use clap::Args;
use warmath::internal::printable;

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::args::BudgetArgs;
use crate::output::{Out, tell};

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    measure: MeasureArg,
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
        self.lab.answer(out, |lab, scenario| self.measure.aim(lab).best(scenario, &self.budget.budget()))
    }
}
