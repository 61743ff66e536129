//! Distributions of dice as a table with bars.

use warmath::Distribution;
use warmath::internal::{Bin, bins, percent};

use super::PLAIN;
use super::bars::bar;
use super::table::Table;

const MOST_ROWS: usize = 41;
/// The bars of all dice share it.
const BAR_WIDTH: usize = 40;

pub fn histogram(all: &[Distribution]) -> Table {
    let bins = bins(all, MOST_ROWS);
    let tallest = bins.iter().flat_map(|bin| &bin.chances).copied().fold(0.0, f64::max);
    let headings = all.iter().flat_map(|one| {
        let chance = if all.len() == 1 { "Chance" } else { &one.dice };
        [format!(">{chance}"), ">At least".to_owned(), String::new()]
    });
    let width = BAR_WIDTH / all.len().pow(2);
    let mut table = Table::new([">Roll".to_owned()].into_iter().chain(headings));
    for Bin { label, chances, at_least, .. } in bins {
        let cells = chances.into_iter().zip(at_least).flat_map(|(chance, at_least)| {
            [percent(chance, 2), percent(at_least, 2), bar(chance / tallest, width)]
        });
        table.row(PLAIN, [label].into_iter().chain(cells));
    }
    table
}
