//! Finds the header row of a sheet, and tells what its headings mean.

use super::cell::{Cell, Row, has_digits};
use crate::input::diagnostic::{Diagnostic, Place};
use crate::text::{brief, closest, fold, key_for};

/// The header is among this many rows from the top.
pub(crate) const DEPTH: usize = 100;

/// The column of names, and the table that such a sheet fills.
pub(super) fn name_column(row: &[Cell]) -> Option<(usize, &'static str)> {
    let among = |kinds: &[(&str, &'static str)]| {
        row.iter().enumerate().filter(|(_, cell)| cell.is_filled()).find_map(|(column, cell)| {
            let heading = fold(&cell.text);
            kinds.iter().find(|kind| kind.0 == heading).map(|kind| (column, kind.1))
        })
    };
    among(&[("name", "units")]).or_else(|| among(&[("weapon", "weapons"), ("unit", "units")]))
}

pub(super) fn is_header(row: &[Cell]) -> bool {
    row.iter().filter(|cell| cell.is_filled()).count() > 1 && name_column(row).is_some()
}

/// Ranks a separator by the width of the first header that it gives.
pub(super) fn rank(rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
    rows.filter(|row| is_header(row)).map(|row| (1, row.len())).next()
}

/// Of a header in two tiers, the lower one names the columns.
pub(super) fn position(rows: &[Row]) -> Option<usize> {
    let first = rows.iter().take(DEPTH).position(|row| is_header(row))?;
    let (column, _) = name_column(&rows[first])?;
    let is_tier = |row: &&Row| {
        is_header(row)
            && row.get(column).is_some_and(|cell| fold(&cell.text) == fold(&rows[first][column].text))
            && !has_digits(row)
    };
    Some(first + usize::from(rows.get(first + 1).filter(is_tier).is_some()))
}

/// The ability in a heading such as `grants.poison`.
pub(super) fn granted(heading: &str) -> Option<&str> {
    let (word, ability) = heading.split_once(['.', ' ', ':'])?;
    word.eq_ignore_ascii_case("grants").then(|| ability.trim())
}

/// What to say of a heading that is none of `known`: an error if it is a letter off one.
pub(super) fn unknown(heading: &str, place: &Place, known: &[&str]) -> Diagnostic {
    let name = granted(heading).unwrap_or(heading);
    let skipped = |help: &str| place.warning(format!("the column `{}` is skipped", brief(heading)), help);
    match closest(name, known.iter().copied()) {
        Some(likely) if name.len() > 4 && strsim::damerau_levenshtein(&fold(name), &fold(likely)) == 1 => {
            place.error(format!("unknown column `{name}`"), format!("did you mean `{likely}`?"))
        }
        Some(likely) if key_for(name) == Some(likely) => {
            skipped(&format!("rename it `{likely}`, or read the file with `--units`"))
        }
        Some(likely) => skipped(&format!("rename it if you meant `{likely}`")),
        None => skipped("it is neither a stat nor an ability"),
    }
}
