//! `meta`.

use super::records::data;
use super::table::share;
use super::{Layout, Records, Table, Tone};
use crate::lab::Meta;
use crate::text::grouped;

impl Layout for Meta {
    fn tables(&self) -> Vec<Table> {
        let mut mix = Table::new("The mix", [">Play", ">Cost", "Army"]);
        for member in &self.mix {
            mix.row(Tone::Plain, [share(member.weight), grouped(member.cost), member.army.clone()]);
            if let Some(counter) = member.counters.first() {
                let counter = format!("  countered by {} ({})", counter.army, share(counter.score.value));
                mix.row(Tone::Faint, [String::new(), String::new(), counter]);
            }
        }
        let mut units = Table::new("Units", ["Unit", ">In the mix", ""]);
        for usage in &self.units {
            let verdict = usage.verdict().map(String::from);
            units.row(Tone::Plain, [usage.unit.to_string(), share(usage.share)].into_iter().chain(verdict));
        }
        vec![mix, units]
    }

    fn records(&self) -> Records {
        let rows = self.mix.iter().map(|member| {
            let counter = member.counters.first();
            let (army, score) = counter.map(|counter| (&*counter.army, counter.score.value)).unzip();
            data![&*member.army, member.weight, member.cost, army, score]
        });
        Records::new(["army", "weight", "cost", "counter", "counter_score"], rows)
    }
}
