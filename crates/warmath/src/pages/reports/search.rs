//! The reports of `best` and `meta`, which search among the armies that a budget buys.

use maud::html;

use super::{aimed_axis, aimed_bar, aimed_note, figures, report, share, share_bar, tables, with_interval};
use crate::lab::aim::Yardstick;
use crate::lab::layout::Layout;
use crate::lab::{Best, Meta, RankedArmy};
use crate::pages::chart::{Axis, bars};
use crate::pages::page::Page;
use crate::pages::parts::{army_of, plain, section, table};
use crate::scenario::Scenario;
use crate::text::grouped;

/// The best armies within a budget.
pub(super) fn best(best: &Best, scenario: &Scenario, command: &str) -> String {
    let enemy = match best.field.len() {
        0 => army_of(&scenario.resolved(), "b").unwrap_or("army b".to_owned()),
        rivals => format!("a field of {rivals}"),
    };
    let choice = if best.is_order {
        "The order of army a".to_owned()
    } else {
        format!("A budget of {}", grouped(best.budget))
    };
    let page =
        Page { subject: format!("{choice} against {enemy}"), ..report("Best army", best, scenario, command) };
    let yardstick = Yardstick(best.aim.as_ref());
    let scores = best.armies.iter().map(|army| aimed_bar(&army.army, "first", &army.aimed_at(), yardstick));
    let axis = aimed_axis(yardstick, best.armies.iter().map(RankedArmy::aimed_at));
    let note = format!("{} Ties go to more health left, then to lower cost.", aimed_note(yardstick));
    page.around(html! {
        (section("The best armies", &note, bars(&axis, 0.0, best.aim.is_none().then_some(0.5), scores)))
        (tables(best.tables()))
    })
}

/// The mix of armies that was found, each one's counters, and the units that matter.
pub(super) fn meta(meta: &Meta, scenario: &Scenario, command: &str) -> String {
    let page = Page {
        subject: format!("Both sides choose an army for a budget of {}", grouped(meta.budget)),
        ..report("Metagame", meta, scenario, command)
    };
    let mix = meta.mix.iter().map(|member| share_bar(&member.army, "accent", [member.weight; 3]));
    let reply = meta.best_reply.as_ref().map_or(String::new(), |reply| {
        format!(
            "The best reply found is {}, which scores {}.",
            reply.army,
            with_interval(figures(&reply.score), share)
        )
    });
    let counters = meta.mix.iter().map(|member| {
        let counters = html! {
            @for counter in &member.counters { div { (plain(&counter.army)) " " span.note { (with_interval(figures(&counter.score), share)) } } }
            @if member.counters.is_empty() { "None was found." }
        };
        vec![plain(&member.army), plain(grouped(member.cost)), counters]
    });
    let units = meta.units.iter().map(|usage| {
        let verdict = usage.verdict().map_or(String::new(), |verdict| format!(": {verdict}"));
        share_bar(format!("{}{verdict}", usage.unit), "accent", [usage.share; 3])
    });
    page.around(html! {
        (section("The mix", &reply, bars(&Axis::of_shares("How often to play it"), 0.0, None, mix)))
        (section("Counters", "Each with its score over both seats.", table(&["Army", ">Cost", "Beaten by"], counters)))
        (section("Units", "", bars(&Axis::of_shares("Chance that an army from the mix has it"), 0.0, None, units)))
    })
}
