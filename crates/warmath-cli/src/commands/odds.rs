//! `odds`.

use std::io;

use clap::Args;
use warmath::internal::{grouped, percent};
use warmath::lab::{self, Lab, Spread};
use warmath::{Ending, Side};

use super::Done;
use super::lab::{LabArgs, Tables};
use crate::output::bars::bar;
use crate::output::table::Table;
use crate::output::{Out, PLAIN, side_style};

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    lab: LabArgs,
}

impl Odds {
    pub fn run(self, out: &mut Out) -> Done {
        self.lab.answer(out, Lab::odds)
    }
}

impl Tables for lab::Odds {
    fn print_tables(&self, out: &mut Out) -> io::Result<()> {
        let sampled = if self.is_seeded() { 2 } else { 0 };
        let mut outcomes = Table::new(
            ["Winner", ">Chance"].iter().chain(&[">95% interval", ">Example seed"][..sampled]).chain(&[""]),
        );
        for ((name, outcome), side) in
            self.outcomes.named().into_iter().zip([Some(Side::A), Some(Side::B), None])
        {
            let interval = format!("{} to {}", percent(outcome.low, 2), percent(outcome.high, 2));
            let evidence = [interval, outcome.example_seed.map_or(String::new(), |seed| seed.to_string())];
            let chance = [name.to_owned(), percent(outcome.p, if self.is_seeded() { 2 } else { 4 })];
            outcomes.row(
                side_style(side),
                chance.into_iter().chain(evidence.into_iter().take(sampled)).chain([bar(outcome.p, 20)]),
            );
        }
        outcomes.print(out)?;
        let mut endings = Table::new(["How draws end", ">Chance"]);
        for (ending, &share) in
            self.endings.iter().filter(|&(&ending, &share)| ending != Ending::Victory && share > 0.0)
        {
            endings.row(PLAIN, [ending.to_string(), percent(share, 2)]);
        }
        endings.print(out)?;
        let mut spreads = Table::new(["", ">Mean", ">Least", ">5%", ">Median", ">95%", ">Most"]);
        for side in Side::BOTH {
            spreads.row(
                side_style(Some(side)),
                spread_row(format!("Survivors: {}", self.game.side_name(side)), &self.survivors[side]),
            );
        }
        // A battle that is cut off may kill nobody, and then this is all that it has to show.
        for side in Side::BOTH.into_iter().filter(|_| self.endings.get(&Ending::Limit) > Some(&0.0)) {
            let name = format!("Health left: {}", self.game.side_name(side));
            let mean = grouped(format_args!("{:.2}", self.health_left[side]));
            spreads.row(side_style(Some(side)), [name, mean].into_iter().chain(vec![String::new(); 5]));
        }
        if let Some(rounds) = &self.rounds {
            spreads.row(PLAIN, spread_row(format!("Length in {}s", self.game.time_unit()), rounds));
        }
        spreads.print(out)
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let header =
            ["outcome", "p", "low", "high", "example_seed", "mean_survivors"].map(String::from).to_vec();
        let rows = self.outcomes.named().into_iter().enumerate().map(|(index, (name, outcome))| {
            let seed = outcome.example_seed.map_or(String::new(), |seed| seed.to_string());
            let survivors = self.survivors.get(index).map_or(String::new(), |spread| spread.mean.to_string());
            vec![
                name.to_owned(),
                outcome.p.to_string(),
                outcome.low.to_string(),
                outcome.high.to_string(),
                seed,
                survivors,
            ]
        });
        [header].into_iter().chain(rows).collect()
    }
}

fn spread_row(name: String, spread: &Spread) -> impl Iterator<Item = String> {
    let marks = [spread.min, spread.p5, spread.median, spread.p95, spread.max].map(grouped);
    [name, grouped(format_args!("{:.2}", spread.mean))].into_iter().chain(marks)
}
