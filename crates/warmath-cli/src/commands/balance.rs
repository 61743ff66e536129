//! `balance`.

use std::path::Path;

use clap::Args;
use warmath::ScenarioBuilder;
use warmath::internal::{Layout, printable, rules_files_of};
use warmath::lab::{self, Axis};

use super::Done;
use super::lab::{LabArgs, MeasureArg};
use crate::args::is_toml;
use crate::args::values::share;
use crate::failure::Failure;
use crate::output::file::Destination;
use crate::output::{Out, tell};

#[derive(Args)]
pub struct Balance {
    /// A key and its values: 13..18, 1..3:0.25 or 5,7,9. Give it once for each key
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    tune: Vec<String>,
    /// The first side's score to aim for, or the mean of --measure [default: 0.5]
    #[arg(long, value_name = "SCORE", value_parser = share, allow_negative_numbers = true)]
    target: Option<f64>,
    /// Write the values into the scenario's TOML file, keeping its comments
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    measure: MeasureArg,
    #[command(flatten)]
    lab: LabArgs,
}

impl Balance {
    pub fn run(self, out: &mut Out) -> Done {
        let axes = self.tune.iter().map(|axis| axis.parse()).collect::<Result<Vec<Axis>, _>>()?;
        if self.measure.measure.is_some() && self.target.is_none() {
            return Err(Failure::input("--measure needs a --target", "give the mean that it should have"));
        }
        let file = self.write.then(|| self.writable_scenario()).transpose()?;
        let (balance, shown) = self.lab.answer_and_keep(out, Layout::records, |lab, scenario| {
            self.measure.aim(lab).balance(scenario, &axes, self.target.unwrap_or(0.5))
        })?;
        // The values are written whatever became of the output.
        let written =
            file.map_or(Ok(()), |(path, destination)| self.write_values(&balance, path, destination));
        written.and(shown)
    }

    fn write_values(&self, balance: &lab::Balance, path: &Path, destination: Destination) -> Done {
        if balance.partial {
            return Err(Failure::Other(
                "the search was stopped early, so the file is left as it was".to_owned(),
            ));
        }
        let (text, name) = (read(path)?, path.display().to_string());
        let patched = balance.apply_to(&text)?;
        if patched == text {
            tell(format_args!("No value changes, so {} is left as it was.", printable(&name)));
            return Ok(());
        }
        let tuned = self.lab.overlay.onto(ScenarioBuilder::toml(&patched).found_at(path, 1)).build()?;
        destination.write(|writer| writer.write_all(patched.as_bytes()))?;
        tell(format_args!("Wrote the values into {}.", printable(&name)));
        if !self.lab.overlay.is_empty() {
            let flags = if self.lab.overlay.units.is_some() {
                "--units and any --set or --rules"
            } else {
                "--set or --rules"
            };
            tell(format_args!(
                "warning: these scores also rest on {flags}, which were not written. Given again, they \
                 outrank the file, tuned keys included"
            ));
        }
        let is_below = |file: &&Path| {
            !self.lab.overlay.rules.iter().chain(&self.lab.overlay.units).any(|rules| rules == file)
        };
        for file in rules_files_of(&tuned).filter(is_below) {
            tell(format_args!(
                "They outrank any for the same keys in {}.",
                printable(&file.to_string_lossy())
            ));
        }
        Ok(())
    }

    fn writable_scenario(&self) -> Result<(&Path, Destination), Failure> {
        let help = "save the scenario as a .toml file first; `warmath examples NAME` prints a built-in one";
        let path = self
            .lab
            .scenario
            .file()
            .filter(|path| is_toml(path))
            .ok_or_else(|| Failure::input("--write needs a TOML scenario file", help))?;
        read(path)?;
        Ok((path, Destination::prepare(path, [])?))
    }
}

fn read(path: &Path) -> Result<String, Failure> {
    std::fs::read_to_string(path).map_err(|error| {
        Failure::input(format!("cannot rewrite `{}`: {error}", path.display()), "save it as UTF-8")
    })
}
