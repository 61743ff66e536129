//! How one battle compares with others of its scenario.

use maud::{Markup, html};

use crate::lab::{Lab, Method, Odds};
use crate::model::{Event, Game, Side};
use crate::pages::effort::affordable_battles;
use crate::pages::parts::{side_title, tone};
use crate::record::{BattleResult, Replay};
use crate::scenario::{Scenario, with_game};
use crate::text::{grouped, percent};

const RUNS: std::ops::RangeInclusive<u64> = 10..=2_000;

/// `cells` are those of its map.
pub(super) fn judge(replay: &Replay, result: &BattleResult, cells: Option<u64>) -> Markup {
    if !result.by_chance {
        return html! { p.luck { "Not at all: chance had no say, and this battle always goes this way." } };
    }
    let odds = match odds(replay, result, cells) {
        Ok(odds) => odds,
        Err(reason) => return html! { p.luck { "That was not measured: " (reason) "." } },
    };
    let shares = [
        (Some(Side::A), odds.outcomes.sides[0]),
        (None, odds.outcomes.draw),
        (Some(Side::B), odds.outcomes.sides[1]),
    ];
    let name = |side: Option<Side>| side.map_or("Draw".to_owned(), |side| side_title(result.game, side));
    html! {
        p.luck { (verdict(&odds, result)) }
        div.split { @for (side, outcome) in shares { span class=(tone(side)) style={ "flex:" (outcome.p) } {} } }
        p.legend { @for (side, outcome) in shares { span class={ "key " (tone(side)) } { (name(side)) " " (percent(outcome.p, 1)) } } }
    }
}

fn odds(replay: &Replay, result: &BattleResult, cells: Option<u64>) -> Result<Odds, &'static str> {
    let fighters = result.sides[0].started.saturating_add(result.sides[1].started);
    let runs = affordable_battles(result.game, fighters, result.rounds, cells).min(*RUNS.end());
    if !RUNS.contains(&runs) {
        return Err("battles of this size take long, and `warmath odds` is the way to measure them");
    }
    // Odds from rules that now play otherwise would be those of another battle.
    let scenario = replay.scenario().filter(|scenario| plays_again(scenario, result));
    let scenario = scenario.ok_or("the battle was played by another release of Warmath")?;
    let odds = Lab::new(result.seed).method(Method::Runs(runs)).odds(&scenario);
    odds.map_err(|_| "other battles of this scenario run into a fault, which `warmath odds` shows")
}

/// It gives up once the battle outgrows the result, since a replay file may hold any scenario.
fn plays_again(scenario: &Scenario, result: &BattleResult) -> bool {
    let started = scenario.compiled().map(|game| with_game!(game, game => game.started()));
    let is_as_large =
        started.is_ok_and(|started| started == result.sides.each_ref().map(|side| side.started));
    let Some(mut battle) = scenario.battle(result.seed).ok().filter(|_| is_as_large) else { return false };
    let mut round = 0;
    while round <= result.rounds
        && battle.step(|event| {
            if let Event::Round { number } = event {
                round = *number;
            }
        })
    {}
    round <= result.rounds && battle.finish().is_ok_and(|again| again == *result)
}

fn verdict(odds: &Odds, result: &BattleResult) -> String {
    let outcome = result.winner.map_or(odds.outcomes.draw, |side| odds.outcomes.sides[side]);
    let opinion = match outcome {
        _ if outcome.high < 0.1 => "A rare result",
        _ if outcome.high < 0.4 => "Against the odds",
        _ if outcome.low > 0.6 => "As expected",
        _ => "It could have gone another way",
    };
    let [p, low, high] = [outcome.p, outcome.low, outcome.high].map(|share| percent(share, 1));
    let subject = result.winner.map_or("A draw ends".to_owned(), |side| result.game.wins(side));
    let mut text = format!(
        "{opinion}. {subject} {p} of such battles (95% sure: {low} to {high}, from {} more of them).",
        grouped(odds.runs)
    );
    if let Some(side) = result.winner {
        let alive = result.sides[side].alive;
        let histogram = odds.survivors[side].histogram.iter();
        let as_good = histogram.filter(|entry| entry.0 >= alive).fold(0.0, |sum, entry| sum + entry.1);
        text += &format!(
            " {} of them leave that side with {} or more standing, as here.",
            percent(as_good.min(1.0), 1),
            grouped(alive)
        );
    }
    text
}
