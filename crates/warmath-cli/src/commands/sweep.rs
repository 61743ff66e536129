//! `sweep`.

use std::io;

use clap::Args;
use warmath::Side;
use warmath::internal::{grouped, percent, points};
use warmath::lab::{self, Axis, SweepRow};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::output::bars::bar;
use crate::output::cells::{cells, interval, is_known, score};
use crate::output::table::Table;
use crate::output::{DIM, Out, PLAIN};

#[derive(Args)]
pub struct Sweep {
    /// A key and its values: 13..18, 1..3:0.25 or 5,7,9. Give it once for each of up to two keys
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    lab: LabArgs,
}

impl Sweep {
    pub fn run(self, out: &mut Out) -> Done {
        let axes = self.vary.iter().map(|axis| axis.parse()).collect::<Result<Vec<Axis>, _>>()?;
        self.lab.answer(out, |lab, scenario| lab.sweep(scenario, &axes))
    }
}

impl Tables for lab::Sweep {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        let keys = || self.rows[0].set.iter().map(|(key, _)| format!(">{key}"));
        let names = Side::BOTH.map(|side| self.game.side_name(side));
        if !self.by_chance {
            let mut table =
                Table::new(keys().chain(["Winner".to_owned(), format!(">Margin for {}", names[0])]));
            for row in &self.rows {
                let winner = row
                    .outcomes
                    .named()
                    .into_iter()
                    .find(|(_, outcome)| outcome.p > 0.5)
                    .map_or("", |found| found.0);
                table.row(
                    PLAIN,
                    values(row).chain([winner.to_owned(), grouped(format_args!("{:.0}", row.margin))]),
                );
            }
            table.print(out)?;
            return out.line(DIM, "The margin is the first side's health left, less the second's.");
        }
        let chances = [names[0], names[1], "draw"].map(|name| format!(">{name}"));
        let mut table = Table::new(
            keys()
                .chain(chances)
                .chain([">Score", ">95% interval", ">Change", ">95% interval", "", ""].map(String::from)),
        );
        let is_unclear =
            |row: &SweepRow| self.is_seeded() && row.change.is_some_and(|change| change.allows(0.0));
        for row in self.rows.iter().filter(|row| is_known(&row.score)) {
            let chances = row.outcomes.named().map(|(_, outcome)| percent(outcome.p, 1));
            let change = row
                .change
                .map(|change| [points(change.value), interval(&change, points)])
                .unwrap_or_default();
            let marks = [if is_unclear(row) { "~" } else { "" }.to_owned(), bar(row.score.value, 12)];
            table.row(
                PLAIN,
                values(row)
                    .chain(chances)
                    .chain([score(row.score.value), interval(&row.score, score)])
                    .chain(change)
                    .chain(marks),
            );
        }
        table.print(out)?;
        if self.rows.iter().any(is_unclear) {
            out.line(DIM, "~ cannot be told apart from the row above, even on the same seeds.")?;
        }
        Ok(())
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let figures = ["score", "low", "high", "change", "change_low", "change_high", "margin", "runs"];
        let first = &self.rows[0];
        let header = first
            .set
            .iter()
            .map(|(key, _)| key)
            .chain(first.outcomes.named().map(|(name, _)| name))
            .chain(figures);
        let rows = self.rows.iter().filter(|row| is_known(&row.score)).map(|row| {
            let chances = row.outcomes.named().map(|(_, outcome)| outcome.p.to_string());
            let estimates = [Some(&row.score), row.change.as_ref()].into_iter().flat_map(cells);
            values(row)
                .chain(chances)
                .chain(estimates)
                .chain([row.margin.to_string(), row.runs.to_string()])
                .collect()
        });
        [header.map(String::from).collect()].into_iter().chain(rows).collect()
    }
}

fn values(row: &SweepRow) -> impl Iterator<Item = String> {
    row.set.iter().map(|(_, value)| value.to_owned())
}
