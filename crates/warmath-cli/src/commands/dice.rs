//! `dice`: a distribution, or rolls.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use warmath::Distribution;
use warmath::internal::{comparison, head_to_head, key_figures, printable, stamped, to_csv};

use super::Done;
use crate::args::SeedArg;
use crate::args::values::count_in;
use crate::failure::Failure;
use crate::output::file::Destination;
use crate::output::histogram::histogram;
use crate::output::{BOLD, DIM, Out, caution, tell, warn};

const MOST_COMPARED: usize = 6;

#[derive(Args)]
pub struct Dice {
    /// Dice such as 2d6+3, 4d6kh3, b3d10 or "d6!". Up to six are compared, as in: 2d6 d12 "d8 + 2"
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
        let all = self.read()?;
        all.iter().for_each(|dice| warn(&dice.warnings()));
        match (self.roll, &all[..]) {
            (Some(count), [dice]) => return Ok(self.print_rolls(dice, count as usize, out)?),
            (Some(_), _) => return Err(Failure::input("--roll takes one expression", "roll each by itself")),
            (None, _) => {}
        }
        if self.seed.seed.is_some() {
            caution("--seed does nothing, as a distribution is computed", "add --roll to roll the dice");
        }
        let report = self.html.as_deref().map(|path| Destination::prepare(path, [])).transpose()?;
        let all = all.iter().map(warmath::Dice::distribution).collect::<Result<Vec<_>, _>>()?;
        if let Some(report) = report {
            let page = out.invocation.pages(None).dice_compared(&all);
            report.write(|writer| writer.write_all(page.as_bytes()))?;
        }
        match &all[..] {
            [only] if self.json => out.json(only)?,
            _ if self.json => out.json(&comparison(&all))?,
            _ if self.csv => print_csv(&all, out)?,
            _ => {
                if !self.quiet {
                    histogram(&all).print(out)?;
                }
                all.iter().try_for_each(|one| print_summary(one, out))?;
                if let [one, other] = &all[..] {
                    out.line(BOLD, printable(&head_to_head(one, other)))?;
                }
            }
        }
        Ok(())
    }

    /// The words are one expression if they can be, as `2d6 + 3` is. A bare number is likelier to lack its `+` than
    /// to be one of several.
    fn read(&self) -> Result<Vec<warmath::Dice>, Failure> {
        let is_part = |word: &String| word.starts_with(['+', '-', '*', '/']) || word.parse::<i64>().is_ok();
        match self.words.join(" ").parse() {
            Ok(dice) => Ok(vec![dice]),
            Err(fault) if self.words.len() == 1 || self.words.iter().any(is_part) => {
                Err(Failure::from(fault))
            }
            Err(_) if self.words.len() > MOST_COMPARED => {
                let message = format!("this is past the limit of {MOST_COMPARED} dice to compare");
                Err(Failure::input(message, "compare fewer at a time"))
            }
            Err(_) => {
                Ok(self.words.iter().map(|word| word.parse()).collect::<Result<_, warmath::Error>>()?)
            }
        }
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

fn print_csv(all: &[Distribution], out: &mut Out) -> io::Result<()> {
    let names = all.iter().map(|one| if all.len() == 1 { "p" } else { &one.dice });
    out.write_all(to_csv(&[["value"].into_iter().chain(names).map(String::from).collect()]).as_bytes())?;
    for value in all.iter().flat_map(|one| one.pmf.keys()).collect::<BTreeSet<_>>() {
        write!(out, "{value}")?;
        all.iter().try_for_each(|one| write!(out, ",{:?}", one.pmf.get(value).unwrap_or(&0.0)))?;
        writeln!(out)?;
    }
    Ok(())
}

fn print_summary(distribution: &Distribution, out: &mut Out) -> io::Result<()> {
    let Distribution { dice, omitted, .. } = distribution;
    let [min, max, mean, sd] = key_figures(distribution);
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
