//! Who the two sides are, for the top of a report.

use std::sync::Arc;

use indexmap::IndexMap;
use maud::{Markup, html};

use super::parts::{keyed, plain, side_title, tone};
use crate::model::{Event, Game, Name, Points, Side, Stat};
use crate::scenario::{GameKind, Scenario, with_game};
use crate::text::{counted, grouped};

const MOST_FIGHTERS: u64 = 2_000_000;
const MOST_KINDS: usize = 12;

/// Fighters of one name, and in an army with the same numbers.
struct Group {
    count: u64,
    health: [Points; 2],
}

pub(super) fn fighters_of(scenario: &Scenario) -> Option<u64> {
    Some(with_game!(scenario.compiled().ok()?, game => game.started()).iter().sum())
}

/// Each side's fighters as they take the field, front first.
pub(super) fn forces(scenario: &Scenario) -> Markup {
    let is_small = fighters_of(scenario).is_some_and(|fighters| fighters <= MOST_FIGHTERS);
    let Some(mut battle) = is_small.then(|| scenario.battle(0).ok()).flatten() else { return html! {} };
    let game = scenario.game();
    let mut sides: [IndexMap<(Name, Arc<str>), Group>; 2] = Default::default();
    let mut last: (Arc<[Stat]>, Arc<str>) = Default::default();
    battle.step(|event| {
        let Event::Joined { side: Some(side), name, health, stats, .. } = event else { return };
        // Elsewhere each fighter may have drawn numbers of its own.
        if game == GameKind::Armies && !Arc::ptr_eq(&last.0, stats) {
            last = (stats.clone(), stats.iter().map(written).collect::<String>().into());
        }
        let fresh = Group { count: 0, health: [*health; 2] };
        let group = sides[*side].entry((name.clone(), last.1.clone())).or_insert(fresh);
        group.count += 1;
        group.health = [group.health[0].min(*health), group.health[1].max(*health)];
    });
    html! {
        div.forces.columns { @for side in Side::BOTH {
            section.card aria-label=(side_title(game, side)) {
                h2 { (keyed(tone(Some(side)), &side_title(game, side))) }
                ul { @for ((name, stats), Group { count, health: [least, most] }) in sides[side].iter().take(MOST_KINDS) {
                    li {
                        strong { (grouped(count)) " " (plain(&**name)) } " "
                        span.note { "health " (least) @if least < most { " to " (most) } (plain(stats)) }
                    }
                } }
                @if let more @ 1.. = sides[side].len().saturating_sub(MOST_KINDS) {
                    p.note { "And " (counted(more as u64, "more kind")) "." }
                }
            }
        } }
    }
}

fn written(Stat { name, value, dice }: &Stat) -> String {
    let name = name.replace('_', " ");
    match dice {
        None => format!(", {name} {value}"),
        Some(dice) if *value == 0 => format!(", {name} {dice}"),
        Some(dice) => format!(", {name} {dice}{}{value}", if value.to_f64() > 0.0 { "+" } else { "" }),
    }
}
