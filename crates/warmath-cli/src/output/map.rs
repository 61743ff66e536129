//! Small maps of the world, at its start and at its end.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use warmath::{Event, Side};

use super::{BOLD, DIM, Out, side_style};

/// In characters, each of which is about twice as tall as it is wide.
const MOST_COLUMNS: u32 = 76;
const MOST_ROWS: u32 = 18;

/// Only positions are kept, so that a million creatures cost little.
#[derive(Default)]
pub struct Maps {
    size: [u32; 2],
    creatures: Vec<Option<(Option<Side>, [u32; 2])>>,
    items: Vec<Option<[u32; 2]>>,
    first: Option<Vec<Vec<Patch>>>,
}

/// The cells that one character stands for.
#[derive(Clone, Copy, Default)]
struct Patch {
    heads: [u32; 2],
    has_troll: bool,
    has_item: bool,
}

impl Patch {
    fn glyph(self) -> (char, Style) {
        let side = if self.heads[0] >= self.heads[1] { Side::A } else { Side::B };
        match self.heads {
            [0, 0] if self.has_troll => ('T', AnsiColor::Magenta.on_default().bold()),
            [0, 0] => (if self.has_item { '+' } else { '.' }, DIM),
            [orcs, elves] if orcs == elves => ('x', BOLD),
            heads if heads[side] == 1 => (['o', 'e'][side], side_style(Some(side))),
            _ => (['O', 'E'][side], side_style(Some(side)).bold()),
        }
    }
}

impl Maps {
    pub fn see(&mut self, event: &Event) {
        match *event {
            Event::Grid { width, height, .. } => self.size = [width, height],
            Event::Joined { side, at: Some(at), .. } => self.creatures.push(Some((side, at))),
            Event::Dropped { at, .. } => self.items.push(Some(at)),
            Event::Round { number: 1, .. } if self.size != [0; 2] => self.first = Some(self.patches()),
            Event::Moved { unit, to, .. } => self
                .creatures
                .get_mut(unit as usize)
                .into_iter()
                .flatten()
                .for_each(|creature| creature.1 = to),
            Event::Died { unit, .. } => {
                self.creatures.get_mut(unit as usize).into_iter().for_each(|creature| *creature = None)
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
        for &(side, at) in self.creatures.iter().flatten() {
            mark(at, &|patch| match side {
                Some(side) => patch.heads[side] += 1,
                None => patch.has_troll = true,
            });
        }
        self.items.iter().flatten().for_each(|&at| mark(at, &|patch| patch.has_item = true));
        rows
    }

    /// Prints nothing for another game.
    pub fn print(&self, out: &mut Out) -> io::Result<()> {
        if self.size == [0; 2] {
            return Ok(());
        }
        let last = self.patches();
        let maps = [("At the start", self.first.as_ref().unwrap_or(&last)), ("At the end", &last)];
        let width = last[0].len().max(12) + 4;
        for group in maps.chunks(if 2 * width <= MOST_COLUMNS as usize + 4 { 2 } else { 1 }) {
            out.line(
                BOLD,
                group.iter().map(|(title, _)| format!("{title:width$}")).collect::<String>().trim_end(),
            )?;
            for row in 0..last.len() {
                for (position, (_, map)) in group.iter().enumerate() {
                    write!(out, "{:1$}", "", position * (width - map[row].len()))?;
                    for (glyph, style) in map[row].iter().map(|patch| patch.glyph()) {
                        write!(out, "{}", out.paint(style, glyph))?;
                    }
                }
                out.gap()?;
            }
        }
        out.line(DIM, "o orc  O orcs  e elf  E elves  x as many of each  T troll  + item")?;
        out.gap()
    }
}
