//! The report of `diff`.

use maud::html;

use super::{change_bars, report, tables};
use crate::lab::layout::Layout;
use crate::lab::{Diff, Shift};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, section};
use crate::scenario::Scenario;

const MOST_BARS: usize = 40;

/// `scenario` is the new version.
pub(super) fn diff(diff: &Diff, scenario: &Scenario, command: &str) -> String {
    let page = Page {
        subject: "The new version against the old".to_owned(),
        ..report("Patch notes", diff, scenario, command)
    };
    let bar = |shift: &Shift| {
        let tone = match shift.moved {
            true if shift.change.value > 0.0 => "first",
            true => "second",
            false => "neutral",
        };
        (format!("{} against {}", shift.first, shift.second), tone, shift.change)
    };
    page.around(html! {
        (section("What moved", "The largest changes. Whiskers are 95% intervals.", html! {
            p.legend { (keyed("first", "The first gains")) (keyed("second", "The second gains")) (keyed("neutral", "No more than noise")) }
            (change_bars("Change in the first one's score, in points", diff.pairings.iter().take(MOST_BARS).map(bar).collect()))
        }))
        (tables(diff.tables()))
    })
}
