//! The part of `odds` that says what each side kills, loses and keeps.

use super::records::{Datum, data, estimate};
use super::table::{share, with_interval};
use super::{Records, Table, Tone};
use crate::lab::aim::mean;
use crate::lab::{Basis, Casualties, Count, Estimate, Odds};
use crate::model::Side;
use crate::text::{grouped, percent};

/// Beyond, "at least" goes in round steps.
const MOST_COUNTS: u64 = 12;
const MOST_TYPES: usize = 40;
/// Counts that are all but sure, or all but impossible, are left out.
const TAIL: f64 = 0.0005;

/// In a duel the winner says it all.
fn sides(odds: &Odds) -> impl Iterator<Item = (Side, &Casualties)> {
    let is_duel = |sides: &[Casualties; 2]| sides.iter().all(|side| side.started <= 1);
    let sides = odds.casualties.iter().filter(move |sides| odds.volley.is_some() || !is_duel(sides));
    sides.flat_map(|sides| Side::BOTH.into_iter().zip(sides))
}

pub(super) fn by_type(odds: &Odds) -> Table {
    let headings = ["Unit", ">Began", ">Lost", ">95% interval", ">Any lives", ">95% interval"];
    let mut table = Table::new("Losses by type", headings);
    let under_fire = || sides(odds).filter(|side| odds.is_under_fire(side.0));
    if under_fire().all(|(_, casualties)| casualties.units.len() <= 1) {
        return table;
    }
    for (side, Casualties { units, .. }) in under_fire() {
        for losses in units.iter().take(MOST_TYPES) {
            let unit = [format!("{}: {}", odds.game.side_name(side), losses.unit), grouped(losses.started)];
            let cells = [unit, with_interval(&losses.lost, mean), with_interval(&losses.lives, share)];
            table.row(Tone::Side(side), cells.concat());
        }
    }
    if under_fire().any(|(_, casualties)| casualties.units.len() > MOST_TYPES) {
        table.note("These are the first types; --figures gives them all.");
    }
    table
}

pub(super) fn means(odds: &Odds) -> Table {
    type Read = fn(&Casualties) -> Option<Estimate>;
    let mut table = Table::new("On average", ["", ">Mean", ">95% interval"]);
    let figures: [(&str, Read); 2] = [
        ("Cost lost", |side| side.cost_lost),
        ("Survivors if it wins", |side| Some(side.survivors_if_won.as_ref()?.mean)),
    ];
    for (name, read) in figures {
        for (side, casualties) in sides(odds).filter(|side| odds.is_under_fire(side.0)) {
            if let Some(figure) = read(casualties) {
                let name = format!("{name}: {}", odds.game.side_name(side));
                table.row(Tone::Side(side), [name].into_iter().chain(with_interval(&figure, mean)));
            }
        }
    }
    table
}

pub(super) fn at_least(odds: &Odds) -> Table {
    let title = "The chance of so many or more";
    if let Some((side, casualties)) = sides(odds).find(|side| odds.volley == Some(side.0)) {
        let mut table = Table::new(title, [">Kills, at least", ">Chance", ">95% interval", ""]);
        for count in thresholds(&[&casualties.kills]) {
            let chance = casualties.kills.at_least(count);
            let cells = [grouped(count)].into_iter().chain(with_interval(&chance, |share| percent(share, 2)));
            table.row(Tone::Side(side), cells).bar(chance.value, 20);
        }
        return table;
    }
    let name = |what: &str, side| format!(">{what}: {}", odds.game.side_name(side));
    let kills = sides(odds).map(|(side, all)| (name("Kills", side), &all.kills));
    let survivors = sides(odds).map(|(side, all)| (name("Survivors", side), &all.survivors));
    let (names, counts): (Vec<String>, Vec<&Count>) = kills.chain(survivors).unzip();
    let mut table = Table::new(title, [">At least".to_owned()].into_iter().chain(names));
    if counts.iter().all(|count| count.at_least.len() <= 1) {
        return table;
    }
    let mut widest: f64 = 0.0;
    for count in thresholds(&counts) {
        let mut cell = |of: &&Count| {
            let chance = of.at_least(count);
            widest = widest.max(chance.reach());
            if chance.value > 0.0 { share(chance.value) } else { "-".to_owned() }
        };
        table.row(Tone::Plain, [grouped(count)].into_iter().chain(counts.iter().map(&mut cell)));
    }
    if odds.method == Basis::Sampled {
        table.note(format!("Each of these is 95% sure to within {}.", in_points(widest)));
    }
    table
}

/// Rounded up.
pub(super) fn in_points(share: f64) -> String {
    format!("{:.1} points", (share * 1_000.0).ceil() / 10.0)
}

/// The numbers for which "at least" is worth a row.
fn thresholds(counts: &[&Count]) -> impl Iterator<Item = u64> + use<> {
    let last_above = |count: &&Count, chance: f64| {
        count.at_least.iter().rfind(|entry| entry.1.value >= chance).map_or(0, |entry| entry.0)
    };
    let first = counts.iter().map(|count| last_above(count, 1.0 - TAIL)).min().unwrap_or(0).max(1);
    let last = counts.iter().map(|count| last_above(count, TAIL)).max().unwrap_or(0).max(first);
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|times| times * 10_u64.pow(power)));
    let step = steps.find(|step| (last - first) / step < MOST_COUNTS).unwrap_or(1);
    let round = (first / step + 1..=last / step).map(move |times| times * step);
    [first].into_iter().chain(round)
}

/// All that `odds` has found, a figure a row.
pub fn every_figure(odds: &Odds) -> Records {
    let mut rows: Vec<Vec<Datum>> = Vec::new();
    let mut add =
        |figure: &str, side: Option<Side>, name: Option<&str>, count: Option<u64>, value: &Estimate| {
            let side = side.map(|side| odds.game.side_name(side));
            rows.push([data![figure, side, name, count], estimate(Some(value))].concat());
        };
    for (side, (_, outcome)) in [Some(Side::A), Some(Side::B), None].into_iter().zip(odds.outcomes.named()) {
        add(if side.is_some() { "wins" } else { "draw" }, side, None, None, &outcome.estimate());
    }
    for (side, casualties) in
        odds.casualties.iter().flat_map(|sides| Side::BOTH.map(Some).into_iter().zip(sides))
    {
        let Casualties { kills, survivors, survivors_if_won, cost_lost, units, .. } = casualties;
        let counts = [
            ("kills", Some(kills)),
            ("survivors", Some(survivors)),
            ("survivors_if_won", survivors_if_won.as_ref()),
        ];
        for (figure, count) in counts.into_iter().filter_map(|(figure, count)| Some((figure, count?))) {
            add(figure, side, None, None, &count.mean);
            count.at_least.iter().for_each(|(least, chance)| add(figure, side, None, Some(*least), chance));
        }
        cost_lost.iter().for_each(|cost| add("cost_lost", side, None, None, cost));
        for losses in units {
            add("lost", side, Some(&losses.unit), None, &losses.lost);
            add("lives", side, Some(&losses.unit), None, &losses.lives);
        }
    }
    odds.length.iter().for_each(|length| add("length", None, None, None, &length.mean));
    odds.measures
        .iter()
        .for_each(|measured| add("measure", None, Some(&measured.name), None, &measured.mean));
    Records::new(["figure", "side", "name", "at_least", "value", "low", "high"], rows)
}
