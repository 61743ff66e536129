//! The report of `why`.

use maud::html;

use super::{change_bars, figures, report, tables};
use crate::lab::Why;
use crate::lab::layout::Layout;
use crate::model::Side;
use crate::pages::chart::{Axis, Bar, bars};
use crate::pages::parts::{keyed, section, side_title, tone};
use crate::scenario::Scenario;
use crate::text::figure;

const MOST_BARS: usize = 60;

pub(super) fn why(why: &Why, scenario: &Scenario, command: &str) -> String {
    let label = |side, name: &str| format!("{}: {name}", why.game.side_name(side));
    let causes = why
        .causes
        .iter()
        .take(MOST_BARS)
        .map(|cause| (label(cause.side, &cause.name), tone(Some(cause.side)), cause.worth));
    let dealers = || why.sources.iter().filter(|source| source.damage.value > 0.0);
    let most = dealers().map(|source| source.damage.high).fold(0.0, f64::max);
    let of_side = |side| dealers().filter(move |source| source.side == side).take(MOST_BARS / 2);
    let damage = Side::BOTH.into_iter().flat_map(of_side).map(|source| Bar {
        name: label(source.side, &source.label()),
        tone: tone(Some(source.side)),
        figures: figures(&source.damage),
        text: format!("{} damage, {} kills", figure(source.damage.value, 1), figure(source.kills.value, 2)),
    });
    let legend = html! { p.legend { @for side in Side::BOTH { (keyed(tone(Some(side)), &side_title(why.game, side))) } } };
    report("Why", why, scenario, command).around(html! {
        @if why.causes.iter().any(|cause| cause.worth.value != 0.0) {
            (section("What the score rests on", "What each side would lose without it. Whiskers are 95% intervals.", html! {
                (legend) (change_bars("Worth, in points of score", causes.collect()))
            }))
        }
        @if most > 0.0 {
            (section("Where the damage comes from", "", html! { (legend) (bars(&Axis::up_to("Damage in a battle", most, 0.0), 0.0, None, damage)) }))
        }
        (tables(why.tables()))
    })
}
