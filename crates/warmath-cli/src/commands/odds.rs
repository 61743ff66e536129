//! `odds`.

use clap::Args;
use warmath::internal::{Layout, every_figure};

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::output::Out;

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
    /// Print every figure as CSV, a row each: kills, losses, survivors, length and measures
    #[arg(long, group = "form")]
    figures: bool,
}

impl Odds {
    pub fn run(mut self, out: &mut Out) -> Done {
        self.lab.csv |= self.figures;
        let records = if self.figures { every_figure } else { Layout::records };
        self.lab.answer_and_keep(out, records, |lab, scenario| self.measure.aim(lab).odds(scenario))?.1
    }
}
