//! `odds`.

use super::casualties::{at_least, by_type, means};
use super::records::data;
use super::table::{interval, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::aim::mean;
use crate::lab::{Basis, Odds, Spread};
use crate::model::{Ending, Side};
use crate::text::{grouped, percent};

impl Layout for Odds {
    fn tables(&self) -> Vec<Table> {
        let mut tables = match self.volley {
            Some(_) => vec![at_least(self), spreads(self), by_type(self), means(self)],
            None => {
                vec![winners(self), draws(self), spreads(self), by_type(self), means(self), at_least(self)]
            }
        };
        tables.push(measures(self));
        tables
    }

    fn records(&self) -> Records {
        let columns = ["outcome", "p", "low", "high", "example_seed", "mean_survivors"];
        let rows = self.outcomes.named().into_iter().enumerate().map(|(index, (name, outcome))| {
            let survivors = self.survivors.get(index).map(|spread| spread.mean);
            data![name, outcome.p, outcome.low, outcome.high, outcome.example_seed, survivors]
        });
        Records::new(columns, rows)
    }
}

fn winners(odds: &Odds) -> Table {
    let mut table = Table::new("The chances", ["Winner", ">Chance", ">95% interval", ">Example seed", ""]);
    let tones = [Tone::Side(Side::A), Tone::Side(Side::B), Tone::Plain];
    for ((name, outcome), tone) in odds.outcomes.named().into_iter().zip(tones) {
        let cells = match odds.method {
            Basis::Exact => vec![percent(outcome.p, 4)],
            Basis::Sampled => vec![
                percent(outcome.p, 2),
                format!("{} to {}", percent(outcome.low, 2), percent(outcome.high, 2)),
                outcome.example_seed.map_or(String::new(), |seed| seed.to_string()),
            ],
        };
        table.row(tone, [name.to_owned()].into_iter().chain(cells)).bar(outcome.p, 20);
    }
    table
}

fn draws(odds: &Odds) -> Table {
    let mut table = Table::new("Draws", ["How draws end", ">Chance"]);
    for (ending, &share) in &odds.endings {
        if *ending != Ending::Victory && share > 0.0 {
            table.row(Tone::Plain, [ending.to_string(), percent(share, 2)]);
        }
    }
    table
}

fn spreads(odds: &Odds) -> Table {
    let mut table = Table::new("The spread", ["", ">Mean", ">Least", ">5%", ">Median", ">95%", ">Most"]);
    let row = |name: String, mean: f64, spread: Option<&Spread>| {
        let marks = spread.map(|spread| [spread.min, spread.p5, spread.median, spread.p95, spread.max]);
        [name, grouped(format_args!("{mean:.2}"))].into_iter().chain(marks.into_iter().flatten().map(grouped))
    };
    let sides = || Side::BOTH.into_iter().filter(|&side| odds.is_under_fire(side));
    for side in sides() {
        let survivors = &odds.survivors[side];
        let name = format!("Survivors: {}", odds.game.side_name(side));
        table.row(Tone::Side(side), row(name, survivors.mean, Some(survivors)));
    }
    // A battle that is cut off may kill nobody, and then this is all that it has to show.
    for side in sides().filter(|_| odds.endings.get(&Ending::Limit) > Some(&0.0)) {
        let name = format!("Health left: {}", odds.game.side_name(side));
        table.row(Tone::Side(side), row(name, odds.health_left[side], None));
    }
    let spread = odds.length_spread();
    let mean = odds.length.as_ref().map(|length| length.mean.value).or(spread.map(|spread| spread.mean));
    if let Some(mean) = mean.filter(|&mean| odds.volley.is_none() || mean > 1.001) {
        table.row(Tone::Plain, row(format!("Length in {}s", odds.game.time_unit()), mean, spread));
    }
    table
}

fn measures(odds: &Odds) -> Table {
    let mut table = Table::new("Measures", ["Measure", ">Mean", ">95% interval", ">Least", ">Most"]);
    for measured in &odds.measures {
        let cells = match measured.is_chance {
            true => with_interval(&measured.mean, |share| percent(share, 2)).to_vec(),
            false => {
                let mean_and_interval = [mean(measured.mean.value), interval(&measured.mean, mean)];
                [mean_and_interval, [measured.min, measured.max].map(grouped)].concat()
            }
        };
        table.row(Tone::Plain, [measured.name.to_string()].into_iter().chain(cells));
    }
    table
}
