//! `weights`.

use std::io;

use clap::Args;
use warmath::Side;
use warmath::internal::{grouped, points};
use warmath::lab::{self, Lab};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::output::cells::{cells, interval, score};
use crate::output::table::Table;
use crate::output::{DIM, Out, PLAIN};

#[derive(Args)]
pub struct Weights {
    #[command(flatten)]
    lab: LabArgs,
}

impl Weights {
    pub fn run(self, out: &mut Out) -> Done {
        self.lab.answer(out, Lab::weights)
    }
}

impl Tables for lab::Weights {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        let mut table =
            Table::new(["Stat", ">From", ">To", ">Score change", ">95% interval", "", ">Margin change"]);
        for row in &self.rows {
            let is_unclear = self.is_seeded() && row.change.allows(0.0);
            let change = [
                points(row.change.value),
                interval(&row.change, points),
                if is_unclear { "~" } else { "" }.to_owned(),
            ];
            let stat = [&row.key, &row.from, &row.to].map(String::clone);
            table.row(
                if is_unclear { DIM } else { PLAIN },
                stat.into_iter().chain(change).chain([grouped(format_args!("{:.1}", row.margin_change))]),
            );
        }
        table.print(out)?;
        let (side, now) = (self.game.side_name(Side::A), score(self.score.value));
        out.line(
            DIM,
            format_args!(
                "Changes are for {side}, in points from a score of {now}. The margin is in health left."
            ),
        )?;
        if self.is_seeded() {
            out.line(DIM, "~ cannot be told apart from no change, even on the same seeds.")?;
        }
        Ok(())
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let header = ["key", "from", "to", "change", "change_low", "change_high", "margin_change"]
            .map(String::from)
            .to_vec();
        let rows = self.rows.iter().map(|row| {
            [&row.key, &row.from, &row.to]
                .map(String::clone)
                .into_iter()
                .chain(cells(Some(&row.change)))
                .chain([row.margin_change.to_string()])
                .collect()
        });
        [header].into_iter().chain(rows).collect()
    }
}
