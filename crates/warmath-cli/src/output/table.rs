//! Plain tables: a bold header, text to the left and numbers to the right.

use std::io;

use anstyle::Style;
use comfy_table::{CellAlignment, presets};
use warmath::internal::printable;

use super::{BOLD, Out};

pub struct Table {
    table: comfy_table::Table,
    styles: Vec<Style>,
}

impl Table {
    /// A heading that begins with `>` has its column aligned to the right.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let headings: Vec<String> =
            headings.into_iter().map(|heading| printable(heading.as_ref()).into_owned()).collect();
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(headings.iter().map(|heading| heading.strip_prefix('>').unwrap_or(heading)));
        for (column, heading) in table.column_iter_mut().zip(&headings) {
            column.set_padding((0, 2));
            column.set_cell_alignment(if heading.starts_with('>') {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        Self { table, styles: vec![BOLD] }
    }

    pub fn row(&mut self, style: Style, cells: impl IntoIterator<Item = String>) {
        self.table.add_row(cells.into_iter().map(|cell| printable(&cell).into_owned()).collect::<Vec<_>>());
        self.styles.push(style);
    }

    /// Prints it and an empty line, if it has any rows.
    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        if self.styles.len() == 1 {
            return Ok(());
        }
        self.table
            .lines()
            .zip(&self.styles)
            .try_for_each(|(line, &style)| out.line(style, line.trim_end()))?;
        out.gap()
    }
}
