//! Reads the sheets of an xlsx file as they show on screen.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, XlsxError};

use super::archive::{Archive, damaged};
use super::cell::{Cell, Kind, Row, trimmed};
use super::grid::Grid;
use super::number_format::NumberFormat;
use crate::input::diagnostic::{Diagnostic, Findings, Place, Source};
use crate::input::document::Input;
use crate::limits;
use crate::text::{grouped, without_noise};

/// Sheets with nothing in them are left out. Each of the others comes with a text for messages to quote.
pub(super) fn sheets(input: &Input, findings: &mut Findings) -> Result<Vec<Grid>, Diagnostic> {
    let (path, mut archive) = (&*input.path, Archive::open(input)?);
    let listed = archive.workbook.sheets_metadata().to_vec();
    if listed.len() > limits::SHEETS {
        return Err(too_large(path, &format!("{} sheets", grouped(limits::SHEETS))));
    }
    let (mut reader, mut sheets) =
        (SheetReader { path, rows: BTreeMap::new(), cells: 0, bytes: 0 }, Vec::new());
    for sheet in listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let name = format!("{}[{}]", path.display(), sheet.name);
        if sheet.visible != SheetVisible::Visible {
            let message = format!("the hidden sheet `{name}` is skipped");
            findings.add(Diagnostic::warning(message, "unhide it if it should be read"));
            continue;
        }
        reader.read(&mut archive, &sheet.name)?;
        let (rows, text) = reader.take()?;
        if !rows.is_empty() {
            let source = Source { name, is_grid: true, ..Source::of_file(path, text) };
            sheets.push(Grid::new(rows, Place::whole(source)));
        }
    }
    Ok(sheets)
}

fn too_large(path: &Path, limit: &str) -> Diagnostic {
    Diagnostic::error(
        format!("`{}` is past the limit of {limit}", path.display()),
        "remove what is not needed",
    )
}

/// The rows of the sheet being read, and the size of all so far.
struct SheetReader<'a> {
    path: &'a Path,
    rows: BTreeMap<u32, Row>,
    cells: usize,
    bytes: usize,
}

impl SheetReader<'_> {
    fn read(&mut self, archive: &mut Archive, sheet: &str) -> Result<(), Diagnostic> {
        let path = self.path;
        let damaged = |error: XlsxError| damaged(path, error);
        let uncalculated = uncalculated(archive, sheet).map_err(damaged)?;
        // Cells are streamed: one far-off cell would make a whole range enormous.
        let mut cells = archive.workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let formats: Vec<_> = formats
            .map(|format| NumberFormat::parse(format.map_or("", |format| &format.format_code)))
            .collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let (kind, text) = if uncalculated.contains(&cell.get_position()) {
                (Kind::Uncalculated, "(formula)".to_owned())
            } else {
                shown(cell.get_value(), formats.get(style))
            };
            self.spend(0, text.len())?;
            let text = trimmed(&text).replace(['\r', '\n', '\t'], " ");
            if !text.is_empty() {
                self.put(cell.get_position(), Cell { text, span: 0..0, kind })?;
            }
        }
        drop(cells);
        let merged = archive.workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)?;
        merged.into_iter().try_for_each(|area| self.spread(area))
    }

    /// Only the first of merged cells holds their value. Text is not spread sideways, where it is a title.
    fn spread(&mut self, Dimensions { start, end }: Dimensions) -> Result<(), Diagnostic> {
        let first = self.rows.get(&start.0).and_then(|row| row.get(start.1 as usize));
        let Some(first) = first.filter(|cell| cell.is_filled()).cloned() else { return Ok(()) };
        let last_column = if first.kind == Kind::Text { start.1 } else { end.1 };
        for position in (start.0..=end.0).flat_map(|row| (start.1..=last_column).map(move |at| (row, at))) {
            self.spend(0, first.text.len())?;
            self.put(position, first.clone())?;
        }
        Ok(())
    }

    fn put(&mut self, (row, column): (u32, u32), cell: Cell) -> Result<(), Diagnostic> {
        let (column, width) = (column as usize, self.rows.get(&row).map_or(0, Vec::len));
        self.spend((column + 1).saturating_sub(width), 0)?;
        let cells = self.rows.entry(row).or_default();
        cells.resize(width.max(column + 1), Cell::default());
        cells[column] = cell;
        Ok(())
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), Diagnostic> {
        (self.cells, self.bytes) = (self.cells + cells, self.bytes + bytes);
        if self.cells > limits::SHEET_CELLS {
            Err(too_large(self.path, &format!("{} cells", grouped(limits::SHEET_CELLS))))
        } else if self.bytes as u64 > limits::SCENARIO_BYTES {
            Err(too_large(self.path, &format!("{} MiB of text", limits::SCENARIO_BYTES >> 20)))
        } else {
            Ok(())
        }
    }

    /// The rows, and their text: a line for each row of the sheet, with tabs between cells.
    fn take(&mut self) -> Result<(Vec<Row>, String), Diagnostic> {
        let (mut rows, mut text, mut line) = (Vec::new(), String::new(), 0);
        for (number, mut row) in std::mem::take(&mut self.rows) {
            let breaks = (number - line) as usize;
            self.spend(0, breaks)?;
            text.extend(std::iter::repeat_n('\n', breaks));
            line = number;
            for (column, cell) in row.iter_mut().enumerate() {
                text += if column == 0 { "" } else { "\t" };
                cell.span = text.len()..text.len() + cell.text.len();
                text += &cell.text;
            }
            rows.push(row);
        }
        Ok((rows, text))
    }
}

/// The formulas that have no result. Read for their values, they would pass for empty cells or for 0.
fn uncalculated(archive: &mut Archive, sheet: &str) -> Result<HashSet<(u32, u32)>, XlsxError> {
    let (mut cells, mut found) = (archive.workbook.worksheet_cells_reader(sheet)?, HashSet::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let is_placeholder = archive.awaits_calculation && cell.value == DataRef::Float(0.0);
        if cell.formula.is_some() && (cell.value == DataRef::Empty || is_placeholder) {
            found.insert(cell.pos);
        }
    }
    Ok(found)
}

fn shown(value: &DataRef, format: Option<&NumberFormat>) -> (Kind, String) {
    let number = |number: f64| {
        let in_percent = format.is_some_and(|format| format.shows_percent(number));
        let (scale, sign) = if in_percent { (100.0, "%") } else { (1.0, "") };
        (Kind::Number, format!("{}{sign}", without_noise(number * scale)))
    };
    match Data::from(value.clone()) {
        Data::Float(value) => number(value),
        Data::Int(value) => number(value as f64),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => (Kind::Date, "(date)".to_owned()),
        Data::Error(error) => (Kind::Error, error.to_string()),
        other => (Kind::Text, other.to_string()),
    }
}
