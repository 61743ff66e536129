//! `balance`.

use super::records::{Datum, data};
use super::table::with_interval;
use super::{Layout, Records, Table, Tone};
use crate::lab::Balance;
use crate::lab::aim::Yardstick;

impl Layout for Balance {
    fn tables(&self) -> Vec<Table> {
        let mut keys = Table::new("What to change", ["Key", ">Was", ">Set to"]);
        for (key, value) in self.set.iter() {
            keys.row(Tone::Plain, [key, self.was.get(key).unwrap_or(""), value].map(String::from));
        }
        let yardstick = Yardstick(self.aim.as_ref());
        let subject = if self.aim.is_some() { "Measure" } else { "Score of" };
        let mut scores =
            Table::new("The figures", [subject, ">Before", ">95% interval", ">After", ">95% interval"]);
        for pairing in &self.pairings {
            let name = if self.aim.is_some() {
                yardstick.heading()
            } else {
                format!("{} against {}", pairing.first, pairing.second)
            };
            let figures = [&pairing.before, &pairing.after]
                .map(|figure| with_interval(figure, |value| yardstick.value(value)));
            scores.row(Tone::Plain, [name].into_iter().chain(figures.concat()));
        }
        vec![keys, scores, patch(&self.patch)]
    }

    fn records(&self) -> Records {
        let rows = self.set.iter().map(|(key, value)| {
            let was = self.was.get(key).map_or(Datum::from(()), |was| Datum::Setting(was.to_owned()));
            [data![key], vec![was, Datum::Setting(value.to_owned())], data![self.before, self.after]].concat()
        });
        Records::new(["key", "was", "set", "before", "after"], rows)
    }
}

pub(super) fn patch(toml: &str) -> Table {
    let text = format!("# The patch, as TOML. --write applies it.\n{}", toml.trim());
    Table {
        title: "The patch".to_owned(),
        verbatim: (!toml.trim().is_empty()).then_some(text),
        ..Table::default()
    }
}
