//! The reports of `best` and `meta`, which search among the armies that a budget buys.

use maud::html;

use super::{SCORE, figures, report, share, share_bar, with_interval};
use crate::lab::{Best, Meta};
use crate::pages::chart::{Axis, bars};
use crate::pages::page::Page;
use crate::pages::parts::{army_of, plain, section, table};
use crate::scenario::Scenario;
use crate::text::{figure, grouped};

/// The best armies within a budget.
pub(super) fn best(best: &Best, scenario: &Scenario, command: &str) -> String {
    let enemy = army_of(&scenario.resolved(), "b").unwrap_or("army b".to_owned());
    let page = Page {
        subject: format!("A budget of {} against {enemy}", grouped(best.budget)),
        ..report("Best army", best, scenario, command)
    };
    let scores =
        best.armies.iter().map(|army| share_bar(&army.army, "first", [army.score, army.low, army.high]));
    let rows = best.armies.iter().map(|army| {
        [army.army.clone(), grouped(army.cost), share(army.score), figure(army.health_left, 1)]
            .map(plain)
            .to_vec()
    });
    page.around(html! {
        (section("The best armies", SCORE, bars(&Axis::of_shares("Score"), 0.0, Some(0.5), scores)))
        (section("The figures", "Ties go to more health left, then to lower cost.", table(&["Army", ">Cost", ">Score", ">Health left"], rows)))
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
        let verdict = if usage.in_every {
            ": in every good army"
        } else if usage.in_none {
            ": in no good army"
        } else {
            ""
        };
        share_bar(format!("{}{verdict}", usage.unit), "accent", [usage.share; 3])
    });
    page.around(html! {
        (section("The mix", &reply, bars(&Axis::of_shares("How often to play it"), 0.0, None, mix)))
        (section("Counters", "Each with its score over both seats.", table(&["Army", ">Cost", "Beaten by"], counters)))
        (section("Units", "", bars(&Axis::of_shares("Chance that an army from the mix has it"), 0.0, None, units)))
    })
}
