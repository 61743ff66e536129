//! `tiers`.

use super::records::{data, estimate};
use super::table::with_interval;
use super::{Layout, Records, Table, Tone};
use crate::lab::Tiers;
use crate::lab::aim::mean;
use crate::text::{figure, grouped};

impl Layout for Tiers {
    fn tables(&self) -> Vec<Table> {
        let mut table = Table::new(
            "The tier list",
            ["Tier", "Unit", ">Cost", ">Worth", ">95% interval", ">Value for money", ""],
        );
        let most = self.units.iter().map(|unit| unit.value_for_money).fold(1.0, f64::max);
        for unit in &self.units {
            let known =
                [unit.tier.to_string(), unit.unit.to_string(), unit.cost.map(grouped).unwrap_or_default()];
            let value = self.is_priced().then(|| format!("{:.2}", unit.value_for_money));
            table
                .row(Tone::Plain, known.into_iter().chain(with_interval(&unit.worth, mean)).chain(value))
                .bar(unit.value_for_money / most, 16);
        }
        let mean_worth = figure(self.budget as f64 / self.max_units as f64, 2);
        table.note(format!("Worth is what a unit adds to a random army, scaled to a mean of {mean_worth}. `price` finds costs."));
        vec![table]
    }

    fn records(&self) -> Records {
        let rows = self.units.iter().map(|unit| {
            [
                data![&*unit.unit, unit.cost],
                estimate(Some(&unit.worth)),
                data![unit.value_for_money, &*unit.tier],
            ]
            .concat()
        });
        Records::new(["unit", "cost", "worth", "low", "high", "value_for_money", "tier"], rows)
    }
}
