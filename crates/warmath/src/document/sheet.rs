//! Reads a spreadsheet of units or weapons.

use std::ops::Range;
use std::path::Path;

use super::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Findings, Place, Source};
use crate::limits;
use crate::text::{brief, closest, fold, grouped};

/// The heading of the first column, and the table that such a sheet fills.
const KINDS: [(&str, &str); 3] = [("name", "units"), ("weapon", "weapons"), ("unit", "units")];

#[derive(Debug)]
struct Cell {
    text: String,
    span: Range<usize>,
}

/// A sheet whose columns have no meaning yet: other files may still define abilities.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub place: Place,
    /// `units` or `weapons`.
    pub section: &'static str,
    header: Vec<Cell>,
    name_column: usize,
    rows: Vec<Vec<Cell>>,
}

/// Reads a CSV, TSV or xlsx file.
pub(crate) fn read_sheets(
    path: &Path,
    is_workbook: bool,
    findings: &mut Findings,
) -> Result<Vec<Sheet>, Diagnostic> {
    let sources = if is_workbook {
        super::workbook::sheets_as_csv(path)?
    } else {
        vec![Source::read(path, limits::SCENARIO_BYTES)?]
    };
    let help = "give it a header row with a `name` column for units, or a `weapon` column for weapons";
    let (mut sheets, mut skipped) = (Vec::new(), Vec::new());
    for place in sources.into_iter().map(Place::whole) {
        match Sheet::parse(&place, findings)? {
            Some(sheet) => sheets.push(sheet),
            None => skipped.push(place.within(0..0)),
        }
    }
    if sheets.is_empty() {
        let fault = Diagnostic::error(format!("`{}` has no `name` or `weapon` column", path.display()), help);
        return Err(skipped.first().map_or(fault.clone(), |place| fault.at(place)));
    }
    skipped.iter().for_each(|place| findings.add(place.warning("this sheet is skipped", help)));
    Ok(sheets)
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Vec<Cell>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // The text is valid UTF-8 and rows may differ in length, so no record can fail.
    let rows = reader.into_records().flatten().map(|record| {
        let mut at = record.position().map_or(0, |position| position.byte() as usize);
        at += text[at..].len() - text[at..].trim_start_matches(['\r', '\n']).len();
        let cell = |written: &str| {
            let written = written.trim();
            let window = &text[at..text.floor_char_boundary(at + written.len() + 200)];
            let span = window.find(written).map_or(at..at, |offset| at + offset..at + offset + written.len());
            at = span.end;
            Cell { text: written.to_owned(), span }
        };
        record.iter().take(limits::SHEET_CELLS + 1).map(cell).collect::<Vec<_>>()
    });
    rows.filter(|row| row.iter().any(|cell| !cell.text.is_empty()))
}

fn name_column(row: &[Cell]) -> Option<(usize, &'static str)> {
    KINDS.iter().find_map(|(heading, section)| {
        Some((row.iter().position(|cell| fold(&cell.text) == *heading)?, *section))
    })
}

impl Sheet {
    fn parse(place: &Place, findings: &mut Findings) -> Result<Option<Self>, Diagnostic> {
        let text = place.text();
        let header_width = |separator: &u8| {
            let is_header = |row: &Vec<Cell>| {
                name_column(row).is_some() && row.iter().filter(|cell| !cell.text.is_empty()).count() > 1
            };
            split(text, *separator)
                .take(100)
                .enumerate()
                .find(|(_, row)| is_header(row))
                .map(|(above, row)| (row.len(), above))
        };
        let widest =
            b",;\t|".iter().filter_map(|separator| Some((header_width(separator)?, *separator))).max();
        let Some(((_, above), separator)) = widest else { return Ok(None) };
        let (mut rows, mut cells) = (Vec::new(), 0);
        for row in split(text, separator) {
            cells += row.len();
            if cells > limits::SHEET_CELLS {
                let message =
                    format!("this sheet is past the limit of {} cells", grouped(limits::SHEET_CELLS));
                return Err(place
                    .within(row[0].span.clone())
                    .error(message, "split it, or remove what is not needed"));
            }
            rows.push(row);
        }
        for title in
            rows.drain(..above).filter(|row| row.iter().filter(|cell| !cell.text.is_empty()).count() > 2)
        {
            let help = "move it below the header if it is a unit or a weapon";
            findings.add(
                place.within(title[0].span.clone()).warning("this row above the header is skipped", help),
            );
        }
        let header = rows.remove(0);
        Ok(name_column(&header).map(|(name_column, section)| Self {
            place: place.clone(),
            section,
            header,
            name_column,
            rows,
        }))
    }

