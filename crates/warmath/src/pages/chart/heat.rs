//! A table of scores, shaded by who is ahead.

use maud::{Markup, html};

use crate::pages::parts::{keyed, plain};
use crate::text::percent;

/// With more columns than this, a cell shows its figure only when it is pointed at.
const NUMBERED: usize = 24;

pub(in crate::pages) struct HeatMap<'a> {
    pub row_label: &'a str,
    pub column_label: &'a str,
    pub rows: &'a [String],
    pub columns: &'a [String],
    /// What a high score means, and a low one.
    pub leaders: [String; 2],
}

/// What a cell says.
#[derive(Clone)]
pub(in crate::pages) enum Heat {
    Score(f64),
    /// Where it lies between the least and the greatest, and its figure.
    Measure(f64, String),
    /// Nothing but draws, whose score of a half would pass for an even match.
    Draws,
}

impl Heat {
    pub fn of(score: f64, draws: f64) -> Self {
        if draws == 1.0 { Self::Draws } else { Self::Score(score) }
    }
}

impl HeatMap<'_> {
    pub fn draw(&self, heat: impl Fn(usize, usize) -> Option<Heat>) -> Markup {
        let is_dense = self.columns.len() > NUMBERED;
        let [across, down] =
            [self.columns, self.rows].map(|names| if is_dense { names.len().div_ceil(10) } else { 1 });
        let shaded = |share: f64, title: String, figure: String| {
            let heat = format!("--heat:{:.0}%", (share - 0.5).abs() * 120.0);
            html! { td.first[share >= 0.5].second[share < 0.5] style=(heat) title=(plain(title)) { @if !is_dense { (figure) } } }
        };
        html! {
            p.legend { (keyed("first", &self.leaders[0])) (keyed("second", &self.leaders[1])) }
            p.legend { strong { "Rows ↓ " (plain(self.row_label)) } strong { "Columns → " (plain(self.column_label)) } }
            div.scroll tabindex="0" { table.heat.dense[is_dense] style={ "--columns:" (self.columns.len()) } {
                tr {
                    td {}
                    @for names in self.columns.chunks(across) { th scope="col" colspan=(names.len()) { (plain(&names[0])) } }
                }
                @for (row, name) in self.rows.iter().enumerate() { tr {
                    @if row % down == 0 { th scope="row" rowspan=(down) { (plain(name)) } }
                    @for (column, other) in self.columns.iter().enumerate() {
                        @match heat(row, column) {
                            Some(Heat::Score(score)) => (shaded(score, format!("{name}, {other}: {}", percent(score, 1)), percent(score, 0))),
                            Some(Heat::Measure(share, figure)) => (shaded(share, format!("{name}, {other}: {figure}"), figure)),
                            Some(Heat::Draws) => td title=(plain(format!("{name}, {other}: always a draw"))) {
                                @if !is_dense { "draw" }
                            },
                            None => td { "–" },
                        }
                    }
                } }
            } }
        }
    }
}
