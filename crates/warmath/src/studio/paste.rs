//! Cells that are pasted from a spreadsheet.

use super::document::{Document, path};
use super::edit::Edited;
use super::import::with_table;
use crate::input::diagnostic::Error;
use crate::input::document::{Input, KeyPath};
use crate::text::{counted, fold, key_for};

/// A title may stand above a header.
const HEADER_DEPTH: usize = 3;
/// Their tables are read as files are, with all that people put in them.
const ROSTERS: [&str; 2] = ["units", "creatures"];

impl Document<'_> {
    /// `rows` and `columns` are those from the cell that is pasted into. The column of names has an empty path.
    pub(super) fn with_pasted(
        &self,
        section: &[String],
        rows: &[String],
        columns: &[KeyPath],
        text: &str,
    ) -> Result<Edited, Error> {
        let block = cells_of(text);
        let is_header = |line: &str| {
            let words: Vec<&str> = line.split(['\t', ',', ';']).collect();
            words.len() > 1 && words.iter().any(|word| key_for(word) == Some("name") || self.is_noun(word))
        };
        match text.lines().take(HEADER_DEPTH).position(is_header) {
            Some(_) if ROSTERS.contains(&&*section[0]) => {
                with_table(self, &Input::in_memory("pasted.csv", text.as_bytes()))
            }
            Some(at) => {
                let [header, below @ ..] = block.get(at..).unwrap_or(&[]) else {
                    return Ok(self.text.to_owned().into());
                };
                self.with_block(section, &[], &self.columns_of(section, header)?, below).map(Into::into)
            }
            None => {
                let filled = columns.iter().take(block.first().map_or(0, Vec::len));
                let filled: Vec<String> = filled
                    .map(|column| if column.is_empty() { "name".to_owned() } else { column.join(" ") })
                    .collect();
                let notes = (filled.len() > 1).then(|| format!("Pasted into {}.", filled.join(", ")));
                Ok(Edited {
                    text: self.with_block(section, rows, columns, &block)?,
                    notes: notes.into_iter().collect(),
                })
            }
        }
    }

    fn is_noun(&self, word: &str) -> bool {
        self.sections().iter().any(|(_, noun)| fold(word) == *noun)
    }

    fn columns_of(&self, section: &[String], header: &[String]) -> Result<Vec<KeyPath>, Error> {
        let possible = self.possible_columns(section);
        let column = |(at, heading): (usize, &String)| {
            let key = key_for(heading).map_or_else(|| fold(&heading.replace('.', "")), str::to_owned);
            let found = possible.iter().find(|column| fold(&column.concat()) == key).cloned();
            let is_name = at == 0 && (key == "name" || self.is_noun(heading));
            let help = "put the names first, and head the other columns as the grid does";
            is_name
                .then(Vec::new)
                .or(found.filter(|_| at > 0))
                .ok_or_else(|| Error::new(format!("the column `{heading}` has no place here"), help))
        };
        header.iter().enumerate().map(column).collect()
    }

    fn with_block(
        &self,
        section: &[String],
        rows: &[String],
        columns: &[KeyPath],
        block: &[Vec<String>],
    ) -> Result<String, Error> {
        let has_names = columns.first().is_some_and(Vec::is_empty);
        let width = block.iter().map(Vec::len).max().unwrap_or(0);
        if width > columns.len() || !has_names && block.len() > rows.len() {
            let size =
                [(block.len(), "row"), (width, "column")].map(|(count, noun)| counted(count as u64, noun));
            let help = "paste it further up or left; a table with a header row fits anywhere";
            return Err(Error::new(
                format!("a block of {} and {} does not fit here", size[0], size[1]),
                help,
            ));
        }
        let (mut cells, mut new_rows) = (Vec::new(), Vec::new());
        for (at, row) in block.iter().enumerate() {
            let name = if has_names { row[0].trim() } else { &rows[at] };
            let own = [section, &path(&[name])].concat();
            if name.is_empty() && row.iter().any(|cell| !cell.trim().is_empty()) {
                return Err(Error::new(
                    format!("row {} of what was pasted has no name", at + 1),
                    "give it one",
                ));
            } else if !name.is_empty() {
                new_rows.extend((width == 1 && self.get(&own).is_none()).then(|| own.clone()));
                let figures = columns.iter().zip(row).skip(usize::from(has_names));
                cells.extend(figures.map(|(column, text)| ([&own[..], column].concat(), text.as_str())));
            }
        }
        let text = self
            .rewrite()?
            .set(new_rows.into_iter().map(|row| (row, toml_edit::InlineTable::new().into())))?
            .text();
        Document::read(&text)?.with_cells(cells)
    }
}

fn cells_of(text: &str) -> Vec<Vec<String>> {
    // An empty line is an empty cell, which the reader would pass over.
    let lines: Vec<&str> = text.lines().map(|line| if line.is_empty() { "\"\"" } else { line }).collect();
    let text = lines.join("\n");
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(b'\t')
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(|row| row.iter().map(str::to_owned).collect()).collect()
}
