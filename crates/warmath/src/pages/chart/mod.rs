//! Charts that need no script. Marks are stretched SVG and words are HTML, so any width suits them.

mod axis;

use maud::{Markup, html};

pub(super) use self::axis::Axis;
use super::parts::{keyed, plain};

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
        self.legend.push(keyed(tone, name));
    }

    /// Each point is an x, with the low and the high y.
    pub fn band(&mut self, tone: &str, points: &[(f64, f64, f64)]) {
        let lows = points.iter().map(|point| (point.0, point.1));
        let outline = self.points(lows.chain(points.iter().rev().map(|point| (point.0, point.2))));
        self.shapes.push(html! { polygon class={ "band " (tone) } points=(outline) {} });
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

fn x_ticks(axis: &Axis) -> Markup {
    html! {
        @for (value, text) in &axis.ticks { span.x-tick style={ "left:" (axis.place(*value)) "%" } { (plain(text)) } }
    }
}
