//! What all lab commands share: their flags, and how an answer is printed.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use warmath::internal::{Records, files_of};
use warmath::lab::{Basis, Lab, Method};
use warmath::{Report, Scenario, ScenarioBuilder};

use super::Done;
use crate::args::values::{count, share};
use crate::args::{Overlay, ScenarioArg, SeedArg};
use crate::failure::Failure;
use crate::output::answer::print_tables;
use crate::output::file::Destination;
use crate::output::progress::Watch;
use crate::output::{BOLD, DIM, Out, tell};

/// The arguments that say what a question is about.
pub trait Subject: Args {
    fn builder(&self) -> Result<ScenarioBuilder, Failure>;

    /// Files that are read beside those of the scenario.
    fn other_files(&self) -> Vec<&Path> {
        Vec::new()
    }
}

impl Subject for ScenarioArg {
    fn builder(&self) -> Result<ScenarioBuilder, Failure> {
        self.builder()
    }
}

#[derive(Args)]
pub struct LabArgs<S: Subject = ScenarioArg> {
    #[command(flatten)]
    pub scenario: S,
    /// Play exactly this many battles for each answer
    #[arg(long, value_name = "N", value_parser = count, group = "method")]
    runs: Option<u64>,
    /// Play until the 95% interval is this narrow on either side, as 0.005 or 0.5% [default: 0.005]
    #[arg(long, value_name = "P", value_parser = share, group = "method")]
    precision: Option<f64>,
    /// Compute the odds instead of sampling them: for armies and small clubs
    #[arg(long, group = "method")]
    exact: bool,
    /// Compute the odds if that is quick, and otherwise sample them
    #[arg(long, conflicts_with = "exact")]
    best_effort: bool,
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
    pub csv: bool,
    /// Write a report, as one page that needs no network
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print only the result, and any warnings
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Args)]
pub struct MeasureArg {
    /// Go by this in place of the score: one of the scenario's measures, or an expression such as b.cost_lost
    #[arg(long, value_name = "MEASURE", allow_hyphen_values = true)]
    pub measure: Option<String>,
}

impl MeasureArg {
    pub fn aim(&self, lab: &Lab) -> Lab {
        self.measure.iter().fold(lab.clone(), Lab::aim_at)
    }
}

impl<S: Subject> LabArgs<S> {
    /// Asks a question, and prints the answer.
    pub fn answer<A: Report>(
        &self,
        out: &mut Out,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Done {
        self.answer_and_keep(out, A::records, ask)?.1
    }

    /// The answer, and whether it could be shown.
    pub fn answer_and_keep<A: Report>(
        &self,
        out: &mut Out,
        records: fn(&A) -> Records,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Result<(A, Done), Failure> {
        let scenario = self.load()?;
        let [report] = self.prepare([("--html", self.html.as_deref())], &scenario)?;
        self.answer_about(scenario, report, out, records, ask)
    }

    pub fn load(&self) -> Result<Scenario, Failure> {
        self.overlay.load(self.scenario.builder()?)
    }

    /// Likewise, for the scenario that `load` gave, and with the file of `--html` prepared.
    pub fn answer_about<A: Report>(
        &self,
        scenario: Scenario,
        report: Option<Destination>,
        out: &mut Out,
        records: fn(&A) -> Records,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Result<(A, Done), Failure> {
        let seed = self.seed.choose(&scenario);
        let sampling =
            self.runs.map(Method::Runs).or(self.precision.map(Method::Precision)).unwrap_or_default();
        let method = if self.exact { Method::Exact } else { sampling };
        let lab = Lab::new(seed).method(method).best_effort(self.best_effort);
        let lab = self.max_runs.into_iter().fold(lab, Lab::max_runs);
        let (lab, watch) = Watch::attach(lab, self.quiet);
        let answer = ask(&lab, &scenario)?;
        drop(watch);
        // Long work is not lost because one of its two outputs fails.
        let written = report.map_or(Ok(()), |report| {
            let page = out.invocation.pages(answer.telling_seed()).report(&answer, &scenario);
            report.write(|writer| writer.write_all(page.as_bytes()))
        });
        answer.warnings().iter().for_each(|warning| tell(format_args!("{warning:#}\n")));
        let printed = self.print(&answer, records, out).and_then(|()| Ok(out.flush()?));
        Ok((answer, written.and(printed)))
    }

    /// The files that these flags name, none of which may be read for the `scenario`.
    pub fn prepare<const N: usize>(
        &self,
        flags: [(&str, Option<&Path>); N],
        scenario: &Scenario,
    ) -> Result<[Option<Destination>; N], Failure> {
        Destination::prepare_all(
            flags,
            &Vec::from_iter(files_of(scenario).chain(self.scenario.other_files())),
        )
    }

    fn print<A: Report>(&self, answer: &A, records: fn(&A) -> Records, out: &mut Out) -> Done {
        let partial = "Partial: the work was stopped early, and this is what is known so far.";
        let again = answer.repeating_flags().map(|flags| format!("{flags} gives this answer again."));
        let effort = (self.best_effort && !answer.is_blank()).then(|| match answer.basis() {
            Basis::Exact => "These odds are exact.",
            _ => "Exact odds did not come quickly, so these are sampled.",
        });
        if self.json {
            return Ok(out.json(answer)?);
        }
        if self.csv {
            let notes = [
                effort,
                again.as_deref().filter(|_| self.seed.seed.is_none() || answer.is_partial()),
                answer.is_partial().then_some(partial),
            ];
            notes.into_iter().flatten().for_each(|note| tell(format_args!("{note}")));
            let records = if answer.is_blank() { records(answer).without_rows() } else { records(answer) };
            return Ok(out.write_all(records.to_csv().as_bytes())?);
        }
        if !self.quiet && !answer.is_blank() {
            print_tables(&answer.tables(), out)?;
        }
        if answer.is_partial() {
            out.line(BOLD, partial)?;
        }
        out.line(BOLD, answer)?;
        Ok(effort.into_iter().chain(again.as_deref()).try_for_each(|note| out.line(DIM, note))?)
    }
}
