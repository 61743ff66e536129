//! The page of one battle.

mod dossiers;
mod luck;
mod player;
mod record;

use maud::{Markup, html};

pub(super) use self::player::player;
use super::chart::{Axis, Plot};
use super::page::Page;
use super::parts::{armies_of, keyed, plain, section, side_title, table, tone};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::Side;
use crate::record::{BattleResult, Film, Frame, Replay, TallyTable};
use crate::text::{capitalised, counted, grouped};

/// The most points in a curve.
const CURVE_POINTS: usize = 400;

pub(super) fn replay(replay: &Replay, command: &str) -> Result<String, Error> {
    let film = Film::new(replay, limits::PAGE_EVENTS, "a page")?;
    let result = &film.result;
    let scenario = serde_json::from_str(&replay.scenario_json()).ok();
    let page = Page {
        kind: "Replay",
        subject: scenario.as_ref().and_then(armies_of).unwrap_or_else(|| forces(result)),
        command,
        seed: result.by_chance.then_some(result.seed),
        scenario,
        has_player: true,
        ..Page::default()
    };
    let unit = result.game.time_unit();
    Ok(page.around(html! {
        @if let Some(every) = replay.coarseness() {
            p.notice { "A coarse record: moves and blows are summed up once in " (counted(every, unit)) "." }
        }
        div.battle {
            (player(replay, &film))
            (section("Strength over time", "Click a chart to go to that moment.", html! {
                div.columns {
                    (curves(&film, "Health", "Health, all added up", |frame, side| frame.health[side].to_f64()))
                    (curves(&film, "Numbers", "Fighters standing", |frame, side| frame.alive[side] as f64))
                }
            }))
        }
        details.outcome {
            summary { "Show how it ends" }
            h2.result { (plain(result.to_string())) }
            (section("How lucky was it?", "", luck::judge(replay, result, film.cells_of_map())))
            (section("Who did what", "A killing blow counts in full.", tallies(result)))
        }
    }))
}

fn forces(result: &BattleResult) -> String {
    let [first, second] = Side::BOTH
        .map(|side| format!("{} {}", grouped(result.sides[side].started), result.game.side_name(side)));
    format!("{first} against {second}")
}

fn curves(film: &Film, title: &str, label: &str, measure: impl Fn(&Frame, Side) -> f64) -> Markup {
    let game = film.result.game;
    let all: Vec<(f64, &Frame)> = film.times().into_iter().zip(&film.frames).collect();
    let last = all[all.len() - 1];
    let drawn: Vec<_> = all.iter().copied().step_by(all.len().div_ceil(CURVE_POINTS)).chain([last]).collect();
    let most =
        drawn.iter().flat_map(|(_, frame)| Side::BOTH.map(|side| measure(frame, side))).fold(0.0, f64::max);
    let time = Axis::new(capitalised(game.time_unit()) + "s played", 0.0, last.0, 1.0);
    let mut plot = Plot::new(time, Axis::up_to(label, most, 1.0));
    for side in Side::BOTH {
        let points: Vec<_> = drawn.iter().map(|&(time, frame)| (time, measure(frame, side))).collect();
        plot.band(tone(Some(side)), &points.iter().map(|&(x, y)| (x, 0.0, y)).collect::<Vec<_>>());
        plot.line(tone(Some(side)), &side_title(game, side), points);
    }
    plot.overlay(html! { div.veil {} div.cursor {} });
    plot.draw(title)
}

fn tallies(result: &BattleResult) -> Markup {
    let draw = |tallies: TallyTable| {
        let headings: Vec<&str> = ["Side"].iter().chain(tallies.headings).copied().collect();
        let rows = tallies.rows.into_iter().map(|(side, cells)| {
            let title = side.map_or("None".to_owned(), |side| side_title(result.game, side));
            [keyed(tone(side), &title)].into_iter().chain(cells.into_iter().map(plain)).collect()
        });
        table(&headings, rows)
    };
    html! {
        (draw(TallyTable::units(result)))
        div.columns {
            (draw(TallyTable::abilities(result)))
            (draw(TallyTable::deaths(result)))
            (draw(TallyTable::trolls(result)))
        }
    }
}
