//! What is around the field in every game: the score, the commentary, the timeline and the keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};
use warmath::internal::grouped;
use warmath::{GameKind, Points, Side};

use super::show::Show;
use super::{club, lines, map, world};

const KEYS: &str = " space pause  ←→ step  +- speed  d/D next/last death  0-9 Home End seek  q quit";

pub fn draw(show: &Show, frame: &mut Frame) {
    let whole = frame.area();
    if whole.width < 44 || whole.height < 12 {
        let plea = Paragraph::new("The viewer needs 44 columns and 12 rows. q quits.");
        return frame.render_widget(plea.wrap(Wrap { trim: true }), whole);
    }
    let [score, body, timeline, keys] =
        Layout::vertical([Length(2), Fill(1), Length(1), Length(1)]).areas(whole);
    let [field, commentary] = match whole.width {
        76.. => Layout::horizontal([Fill(1), Length((whole.width * 3 / 8).min(62))]).areas(body),
        _ => Layout::vertical([Fill(2), Fill(1)]).areas(body),
    };
    let game = show.film.result.game;
    for (side, area) in Side::BOTH.into_iter().zip(Layout::horizontal([Fill(1); 2]).areas::<2>(score)) {
        let (now, name) = (show.playhead.frame(), game.side_name(side));
        let title = if game == GameKind::Armies { format!(" army {name}") } else { format!(" {name}") };
        let figures = format!("  {} up, {} hp", grouped(now.alive[side]), whole_points(now.health[side]));
        let meter =
            bar(now.health[side], show.film.peak_health(side), usize::from(area.width) - 2, Some(side));
        let rows = [
            vec![Span::styled(title, tone(Some(side)).bold()), figures.into()],
            [vec![" ".into()], meter].concat(),
        ];
        frame.render_widget(Paragraph::new(rows.map(Line::from).to_vec()), area);
    }
    let block = panel(format!(" {} {} ", game.time_unit(), grouped(show.playhead.frame().round)));
    let inner = block.inner(field);
    frame.render_widget(block, field);
    let draw_field = match game {
        GameKind::World => world::field,
        GameKind::Club => club::field,
        _ if show.film.is_on_map() => map::field,
        _ => lines::field,
    };
    frame.render_widget(Paragraph::new(draw_field(show, inner.width.into(), inner.height.into())), inner);
    draw_commentary(show, frame, commentary);
    frame.render_widget(timeline_of(show, timeline.width.into()), timeline);
    frame.render_widget(
        if whole.width < 79 { " space  ←→  +-  d/D death  0-9 seek  q quit" } else { KEYS }.dim(),
        keys,
    );
}

fn panel(title: String) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().dim())
        .title(title.not_dim().bold())
}

fn draw_commentary(show: &Show, frame: &mut Frame, area: Rect) {
    let (block, now) = (panel(" commentary ".to_owned()), &show.playhead.frame().remarks);
    let inner = block.inner(area);
    let mut rows = Vec::new();
    for at in now.end.saturating_sub(inner.height.into())..now.end {
        let remark = &show.film.remarks[at];
        let style = if at >= now.start { tone(remark.side).bold() } else { tone(remark.side) };
        let wrapped =
            textwrap::wrap(&remark.text, textwrap::Options::new(inner.width.into()).subsequent_indent("  "));
        rows.extend(wrapped.into_iter().map(|row| Line::styled(row, style)));
    }
    rows.drain(..rows.len().saturating_sub(inner.height.into()));
    frame.render_widget(Paragraph::new(rows).block(block), area);
}

fn timeline_of(show: &Show, width: usize) -> Line<'static> {
    let state = if show.is_over() {
        "the end"
    } else if show.is_paused {
        "paused"
    } else {
        "playing"
    };
    let room = width - 17;
    let done = room * show.playhead.index() / show.last().max(1);
    let head = format!(" {state:7} {:>5} ", format!("{}x", show.speed));
    Line::from(vec![head.bold(), "━".repeat(done).into(), "●".into(), "─".repeat(room - done).dim()])
}

/// Yellow and cyan stay apart for colour-blind readers.
pub fn tone(side: Option<Side>) -> Style {
    side.map_or(Style::new(), |side| [Style::new().yellow(), Style::new().cyan()][side])
}

pub fn whole_points(points: Points) -> String {
    grouped(format_args!("{:.0}", points.to_f64()))
}

/// Any health at all shows as at least one character.
pub fn bar(health: Points, full: Points, width: usize, side: Option<Side>) -> Vec<Span<'static>> {
    let filled = ((health.to_f64() / full.to_f64() * width as f64).ceil() as usize).min(width);
    vec![Span::styled("■".repeat(filled), tone(side)), "·".repeat(width - filled).dim()]
}

/// Text cut or padded to a width on the screen.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted = text.to_owned();
    while Span::raw(&fitted).width() > width {
        fitted.pop();
    }
    let padding = " ".repeat(width - Span::raw(&fitted).width());
    fitted + &padding
}
