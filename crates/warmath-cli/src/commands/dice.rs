//! `dice`: a distribution, or rolls.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use warmath::internal::{grouped, percent, printable};
use warmath::{Distribution, pages};

use super::Done;
use crate::args::SeedArg;
use crate::output::bars::bar;
use crate::output::file::Destination;
use crate::output::table::Table;
use crate::output::{BOLD, DIM, Out, PLAIN, tell};

const MOST_ROWS: i64 = 41;
/// In a long histogram, each tail with less probability than this is folded into one row.
const TAIL: f64 = 5e-5;

#[derive(Args)]
pub struct Dice {
    /// Dice such as 2d6+3, 4d6kh3, b3d10 or "d6!"
    #[arg(required = true, value_name = "EXPR", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Roll it this many times instead
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    roll: Option<u32>,
    #[command(flatten)]
    seed: SeedArg,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Write the distribution as one page that needs no network
    #[arg(long, value_name = "FILE", conflicts_with = "roll")]
    html: Option<PathBuf>,
    /// Leave out the histogram
    #[arg(long, short)]
    quiet: bool,
}

impl Dice {
    pub fn run(self, out: &mut Out) -> Done {
        let dice: warmath::Dice = self.words.join(" ").parse()?;
        if let Some(count) = self.roll {
            return Ok(self.print_rolls(&dice, count as usize, out)?);
        }
        let report = self.html.as_deref().map(Destination::prepare).transpose()?;
        let distribution = dice.distribution()?;
        if let Some(report) = report {
            let page = pages::dice(&distribution, &out.invocation.again(None));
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
            let head = json!({ "format": warmath::FORMAT, "version": warmath::VERSION, "dice": dice.to_string(), "seed": seed });
            return out.json(&Rolls { head, rolls: rolls.collect() });
        }
        if self.seed.seed.is_none() && !self.quiet {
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
    #[serde(flatten)]
    head: serde_json::Value,
    rolls: Vec<i64>,
}

fn print_summary(distribution: &Distribution, out: &mut Out) -> io::Result<()> {
    let Distribution { dice, min, max, mean, sd, omitted, .. } = distribution;
    let [min, max] = [min, max].map(|end| end.map_or("no limit".to_owned(), grouped));
    // Adding 0 turns a rounded -0 into 0.
    let [mean, sd] = [mean, sd].map(|figure| grouped((figure * 1e4).round() / 1e4 + 0.0));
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

fn histogram(distribution: &Distribution) -> Table {
    let entries: Vec<(i64, f64)> = distribution.pmf.iter().map(|(&value, &chance)| (value, chance)).collect();
    let is_long = entries.len() as i64 > MOST_ROWS;
    let tail = |entries: &mut dyn Iterator<Item = &(i64, f64)>| {
        entries
            .scan(0.0, |sum, entry| Some(*sum + entry.1).inspect(|next| *sum = *next))
            .take_while(|&sum| is_long && sum < TAIL)
            .count()
    };
    let (below, rest) = entries.split_at(tail(&mut entries.iter()));
    let (body, above) = rest.split_at(rest.len() - tail(&mut rest.iter().rev()));
    let first = i128::from(body[0].0);
    let width = if body.len() as i64 > MOST_ROWS {
        (i128::from(body[body.len() - 1].0) - first) / i128::from(MOST_ROWS) + 1
    } else {
        1
    };
    let bins = body.chunk_by(|left, right| {
        (i128::from(left.0) - first) / width == (i128::from(right.0) - first) / width
    });
    let rows: Vec<&[(i64, f64)]> =
        [below].into_iter().chain(bins).chain([above]).filter(|row| !row.is_empty()).collect();
    let chance = |row: &[(i64, f64)]| row.iter().map(|entry| entry.1).sum::<f64>();
    let tallest = rows.iter().map(|row| chance(row)).fold(0.0, f64::max);
    let mut table = Table::new([">Roll", ">Chance", ">At least", ""]);
    for (at, row) in rows.iter().enumerate() {
        let label = match (row[0].0, row[row.len() - 1].0) {
            (low, high) if low == high => grouped(low),
            (low, _) if at + 1 == rows.len() && distribution.max.is_none() => {
                format!("{} or more", grouped(low))
            }
            (low, high) => format!("{} to {}", grouped(low), grouped(high)),
        };
        let at_least: f64 = rows[at..].iter().map(|row| chance(row)).sum();
        table.row(
            PLAIN,
            [label, percent(chance(row), 2), percent(at_least, 2), bar(chance(row) / tallest, 40)],
        );
    }
    table
}
