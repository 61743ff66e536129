//! The report of `why`.

use maud::html;

use super::damage::{damage, legend_of_sides};
use super::{change_bars, report_on_sides, tables};
use crate::lab::layout::Layout;
use crate::lab::{Cause, Why};
use crate::pages::parts::{section, tone};
use crate::scenario::Scenario;

const MOST_BARS: usize = 60;

pub(super) fn why(why: &Why, scenario: &Scenario, command: &str) -> String {
    let bar = |Cause { side, name, worth, .. }: &Cause| {
        (format!("{}: {name}", why.game.side_name(*side)), tone(Some(*side)), *worth)
    };
    let causes = why.causes.iter().take(MOST_BARS).map(bar);
    report_on_sides("Why", why, scenario, command).around(html! {
        @if why.causes.iter().any(|cause| cause.worth.value != 0.0) {
            (section("What the score rests on", "What each side would lose without it. Whiskers are 95% intervals.", html! {
                (legend_of_sides(why.game)) (change_bars("Worth, in points of score", causes.collect()))
            }))
        }
        (damage(why.game, &why.sources, why.watched))
        (tables(why.tables()))
    })
}
