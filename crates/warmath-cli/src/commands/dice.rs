//! `dice`: a distribution, or rolls.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use warmath::Distribution;
use warmath::internal::{figure, grouped, printable, stamped};

use super::Done;
use crate::args::SeedArg;
use crate::args::values::count_in;
use crate::output::file::Destination;
use crate::output::histogram::histogram;
use crate::output::{BOLD, DIM, Out, caution, tell, warn};

#[derive(Args)]
pub struct Dice {
    /// Dice such as 2d6+3, 4d6kh3, b3d10 or "d6!"
    #[arg(required = true, value_name = "EXPR", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Roll it this many times instead
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = count_in(1..=10_000_000))]
    roll: Option<u64>,
    #[command(flatten)]
    seed: SeedArg,
    /// Print the result as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the result's table as CSV
    #[arg(long)]
    csv: bool,
    /// Write a report, as one page that needs no network
    #[arg(long, value_name = "FILE", conflicts_with = "roll")]
    html: Option<PathBuf>,
    /// Print only the result, and any warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Dice {
    pub fn run(self, out: &mut Out) -> Done {
        let dice: warmath::Dice = self.words.join(" ").parse()?;
        warn(&dice.warnings());
        if let Some(count) = self.roll {
            return Ok(self.print_rolls(&dice, count as usize, out)?);
        }
        if self.seed.seed.is_some() {
            caution("--seed does nothing, as a distribution is computed", "add --roll to roll the dice");
        }
        let report = self.html.as_deref().map(|path| Destination::prepare(path, [])).transpose()?;
        let distribution = dice.distribution()?;
        if let Some(report) = report {
            let page = out.invocation.pages(None).dice(&distribution);
            report.write(|writer| writer.write_all(page.as_bytes()))?;
        }
        if self.json {
            out.json(&distribution)?;
        } else if self.csv {
            writeln!(out, "value,p")?;
            distribution.pmf.iter().try_for_each(|(value, chance)| writeln!(out, "{value},{chance:?}"))?;
        } else {
            if !self.quiet {
                histogram(&distribution).print(out)?;
            }
            print_summary(&distribution, out)?;
        }
        Ok(())
    }

    fn print_rolls(&self, dice: &warmath::Dice, count: usize, out: &mut Out) -> io::Result<()> {
        let seed = self.seed.seed.unwrap_or_else(warmath::fresh_seed);
        let mut rolls = dice.rolls(seed).take(count);
        if self.json {
            return out
                .json(&stamped("rolls", Rolls { dice: dice.to_string(), seed, rolls: rolls.collect() }));
        }
        if self.seed.seed.is_none() {
            tell(format_args!("--seed {seed} gives these rolls again."));
        }
        if self.csv {
            writeln!(out, "roll")?;
        }
        rolls.try_for_each(|roll| writeln!(out, "{roll}"))
    }
}

#[derive(serde::Serialize)]
struct Rolls {
    dice: String,
    seed: u64,
    rolls: Vec<i64>,
}

fn print_summary(distribution: &Distribution, out: &mut Out) -> io::Result<()> {
    let Distribution { dice, min, max, mean, sd, omitted, .. } = distribution;
    let [min, max] = [min, max].map(|end| end.map_or("no limit".to_owned(), grouped));
    let [mean, sd] = [mean, sd].map(|&number| figure(number, 4));
    out.line(
        BOLD,
        format_args!("{}: from {min} to {max}, mean {mean}, standard deviation {sd}.", printable(dice)),
    )?;
    if *omitted > 0.0 {
        out.line(
            DIM,
            format_args!("Exploding dice are cut off, which leaves out a probability of {omitted:.1e}."),
        )?;
    }
    Ok(())
}
