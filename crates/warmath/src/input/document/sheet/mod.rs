//! Reads a spreadsheet of units or weapons.

mod archive;
mod cell;
mod delimited;
mod edit;
mod grid;
mod header;
mod number_format;
mod records;
mod row;
mod workbook;

use std::collections::HashMap;

pub(crate) use self::cell::{Cell, Kind, Row, has_digits};
pub(crate) use self::edit::{NewFigure, with_figures};
pub(crate) use self::grid::{Grid, is_spreadsheet, read_grids};
pub(crate) use self::header::DEPTH as HEADER_DEPTH;
use self::header::granted;
pub(crate) use self::row::{is_comment, is_summary, shifted};
use super::{Entry, Input, Node, Value};
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::text::{brief, fold, listed};

const NAME_HEADINGS: [&str; 3] = ["name", "unit", "weapon"];

/// A sheet whose columns have no meaning yet: other files may still define abilities.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub place: Place,
    /// `units` or `weapons`.
    pub section: &'static str,
    header: Row,
    name_column: usize,
    rows: Vec<Row>,
}

/// Reads a CSV, TSV or xlsx file.
pub(crate) fn read_sheets(input: &Input, findings: &mut Findings) -> Result<Vec<Sheet>, Diagnostic> {
    sheets(input, read_grids(input, &header::rank, findings)?, findings)
}

/// Takes a JSON list of records for a sheet.
pub(crate) fn record_sheets(
    input: &Input,
    list: &Node,
    findings: &mut Findings,
) -> Result<Vec<Sheet>, Diagnostic> {
    sheets(input, vec![records::grid(list)?], findings)
}

fn sheets(input: &Input, grids: Vec<Grid>, findings: &mut Findings) -> Result<Vec<Sheet>, Diagnostic> {
    let help = "give it a header row with a `name` column for units, or a `weapon` column for weapons";
    let (mut sheets, mut skipped) = (Vec::new(), Vec::new());
    for Grid { rows, place, .. } in grids {
        match Sheet::new(rows, &place, findings) {
            Some(sheet) => sheets.push(sheet),
            None => skipped.push(place.within(0..0)),
        }
    }
    if sheets.is_empty() {
        let message = format!("`{}` has no `name` or `weapon` column", input.path.display());
        let fault = Diagnostic::error(message, format!("{help}; `--units` reads other headers"));
        return Err(skipped.first().map_or(fault.clone(), |place| fault.at(place)));
    }
    skipped.iter().for_each(|place| findings.add(place.warning("this sheet is skipped", help)));
    Ok(sheets)
}

/// Joins the sheets of one file. They may share a unit, but not differ on a figure.
pub(crate) fn join_sheets(sheets: Vec<Node>, findings: &mut Findings) -> Option<Node> {
    sheets.into_iter().reduce(|mut joined, sheet| {
        report_clashes(&joined, &sheet, findings);
        joined.merge(sheet);
        joined
    })
}

fn report_clashes(earlier: &Node, later: &Node, findings: &mut Findings) {
    for entry in later.entries() {
        let Some(known) = earlier.get(&entry.key) else { continue };
        match (written(known), written(&entry.node)) {
            (Some(old), Some(new)) if old != new => {
                let (key, old, sheet) = (&entry.key, brief(&old), &known.place.source.name);
                let message = format!("`{key}` is `{}` here, and `{old}` in `{sheet}`", brief(&new));
                findings
                    .add(entry.node.place.error(message, "keep one, or hide the sheet that is not meant"));
            }
            _ => report_clashes(known, &entry.node, findings),
        }
    }
}

/// The value of a cell, for comparing and quoting.
fn written(node: &Node) -> Option<String> {
    node.as_text().map(str::to_owned).or(node.as_number().map(|number| number.to_string()))
}

