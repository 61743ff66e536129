//! The reports of `tiers` and `price`.

use maud::{Markup, html};

use super::{figures, report, share_bar, tables};
use crate::lab::layout::Layout;
use crate::lab::{Estimate, Price, PricedUnit, Soundness, Tiers};
use crate::pages::chart::{Axis, Bar, bars, marked_bars};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, section};
use crate::scenario::Scenario;
use crate::text::{figure, grouped};

fn subject(budget: u64, max_units: u64) -> String {
    format!("Armies of up to {max_units} units, for a budget of {}", grouped(budget))
}

/// Each unit's worth as a bar, with a line at its cost.
fn worth_against_cost(units: Vec<(String, &'static str, Estimate, Option<u64>)>) -> Markup {
    let ends = || units.iter().flat_map(|unit| [unit.2.low, unit.2.high, unit.3.unwrap_or(0) as f64]);
    let axis =
        Axis::new("Worth, and cost", ends().fold(0.0, f64::min), ends().fold(1.0, f64::max) * 1.05, 0.0);
    let bar = |(name, tone, worth, cost): (String, &'static str, Estimate, Option<u64>)| {
        let price = cost.map_or(String::new(), |cost| format!(", costs {}", grouped(cost)));
        let text = format!("worth {}{price}", figure(worth.value, 1));
        (Bar { name, tone, figures: figures(&worth), text }, Vec::from_iter(cost.map(|cost| cost as f64)))
    };
    marked_bars(&axis, 0.0, units.into_iter().map(bar))
}

pub(super) fn tiers(tiers: &Tiers, scenario: &Scenario, command: &str) -> String {
    let page =
        Page { subject: subject(tiers.budget, tiers.max_units), ..report("Tiers", tiers, scenario, command) };
    let units = tiers.units.iter().map(|unit| {
        let tone = match &*unit.tier {
            "S" | "A" => "first",
            "B" => "neutral",
            _ => "second",
        };
        (format!("{} · {}", unit.tier, unit.unit), tone, unit.worth, unit.cost)
    });
    let [above, below] = if tiers.is_priced() { ["A bargain", "Overpriced"] } else { ["Strong", "Weak"] };
    page.around(html! {
        (section("Worth beside cost", "A dashed line is the cost. Colours compare a unit's worth for its cost with that of the others. Whiskers are 95% intervals.", html! {
            p.legend { (keyed("first", above)) (keyed("neutral", "About average")) (keyed("second", below)) }
            (worth_against_cost(units.collect()))
        }))
        (tables(tiers.tables()))
    })
}

pub(super) fn price(price: &Price, scenario: &Scenario, command: &str) -> String {
    let page = Page {
        subject: subject(price.budget, price.max_units),
        ..report("Prices", price, scenario, command)
    };
    let compared = |read: fn(&Soundness) -> f64| {
        price.units.iter().flat_map(move |PricedUnit { unit, before, after, .. }| {
            let both = [("before", "neutral", before), ("after", "accent", after)].into_iter();
            both.filter_map(move |(when, tone, all)| {
                Some(share_bar(format!("{unit}, {when}"), tone, [read(all.as_ref()?); 3]))
            })
        })
    };
    let worths = price.units.iter().filter_map(|unit| {
        Some((unit.unit.to_string(), "accent", unit.worth?, price.costs.get(&unit.unit).copied()))
    });
    let soundness = bars(
        &Axis::of_shares("The lower of With and Without"),
        0.0,
        Some(0.45),
        compared(|all| all.with_it.min(all.without_it)),
    );
    let [before, after, costs, patch] = &price.tables()[..] else { unreachable!("it has these four") };
    page.around(html! {
        (tables(vec![costs.clone(), patch.clone()]))
        (section("Is each unit a real choice?", "It is if its bar reaches the dashed line: then good armies can be built both with it and without it.", soundness))
        (section("Worth beside price", "A dashed line is the new cost. Players choose allies and places, so the two differ.", worth_against_cost(worths.collect())))
        (tables(vec![before.clone(), after.clone()]))
    })
}
