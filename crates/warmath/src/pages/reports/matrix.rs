//! The report of `matrix`.

use std::collections::HashMap;

use maud::html;

use super::{SCORE, figures, report, share_bar, with_interval};
use crate::lab::Matrix;
use crate::pages::chart::{Axis, Heat, HeatMap, bars};
use crate::pages::page::Page;
use crate::pages::parts::section;
use crate::scenario::Scenario;
use crate::text::points;

/// Every army against every other, and the standings.
pub(super) fn matrix(matrix: &Matrix, scenario: &Scenario, command: &str) -> String {
    let page = Page {
        subject: format!("{} armies, each against every other", matrix.armies.len()),
        ..report("Matrix", matrix, scenario, command)
    };
    let positions: HashMap<_, usize> = matrix.armies.iter().zip(0..).collect();
    let ranking = matrix.standings.iter().filter_map(|standing| positions.get(&standing.army).copied());
    let names: Vec<String> = matrix.armies.iter().map(ToString::to_string).collect();
    let score = |row: usize, column: usize| {
        let score = *matrix.scores.get(row)?.get(column)?;
        let draws = matrix.draws.get(row).and_then(|draws| draws.get(column)).copied().unwrap_or(0.0);
        (row != column && matrix.is_played(row, column)).then(|| Heat::of(score, draws))
    };
    let leaders = ["The row is ahead", "The column is ahead"].map(String::from);
    let map = HeatMap {
        row_label: "the army whose score it is",
        column_label: "its opponent",
        rows: &names,
        columns: &names,
        leaders,
        ranking: Some(ranking.collect()),
    };
    let standings = matrix.standings.iter().map(|standing| {
        let name = format!("{}: beats {}, loses to {}", standing.army, standing.beats, standing.loses_to);
        share_bar(name, "accent", figures(&standing.score))
    });
    let seats = format!(
        "Each score is the mean of both seats. Being army a is worth {} points.",
        with_interval(figures(&matrix.first_seat_advantage), points)
    );
    page.around(html! {
        (section("Who beats whom", &seats, map.draw(score)))
        (section("Standings", SCORE, bars(&Axis::of_shares("Mean score against the others"), 0.0, Some(0.5), standings)))
    })
}
