//! The timeline in the report of `odds`.

use maud::{Markup, html};

use crate::lab::{Band, MeanTimeline, Series};
use crate::pages::chart::{Axis, Plot};
use crate::pages::parts::{section, side_title, tone};
use crate::text::{capitalised, counted};

/// The charts end once a smaller share of the battles than this goes on, or a few long ones would squash the rest.
const FEW: f64 = 0.01;
const MOST_POINTS: usize = 300;
const MOST_KINDS: usize = 24;

type Figure = fn(&Series) -> &[Band];

pub(super) fn timeline(timeline: &MeanTimeline) -> Markup {
    let MeanTimeline { game, battles, rounds, running, sides, kinds } = timeline;
    let last = running.iter().position(|&share| share < FEW).unwrap_or(rounds.len() - 1);
    let drawn: Vec<usize> = (0..last).step_by(last / MOST_POINTS + 1).chain([last]).collect();
    let unit = game.time_unit();
    let chart = |title: &str, label: &str, all: &[Series], figure: Figure| {
        let bands = all.iter().flat_map(figure);
        let most = bands.map(|band| band.high.max(band.mean)).fold(0.0, f64::max);
        let across = Axis::new(capitalised(unit), 0.0, rounds[last] as f64, 1.0);
        let mut plot = Plot::new(across, Axis::up_to(label, most, 1.0));
        for series in all {
            let points = || drawn.iter().map(|&at| (rounds[at] as f64, figure(series)[at]));
            let name = series.side.filter(|_| all.len() > 1).map(|side| side_title(*game, side));
            plot.band(tone(series.side), &Vec::from_iter(points().map(|(x, y)| (x, y.low, y.high))));
            plot.line(tone(series.side), &name.unwrap_or_default(), points().map(|(x, y)| (x, y.mean)));
        }
        plot.draw(title)
    };
    let mut note = match battles {
        1 => "This is one battle.".to_owned(),
        _ => format!(
            "Lines are means over {}, and nine battles in ten lie within a band. One that is over counts as it ended.",
            counted(*battles, "battle")
        ),
    };
    if last + 1 < rounds.len() {
        note += &format!(
            " Fewer than 1% go on past the charts, the longest for {}.",
            counted(rounds[rounds.len() - 1], unit)
        );
    }
    let is_one_of_several = |series: &&Series| {
        series.side.is_some() && kinds.iter().filter(|other| other.side == series.side).count() > 1
    };
    let parts: Vec<&Series> = kinds.iter().filter(is_one_of_several).collect();
    let title = |series: &Series| {
        let side = series.side.map_or(String::new(), |side| side_title(*game, side));
        format!("{side}: {}", series.kind.as_deref().unwrap_or_default())
    };
    let cut = if parts.len() > MOST_KINDS {
        "These are the first kinds; the timeline's CSV has them all."
    } else {
        ""
    };
    html! {
        (section(&format!("{} by {unit}", capitalised(unit)), &note, html! { div.columns {
            (chart("The living", "Alive", sides, |series| &series.alive))
            (chart("Their health", "Health", sides, |series| &series.health))
            @if !sides[0].hordes.is_empty() { (chart("Their hordes", "Hordes", sides, |series| &series.hordes)) }
        } }))
        @if !parts.is_empty() {
            (section("The living of each kind", cut, html! { div.columns.small {
                @for &series in parts.iter().take(MOST_KINDS) {
                    (chart(&title(series), "Alive", std::slice::from_ref(series), |series| &series.alive))
                }
            } }))
        }
    }
}
