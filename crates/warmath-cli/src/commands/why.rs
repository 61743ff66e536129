//! `why`.

use clap::Args;
use warmath::lab::Lab;

use super::Done;
use super::lab::LabArgs;
use crate::output::Out;

#[derive(Args)]
pub struct Why {
    #[command(flatten)]
    lab: LabArgs,
}

impl Why {
    pub fn run(self, out: &mut Out) -> Done {
        self.lab.answer(out, Lab::why)
    }
}
