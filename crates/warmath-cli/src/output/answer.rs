//! The tables of a lab's answer.

use std::io;

use warmath::internal::{self, Cell, Tone, printable};

use super::bars::bar;
use super::table::Table;
use super::{DIM, Out, PLAIN, side_style};

pub fn print_tables(tables: &[internal::Table], out: &mut Out) -> io::Result<()> {
    let mut has_open_notes = false;
    for table in tables {
        if table.rows.is_empty() && table.notes.is_empty() && table.verbatim.is_none() {
            continue;
        }
        if has_open_notes {
            out.gap()?;
        }
        columns(table).print(out)?;
        table.notes.iter().try_for_each(|note| out.line(DIM, printable(note)))?;
        has_open_notes = !table.notes.is_empty();
        if let Some(text) = &table.verbatim {
            for line in text.lines() {
                out.line(if line.starts_with('#') { DIM } else { PLAIN }, printable(line))?;
            }
            out.gap()?;
        }
    }
    Ok(())
}

fn columns(table: &internal::Table) -> Table {
    let mut columns = Table::new(&table.headings);
    for (tone, cells) in &table.rows {
        let style = match tone {
            Tone::Plain => PLAIN,
            Tone::Faint => DIM,
            Tone::Side(side) => side_style(Some(*side)),
        };
        let text = |cell: &Cell| match cell {
            Cell::Text(text) => text.clone(),
            Cell::Bar(share, width) => bar(*share, *width),
        };
        columns.row(style, cells.iter().map(text));
    }
    columns
}
