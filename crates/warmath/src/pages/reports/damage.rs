//! Who deals the damage, in the reports of `why` and `odds`.

use maud::{Markup, html};

use super::figures;
use crate::lab::{Lab, Odds, Source};
use crate::model::Side;
use crate::pages::chart::{Axis, Bar, bars};
use crate::pages::effort::affordable_battles;
use crate::pages::forces::fighters_of;
use crate::pages::parts::{keyed, section, side_title, tone};
use crate::scenario::{AnyGame, GameKind, Scenario};
use crate::text::{counted, figure};

const MOST_BARS_A_SIDE: usize = 30;
const MOST_WATCHED: u64 = 1_000;
/// Watching a battle takes about so many times as long as playing it.
const COST_OF_WATCHING: u64 = 30;

pub(super) fn legend_of_sides(game: GameKind) -> Markup {
    html! { p.legend { @for side in Side::BOTH { (keyed(tone(Some(side)), &side_title(game, side))) } } }
}

/// `sources` are the means of so many `watched` battles.
pub(super) fn damage(game: GameKind, sources: &[Source], watched: u64) -> Markup {
    let dealers = || sources.iter().filter(|source| source.damage.value > 0.0);
    let most = dealers().map(|source| source.damage.high).fold(0.0, f64::max);
    let of_side = |side| dealers().filter(move |source| source.side == side).take(MOST_BARS_A_SIDE);
    let damage = Side::BOTH.into_iter().flat_map(of_side).map(|source| Bar {
        name: format!("{}: {}", game.side_name(source.side), source.label()),
        tone: tone(Some(source.side)),
        figures: figures(&source.damage),
        text: format!("{} damage, {} kills", figure(source.damage.value, 1), figure(source.kills.value, 2)),
    });
    let note =
        if watched > 1 { format!("Means over {}.", counted(watched, "battle")) } else { String::new() };
    html! {
        @if most > 0.0 {
            (section("Where the damage comes from", &note, html! {
                (legend_of_sides(game)) (bars(&Axis::up_to("Damage in a battle", most, 0.0), 0.0, None, damage))
            }))
        }
    }
}

/// Odds do not watch their battles, so the page watches a few. The very largest are left out.
pub(super) fn damage_behind(odds: &Odds, scenario: &Scenario, seed: u64) -> Option<Markup> {
    let cells = if let Ok(AnyGame::Armies(game)) = scenario.compiled() { game.cells_of_map() } else { None };
    let rounds = odds.length_spread().map_or(100, |length| length.mean.ceil() as u64);
    let affordable = affordable_battles(odds.game, fighters_of(scenario)?, rounds, cells);
    let battles = (affordable >= 10).then(|| affordable.div_ceil(COST_OF_WATCHING).min(MOST_WATCHED))?;
    let (sources, watched) = Lab::new(seed).sources(scenario, odds, battles).ok()?;
    Some(damage(odds.game, &sources, watched))
}
