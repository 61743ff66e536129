//! `odds`.

use std::path::PathBuf;

use clap::Args;
use warmath::internal::{Layout, every_figure};

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::failure::Failure;
use crate::output::Out;
use crate::output::file::Destination;

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
    /// Print every figure as CSV, a row each: kills, losses, survivors, length and measures
    #[arg(long, group = "form")]
    figures: bool,
    /// Write as CSV how many of each kind live after each round, and their health: the mean and a band
    #[arg(long, value_name = "FILE")]
    timeline: Option<PathBuf>,
}

impl Odds {
    pub fn run(mut self, out: &mut Out) -> Done {
        self.lab.csv |= self.figures;
        let records = if self.figures { every_figure } else { Layout::records };
        let scenario = self.lab.load()?;
        let files = [("--html", self.lab.html.as_deref()), ("--timeline", self.timeline.as_deref())];
        let [report, table] = self.lab.prepare(files, &scenario)?;
        let (odds, shown) = self.lab.answer_about(scenario, report, out, records, |lab, scenario| {
            self.measure.aim(lab).timeline(table.is_some()).odds(scenario)
        })?;
        // The timeline is written whatever became of the output.
        table.map_or(Ok(()), |table| write_timeline(&odds, table)).and(shown)
    }
}

fn write_timeline(odds: &warmath::lab::Odds, table: Destination) -> Done {
    let stopped = || Failure::Other("the work was stopped early, so no timeline is written".to_owned());
    let text = odds.timeline.as_ref().ok_or_else(stopped)?.to_csv();
    table.write(|writer| writer.write_all(text.as_bytes()))
}
