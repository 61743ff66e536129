//! `matrix`.

use std::io;

use clap::Args;
use warmath::Scenario;
use warmath::lab::{self, Lab};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::output::bars::bar;
use crate::output::cells::{interval, is_known, score};
use crate::output::table::Table;
use crate::output::{DIM, Out, PLAIN};

/// With more armies than this, only the standings are printed.
const MOST_IN_GRID: usize = 200;

#[derive(Args)]
pub struct Matrix {
    /// The units, or named armies, that play [default: the scenario's armies, its pool, or every unit]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pool: Option<Vec<String>>,
    #[command(flatten)]
    lab: LabArgs,
}

impl Matrix {
    pub fn run(mut self, out: &mut Out) -> Done {
        for (name, army) in ["a", "b"].into_iter().zip(self.lab.scenario.armies().into_iter().flatten()) {
            self.lab.overlay.set.insert(usize::from(name == "b"), format!("armies.{name}={army}"));
        }
        // Armies that were typed play too, beside those of the pool.
        let typed = self.lab.scenario.armies().map_or(&[][..], |_| &["a", "b"]);
        let ask = |lab: &Lab, scenario: &Scenario| match &self.pool {
            Some(pool) => {
                lab.matrix_among(scenario, typed.iter().copied().chain(pool.iter().map(String::as_str)))
            }
            None => lab.matrix(scenario),
        };
        self.lab.answer(out, ask)
    }
}

impl Tables for lab::Matrix {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        if self.armies.len() <= MOST_IN_GRID {
            grid(self).print(out)?;
        } else {
            out.line(DIM, "The grid is too large to print; --csv gives it.")?;
            out.gap()?;
        }
        let mut standings = Table::new(["Army", ">Mean score", ">95% interval", ">Beats", ">Loses to", ""]);
        for standing in &self.standings {
            let figures = [
                score(standing.score.value),
                interval(&standing.score, score),
                standing.beats.to_string(),
                standing.loses_to.to_string(),
            ];
            standings.row(
                PLAIN,
                [standing.army.to_string()].into_iter().chain(figures).chain([bar(standing.score.value, 20)]),
            );
        }
        standings.print(out)?;
        out.line(DIM, "Each score is the mean of both seats.")
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let header =
            ["army".to_owned()].into_iter().chain(self.armies.iter().map(ToString::to_string)).collect();
        let rows = self.armies.iter().zip(&self.scores).map(|(name, scores)| {
            [name.to_string()].into_iter().chain(scores.iter().map(f64::to_string)).collect()
        });
        [header].into_iter().chain(rows).collect()
    }
}

fn grid(matrix: &lab::Matrix) -> Table {
    let names = matrix.armies.iter().map(|name| format!(">{name}"));
    let mut grid = Table::new(["Row against".to_owned()].into_iter().chain(names));
    let cell = |row: usize, column: usize| match matrix.scores[row][column] {
        _ if row == column => "-".to_owned(),
        _ if !(is_known(&matrix.first_seat[row][column]) && is_known(&matrix.first_seat[column][row])) => {
            "?".to_owned()
        }
        _ if matrix.draws[row][column] == 1.0 => "draw".to_owned(),
        share => score(share),
    };
    for (row, name) in matrix.armies.iter().enumerate() {
        let cells = (0..matrix.armies.len()).map(|column| cell(row, column));
        grid.row(PLAIN, [name.to_string()].into_iter().chain(cells));
    }
    grid
}
