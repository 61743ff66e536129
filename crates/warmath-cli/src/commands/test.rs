//! `test`.

use std::io;

use clap::Args;
use warmath::internal::Layout;
use warmath::lab::Lab;

use super::Done;
use super::lab::LabArgs;
use crate::failure::Failure;
use crate::output::Out;

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    lab: LabArgs,
}

impl Test {
    pub fn run(self, out: &mut Out) -> Done {
        match self.lab.answer_and_keep(out, Layout::records, Lab::test)? {
            (verdicts, shown) if verdicts.passed => shown,
            // A reader that has gone away must not turn a failure into a success.
            (_, Err(Failure::Output(error))) if error.kind() == io::ErrorKind::BrokenPipe => {
                Err(Failure::Unmet)
            }
            (_, shown) => shown.and(Err(Failure::Unmet)),
        }
    }
}
