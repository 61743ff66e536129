//! The report of `balance`.

use maud::html;

use super::{aimed_axis, aimed_bar, aimed_note, report, tables};
use crate::lab::aim::Yardstick;
use crate::lab::layout::Layout;
use crate::lab::{Balance, Estimate};
use crate::pages::chart::bars;
use crate::pages::parts::section;
use crate::scenario::Scenario;

/// The scores before and after, and the patch.
pub(super) fn balance(balance: &Balance, scenario: &Scenario, command: &str) -> String {
    let yardstick = Yardstick(balance.aim.as_ref());
    let scores = balance.pairings.iter().flat_map(|pairing| {
        [("before", "neutral", &pairing.before), ("after", "accent", &pairing.after)].map(
            |(when, tone, score)| {
                aimed_bar(
                    format!("{} against {}, {when}", pairing.first, pairing.second),
                    tone,
                    score,
                    yardstick,
                )
            },
        )
    });
    let figures = balance.pairings.iter().flat_map(|pairing| [pairing.before, pairing.after]);
    let axis = aimed_axis(yardstick, figures.chain([Estimate::exact(balance.target)]));
    let note = format!(
        "The dashed line is the target, {}. {}",
        yardstick.value(balance.target),
        aimed_note(yardstick)
    );
    report("Balance", balance, scenario, command).around(html! {
        (section("Before and after", &note, bars(&axis, 0.0, Some(balance.target), scores)))
        (tables(balance.tables()))
    })
}