    /// `known` are the keys that a column may name.
    pub fn into_node(self, known: &[&str], findings: &mut Findings) -> Node {
        let is_read: Vec<bool> =
            (0..self.header.len()).map(|column| self.check_heading(column, known, findings)).collect();
        let rows: Vec<Entry> =
            self.rows.iter().filter_map(|row| self.entry(row, &is_read, findings)).collect();
        Node::table(rows, self.place.within(0..0), findings).under(self.section, &self.place.within(0..0))
    }

    fn at(&self, cell: &Cell) -> Place {
        self.place.within(cell.span.clone())
    }

    fn check_heading(&self, column: usize, known: &[&str], findings: &mut Findings) -> bool {
        let heading = &self.header[column];
        let name = granted(&heading.text).unwrap_or(&heading.text);
        let is_known = known.iter().any(|known| fold(known) == fold(name));
        if column == self.name_column || heading.text.is_empty() || is_known {
            return is_known;
        }
        let likely = closest(name, known.iter().copied());
        findings.add(
            match likely.filter(|likely| {
                name.len() > 4 && strsim::damerau_levenshtein(&fold(name), &fold(likely)) == 1
            }) {
                Some(likely) => self
                    .at(heading)
                    .error(format!("unknown column `{name}`"), format!("did you mean `{likely}`?")),
                None => {
                    let help = likely.map_or("it is neither a stat nor an ability".into(), |likely| {
                        format!("rename it if you meant `{likely}`")
                    });
                    self.at(heading)
                        .warning(format!("the column `{}` is skipped", brief(&heading.text)), help)
                }
            },
        );
        false
    }

    fn entry(&self, row: &[Cell], is_read: &[bool], findings: &mut Findings) -> Option<Entry> {
        let (mut stats, mut grants) = (Vec::new(), Vec::new());
        let filled = || row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty());
        for (column, cell) in filled() {
            let Some(heading) = self.header.get(column).filter(|heading| !heading.text.is_empty()) else {
                let help = "give its column a heading; put \"quotes\" round a cell that holds the separator";
                findings.add(
                    self.at(cell).warning(
                        format!("`{}` is under no heading, and is skipped", brief(&cell.text)),
                        help,
                    ),
                );
                continue;
            };
            if is_read[column] {
                let node = Node {
                    value: findings.keep(self.value(cell)).unwrap_or(Value::Faulty),
                    place: self.at(cell),
                };
                let list = if granted(&heading.text).is_some() { &mut grants } else { &mut stats };
                list.push(Entry {
                    key: granted(&heading.text).unwrap_or(&heading.text).to_owned(),
                    place: self.at(heading),
                    node,
                });
            }
        }
        let Some(name) = row.get(self.name_column).filter(|name| !name.text.is_empty()) else {
            let (place, help) = (self.at(filled().next()?.1), "fill in its name, or clear the row");
            let has_figures = !stats.is_empty() || !grants.is_empty();
            findings.add(if has_figures {
                place.error("this row has no name", help)
            } else {
                place.warning("this row is skipped", help)
            });
            return None;
        };
        let place = self.at(name);
        if stats.is_empty() && grants.is_empty() {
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
            key: unguarded(&name.text).to_owned(),
            node: Node::table(stats, place.clone(), findings),
            place,
        })
    }

    fn value(&self, cell: &Cell) -> Result<Value, Diagnostic> {
        let text = unguarded(&cell.text);
        let number = text.trim_end_matches(['%', ' ', '\u{a0}']).replace(',', ".").replace('\u{2212}', "-");
        if !number.parse::<f64>().is_ok_and(f64::is_finite) {
            return Ok(Value::Text(text.to_owned()));
        }
        if number
            .split_once('.')
            .is_some_and(|(whole, decimals)| decimals.len() == 3 && whole.trim_start_matches('-').len() <= 3)
        {
            let message = format!("`{text}` could be thousands or decimals");
            return Err(self
                .at(cell)
                .error(message, "write a whole number without separators, such as 1000"));
        }
        Ok(Value::Text(number))
    }
}

/// The ability in a heading such as `grants.poison`.
fn granted(heading: &str) -> Option<&str> {
    let (word, ability) = heading.split_once(['.', ' ', ':'])?;
    word.eq_ignore_ascii_case("grants").then(|| ability.trim())
}

/// Takes off the apostrophe that keeps a spreadsheet from running text as a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(crate::text::FORMULA_SIGNS)).unwrap_or(text)
}
