//! The report of `odds`.

use maud::{Markup, html};

use super::{report, share, share_bar};
use crate::lab::{Basis, Odds, Outcome, Spread};
use crate::model::{Ending, Side};
use crate::pages::chart::{Axis, bars, histogram};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, plain, section, side_title, table, tone};
use crate::pages::replay::player;
use crate::record::{Film, Replay};
use crate::scenario::Scenario;
use crate::text::{capitalised, figure};

/// A report holds up to three battles, so each has less room than on a page of its own.
const EXAMPLE_EVENTS: usize = 60_000;

/// The chance of each outcome, histograms of survivors and length, and a playable example of each outcome.
pub(super) fn odds(odds: &Odds, scenario: &Scenario, command: &str) -> String {
    let name = |side: Option<Side>| side.map_or("A draw".to_owned(), |side| odds.game.wins(side));
    let outcomes = [Some(Side::A), Some(Side::B), None]
        .map(|side| (side, side.map_or(odds.outcomes.draw, |side| odds.outcomes.sides[side])));
    let chances = outcomes
        .map(|(side, Outcome { p, low, high, .. })| share_bar(name(side), tone(side), [p, low, high]));
    let draws = odds.endings.iter().filter(|&(&ending, &part)| ending != Ending::Victory && part > 0.0);
    let draws =
        draws.map(|(ending, &part)| vec![plain(capitalised(&ending.to_string())), plain(share(part))]);
    let examples: Vec<_> =
        outcomes.iter().filter_map(|(side, outcome)| Some((*side, outcome.example_seed?))).collect();
    let is_sampled = odds.method == Basis::Sampled;
    let page = Page { has_player: !examples.is_empty(), ..report("Odds", odds, scenario, command) };
    page.around(html! {
        (section("Who wins", if is_sampled { "Whiskers are 95% intervals." } else { "These odds are exact." }, html! {
            (bars(&Axis::of_shares("Chance"), 0.0, Some(0.5), chances))
            (table(&["How draws end", ">Chance"], draws))
        }))
        (section("How battles go", "", html! { div.columns {
            @for side in Side::BOTH { (spread(&side_title(odds.game, side), "Survivors", tone(Some(side)), &odds.survivors[side])) }
            @if let Some(rounds) = &odds.rounds { (spread("Length", &(capitalised(odds.game.time_unit()) + "s"), "accent", rounds)) }
        } }))
        @if !examples.is_empty() {
            (section("Watch an example", "", html! { @for (index, &(side, seed)) in examples.iter().enumerate() {
                details.example open[index == 0] {
                    summary { (keyed(tone(side), &name(side))) span.note { " with seed " (seed) } }
                    (example(&Replay::new(scenario, seed)))
                }
            } }))
        }
    })
}

fn spread(title: &str, label: &str, tone: &str, spread: &Spread) -> Markup {
    let chances: Vec<(i64, f64)> =
        spread.histogram.iter().map(|&(value, part)| (value as i64, part)).collect();
    // A spread keeps eight leading bits of each value.
    let grain = 1 << spread.max.max(1).ilog2().saturating_sub(7);
    histogram(&format!("{title}: {} on average", figure(spread.mean, 1)), label, tone, &chances, grain)
}

fn example(replay: &Replay) -> Markup {
    let film = |replay: &Replay| Film::new(replay, EXAMPLE_EVENTS, "a report");
    match film(replay).or_else(|_| film(&replay.clone().every(10))) {
        Ok(film) => player(&film),
        Err(_) => {
            html! { p.notice { "It is too large for a report. Play it with " code { "warmath run" } ", this seed and " code { "--html" } "." } }
        }
    }
}
