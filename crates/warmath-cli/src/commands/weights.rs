//! `weights`.

use clap::Args;

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::output::Out;

#[derive(Args)]
pub struct Weights {
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
}

impl Weights {
    pub fn run(self, out: &mut Out) -> Done {
        self.lab.answer(out, |lab, scenario| self.measure.aim(lab).weights(scenario))
    }
}