impl Sheet {
    /// `None` if there is no header.
    fn new(mut rows: Vec<Row>, place: &Place, findings: &mut Findings) -> Option<Self> {
        let above = header::position(&rows)?;
        for title in rows.drain(..above).filter(|row| !header::is_header(row)) {
            let cells: Vec<&Cell> = title.iter().filter(|cell| cell.is_filled()).collect();
            if cells.len() > 2 || cells.iter().skip(1).any(|cell| cell.is_number()) {
                let help = "move it below the header if it is a unit or a weapon";
                findings.add(
                    place.within(cells[0].span.clone()).warning("this row above the header is skipped", help),
                );
            }
        }
        let header = rows.remove(0);
        let (name_column, section) = header::name_column(&header)?;
        Some(Self { place: place.clone(), section, header, name_column, rows })
    }

    /// Folded.
    pub fn headings(&self) -> Vec<String> {
        self.header.iter().map(|heading| fold(&heading.text)).collect()
    }

    /// Its rows, under `section`. `known` are the keys that a column may name.
    pub fn to_node(&self, section: &str, known: &[&str], findings: &mut Findings) -> Node {
        let (mut found, start) = (Findings::default(), self.place.within(0..0));
        let keys = self.keys(known, &mut found);
        let entries = self.entries(&keys, &mut found);
        if self.rows.is_empty() {
            let help = format!("list the {section} below it");
            found.add(self.at(&self.header[self.name_column]).warning("this header has no rows", help));
        } else if keys.iter().all(Option::is_none) {
            // A warning for each row and column would bury the cause.
            found.drop_warnings();
            found.add(self.nothing_read(section, known));
        }
        findings.append(found);
        Node::table(entries, start.clone(), findings).under(section, &start)
    }

    fn nothing_read(&self, section: &str, known: &[&str]) -> Diagnostic {
        let others = filled(&self.header).filter(|(column, _)| *column != self.name_column);
        let headings = listed(others.map(|(_, heading)| heading.text.as_str()), 6);
        let message =
            format!("nothing was read from `{}`: no stat is among {headings}", self.place.source.name);
        let help = match section {
            "units" => "read it with `--units`, which knows headers such as HP and ATK, and takes `--column`"
                .to_owned(),
            _ => format!("name its columns after keys: {}", listed(known.iter().copied(), 10)),
        };
        self.at(&self.header[self.name_column]).warning(message, help)
    }

