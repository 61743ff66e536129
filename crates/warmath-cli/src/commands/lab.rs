//! What all lab commands share: their flags, and how an answer is printed.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use warmath::Scenario;
use warmath::internal::{percent, to_csv};
use warmath::lab::{Budget, Estimate, Lab, Method};

use super::Done;
use crate::args::{Overlay, ScenarioArg, SeedArg};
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
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "runs")]
    max_runs: Option<u64>,
    #[command(flatten)]
    pub overlay: Overlay,
    #[command(flatten)]
    seed: SeedArg,
    /// Print the answer as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the answer's table as CSV
    #[arg(long, group = "form")]
    csv: bool,
    /// Write a report, as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print only the conclusion, and show no progress
    #[arg(long, short)]
    quiet: bool,
}

/// A lab's answer. It displays as its conclusion.
pub trait Answer: Serialize + Display {
    fn print_tables(&self, out: &mut Out) -> io::Result<()>;

    /// The header, then the rows.
    fn csv(&self) -> Vec<Vec<String>>;

    fn page(&self, scenario: &Scenario, command: &str) -> String;

    fn is_partial(&self) -> bool;

    /// Whether another seed could give another answer.
    fn is_seeded(&self) -> bool;
}

impl LabArgs {
    /// Asks a question, and prints the answer.
    pub fn answer<A: Answer>(
        &self,
        out: &mut Out,
        ask: impl FnOnce(&Lab, &Scenario) -> Result<A, warmath::Error>,
    ) -> Result<A, crate::failure::Failure> {
        let scenario = self.overlay.load(self.scenario.builder())?;
        let report = self.html.as_deref().map(Destination::prepare).transpose()?;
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
            let page = answer.page(&scenario, &out.invocation.again(answer.is_seeded().then_some(seed)));
            report.write(|writer| writer.write_all(page.as_bytes()))
        });
        let printed = self.print(&answer, seed, out);
        written.and(printed).map(|()| answer)
    }

    fn print(&self, answer: &impl Answer, seed: u64, out: &mut Out) -> Done {
        let partial = "Partial: the work was stopped early, and this is what is known so far.";
        if self.json {
            return Ok(out.json(answer)?);
        }
        if self.csv {
            let seeded = (answer.is_seeded() && self.seed.seed.is_none())
                .then(|| format!("--seed {seed} gives this answer again."));
            seeded
                .into_iter()
                .chain(answer.is_partial().then(|| partial.into()))
                .for_each(|note| tell(format_args!("{note}")));
            return Ok(out.write_all(to_csv(&answer.csv()).as_bytes())?);
        }
        if !self.quiet {
            answer.print_tables(out)?;
        }
        if answer.is_partial() {
            out.line(BOLD, partial)?;
        }
        out.line(BOLD, answer)?;
        if answer.is_seeded() {
            out.line(DIM, format_args!("--seed {seed} gives this answer again."))?;
        }
        Ok(())
    }
}

/// Takes `100000`, `100,000`, `100_000` and `1e5`.
pub fn count(text: &str) -> Result<u64, String> {
    let number = text
        .replace([',', '_'], "")
        .parse::<f64>()
        .ok()
        .filter(|number| *number >= 0.0 && number.fract() == 0.0);
    number.map(|number| number as u64).ok_or_else(|| "give a whole number".to_owned())
}

/// Takes `0.005` and `0.5%`.
pub fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number
        .trim()
        .parse::<f64>()
        .map(|number| number / whole)
        .map_err(|_| "give a share such as 0.005, or a percentage such as 0.5%".to_owned())
}

/// An interval as a table shows it; nothing for an exact figure.
pub fn interval(estimate: &Estimate, write: fn(f64) -> String) -> String {
    if estimate.low == estimate.high {
        String::new()
    } else {
        format!("{} to {}", write(estimate.low), write(estimate.high))
    }
}

pub fn score(share: f64) -> String {
    percent(share, 1)
}

/// An estimate as three CSV cells.
pub fn cells(estimate: Option<&Estimate>) -> [String; 3] {
    estimate
        .map(|estimate| [estimate.value, estimate.low, estimate.high].map(|figure| figure.to_string()))
        .unwrap_or_default()
}

#[derive(Args)]
pub struct BudgetArgs {
    /// The most that an army may cost
    #[arg(long, value_name = "N", value_parser = count)]
    budget: u64,
    /// The most units that an army may have
    #[arg(long, value_name = "N", value_parser = count)]
    max_units: Option<u64>,
    /// The units to choose from [default: the scenario's pool, or all]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pool: Option<Vec<String>>,
    /// Let each unit buy one weapon too
    #[arg(long)]
    weapons: bool,
}

impl BudgetArgs {
    pub fn budget(&self) -> Budget {
        let budget = self
            .max_units
            .into_iter()
            .fold(Budget::new(self.budget).weapons(self.weapons), Budget::max_units);
        self.pool.iter().fold(budget, Budget::pool)
    }
}
