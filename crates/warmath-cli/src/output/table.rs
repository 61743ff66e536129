//! Plain tables: a bold header, text to the left and numbers to the right.

use std::io;

use anstyle::Style;
use comfy_table::{CellAlignment, presets};
use warmath::internal::printable;

use super::{BOLD, Out};

pub struct Table {
    headings: Vec<String>,
    rows: Vec<(Style, Vec<String>)>,
}

impl Table {
    /// A heading that begins with `>` has its column aligned to the right.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self {
            headings: headings.into_iter().map(|heading| printable(heading.as_ref()).into_owned()).collect(),
            rows: Vec::new(),
        }
    }

    /// One cell for each heading.
    pub fn row(&mut self, style: Style, cells: impl IntoIterator<Item = String>) {
        self.rows.push((style, cells.into_iter().map(|cell| printable(&cell).into_owned()).collect()));
    }

    /// Prints it and an empty line. Empty columns are left out, and so is an empty table.
    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        let is_used = |&column: &usize| self.rows.iter().any(|(_, cells)| !cells[column].is_empty());
        let used: Vec<usize> = (0..self.headings.len()).filter(is_used).collect();
        if used.is_empty() {
            return Ok(());
        }
        let headings = || used.iter().map(|&column| &self.headings[column]);
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(headings().map(|heading| heading.strip_prefix('>').unwrap_or(heading)));
        table.add_rows(self.rows.iter().map(|(_, cells)| used.iter().map(|&column| &cells[column])));
        for (column, heading) in table.column_iter_mut().zip(headings()) {
            column.set_padding((0, 2));
            column.set_cell_alignment(if heading.starts_with('>') {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        let styles = [BOLD].into_iter().chain(self.rows.iter().map(|row| row.0));
        table.lines().zip(styles).try_for_each(|(line, style)| out.line(style, line.trim_end()))?;
        out.gap()
    }
}
