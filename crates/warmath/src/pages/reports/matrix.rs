//! The report of `matrix`.

use std::collections::HashSet;

use maud::html;

use super::{SCORE, figures, report, share_bar, with_interval};
use crate::lab::Matrix;
use crate::pages::chart::{Axis, Heat, HeatMap, bars};
use crate::pages::page::Page;
use crate::pages::parts::section;
use crate::scenario::Scenario;
use crate::text::points;

/// With more armies than this, the heat map has the leaders only.
const MOST_MAPPED: usize = 200;

/// Every army against every other, and the standings.
pub(super) fn matrix(matrix: &Matrix, scenario: &Scenario, command: &str) -> String {
    let page = Page {
        subject: format!("{} armies, each against every other", matrix.armies.len()),
        ..report("Matrix", matrix, scenario, command)
    };
    let leading: HashSet<_> =
        matrix.standings.iter().take(MOST_MAPPED).map(|standing| &standing.army).collect();
    let mapped: Vec<usize> =
        (0..matrix.armies.len()).filter(|&at| leading.contains(&matrix.armies[at])).collect();
    let names: Vec<String> = mapped.iter().map(|&at| matrix.armies[at].to_string()).collect();
    let score = |row: usize, column: usize| {
        let (row, column) = (mapped[row], mapped[column]);
        let score = *matrix.scores.get(row)?.get(column)?;
        let draws = matrix.draws.get(row).and_then(|draws| draws.get(column)).copied().unwrap_or(0.0);
        (row != column && matrix.is_played(row, column)).then(|| Heat::of(score, draws))
    };
    let cut = if mapped.len() < matrix.armies.len() {
        " These are the leaders; --csv gives every pairing."
    } else {
        ""
    };
    let leaders = ["The row is ahead", "The column is ahead"].map(String::from);
    let map = HeatMap {
        row_label: "the army whose score it is",
        column_label: "its opponent",
        rows: &names,
        columns: &names,
        leaders,
    };
    let standings = matrix.standings.iter().map(|standing| {
        let name = format!("{}: beats {}, loses to {}", standing.army, standing.beats, standing.loses_to);
        share_bar(name, "accent", figures(&standing.score))
    });
    let seats = format!(
        "Each score is the mean of both seats. The first seat is worth {} points.{cut}",
        with_interval(figures(&matrix.first_seat_advantage), points)
    );
    page.around(html! {
        (section("Who beats whom", &seats, map.draw(score)))
        (section("Standings", SCORE, bars(&Axis::of_shares("Mean score against the others"), 0.0, Some(0.5), standings)))
    })
}
