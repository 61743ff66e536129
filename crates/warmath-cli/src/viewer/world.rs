//! The world's grid, shrunk to fit.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use warmath::{Event, Side};

use super::lens::Lens;
use super::screen::tone;
use super::show::Show;

const KEY: &str = "o orc  e elf  OE horde  T troll  + item  * fight";

/// The cells that one character stands for.
#[derive(Clone, Copy, Default)]
struct Patch {
    heads: [u32; 2],
    has_horde: [bool; 2],
    has_troll: bool,
    has_item: bool,
    has_fight: bool,
}

impl Patch {
    fn glyph(self) -> Span<'static> {
        let side = if self.heads[0] >= self.heads[1] { Side::A } else { Side::B };
        match self.heads {
            _ if self.has_fight => "*".red().bold().reversed(),
            _ if self.has_troll => "T".magenta().bold(),
            [0, 0] if self.has_item => "+".green(),
            [0, 0] => "·".dark_gray(),
            _ if self.has_horde[side] => Span::styled(["O", "E"][side], tone(Some(side)).bold()),
            _ => Span::styled(["o", "e"][side], tone(Some(side))),
        }
    }
}

pub fn field(show: &Show, width: usize, height: usize) -> Vec<Line<'static>> {
    let board = show.playhead.board();
    let lens = Lens::new(board, width, height);
    let mut patches = vec![Patch::default(); lens.patches()];
    let index = |cell| lens.index(cell);
    for piece in board.pieces().iter().filter(|piece| piece.is_alive) {
        let patch = &mut patches[index(piece.at.unwrap_or_default())];
        match piece.side {
            Some(side) => {
                patch.heads[side] += 1;
                patch.has_horde[side] |= piece.horde.is_some();
            }
            None => patch.has_troll = true,
        }
    }
    board
        .items()
        .iter()
        .filter(|item| !item.is_taken)
        .for_each(|item| patches[index(item.at)].has_item = true);
    for event in show.film.events(show.playhead.frame()) {
        if let Event::Clash { at, .. } = *event {
            patches[index(at)].has_fight = true;
        }
    }
    let key = if width < KEY.len() { KEY.replace("  ", " ") } else { KEY.to_owned() };
    lens.lay_out(patches.iter().map(|patch| [patch.glyph(), " ".into()]), Line::from(key).dim())
}
