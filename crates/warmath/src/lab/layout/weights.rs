//! `weights`.

use super::records::{Datum, data, estimate};
use super::table::with_interval;
use super::{Layout, Records, Table, Tone};
use crate::lab::aim::Yardstick;
use crate::lab::{Basis, Weights};
use crate::model::Side;
use crate::text::grouped;

impl Layout for Weights {
    fn tables(&self) -> Vec<Table> {
        let yardstick = Yardstick(self.aim.as_ref());
        let change = if self.aim.is_some() { ">Change" } else { ">Score change" };
        let mut table = Table::new(
            "The figures",
            ["Stat", ">From", ">To", change, ">95% interval", "", ">Margin change"],
        );
        for row in &self.rows {
            let is_unclear = self.method == Basis::Sampled && row.change.allows(0.0);
            let stat = [&row.key, &row.from, &row.to].map(String::clone);
            let change = with_interval(&row.change, |change| yardstick.change(change));
            let rest = [
                if is_unclear { "~" } else { "" }.to_owned(),
                grouped(format_args!("{:.1}", row.margin_change)),
            ];
            table.row(
                if is_unclear { Tone::Faint } else { Tone::Plain },
                stat.into_iter().chain(change).chain(rest),
            );
        }
        let now = yardstick.value(self.value.unwrap_or(self.score).value);
        let changes = match self.aim {
            Some(_) => format!("in {}, which is now {now}", yardstick.phrase(self.game)),
            None => format!("for {}, in points from a score of {now}", self.game.side_name(Side::A)),
        };
        table.note(format!("Changes are {changes}. The margin is in health left."));
        if self.method == Basis::Sampled {
            table.note("~ cannot be told apart from no change, even on the same seeds.");
        }
        vec![table]
    }

    fn records(&self) -> Records {
        let rows = self.rows.iter().map(|row| {
            let values = [&row.from, &row.to].map(|value| Datum::Setting(value.clone())).to_vec();
            [data![&*row.key], values, estimate(Some(&row.change)), data![row.margin_change]].concat()
        });
        Records::new(["key", "from", "to", "change", "change_low", "change_high", "margin_change"], rows)
    }
}
