//! Armies on a map. A unit is the first letter of its name and its health: in capitals for `a`, and small for `b`.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use warmath::internal::printable;
use warmath::{Event, Piece, Side};

use super::lens::Lens;
use super::screen::tone;
use super::show::Show;
use crate::output::map::narrow_letter;

const HEALTH: [&str; 4] = ["▁", "▃", "▅", "▇"];

type Patch = [Span<'static>; 2];

fn patch(letter: impl ToString, style: Style) -> Patch {
    [Span::styled(letter.to_string(), style), " ".into()]
}

/// What is drawn later hides what was drawn before.
pub fn field(show: &Show, width: usize, height: usize) -> Vec<Line<'static>> {
    let (film, board, frame) = (show.film, show.playhead.board(), show.playhead.frame());
    let lens = Lens::new(board, width, height);
    let mut patches = vec![patch('·', Style::new().dark_gray()); lens.patches()];
    let mut terrains = Vec::new();
    for event in film.events(&film.frames[0]).iter().rev() {
        let Event::Terrain { letter, name, cost, cells, .. } = event else { continue };
        let look = match (letter, cost) {
            ('#', _) => ["█".dark_gray(), "█".dark_gray()],
            (_, None) => patch(narrow_letter(*letter), Style::new().blue()),
            (_, Some(_)) => patch(narrow_letter(*letter), Style::new().green().dim()),
        };
        terrains.insert(0, [look[0].clone(), format!(" {}  ", printable(name)).dim()]);
        cells.iter().for_each(|&cell| patches[lens.index(cell)] = look.clone());
    }
    let piece = |id: u32| &board.pieces()[id as usize];
    let cell = |id: u32| piece(id).at.unwrap_or_default();
    for step in film.moves(frame) {
        patches[lens.index(step.to.map(u32::from))] = patch('°', tone(piece(step.unit).side));
    }
    let blows = film.events(frame).iter().filter_map(|event| match *event {
        Event::Damaged { source, victim, ability: None, .. } | Event::Missed { source, victim, .. } => {
            Some((source, victim))
        }
        _ => None,
    });
    for (source, victim) in blows {
        let (stroke, cells) = flight(cell(source), cell(victim));
        cells.for_each(|cell| patches[lens.index(cell)] = patch(stroke, tone(piece(source).side)));
    }
    for piece in board.pieces().iter().filter(|piece| piece.is_alive) {
        let level =
            (piece.health.to_f64() / piece.full_health.to_f64() * HEALTH.len() as f64).ceil() as usize;
        let health = HEALTH[level.clamp(1, HEALTH.len()) - 1];
        patches[lens.index(piece.at.unwrap_or_default())] =
            [initial(piece), Span::styled(health, tone(piece.side))];
    }
    for event in film.events(frame) {
        match *event {
            Event::Damaged { victim, .. } => {
                patches[lens.index(cell(victim))][0].style = tone(piece(victim).side).reversed()
            }
            Event::Died { unit, .. } if !piece(unit).is_alive => {
                patches[lens.index(cell(unit))] = patch('†', Style::new().red().bold());
            }
            _ => {}
        }
    }
    lens.lay_out(patches.into_iter(), key(board.pieces(), terrains, width))
}

fn initial(piece: &Piece) -> Span<'static> {
    let letter = piece.name.chars().find(char::is_ascii_alphabetic).unwrap_or('u');
    let letter =
        if piece.side == Some(Side::A) { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
    Span::styled(letter.to_string(), tone(piece.side).bold())
}

/// The stroke that draws a shot, and the cells between its two ends.
fn flight(from: [u32; 2], to: [u32; 2]) -> (char, impl Iterator<Item = [u32; 2]>) {
    let [east, south] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    let stroke = match () {
        _ if east.abs() > 2.0 * south.abs() => '─',
        _ if south.abs() > 2.0 * east.abs() => '│',
        _ if east * south > 0.0 => '╲',
        _ => '╱',
    };
    let length = east.abs().max(south.abs());
    let along = move |step: u32, start: u32, span: f64| {
        (f64::from(start) + span * f64::from(step) / length).round() as u32
    };
    (stroke, (1..length as u32).map(move |step| [along(step, from[0], east), along(step, from[1], south)]))
}

/// As many kinds of unit and terrains as fit.
fn key(pieces: &[Piece], terrains: Vec<Patch>, width: usize) -> Line<'static> {
    let mut kinds: Vec<&Piece> = Vec::new();
    for piece in pieces {
        if kinds.len() < width
            && !kinds.iter().any(|kind| (kind.side, &kind.name) == (piece.side, &piece.name))
        {
            kinds.push(piece);
        }
    }
    let kinds = kinds.into_iter().map(|kind| [initial(kind), format!(" {}  ", printable(&kind.name)).dim()]);
    let mut room = width + 2;
    let fits = |entry: &Patch| {
        room.checked_sub(entry[0].width() + entry[1].width()).map(|left| room = left).is_some()
    };
    kinds.chain(terrains).take_while(fits).flatten().collect()
}
