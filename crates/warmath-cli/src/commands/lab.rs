//! What all lab commands share: their flags, and how an answer is printed.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use warmath::internal::{files_of, to_csv};
use warmath::lab::{Lab, Method};
use warmath::{Report, Scenario};

use super::Done;
use crate::args::values::{count, share};
use crate::args::{Overlay, ScenarioArg, SeedArg};
use crate::failure::Failure;
use crate::output::file::Destination;
use crate::output::progress::Watch;
use crate::output::{BOLD, DIM, Out, tell};

#[derive(Args)]
pub struct LabArgs {
    #[command(flatten)]
    pub scenario: ScenarioArg,
    /// Play exactly this many battles for each answer
    #[arg(long, value_name = "N", value_parser = count, group = "method")]
    runs: Option<u64>,
    /// Play until the 95% interval is this narrow on either side, as 0.005 or 0.5% [default: 0.005]
    #[arg(long, value_name = "P", value_parser = share, group = "method")]
    precision: Option<f64>,
    /// Compute the odds instead of sampling them: for armies and small clubs
    #[arg(long, group = "method")]
    exact: bool,
    /// Stop short of the precision after this many battles [default: 100,000,000]
    #[arg(long, value_name = "N", value_parser = count, conflicts_with_all = ["runs", "exact"])]
    max_runs: Option<u64>,
    #[command(flatten)]
    pub overlay: Overlay,
    #[command(flatten)]
    seed: SeedArg,
    /// Print the result as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the result's table as CSV
    #[arg(long, group = "form")]
    csv: bool,
    /// Write a report, as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print only the result, and any warnings
    #[arg(long, short)]
    quiet: bool,
}

/// A lab's answer, as rows.
pub trait Tables: Report {
    fn print_tables(&self, out: &mut Out) -> io::Result<()>;

    /// The header, then the rows.
    fn csv(&self) -> Vec<Vec<String>>;

    fn is_seeded(&self) -> bool {
        self.telling_seed().is_some()
    }
}

impl LabArgs {
    /// Asks a question, and prints the answer.
    pub fn answer<A: Tables>(
        &self,
        out: &mut Out,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Done {
        self.answer_and_keep(out, ask)?.1
    }

    /// The answer, and whether it could be shown.
    pub fn answer_and_keep<A: Tables>(
        &self,
        out: &mut Out,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Result<(A, Done), Failure> {
        let scenario = self.overlay.load(self.scenario.builder()?)?;
        let report =
            self.html.as_deref().map(|path| Destination::prepare(path, files_of(&scenario))).transpose()?;
        let seed = self.seed.choose(&scenario);
        let sampling =
            self.runs.map(Method::Runs).or(self.precision.map(Method::Precision)).unwrap_or_default();
        let method = if self.exact { Method::Exact } else { sampling };
        let lab = self.max_runs.into_iter().fold(Lab::new(seed).method(method), Lab::max_runs);
        let (lab, watch) = Watch::attach(lab, self.quiet);
        let answer = ask(&lab, &scenario)?;
        drop(watch);
        // Long work is not lost because one of its two outputs fails.
        let written = report.map_or(Ok(()), |report| {
            let page = out.invocation.pages(answer.telling_seed()).report(&answer, &scenario);
            report.write(|writer| writer.write_all(page.as_bytes()))
        });
        answer.warnings().iter().for_each(|warning| tell(format_args!("{warning:#}\n")));
        let printed = self.print(&answer, out).and_then(|()| Ok(out.flush()?));
        Ok((answer, written.and(printed)))
    }

    fn print(&self, answer: &impl Tables, out: &mut Out) -> Done {
        let partial = "Partial: the work was stopped early, and this is what is known so far.";
        let again = answer.repeating_flags().map(|flags| format!("{flags} gives this answer again."));
        if self.json {
            return Ok(out.json(answer)?);
        }
        if self.csv {
            let notes = [
                again.as_deref().filter(|_| self.seed.seed.is_none() || answer.is_partial()),
                answer.is_partial().then_some(partial),
            ];
            notes.into_iter().flatten().for_each(|note| tell(format_args!("{note}")));
            let mut rows = answer.csv();
            if answer.is_blank() {
                rows.truncate(1);
            }
            return Ok(out.write_all(to_csv(&rows).as_bytes())?);
        }
        if !self.quiet && !answer.is_blank() {
            answer.print_tables(out)?;
        }
        if answer.is_partial() {
            out.line(BOLD, partial)?;
        }
        out.line(BOLD, answer)?;
        Ok(again.into_iter().try_for_each(|again| out.line(DIM, again))?)
    }
}
