//! The report of `weights`.

use maud::{Markup, html};

use super::{figures, report_on_sides, with_interval};
use crate::lab::aim::Yardstick;
use crate::lab::{Weight, Weights};
use crate::model::Side;
use crate::pages::chart::{Axis, Bar, bars};
use crate::pages::parts::{keyed, section, side_title};
use crate::scenario::Scenario;
use crate::text::figure;

/// What one more point of each stat is worth.
pub(super) fn weights(weights: &Weights, scenario: &Scenario, command: &str) -> String {
    let page = report_on_sides("Weights", weights, scenario, command);
    let [first, second] = Side::BOTH.map(|side| side_title(weights.game, side));
    let yardstick = Yardstick(weights.aim.as_ref());
    let now = yardstick.value(weights.value.unwrap_or(weights.score).value);
    let note =
        format!("As things stand, {} is {now}. Whiskers are 95% intervals.", yardstick.phrase(weights.game));
    let (subject, [up, down]) = match &weights.aim {
        Some(aim) => (aim.name.to_string(), ["Raises it", "Lowers it"].map(String::from)),
        None => ("the odds".to_owned(), [&first, &second].map(|side| format!("Good for: {side}"))),
    };
    let (label, scale) = if yardstick.is_share() { ("Change, in points", 100.0) } else { ("Change", 1.0) };
    page.around(html! {
        @if weights.rows.iter().any(|row| row.change.value != 0.0) {
            (section(&format!("What one more point does to {subject}"), &note, html! {
                p.legend { (keyed("first", &up)) (keyed("second", &down)) (keyed("neutral", "Cannot be told from no change")) }
                (chart(weights, label, |row| figures(&row.change).map(|change| change * scale)))
            }))
        }
        (section("What it does to the margin", &format!("{first}: the lead in health left."), chart(weights, "Change in health", |row| [row.margin_change; 3])))
    })
}

fn chart(weights: &Weights, label: &str, measure: impl Fn(&Weight) -> [f64; 3]) -> Markup {
    let reach = weights.rows.iter().flat_map(&measure).map(f64::abs).fold(0.01, f64::max) * 1.05;
    let signed = |change: f64| format!("{}{}", if change >= 0.005 { "+" } else { "" }, figure(change, 2));
    let rows = weights.rows.iter().map(|row| {
        let figures @ [_, low, high] = measure(row);
        let tone = if low > 0.0 {
            "first"
        } else if high < 0.0 {
            "second"
        } else {
            "neutral"
        };
        Bar {
            name: format!("{}: {} → {}", row.key, row.from, row.to),
            tone,
            figures,
            text: with_interval(figures, signed),
        }
    });
    bars(&Axis::new(label, -reach, reach, 0.0), 0.0, Some(0.0), rows)
}
