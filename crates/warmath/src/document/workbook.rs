//! Turns the sheets of an xlsx file into CSV, a line a row, so that one reader serves both.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, XlsxError};

use crate::diagnostic::{Diagnostic, Source, read_bytes};
use crate::limits;
use crate::text::grouped;

/// Sheets with nothing in them are left out.
pub(super) fn sheets_as_csv(path: &Path) -> Result<Vec<Source>, Diagnostic> {
    let damaged = |error: XlsxError| {
        Diagnostic::error(
            format!("`{}` is not a readable xlsx file: {error}", path.display()),
            "save it again as xlsx or CSV",
        )
    };
    let too_large = || {
        let message =
            format!("`{}` is past the limit of {} cells", path.display(), grouped(limits::SHEET_CELLS));
        Diagnostic::error(message, "remove what is not needed")
    };
    let mut workbook = Xlsx::new(Cursor::new(read_bytes(path, limits::SCENARIO_BYTES)?)).map_err(damaged)?;
    let (mut sources, mut area, mut bytes) = (Vec::new(), 0, 0);
    for name in workbook.sheet_names() {
        // Cells are streamed: one far-off cell would make a whole range enormous.
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty => continue,
                // Its number would pass for a stat, and is never what was typed.
                Data::DateTime(_) => "a date".to_owned(),
                value => value.to_string().replace(['\r', '\n'], " "),
            };
            let row_cells = rows.entry(row).or_default();
            (area, bytes) = (area + (column + 1).saturating_sub(row_cells.len()), bytes + text.len() as u64);
            if area.max(row / 2) > limits::SHEET_CELLS || bytes > limits::SCENARIO_BYTES {
                return Err(too_large());
            }
            row_cells.resize(row_cells.len().max(column + 1), String::new());
            row_cells[column] =
                if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
        }
        if let Some(&last) = rows.keys().next_back() {
            let lines: Vec<String> = (0..=last)
                .map(|row| rows.get(&row).map_or_else(String::new, |cells| cells.join(",")))
                .collect();
            sources.push(Source {
                name: format!("{}[{name}]", path.display()),
                ..Source::of_file(path, lines.join("\n"))
            });
        }
    }
    Ok(sources)
}
