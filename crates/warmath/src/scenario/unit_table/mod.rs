//! Reads a table that is the whole roster, as its owner keeps it.

mod columns;
mod figure;
mod names;
mod note;
mod other_table;

pub(super) use self::columns::{Choice, OwnStat};
use self::columns::{Column, Header, Wanted};
use self::note::{Note, Remark};
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::sheet::{
    Cell, Grid, HEADER_DEPTH, Row, has_digits, is_comment, is_summary, read_grids, shifted,
};
use crate::input::document::{Entry, Input, Node, Value};
use crate::text::fold;

#[derive(Debug, Clone)]
pub(super) struct UnitTable {
    /// A scenario with nothing but `units`.
    pub tree: Node,
    pub note: String,
}

/// `None` if a fault was noted.
pub(super) fn read(
    input: &Input,
    choices: &[Choice],
    own: Option<&[OwnStat]>,
    findings: &mut Findings,
) -> Result<Option<UnitTable>, Diagnostic> {
    let file = input.path.display().to_string();
    if input.extension() == "toml" {
        return Err(Diagnostic::error(format!("`{file}` is no table"), "give a TOML file with `--rules`"));
    }
    let wanted = Wanted::new(choices, own);
    let rank = |rows: &mut dyn Iterator<Item = Row>| rows.map(|row| (wanted.count_in(&row), row.len())).max();
    let mut grids = read_grids(input, &rank, findings)?;
    grids.retain(|grid| !grid.rows.is_empty());
    let mut reader = Reader { wanted: &wanted, units: Vec::new(), note: Note::default(), findings };
    let (tables, others): (Vec<&Grid>, Vec<&Grid>) =
        grids.iter().partition(|grid| wanted.is_met_by(&reader.header_of(grid).1));
    // With no fit sheet, reading the nearest says what it lacks.
    let named_stats = |grid: &&&Grid| wanted.count_in(&grid.rows[reader.header_of(grid).0]);
    let Some(&first) = tables.first().or(others.iter().rev().max_by_key(named_stats)) else {
        let empty =
            Diagnostic::error(format!("`{file}` is empty"), "give it a header row, and a row for each unit");
        return if reader.findings.has_errors() { Ok(None) } else { Err(empty) };
    };
    for grid in [first].into_iter().chain(tables.into_iter().skip(1)) {
        reader.read_grid(grid)?;
    }
    let Reader { mut units, mut note, findings, .. } = reader;
    others.iter().for_each(|grid| note.remark(Remark::Sheet, &grid.place.source.name));
    let place = first.place.within(0..0);
    if units.is_empty() && !findings.has_errors() {
        let help = "give each unit a row with its name and health, or choose other columns with `--column`";
        return Err(place.error(format!("no row of `{file}` has both a name and health"), help));
    }
    names::make_distinct(&mut units, &mut note);
    let note = note.text(&file, units.len());
    Ok(Some(UnitTable { tree: Node::table(units, place.clone(), findings).under("units", &place), note }))
}

