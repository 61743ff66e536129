//! Tells the rows of a sheet that are no units or weapons.

use super::cell::Cell;
use crate::input::diagnostic::{Diagnostic, Place};
use crate::text::{brief, fold};

const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grandtotal", "sum"];
/// These sum up only at the foot of a sheet: between `Weak` and `Strong`, `Average` is a unit.
const AVERAGES: [&str; 4] = ["average", "avg", "mean", "median"];

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.contains(&fold(name).trim_end_matches(':'))
}

pub(crate) fn is_summary(name: &str, is_at_foot: bool) -> bool {
    is_among(name, &TOTALS) || is_at_foot && is_among(name, &AVERAGES)
}

pub(crate) fn is_comment(name: &str) -> bool {
    name.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

/// In CSV, a number past the last heading has likely been pushed there.
pub(crate) fn shifted(cell: &Cell, sheet: &Place) -> Option<Diagnostic> {
    (!sheet.source.is_grid && cell.is_number()).then(|| {
        let text = brief(&cell.text);
        let message = format!("`{text}` is past the last heading, so this row's figures may be shifted");
        sheet.within(cell.span.clone()).error(message, STRAY_HELP)
    })
}

pub(super) const STRAY_HELP: &str =
    "give its column a heading; put \"quotes\" round a cell that holds the separator";
