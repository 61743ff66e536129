//! The report of `test`.

use maud::html;

use super::{aimed_axis, aimed_bar, report, tables};
use crate::lab::aim::Yardstick;
use crate::lab::layout::Layout;
use crate::lab::{Estimate, Expectation, Verdict, Verdicts};
use crate::pages::chart::marked_bars;
use crate::pages::page::Page;
use crate::pages::parts::section;
use crate::scenario::Scenario;

pub(super) fn verdicts(verdicts: &Verdicts, scenario: &Scenario, command: &str) -> String {
    let page =
        Page { subject: "What should stay true".to_owned(), ..report("Test", verdicts, scenario, command) };
    // Neighbours that are of the same thing share an axis.
    let chart = |alike: &[Expectation]| {
        let yardstick = Yardstick(alike[0].aim.as_ref());
        let ends = alike.iter().flat_map(|one| one.range.map(Estimate::exact).into_iter().chain([one.value]));
        let bar = |one: &Expectation| {
            let tone = match one.verdict {
                Verdict::Pass => "accent",
                Verdict::Fail => "first",
                Verdict::Undecided => "neutral",
            };
            (
                aimed_bar(format!("{}: {}", one.verdict.word(), one.name), tone, &one.value, yardstick),
                one.range.to_vec(),
            )
        };
        marked_bars(&aimed_axis(yardstick, ends), 0.0, alike.iter().map(bar))
    };
    page.around(html! {
        (section("Each against its range", "A bar should end between its dashed lines. Whiskers are 95% intervals.", html! {
            @for alike in verdicts.expectations.chunk_by(|one, next| one.aim == next.aim) { (chart(alike)) }
        }))
        (tables(verdicts.tables()))
    })
}
