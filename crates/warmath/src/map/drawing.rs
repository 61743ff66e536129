//! Reads a map as people draw it: a line for each row, and a letter for each cell.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, Grid, Map, Neighbours, Terrain, Tile};
use crate::input::diagnostic::{Diagnostic, Place};
use crate::input::document::Node;
use crate::limits;
use crate::model::Side;
use crate::text::{counted, grouped, printable};

const OPEN: char = '.';
pub(super) const WALL: char = '#';
const STARTS: [char; 2] = ['a', 'b'];
/// No terrain can have these.
pub(crate) const RESERVED_LETTERS: [char; 4] = [OPEN, WALL, STARTS[0], STARTS[1]];
/// One of these may stand between all cells, as in a map from a spreadsheet, and perhaps a space after it.
const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

#[derive(Debug)]
pub(crate) struct Drawing {
    pub map: Arc<Map>,
    /// By side: the cells that are marked for it, in reading order. There is at least one.
    pub starts: [Vec<Cell>; 2],
    /// By side: where the last of them is drawn.
    pub last_starts: [Place; 2],
}

struct Row<'a> {
    text: &'a str,
    /// That of its text, or else of all the text that it is in.
    place: Place,
}

impl Row<'_> {
    /// Each cell's letter, and where in the row it is.
    fn cells(&self, pitch: usize) -> impl Iterator<Item = (Range<usize>, char)> {
        let letters = self.text.char_indices().step_by(pitch);
        letters.map(|(at, letter)| (at..at + letter.len_utf8(), letter))
    }

    /// Whether its cells are so many letters apart, with only separators between them.
    fn has_pitch(&self, pitch: usize) -> bool {
        self.text.chars().enumerate().all(|(at, letter)| match at % pitch {
            0 => !SEPARATORS.contains(&letter),
            1 => SEPARATORS.contains(&letter) && (pitch == 2 || letter != ' '),
            _ => letter == ' ',
        })
    }

    fn at(&self, span: Range<usize>) -> Place {
        self.place.narrow(self.text, span)
    }
}

impl Drawing {
    /// `node` is text, or a list of rows.
    pub fn read(node: &Node, terrains: &[Terrain], neighbours: Neighbours) -> Result<Self, Diagnostic> {
        let rows = rows(node);
        let pitch = pitch_of(&rows);
        let mut tiles = Vec::new();
        let mut starts = [Vec::new(), Vec::new()];
        let mut last_starts = [None, None];
        for (y, row) in rows.iter().enumerate() {
            for (x, (span, letter)) in row.cells(pitch).enumerate() {
                let fault = |problem: String, help: String| {
                    row.at(span.clone()).error(format!("row {}, cell {}: {problem}", y + 1, x + 1), help)
                };
                if x.max(y) >= limits::MAP_SIDE || tiles.len() >= limits::MAP_CELLS {
                    let [side, cells] = [limits::MAP_SIDE, limits::MAP_CELLS].map(grouped);
                    let problem =
                        format!("the map is past the limit of {side} cells a side, or {cells} in all");
                    return Err(fault(problem, "draw a smaller one".into()));
                }
                let folded = letter.to_lowercase().next().unwrap_or(letter);
                if let Some(side) = Side::BOTH.into_iter().find(|&side| STARTS[side] == folded) {
                    starts[side].push(Cell { y: y as u16, x: x as u16 });
                    last_starts[side] = Some((row, span.clone()));
                }
                let unknown = || {
                    let shown = printable(&letter.to_string()).into_owned();
                    fault(format!("`{shown}` is no letter of this map"), remedy(letter, terrains))
                };
                tiles.push(tile(folded, terrains).ok_or_else(unknown)?);
            }
        }
        let width = common_width(&rows, pitch)?;
        let last_start = |side: Side| {
            let letter = STARTS[side];
            let help = format!("write `{letter}` in the cells where it starts");
            let unmarked = || node.place.error(format!("the map has no cell for army {letter}"), help);
            last_starts[side].clone().map(|(row, span)| row.at(span)).ok_or_else(unmarked)
        };
        let last_starts = [last_start(Side::A)?, last_start(Side::B)?];
        let grid = Grid::new(width as u16, rows.len() as u16, neighbours);
        let tile_at = |cell: Cell| tiles[usize::from(cell.y) * width + usize::from(cell.x)];
        Ok(Self { map: Arc::new(Map::new(grid, terrains.to_vec(), tile_at)), starts, last_starts })
    }
}

