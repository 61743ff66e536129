//! The timeline of `odds`.

use super::Records;
use super::records::data;
use crate::lab::{Band, MeanTimeline, Series};
use crate::scenario::side_or_none;

/// A row for each round and each of these series. Without any, it has the whole sides.
pub(crate) fn by_round(timeline: &MeanTimeline, series: &[Series]) -> Records {
    let series = if series.is_empty() { &timeline.sides } else { series };
    let band = |band: Option<&Band>| {
        data![band.map(|all| all.mean), band.map(|all| all.low), band.map(|all| all.high)]
    };
    let rounds = timeline.rounds.iter().zip(&timeline.running).enumerate();
    let rows = rounds.flat_map(|(at, (&round, &running))| {
        series.iter().map(move |Series { side, kind, alive, health, hordes }| {
            let side = side_or_none(timeline.game, *side);
            let figures = [alive, health, hordes].map(|bands| band(bands.get(at))).concat();
            [data![round, side, kind.as_deref()], figures, data![running]].concat()
        })
    });
    let figures =
        ["alive", "health", "hordes"].map(|name| ["", "_low", "_high"].map(|end| name.to_owned() + end));
    let columns =
        ["round", "side", "kind"].map(String::from).into_iter().chain(figures.into_iter().flatten());
    Records::new(columns.chain(["running".to_owned()]), rows)
}
