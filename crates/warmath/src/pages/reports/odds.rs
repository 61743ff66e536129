//! The report of `odds`.

use maud::{Markup, html};

use super::damage::damage_behind;
use super::timeline::timeline;
use super::{figures, report_on_sides, share_bar, tables};
use crate::lab::layout::Layout;
use crate::lab::{Basis, Count, Odds, Outcome, Spread};
use crate::model::Side;
use crate::pages::chart::{Axis, bars, histogram};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, section, side_title, tone};
use crate::pages::replay::player;
use crate::record::{Film, Replay};
use crate::scenario::Scenario;
use crate::text::{capitalised, figure, grouped};

/// A report holds up to three battles, so each has less room than on a page of its own.
const EXAMPLE_EVENTS: usize = 60_000;
const MOST_BARS: usize = 25;

/// The chance of each outcome, histograms of survivors and length, and a playable example of each outcome.
pub(super) fn odds(odds: &Odds, scenario: &Scenario, command: &str) -> String {
    let name = |side: Option<Side>| side.map_or("A draw".to_owned(), |side| odds.game.wins(side));
    let outcomes = [Some(Side::A), Some(Side::B), None]
        .map(|side| (side, side.map_or(odds.outcomes.draw, |side| odds.outcomes.sides[side])));
    let chances = outcomes
        .map(|(side, Outcome { p, low, high, .. })| share_bar(name(side), tone(side), [p, low, high]));
    let examples: Vec<_> =
        outcomes.iter().filter_map(|(side, outcome)| Some((*side, outcome.example_seed?))).collect();
    let note =
        if odds.method == Basis::Sampled { "Whiskers are 95% intervals." } else { "These odds are exact." };
    let page = Page { has_player: !examples.is_empty(), ..report_on_sides("Odds", odds, scenario, command) };
    page.around(html! {
        @match odds.volley.zip(odds.casualties.as_ref()) {
            Some((side, casualties)) => (section("Kills", note, kills(&casualties[side].kills, tone(Some(side))))),
            None => (section("Who wins", note, bars(&Axis::of_shares("Chance"), 0.0, Some(0.5), chances))),
        }
        @if let Some(damage) = (!page.is_blank).then(|| damage_behind(odds, scenario, page.seed.unwrap_or(0))).flatten() { (damage) }
        (section("How battles go", "", spreads(odds)))
        @if let Some(course) = &odds.timeline { (timeline(course)) }
        @if !examples.is_empty() {
            (section("Watch an example", "", html! { @for (index, &(side, seed)) in examples.iter().enumerate() {
                details.example open[index == 0] {
                    summary { (keyed(tone(side), &name(side))) span.note { " with seed " (seed) } }
                    (example(&Replay::new(scenario, seed)))
                }
            } }))
        }
        (tables(odds.tables()))
    })
}

/// Histograms of each side's survivors, and of a battle's length.
pub(crate) fn spreads(odds: &Odds) -> Markup {
    html! { div.columns {
        @for side in Side::BOTH.into_iter().filter(|&side| odds.is_under_fire(side)) {
            (spread(&format!("{} left", side_title(odds.game, side)), "Survivors", tone(Some(side)), &odds.survivors[side]))
        }
        @if let Some(rounds) = odds.length_spread().filter(|rounds| odds.volley.is_none() || rounds.max > 1) {
            (spread("Length", &(capitalised(odds.game.time_unit()) + "s"), "accent", rounds))
        }
    } }
}

fn kills(kills: &Count, tone: &'static str) -> Markup {
    let counts = kills
        .at_least
        .iter()
        .filter(|entry| entry.0 > 0)
        .step_by(kills.at_least.len().div_ceil(MOST_BARS).max(1));
    let chances = counts
        .map(|(count, chance)| share_bar(format!("At least {}", grouped(count)), tone, figures(chance)));
    bars(&Axis::of_shares("Chance"), 0.0, None, chances)
}

fn spread(title: &str, label: &str, tone: &str, spread: &Spread) -> Markup {
    let chances: Vec<(i64, f64)> =
        spread.histogram.iter().map(|&(value, part)| (value as i64, part)).collect();
    // A spread keeps eight leading bits of each value.
    let grain = 1 << spread.max.max(1).ilog2().saturating_sub(7);
    histogram(&format!("{title}: {} on average", figure(spread.mean, 1)), label, tone, &chances, grain)
}

fn example(replay: &Replay) -> Markup {
    let playable =
        |replay: &Replay| Film::new(replay, EXAMPLE_EVENTS, "a report").map(|film| player(replay, &film));
    match playable(replay).or_else(|_| playable(&replay.clone().every(10))) {
        Ok(player) => player,
        Err(_) => {
            html! { p.notice { "It is too large for a report. Play it with " code { "warmath run" } ", this seed and " code { "--html" } "." } }
        }
    }
}