/// Row by row, whether or not they make a sound map.
pub(crate) fn letters_of(node: &Node) -> Vec<Vec<char>> {
    let rows = rows(node);
    let pitch = pitch_of(&rows);
    let letters = |row: &Row| row.cells(pitch).take(limits::MAP_SIDE + 1).map(|(_, letter)| letter).collect();
    rows.iter().map(letters).collect()
}

fn pitch_of(rows: &[Row]) -> usize {
    [2, 3].into_iter().find(|&pitch| rows.iter().all(|row| row.has_pitch(pitch))).unwrap_or(1)
}

/// Without indentation and empty lines, and no more than it takes to pass the limit.
fn rows(node: &Node) -> Vec<Row<'_>> {
    let rows_of = |item| {
        let Node { place, .. }: &Node = item;
        let lines = item.as_text().unwrap_or("").split(['\n', '\r']).map(str::trim);
        // Line ends and escapes make the text differ from what is written, so each row is looked for there.
        let mut rest = place.span.clone();
        lines.filter(|line| !line.trim_matches(SEPARATORS).is_empty()).map(move |text| {
            let found = place.within(rest.clone()).text().find(text).map(|offset| rest.start + offset);
            rest.start = found.map_or(rest.end, |start| start + text.len());
            Row { text, place: found.map_or(place.clone(), |start| place.within(start..rest.start)) }
        })
    };
    node.items().iter().flat_map(rows_of).take(limits::MAP_SIDE + 1).collect()
}

fn tile(letter: char, terrains: &[Terrain]) -> Option<Tile> {
    match letter {
        WALL => Some(Tile::Wall),
        _ if RESERVED_LETTERS.contains(&letter) => Some(Tile::Open),
        _ => terrains.iter().position(|terrain| terrain.letter == letter).map(|at| Tile::Terrain(at as u8)),
    }
}

fn remedy(letter: char, terrains: &[Terrain]) -> String {
    if SEPARATORS.contains(&letter) || letter.is_whitespace() {
        return "write `.` for open ground, and put one separator between all cells or none".into();
    }
    let letters = RESERVED_LETTERS.into_iter().chain(terrains.iter().map(|terrain| terrain.letter));
    let letters: Vec<String> = letters.map(String::from).collect();
    let key =
        if letter.is_ascii_alphanumeric() { letter.to_string() } else { format!("{:?}", letter.to_string()) };
    format!(
        "a map holds only {}; to add one, write `terrain.{key} = {{ cost = 2 }}` under `[field]`",
        letters.join(" ")
    )
}

/// The width of most rows, if it is that of all.
fn common_width(rows: &[Row], pitch: usize) -> Result<usize, Diagnostic> {
    let widths: Vec<usize> = rows.iter().map(|row| row.cells(pitch).count()).collect();
    let rows_with = |width: &usize| widths.iter().filter(|other| *other == width).count();
    let usual = widths.iter().rev().copied().max_by_key(rows_with).unwrap_or(0);
    let Some(y) = widths.iter().position(|&width| width != usual) else { return Ok(usual) };
    let (span, _) = rows[y].cells(pitch).take(usual + 1).last().expect("a row is not empty");
    let others = if rows.len() == 2 { "the other has" } else { "most have" };
    let message = format!(
        "the map is ragged: row {} has {}, and {others} {usual}",
        y + 1,
        counted(widths[y] as u64, "cell")
    );
    Err(rows[y].at(span).error(message, "make all rows as long, with `.` for open ground or `#` for wall"))
}