    fn entries(&self, keys: &[Option<&str>], findings: &mut Findings) -> Vec<Entry> {
        let is_summary =
            |row: &Row| row.get(self.name_column).is_some_and(|name| is_summary(&name.text, true));
        let has_figures =
            |row: &Row| row.iter().zip(keys).any(|(cell, key)| cell.is_filled() && key.is_some());
        let foot =
            self.rows.iter().rposition(|row| has_figures(row) && !is_summary(row)).map_or(0, |at| at + 1);
        let mut entries = Vec::new();
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| !self.repeats_header(row)) {
            match self.objection(row, at >= foot) {
                Some(objection) => findings.add(objection),
                None => entries.extend(self.entry(row, keys, findings)),
            }
        }
        entries
    }

    fn at(&self, cell: &Cell) -> Place {
        self.place.within(cell.span.clone())
    }

    fn fault(&self, slip: Slip) -> Diagnostic {
        self.place.within(slip.span).error(slip.message, slip.help)
    }

    /// The key of each column that is read, as the rules spell it.
    fn keys<'a>(&self, known: &[&'a str], findings: &mut Findings) -> Vec<Option<&'a str>> {
        let folded: HashMap<String, &str> = known.iter().map(|&known| (fold(known), known)).collect();
        let names = fold(&self.header[self.name_column].text);
        let key = |(column, heading): (usize, &Cell)| {
            let key = fold(granted(&heading.text).unwrap_or(&heading.text));
            if column == self.name_column || !heading.is_filled() {
                return None;
            } else if let Some(&known) = folded.get(&key) {
                return Some(known);
            } else if key == names {
                let message = format!("this is a second `{names}` column");
                findings.add(self.at(heading).error(message, "keep one, or give each table its own sheet"));
            } else {
                findings.add(header::unknown(&heading.text, &self.at(heading), known));
            }
            None
        };
        self.header.iter().enumerate().map(key).collect()
    }

    fn is_named(&self, row: &[Cell], names: &[&str]) -> bool {
        row.get(self.name_column).is_some_and(|name| row::is_among(&name.text, names))
    }

    /// Files joined end to end repeat their header.
    fn repeats_header(&self, row: &[Cell]) -> bool {
        let words = |row: &[Cell]| filled(row).map(|(at, cell)| (at, fold(&cell.text))).collect::<Vec<_>>();
        self.is_named(row, &NAME_HEADINGS) && words(row) == words(&self.header)
    }

    /// Why a row is not read, if it is something other than a unit or a weapon.
    fn objection(&self, row: &[Cell], is_at_foot: bool) -> Option<Diagnostic> {
        let name = row.get(self.name_column).filter(|name| name.words().is_ok())?;
        let skipped = |what: &str| {
            let message = format!("the row `{}` is skipped as {what}", brief(&name.text));
            Some(self.at(name).warning(message, "give it another name if it should be read"))
        };
        if is_summary(&name.text, is_at_foot) {
            skipped("a summary")
        } else if is_comment(&name.text) {
            skipped("a comment")
        } else if self.is_named(row, &NAME_HEADINGS) && header::is_header(row) && !has_digits(row) {
            Some(self.at(name).error("this is a second header", "give each table its own sheet or file"))
        } else {
            None
        }
    }

    fn entry(&self, row: &[Cell], keys: &[Option<&str>], findings: &mut Findings) -> Option<Entry> {
        let (mut stats, mut grants) = (Vec::new(), Vec::new());
        for (column, cell) in filled(row) {
            let Some(heading) = self.header.get(column).filter(|heading| heading.is_filled()) else {
                findings.add(self.stray(cell, column));
                continue;
            };
            let Some(key) = keys[column] else { continue };
            let value =
                findings.keep(cell.value(key).map_err(|slip| self.fault(slip))).unwrap_or(Value::Faulty);
            let list = if granted(&heading.text).is_some() { &mut grants } else { &mut stats };
            list.push(Entry {
                key: key.to_owned(),
                place: self.at(heading),
                node: Node { value, place: self.at(cell) },
            });
        }
        let has_figures = !stats.is_empty() || !grants.is_empty();
        let Some(name) = row.get(self.name_column).filter(|name| name.is_filled()) else {
            let (place, help) = (self.at(filled(row).next()?.1), "fill in its name, or clear the row");
            findings.add(if has_figures {
                place.error("this row has no name", help)
            } else {
                place.warning("this row is skipped", help)
            });
            return None;
        };
        let place = self.at(name);
        if !has_figures {
            findings.add(place.warning(
                format!("the row `{}` has no figures, and is skipped", brief(&name.text)),
                "fill it in, or clear it",
            ));
            return None;
        }
        if !grants.is_empty() {
            stats.push(Entry {
                key: "grants".into(),
                place: place.clone(),
                node: Node::table(grants, place.clone(), findings),
            });
        }
        Some(Entry {
            key: findings.keep(name.words().map_err(|slip| self.fault(slip)))?.to_owned(),
            node: Node::table(stats, place.clone(), findings),
            place,
        })
    }

    /// What to say of a cell under no heading.
    fn stray(&self, cell: &Cell, column: usize) -> Diagnostic {
        shifted(cell, &self.place).filter(|_| column >= self.header.len()).unwrap_or_else(|| {
            let help = if self.place.source.is_grid { "give its column a heading" } else { row::STRAY_HELP };
            self.at(cell)
                .warning(format!("`{}` is under no heading, and is skipped", brief(&cell.text)), help)
        })
    }
}

fn filled(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> {
    row.iter().enumerate().filter(|(_, cell)| cell.is_filled())
}
