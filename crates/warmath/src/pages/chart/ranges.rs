//! Named bars along one axis, each with its interval.

use maud::{Markup, html};

use super::{Axis, x_ticks};
use crate::pages::parts::plain;

pub(in crate::pages) struct Bar {
    pub name: String,
    pub tone: &'static str,
    /// The value, and the ends of its interval.
    pub figures: [f64; 3],
    /// The same in words.
    pub text: String,
}

/// Bars grow from `base`. A dashed line stands at `mark`.
pub(in crate::pages) fn bars(
    axis: &Axis,
    base: f64,
    mark: Option<f64>,
    bars: impl IntoIterator<Item = Bar>,
) -> Markup {
    marked_bars(axis, base, bars.into_iter().map(|bar| (bar, Vec::from_iter(mark))))
}

/// Each has dashed lines of its own.
pub(in crate::pages) fn marked_bars(
    axis: &Axis,
    base: f64,
    bars: impl IntoIterator<Item = (Bar, Vec<f64>)>,
) -> Markup {
    let stretch = |from: f64, to: f64| {
        let [from, to] = [from, to].map(|end| axis.place(end));
        format!("left:{}%;width:{:.2}%", from.min(to), (to - from).abs())
    };
    html! {
        figure.chart.bars {
            @for (Bar { name, tone, figures: [value, low, high], text }, marks) in bars {
                span.name { (plain(name)) }
                div class={ "track " (tone) } {
                    div.fill style=(stretch(base, value)) {}
                    @for mark in marks { div.mark style=(stretch(mark, mark)) {} }
                    @if low < high { div.whisker style=(stretch(low, high)) {} }
                }
                span.value { (plain(text)) }
            }
            div.scale { (x_ticks(axis)) div.x-label { (plain(&axis.label)) } }
        }
    }
}
