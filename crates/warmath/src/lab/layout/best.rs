//! `best`.

use super::records::{VALUE_COLUMNS, data, estimate};
use super::table::{share, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::Best;
use crate::lab::aim::Yardstick;
use crate::text::grouped;

impl Layout for Best {
    fn tables(&self) -> Vec<Table> {
        let yardstick = Yardstick(self.aim.as_ref());
        let aim = format!(">{}", yardstick.heading());
        let mut table =
            Table::new("The figures", [&aim, ">95% interval", ">Score", ">Health left", ">Cost", "Army"]);
        for army in &self.armies {
            let aimed = with_interval(&army.aimed_at(), |value| yardstick.value(value));
            let score = army.value.map_or(String::new(), |_| share(army.score));
            let rest = [
                score,
                grouped(format_args!("{:.1}", army.health_left)),
                grouped(army.cost),
                army.army.clone(),
            ];
            table.row(Tone::Plain, aimed.into_iter().chain(rest));
        }
        if !self.field.is_empty() {
            let rivals: Vec<String> =
                self.field.iter().map(|(army, &part)| format!("{army} {}", share(part))).collect();
            table.note(format!("The field is {}.", rivals.join(", ")));
        }
        vec![table]
    }

    fn records(&self) -> Records {
        let columns = ["army", "cost", "score", "low", "high", "health_left", "draws"];
        let rows = self.armies.iter().map(|army| {
            let figures =
                data![&*army.army, army.cost, army.score, army.low, army.high, army.health_left, army.draws];
            [figures, estimate(army.value.as_ref())].concat()
        });
        Records::new(columns.into_iter().chain(self.aim.iter().flat_map(|_| VALUE_COLUMNS)), rows)
    }
}
