//! Tells where a second table begins below the units.

use super::columns::Column;
use super::{cell, figure};
use crate::input::document::sheet::{Cell, Grid, Row, has_digits};

/// Whether the row at `position` has words for name, health and attack, and follows a blank row and any titles.
pub(super) fn begins_at(grid: &Grid, position: usize, columns: &[Column]) -> bool {
    let is_words = |column: &Column| {
        let cell = cell(&grid.rows[position], column);
        !figure::is_blank(&cell.text) && !has_digits(std::slice::from_ref(cell)) && !cell.text.contains('{')
    };
    let is_json = !grid.last_parts.is_empty();
    if is_json || !columns.iter().take(3).all(is_words) {
        return false;
    }
    let is_title = |row: &Row| row.iter().filter(|cell| cell.is_filled()).count() == 1;
    let above = grid.rows[..position].iter().rposition(|row| !is_title(row)).unwrap_or(0);
    grid.rows[above..=position].windows(2).any(|pair| has_blank_between(grid, &pair[0], &pair[1]))
}

/// A grid holds no blank rows, but its text does.
fn has_blank_between(grid: &Grid, upper: &[Cell], lower: &[Cell]) -> bool {
    let (Some(last), Some(first)) = (upper.last(), lower.first()) else { return false };
    let gap = grid.place.within(last.span.end..first.span.start);
    gap.text().replace("\r\n", "\n").matches(['\r', '\n']).count() > 1
}
