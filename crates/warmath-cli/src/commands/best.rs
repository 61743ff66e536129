//! `best`.

use clap::Args;
use warmath::internal::printable;

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::args::values::weighted;
use crate::args::{BudgetArgs, WeaponsArg};
use crate::output::{Out, tell};

#[derive(Args)]
#[command(mut_arg("budget", |budget| budget.required(false).required_unless_present("order")))]
pub struct Best {
    #[command(flatten)]
    budget: Option<BudgetArgs>,
    #[command(flatten)]
    weapons: WeaponsArg,
    /// Keep the units of army a, and find their best order
    #[arg(long, conflicts_with_all = ["budget", "max_units", "pool", "weapons"])]
    order: bool,
    /// Play against a field of the scenario's named armies in place of b: all, or as in wall=3,rush=1
    #[arg(long, value_name = "NAME=WEIGHT,...", value_delimiter = ',', value_parser = weighted)]
    against: Vec<(String, f64)>,
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
}

impl Best {
    pub fn run(self, out: &mut Out) -> Done {
        if let Some([a, _]) = self.lab.scenario.armies().filter(|_| !self.order) {
            let a = printable(&a);
            tell(format_args!(
                "note: `best` chooses army a itself, so \"{a}\" is at most one of the candidates"
            ));
        }
        let field: Vec<(&str, f64)> = self.against.iter().map(|(name, weight)| (&**name, *weight)).collect();
        self.lab.answer(out, |lab, scenario| match &self.budget {
            Some(budget) => self.measure.aim(lab).best_against(
                scenario,
                &budget.budget().weapons(self.weapons.weapons),
                &field,
            ),
            None => self.measure.aim(lab).best_order(scenario, &field),
        })
    }
}
