//! `sweep`.

use clap::Args;
use warmath::lab::Axis;

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::output::Out;

#[derive(Args)]
pub struct Sweep {
    /// A key and its values: 13..18, 1..3:0.25 or 5,7,9. Give it once for each of up to two keys
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
}

impl Sweep {
    pub fn run(self, out: &mut Out) -> Done {
        let axes = self.vary.iter().map(|axis| axis.parse()).collect::<Result<Vec<Axis>, _>>()?;
        self.lab.answer(out, |lab, scenario| self.measure.aim(lab).sweep(scenario, &axes))
    }
}
