//! A table of scores, shaded by who is ahead. `script/heat.js` shows all of it in a window that scrolls.
//! On paper and without scripts, a part of it stands in bands of a few columns.

use maud::{Markup, html};
use serde::Serialize;

use crate::pages::packing::packed_json;
use crate::pages::parts::{keyed, plain};
use crate::text::percent;

const COLUMNS_A_BAND: usize = 10;
/// So many leaders stand on paper.
const MOST_PRINTED: usize = 40;

pub(in crate::pages) struct HeatMap<'a> {
    pub row_label: &'a str,
    pub column_label: &'a str,
    pub rows: &'a [String],
    pub columns: &'a [String],
    /// What a high score means, and a low one.
    pub leaders: [String; 2],
    /// If the rows are also the columns, and their order means nothing: their positions, the best first.
    pub ranking: Option<Vec<usize>>,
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

#[derive(Serialize)]
struct Data<'a> {
    rows: &'a [String],
    columns: &'a [String],
    ranking: &'a Option<Vec<usize>>,
    cells: Vec<Option<Packed>>,
}

/// Shares are in thousandths.
#[derive(Serialize)]
#[serde(untagged)]
enum Packed {
    Score(u16),
    Worded(u16, String),
}

/// One that is only near an end is never rounded to it.
fn thousandths(share: f64) -> u16 {
    let rounded = (share * 1e3).round() as u16;
    if share > 0.0 && share < 1.0 - 1e-12 { rounded.clamp(1, 999) } else { rounded }
}

impl HeatMap<'_> {
    pub fn draw(&self, heat: impl Fn(usize, usize) -> Option<Heat>) -> Markup {
        let pack = |heat: Heat| match heat {
            Heat::Score(score) => Packed::Score(thousandths(score)),
            Heat::Measure(share, figure) => Packed::Worded(thousandths(share), figure),
            Heat::Draws => Packed::Worded(500, "draw".into()),
        };
        let width = self.columns.len();
        let cells = (0..self.rows.len() * width).map(|at| heat(at / width, at % width).map(pack)).collect();
        let data = Data { rows: self.rows, columns: self.columns, ranking: &self.ranking, cells };
        html! {
            p.legend { (keyed("first", &self.leaders[0])) (keyed("second", &self.leaders[1])) }
            p.legend { strong { "Rows ↓ " (plain(self.row_label)) } strong { "Columns → " (plain(self.column_label)) } }
            div.heat-map {
                div.bands { (self.bands(heat)) }
                script type="text/plain" { (packed_json(&data)) }
            }
        }
    }

    fn bands(&self, heat: impl Fn(usize, usize) -> Option<Heat>) -> Markup {
        let leaders = self.ranking.as_ref().and_then(|ranking| ranking.get(..=MOST_PRINTED));
        let shown = |names: &[String]| {
            leaders.map_or_else(|| (0..names.len()).collect(), |leaders| leaders[..MOST_PRINTED].to_vec())
        };
        let (rows, columns): (Vec<usize>, Vec<usize>) = (shown(self.rows), shown(self.columns));
        let shaded = |share: f64, figure: String| {
            html! { td.first[share > 0.5].second[share < 0.5] style={ "--lead:" (format!("{:.2}", (share - 0.5).abs())) } { (figure) } }
        };
        html! {
            @if leaders.is_some() { p.note { "These are the leaders. On a screen the page has every pairing, as has --csv." } }
            @for band in columns.chunks(columns.len().div_ceil(columns.len().div_ceil(COLUMNS_A_BAND).max(1)).max(1)) {
                table.heat {
                    thead { tr { td {} @for &column in band { th scope="col" { (plain(&self.columns[column])) } } } }
                    tbody { @for &row in &rows { tr {
                        th scope="row" { (plain(&self.rows[row])) }
                        @for &column in band {
                            @match heat(row, column) {
                                Some(Heat::Score(score)) => (shaded(score, percent(score, 0))),
                                Some(Heat::Measure(share, figure)) => (shaded(share, figure)),
                                Some(Heat::Draws) => td { "draw" },
                                None => td { "–" },
                            }
                        }
                    } } }
                }
            }
        }
    }
}
