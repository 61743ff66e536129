//! Charts that need no script. Marks are stretched SVG and words are HTML, so any width suits them.

mod axis;
mod heat;
mod ranges;

use maud::{Markup, html};

pub(super) use self::axis::Axis;
pub(super) use self::heat::{Heat, HeatMap};
pub(super) use self::ranges::{Bar, bars, marked_bars};
use super::parts::{keyed, plain};
use crate::text::{grouped, percent};

const MOST_COLUMNS: i128 = 100;
/// So many letters fit along an axis on a phone.
const LETTERS_ACROSS: usize = 34;

/// Marks over two axes.
pub(super) struct Plot {
    x: Axis,
    y: Axis,
    shapes: Vec<Markup>,
    overlays: Vec<Markup>,
    legend: Vec<Markup>,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, shapes: Vec::new(), overlays: Vec::new(), legend: Vec::new() }
    }

    fn points(&self, points: impl IntoIterator<Item = (f64, f64)>) -> String {
        let point = |(x, y)| format!("{},{:.2}", self.x.place(x), 100.0 - self.y.place(y));
        points.into_iter().map(point).collect::<Vec<_>>().join(" ")
    }

    pub fn line(&mut self, tone: &str, name: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        self.shapes.push(html! { polyline class={ "line " (tone) } points=(self.points(points)) {} });
        self.legend.extend((!name.is_empty()).then(|| keyed(tone, name)));
    }

    /// Each point is an x, with the low and the high y.
    pub fn band(&mut self, tone: &str, points: &[(f64, f64, f64)]) {
        let lows = points.iter().map(|point| (point.0, point.1));
        let outline = self.points(lows.chain(points.iter().rev().map(|point| (point.0, point.2))));
        self.shapes.push(html! { polygon class={ "band " (tone) } points=(outline) {} });
    }

    /// A point that says what it is when it is pointed at.
    pub fn dot(&mut self, tone: &str, (x, y): (f64, f64), words: &str) {
        let place = format!("left:{}%;bottom:{}%", self.x.place(x), self.y.place(y));
        self.overlays.push(html! { span class={ "dot " (tone) } style=(place) title=(plain(words)) {} });
    }

    /// A dashed line across the plot.
    pub fn level(&mut self, y: f64) {
        self.overlays.push(html! { div.level style={ "bottom:" (self.y.place(y)) "%" } {} });
    }

    /// A dashed line down the plot, with words above it.
    pub fn upright(&mut self, x: f64, words: &str) {
        self.overlays
            .push(html! { div.upright style={ "left:" (self.x.place(x)) "%" } { span { (plain(words)) } } });
    }

    pub fn overlay(&mut self, markup: Markup) {
        self.overlays.push(markup);
    }

    pub fn draw(&self, title: &str) -> Markup {
        let Self { x, y, .. } = self;
        let widest = y.ticks.iter().map(|tick| tick.1.len()).max().unwrap_or(0);
        html! {
            figure.chart style={ "--gutter:" (widest + 2) "ch" } {
                figcaption { strong { (plain(title)) } span.legend { @for entry in &self.legend { (entry) } } }
                div.y-label { (plain(&y.label)) }
                div.plot role="img" aria-label=(plain(format!("{title}: {} by {}", y.label, x.label))) {
                    @for (value, text) in &y.ticks {
                        div.y-tick style={ "bottom:" (y.place(*value)) "%" } { span { (plain(text)) } }
                    }
                    (x_ticks(x))
                    svg viewBox="0 0 100 100" preserveAspectRatio="none" { @for shape in &self.shapes { (shape) } }
                    @for overlay in &self.overlays { (overlay) }
                }
                div.x-label { (plain(&x.label)) }
            }
        }
    }
}

/// The chance of each whole number, rising. A wide range is gathered into equal columns.
/// Numbers that have been rounded down to multiples of `grain` get columns to match.
pub(super) fn histogram(title: &str, label: &str, tone: &str, chances: &[(i64, f64)], grain: i128) -> Markup {
    let (Some(first), Some(last)) = (chances.first(), chances.last()) else { return html! {} };
    let first = i128::from(first.0).div_euclid(grain) * grain;
    let width = ((i128::from(last.0) - first) / MOST_COLUMNS / grain + 1) * grain;
    let start = |entry: &(i64, f64)| first + (i128::from(entry.0) - first) / width * width;
    let columns = chances.chunk_by(|left, right| start(left) == start(right));
    let columns: Vec<(i128, f64)> =
        columns.map(|run| (start(&run[0]), run.iter().map(|entry| entry.1).sum())).collect();
    let tallest = columns.iter().map(|column| column.1).fold(0.0, f64::max).min(1.0);
    let upright = if width == 1 {
        "Chance".to_owned()
    } else {
        format!("Chance, for {} values at a time", grouped(width))
    };
    let across = Axis::new(label, first as f64 - 0.5, (start(last) + width) as f64 - 0.5, 1.0);
    let mut plot = Plot::new(across, Axis::up_to(upright, tallest, 0.0).in_percent());
    for (from, chance) in columns {
        let [left, right] = [0.06, 0.94].map(|part| from as f64 - 0.5 + part * width as f64);
        let outline = plot.points([(left, 0.0), (left, chance), (right, chance), (right, 0.0)]);
        plot.shapes.push(html! {
            polygon class={ "column " (tone) } points=(outline) { title {
                (grouped(from)) @if width > 1 { " to " (grouped(from + width - 1)) } ": " (percent(chance, 2))
            } }
        });
    }
    plot.draw(title)
}

fn x_ticks(axis: &Axis) -> Markup {
    let widest = axis.ticks.iter().map(|tick| tick.1.len() + 1).max().unwrap_or(1);
    let apart = (widest * axis.ticks.len()).div_ceil(LETTERS_ACROSS).max(1);
    html! {
        @for (value, text) in axis.ticks.iter().step_by(apart) { span.x-tick style={ "left:" (axis.place(*value)) "%" } { (plain(text)) } }
    }
}
