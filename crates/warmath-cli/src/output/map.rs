//! Small pictures of the world or of a map, at the start of a battle and at its end.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use warmath::internal::printable;
use warmath::{Event, GameKind, Side};

use super::{BOLD, DIM, Out, side_style};

/// In characters, each of which is about twice as tall as it is wide.
const MOST_COLUMNS: u32 = 76;
const MOST_ROWS: u32 = 18;

/// Only positions are kept, so that a million creatures cost little.
#[derive(Default)]
pub struct Maps {
    is_world: bool,
    size: [u32; 2],
    /// Each with whether it lives.
    creatures: Vec<(Option<Side>, [u32; 2], bool)>,
    /// Each with its letter and its name.
    terrains: Vec<(char, String, Vec<[u32; 2]>)>,
    items: Vec<Option<[u32; 2]>>,
    first: Option<Vec<Vec<Patch>>>,
}

/// The cells that one character stands for.
#[derive(Clone, Copy, Default)]
struct Patch {
    heads: [u32; 2],
    has_troll: bool,
    has_item: bool,
    terrain: Option<char>,
}

impl Patch {
    /// `letters` are the sides'.
    fn glyph(self, letters: [char; 2]) -> (char, Style) {
        let side = if self.heads[0] >= self.heads[1] { Side::A } else { Side::B };
        match self.heads {
            [0, 0] if self.has_troll => ('T', AnsiColor::Magenta.on_default().bold()),
            [0, 0] => (if self.has_item { '+' } else { self.terrain.unwrap_or('.') }, DIM),
            [first, second] if first == second => ('x', BOLD),
            heads if heads[side] == 1 => (letters[side], side_style(Some(side))),
            _ => (letters[side].to_ascii_uppercase(), side_style(Some(side)).bold()),
        }
    }
}

impl Maps {
    pub fn new(game: GameKind) -> Self {
        Self { is_world: game == GameKind::World, ..Self::default() }
    }

    pub fn see(&mut self, event: &Event) {
        match *event {
            Event::Grid { width, height, .. } => self.size = [width, height],
            Event::Joined { side, at: Some(at), .. } => self.creatures.push((side, at, true)),
            Event::Terrain { letter, ref name, ref cells, .. } => {
                self.terrains.push((narrow_letter(letter), printable(name).into_owned(), cells.clone()))
            }
            Event::Dropped { at, .. } => self.items.push(Some(at)),
            Event::Round { number: 1, .. } if self.size != [0; 2] => self.first = Some(self.patches()),
            Event::Moved { unit, to, .. } => {
                self.creatures.get_mut(unit as usize).into_iter().for_each(|creature| creature.1 = to)
            }
            Event::Died { unit, .. } | Event::Revived { unit, .. } => {
                let is_alive = matches!(event, Event::Revived { .. });
                self.creatures.get_mut(unit as usize).into_iter().for_each(|creature| creature.2 = is_alive)
            }
            Event::Took { item, .. } => {
                self.items.get_mut(item as usize).into_iter().for_each(|item| *item = None)
            }
            _ => {}
        }
    }

    fn patches(&self) -> Vec<Vec<Patch>> {
        let [width, height] = self.size.map(|length| length.max(1));
        let across = width.div_ceil(MOST_COLUMNS).max(height.div_ceil(2 * MOST_ROWS));
        let down = if across == 1 && height <= MOST_ROWS { 1 } else { 2 * across };
        let mut rows =
            vec![vec![Patch::default(); width.div_ceil(across) as usize]; height.div_ceil(down) as usize];
        let mut mark = |[x, y]: [u32; 2], change: &dyn Fn(&mut Patch)| {
            change(&mut rows[(y.min(height - 1) / down) as usize][(x.min(width - 1) / across) as usize]);
        };
        for (letter, _, cells) in self.terrains.iter().rev() {
            cells.iter().for_each(|&at| mark(at, &|patch| patch.terrain = Some(*letter)));
        }
        for &(side, at, _) in self.creatures.iter().filter(|creature| creature.2) {
            mark(at, &|patch| match side {
                Some(side) => patch.heads[side] += 1,
                None => patch.has_troll = true,
            });
        }
        self.items.iter().flatten().for_each(|&at| mark(at, &|patch| patch.has_item = true));
        rows
    }

    /// Prints nothing for a battle without a grid.
    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        if self.size == [0; 2] {
            return Ok(());
        }
        let last = self.patches();
        let maps = [("At the start", self.first.as_ref().unwrap_or(&last)), ("At the end", &last)];
        let letters = if self.is_world { ['o', 'e'] } else { ['a', 'b'] };
        let width = last[0].len().max(12) + 4;
        for group in maps.chunks(if 2 * width <= MOST_COLUMNS as usize + 4 { 2 } else { 1 }) {
            out.line(
                BOLD,
                group.iter().map(|(title, _)| format!("{title:width$}")).collect::<String>().trim_end(),
            )?;
            for row in 0..last.len() {
                for (position, (_, map)) in group.iter().enumerate() {
                    write!(out, "{:1$}", "", position * (width - map[row].len()))?;
                    for (glyph, style) in map[row].iter().map(|patch| patch.glyph(letters)) {
                        write!(out, "{}", out.paint(style, glyph))?;
                    }
                }
                out.gap()?;
            }
        }
        out.line(DIM, self.key(last[0].len() * last.len() < (self.size[0] * self.size[1]) as usize))?;
        out.gap()
    }

    fn key(&self, is_shrunk: bool) -> String {
        let fighters = match (self.is_world, is_shrunk) {
            (true, _) => "o orc  O orcs  e elf  E elves  x as many of each  T troll  + item",
            (false, true) => "a, b a unit  A, B several  x as many of each",
            (false, false) => "a, b a unit",
        };
        self.terrains
            .iter()
            .filter(|(letter, name, _)| *name != letter.to_string())
            .fold(fighters.to_owned(), |key, (letter, name, _)| format!("{key}  {letter} {name}"))
    }
}

/// A terrain's letter, or a stand-in for one that would not take exactly one column.
pub fn narrow_letter(letter: char) -> char {
    if letter.is_ascii_graphic() { letter } else { '?' }
}
