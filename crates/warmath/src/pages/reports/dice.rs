//! The report of `dice`, for one expression or several.

use maud::{Markup, html};

use crate::dice::Distribution;
use crate::dice::digest::{Bin, bins, chance_to_beat, head_to_head, key_figures, percentile};
use crate::pages::chart::{Axis, Plot, histogram};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, plain, section, table};
use crate::text::{grouped, percent};

const MOST_ROWS: usize = 60;
const MOST_POINTS: usize = 200;
const MOST_DOTS: usize = 40;
const PERCENTILES: [u8; 7] = [1, 5, 25, 50, 75, 95, 99];
const TONES: [&str; 6] = ["first", "second", "accent", "good", "harm", "neutral"];

/// The chance of each roll, and of rolling at least so much.
pub(crate) fn dice(all: &[Distribution], command: &str) -> String {
    let names: Vec<&str> = all.iter().map(|one| &*one.dice).collect();
    let conclusion = match all {
        [] => String::new(),
        [only] => {
            let [min, max, mean, sd] = key_figures(only);
            format!(
                "{} rolls {mean} on average. It runs from {min} to {max}, with a standard deviation of {sd}.",
                only.dice
            )
        }
        [one, other] => head_to_head(one, other),
        [first, rest @ ..] => {
            let highest = rest.iter().fold(first, |best, one| if one.mean > best.mean { one } else { best });
            format!(
                "None of these rolls more on average than {}, with {}.",
                highest.dice,
                key_figures(highest)[2]
            )
        }
    };
    let subject = format!("The chances of {}, computed and not sampled", names.join("; "));
    let page =
        Page { kind: "Dice", subject, conclusion, is_blank: all.is_empty(), command, ..Page::default() };
    let mut points = bins(all, MOST_POINTS);
    let note = match points.iter().any(|bin| bin.is_tail) {
        true => "The rarest rolls, under 0.005% at either end, are left out.",
        false => "",
    };
    points.retain(|bin| !bin.is_tail);
    page.around(html! {
        (section("The chances", note, html! { div.columns.tall { (exactly(all, &points)) (at_least(all, &points)) } }))
        (section("Percentiles", "In so many throws of 100, the roll is this or less.", percentiles(all)))
        @if all.len() > 1 { (section("Who rolls higher", "The chance that the row beats the column.", beats(all))) }
        (section("The figures", "", figures(all)))
    })
}

fn tone_of(all: &[Distribution], at: usize) -> &'static str {
    if all.len() == 1 { "accent" } else { TONES[at % TONES.len()] }
}

fn exactly(all: &[Distribution], points: &[Bin]) -> Markup {
    let title = "Exactly this roll";
    if let ([only], [first, ..], [.., last]) = (all, points, points) {
        let chances = only.pmf.range(first.rolls[0]..=last.rolls[1]).map(|(&roll, &chance)| (roll, chance));
        return histogram(title, "Roll", "accent", &Vec::from_iter(chances), 1);
    }
    let tallest = points.iter().flat_map(|bin| &bin.chances).copied().fold(0.0, f64::max).min(1.0);
    let label = match points.iter().map(|bin| bin.rolls[1] - bin.rolls[0] + 1).max() {
        Some(width @ 2..) => format!("Chance, for {} values at a time", grouped(width)),
        _ => "Chance".to_owned(),
    };
    curves(all, points, Axis::up_to(label, tallest, 0.0).in_percent(), |bin| &bin.chances).draw(title)
}

fn at_least(all: &[Distribution], points: &[Bin]) -> Markup {
    curves(all, points, Axis::of_shares("Chance"), |bin| &bin.at_least).draw("At least this roll")
}

fn curves(all: &[Distribution], points: &[Bin], upright: Axis, read: fn(&Bin) -> &Vec<f64>) -> Plot {
    let [least, most] = [points.first(), points.last()].map(|bin| bin.map_or(0.0, |bin| bin.rolls[0] as f64));
    let mut plot = Plot::new(Axis::new("Roll", least, most, 1.0), upright);
    for (at, one) in all.iter().enumerate() {
        let (tone, point) = (tone_of(all, at), |bin: &Bin| (bin.rolls[0] as f64, read(bin)[at]));
        plot.line(tone, if all.len() > 1 { &one.dice } else { "" }, points.iter().map(point));
        for bin in points.iter().filter(|_| points.len() <= MOST_DOTS) {
            plot.dot(
                tone,
                point(bin),
                &format!("{}, {}: {}", one.dice, bin.label, percent(read(bin)[at], 2)),
            );
        }
    }
    plot
}

fn percentiles(all: &[Distribution]) -> Markup {
    let shares = PERCENTILES.map(|share| format!(">{share}"));
    let headings = ["Dice", ">Mean", ">Deviation"].map(String::from).into_iter().chain(shares);
    let row = |(at, one): (usize, &Distribution)| {
        let [_, _, mean, sd] = key_figures(one);
        let rolls =
            PERCENTILES.map(|share| percentile(one, f64::from(share) / 100.0).map_or(String::new(), grouped));
        [keyed(tone_of(all, at), &one.dice)]
            .into_iter()
            .chain([mean, sd].into_iter().chain(rolls).map(plain))
            .collect()
    };
    table(&Vec::from_iter(headings), all.iter().enumerate().map(row))
}

fn beats(all: &[Distribution]) -> Markup {
    let headings = ["Dice".to_owned()].into_iter().chain(all.iter().map(|one| format!(">{}", one.dice)));
    let row = |(at, one): (usize, &Distribution)| {
        let chance = |other| percent(chance_to_beat(one, &all[other]), 1);
        let chances =
            (0..all.len()).map(|other| plain(if other == at { "–".to_owned() } else { chance(other) }));
        [keyed(tone_of(all, at), &one.dice)].into_iter().chain(chances).collect()
    };
    table(&Vec::from_iter(headings), all.iter().enumerate().map(row))
}

fn figures(all: &[Distribution]) -> Markup {
    let of_one = |one: &Distribution| match all.len() {
        1 => [">Chance".to_owned(), ">At least".to_owned()],
        _ => [format!(">{}", one.dice), format!(">{}, at least", one.dice)],
    };
    let row = |Bin { label, chances, at_least, .. }| {
        let chances = Vec::into_iter(chances).zip(at_least).flat_map(<[f64; 2]>::from);
        [label].into_iter().chain(chances.map(|chance| percent(chance, 2))).map(plain).collect()
    };
    let headings = [">Roll".to_owned()].into_iter().chain(all.iter().flat_map(of_one));
    table(&Vec::from_iter(headings), bins(all, MOST_ROWS).into_iter().map(row))
}
