//! `matrix`.

use super::records::Datum;
use super::table::{share, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::Matrix;

/// With more armies than this, only the standings are shown.
const MOST_IN_GRID: usize = 200;

impl Layout for Matrix {
    fn tables(&self) -> Vec<Table> {
        let mut standings =
            Table::new("The figures", ["Army", ">Mean score", ">95% interval", ">Beats", ">Loses to", ""]);
        for standing in &self.standings {
            let record = [standing.beats, standing.loses_to].map(|count| count.to_string());
            let cells = [standing.army.to_string()].into_iter().chain(with_interval(&standing.score, share));
            standings.row(Tone::Plain, cells.chain(record)).bar(standing.score.value, 20);
        }
        standings.note("Each score is the mean of both seats.");
        vec![grid(self), standings]
    }

    fn records(&self) -> Records {
        let rows = self.armies.iter().zip(&self.scores).map(|(name, scores)| {
            [Datum::from(&**name)].into_iter().chain(scores.iter().map(|&score| score.into())).collect()
        });
        Records::new(["army"].into_iter().chain(self.armies.iter().map(|name| &**name)), rows)
    }
}

fn grid(matrix: &Matrix) -> Table {
    let names = matrix.armies.iter().map(|name| format!(">{name}"));
    let mut grid = Table::new("The grid", ["Row against".to_owned()].into_iter().chain(names));
    if matrix.armies.len() > MOST_IN_GRID {
        grid.note("The grid is too large to print; --csv gives it.");
        return grid;
    }
    let cell = |row: usize, column: usize| match matrix.scores[row][column] {
        _ if row == column => "-".to_owned(),
        _ if !matrix.is_played(row, column) => "?".to_owned(),
        _ if matrix.draws.get(row).is_some_and(|draws| draws[column] == 1.0) => "draw".to_owned(),
        score => share(score),
    };
    for (row, name) in matrix.armies.iter().enumerate() {
        let cells = (0..matrix.armies.len()).map(|column| cell(row, column));
        grid.row(Tone::Plain, [name.to_string()].into_iter().chain(cells));
    }
    grid
}