struct Reader<'a> {
    wanted: &'a Wanted<'a>,
    units: Vec<Entry>,
    note: Note,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    /// The first of the top rows that names most stats, and its position.
    fn header_of<'g>(&self, grid: &'g Grid) -> (usize, Header<'g>) {
        let depth = if grid.last_parts.is_empty() { HEADER_DEPTH.min(grid.rows.len()) } else { 1 };
        let rank = |&at: &usize| {
            let row = &grid.rows[at];
            (self.wanted.count_in(row), row.iter().filter(|cell| cell.is_filled()).count() > 1)
        };
        let position = (0..depth).rev().max_by_key(rank).unwrap_or(0);
        (position, Header::new(&grid.rows[position], &grid.last_parts, &grid.place))
    }

    fn read_grid(&mut self, grid: &Grid) -> Result<(), Diagnostic> {
        let (mut position, mut header) = self.header_of(grid);
        for row in grid.rows[..position].iter().filter(|row| row.iter().skip(1).any(Cell::is_number)) {
            self.note.remark(Remark::AboveHeader, first_text(row));
        }
        // Tables joined end to end each bring a header, and may differ in the order of their columns.
        loop {
            let columns = self.wanted.find(&header)?;
            let (headings, below) = (&grid.rows[position], &grid.rows[position + 1..]);
            let wanted = self.wanted;
            let is_header = |row: &Row| !has_health(row, &columns) && wanted.count_in(row) > 1;
            let heads_units =
                |row: &Row| is_header(row) && wanted.is_met_by(&Header::new(row, &[], &grid.place));
            let heads_other = |at: usize| {
                other_table::begins_at(grid, position + 1 + at, &columns) && !heads_units(&below[at])
            };
            let ends_table = |&at: &usize| is_header(&below[at]) || heads_other(at);
            let mut length = (0..below.len()).find(ends_table).unwrap_or(below.len());
            self.note.header(headings, &columns);
            self.read_rows(grid, &below[..length], headings.len(), &columns);
            if length < below.len() && heads_other(length) {
                self.note.remark(Remark::OtherTable, first_text(&below[length]));
                length += below[length..].iter().take_while(|row| !heads_units(row)).count();
            }
            let Some(next) = below.get(length) else { return Ok(()) };
            position += 1 + length;
            header = Header::new(next, &[], &grid.place);
        }
    }

    /// `width` is that of their header.
    fn read_rows(&mut self, grid: &Grid, rows: &[Row], width: usize, columns: &[Column]) {
        let is_unit = |row: &Row| has_health(row, columns) && !is_summary(&cell(row, &columns[0]).text, true);
        let foot = rows.iter().rposition(is_unit).map_or(0, |at| at + 1);
        let locate = |slip: Slip| grid.place.within(slip.span).error(slip.message, slip.help);
        for (at, row) in rows.iter().enumerate() {
            let read = match row.iter().skip(width).find_map(|cell| shifted(cell, &grid.place)) {
                Some(fault) => Err(fault),
                None => self.read_row(grid, row, columns, at >= foot).map_err(locate),
            };
            self.findings.keep(read);
        }
    }

    fn read_row(&mut self, grid: &Grid, row: &Row, columns: &[Column], is_at_foot: bool) -> Result<(), Slip> {
        let name_cell = cell(row, &columns[0]);
        figure::refuse_nested("name", name_cell)?;
        let name = name_cell.words()?.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(remark) = objection(&name, row, columns, is_at_foot)? {
            self.note.remark(remark, if remark == Remark::NoName { first_text(row) } else { &name });
            return Ok(());
        }
        let mut stats = Vec::new();
        for column in &columns[1..] {
            let cell = cell(row, column);
            let Some(figure) = figure::read(self.wanted.read_like(column.key), cell)? else {
                if column.key == "attack" {
                    self.note.remark(Remark::NoAttack, &name);
                }
                continue;
            };
            if let Some(conversion) = figure.conversion {
                self.note.conversion(column.key, conversion, cell, &figure.value);
            }
            let place = column.choice.map_or_else(|| grid.at(cell), |choice| choice.place.clone());
            let node = Node { value: figure.value, place: grid.at(cell) };
            stats.push(Entry { key: column.key.to_owned(), place, node });
        }
        let place = grid.at(name_cell);
        self.units.push(Entry { key: name, node: Node::table(stats, place.clone(), self.findings), place });
        Ok(())
    }
}

/// Why a row is no unit.
fn objection(name: &str, row: &Row, columns: &[Column], is_at_foot: bool) -> Result<Option<Remark>, Slip> {
    if is_summary(name, is_at_foot) || is_comment(name) {
        return Ok(Some(Remark::NoUnit));
    }
    if fold(name).is_empty() {
        return Ok(Some(Remark::NoName));
    }
    let is_alive = match figure::read("health", cell(row, &columns[1]))?.map(|figure| figure.value) {
        Some(Value::Whole(health)) => health > 0,
        Some(_) => has_health(row, columns),
        None => false,
    };
    Ok((!is_alive).then_some(Remark::NoHealth))
}

/// A word such as `varies` is no health.
fn has_health(row: &Row, columns: &[Column]) -> bool {
    let health = cell(row, &columns[1]);
    has_digits(std::slice::from_ref(health)) || health.text.contains('{')
}

fn cell<'a>(row: &'a Row, column: &Column) -> &'a Cell {
    static BLANK: Cell = Cell::BLANK;
    row.get(column.index).unwrap_or(&BLANK)
}

fn first_text(row: &Row) -> &str {
    row.iter().find(|cell| cell.is_filled()).map_or("", |cell| &cell.text)
}
