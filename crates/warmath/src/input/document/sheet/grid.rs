//! Reads a table of any format into rows of cells.

use super::cell::{Cell, Row};
use super::{delimited, records, workbook};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Input, parse_json};

const WORKBOOKS: [&str; 2] = ["xlsx", "xlsm"];
const DELIMITED: [&str; 2] = ["csv", "tsv"];
const UNSUPPORTED: [&str; 6] = ["xls", "xlsb", "ods", "fods", "numbers", "gsheet"];

/// Says how good a header the top rows hold, when split at some separator. The highest rank wins.
pub(crate) type HeaderRank<'a> = &'a dyn Fn(&mut dyn Iterator<Item = Row>) -> Option<(usize, usize)>;

/// The rows that have something in them.
#[derive(Debug)]
pub(crate) struct Grid {
    pub place: Place,
    pub rows: Vec<Row>,
    /// Only for JSON, whose header is the first row: by column, the last part of a nested key.
    pub last_parts: Vec<Option<String>>,
}

impl Grid {
    pub(super) fn new(rows: Vec<Row>, place: Place) -> Self {
        Self { place, rows, last_parts: Vec::new() }
    }

    pub fn at(&self, cell: &Cell) -> Place {
        self.place.within(cell.span.clone())
    }
}

pub(crate) fn is_spreadsheet(input: &Input) -> bool {
    [&WORKBOOKS[..], &DELIMITED, &UNSUPPORTED].concat().contains(&input.extension().as_str())
}

/// A grid for each sheet of a workbook, or the one of a text file. There is none if a fault was noted.
pub(crate) fn read_grids(
    input: &Input,
    rank: HeaderRank,
    findings: &mut Findings,
) -> Result<Vec<Grid>, Diagnostic> {
    let extension = input.extension();
    if UNSUPPORTED.contains(&extension.as_str()) {
        let message =
            format!("cannot read `{}`: Warmath does not open .{extension} files", input.path.display());
        return Err(Diagnostic::error(message, "save it as xlsx or CSV"));
    }
    if WORKBOOKS.contains(&extension.as_str()) {
        return workbook::sheets(input, findings);
    }
    let source = input.text()?;
    let looks_like_json = source.text.trim_start().starts_with(['[', '{']);
    if extension == "json" || looks_like_json && !DELIMITED.contains(&extension.as_str()) {
        return parse_json(source, findings).iter().map(records::grid_with_objects).collect();
    }
    let file = Place::whole(source);
    Ok(vec![Grid::new(delimited::rows(&file, rank)?, file)])
}
