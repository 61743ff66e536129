//! `meta`.

use clap::Args;

use super::Done;
use super::lab::LabArgs;
use crate::args::{BudgetArgs, WeaponsArg};
use crate::output::{Out, tell};

#[derive(Args)]
pub struct Meta {
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    weapons: WeaponsArg,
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
        self.lab.answer(out, |lab, scenario| {
            lab.meta(scenario, &self.budget.budget().weapons(self.weapons.weapons))
        })
    }
}
