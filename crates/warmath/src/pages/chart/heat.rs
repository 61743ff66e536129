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

impl HeatMap<'_> {
    pub fn draw(&self, score: impl Fn(usize, usize) -> Option<f64>) -> Markup {
        let is_dense = self.columns.len() > NUMBERED;
        let [across, down] =
            [self.columns, self.rows].map(|names| if is_dense { names.len().div_ceil(10) } else { 1 });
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
                        @if let Some(score) = score(row, column) {
                            td.first[score >= 0.5].second[score < 0.5]
                                style=(format!("--heat:{:.0}%", (score - 0.5).abs() * 120.0))
                                title=(plain(format!("{name}, {other}: {}", percent(score, 1)))) {
                                @if !is_dense { (percent(score, 0)) }
                            }
                        } @else { td { "–" } }
                    }
                } }
            } }
        }
    }
}
