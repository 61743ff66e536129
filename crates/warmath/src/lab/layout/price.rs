//! `price`.

use super::balance::patch;
use super::records::{data, estimate};
use super::table::share;
use super::{Layout, Records, Table, Tone};
use crate::lab::{Metagame, Price, Soundness, Trouble};
use crate::text::{grouped, percent};

const LISTED: usize = 5;

impl Layout for Price {
    fn tables(&self) -> Vec<Table> {
        let headings = ["Unit", ">Worth", ">Was", "Then", ">Cost", ">With", ">Without", ">In the mix", "Now"];
        let mut units = Table::new("The costs", headings);
        for unit in &self.units {
            let was = self.was.get(&unit.unit).copied().flatten();
            let cost = self.costs.get(&unit.unit).copied();
            let old = [
                format!("{}{}", unit.unit, if unit.pinned { " (pinned)" } else { "" }),
                unit.worth.map_or(String::new(), |worth| grouped(format_args!("{:.1}", worth.value))),
                was.map(grouped).unwrap_or_default(),
                unit.before.map_or("", |before| verdict(before.trouble())).to_owned(),
                cost.map(grouped).unwrap_or_default(),
            ];
            let figures =
                figures(unit.after).map(|figure| figure.map_or(String::new(), |figure| percent(figure, 0)));
            units.row(Tone::Plain, old.into_iter().chain(figures).chain([verdict(unit.trouble).to_owned()]));
        }
        units.note("With and Without are the best scores against the mix of an army that has the unit, and of one that lacks it.");
        if !self.exhaustive {
            units.note("There are too many armies to try them all, so a better one may exist.");
        }
        let before = self.before.as_ref().filter(|before| Some(*before) != self.after.as_ref());
        vec![mix("before", before), mix("after", self.after.as_ref()), units, patch(&self.patch)]
    }

    fn records(&self) -> Records {
        let columns = [
            "unit",
            "was",
            "cost",
            "pinned",
            "worth",
            "low",
            "high",
            "with_it",
            "without_it",
            "share",
            "trouble",
        ];
        let before = ["with_it_before", "without_it_before", "share_before"];
        let rows = self.units.iter().map(|unit| {
            let costs = data![
                &*unit.unit,
                self.was.get(&unit.unit).copied().flatten(),
                self.costs.get(&unit.unit).copied(),
                unit.pinned
            ];
            let [after, before] =
                [unit.after, unit.before].map(|soundness| figures(soundness).map(Into::into).to_vec());
            [costs, estimate(unit.worth.as_ref()), after, data![serde_json::json!(unit.trouble)], before]
                .concat()
        });
        Records::new(columns.into_iter().chain(before), rows)
    }
}

fn figures(soundness: Option<Soundness>) -> [Option<f64>; 3] {
    soundness.map_or([None; 3], |all| [all.with_it, all.without_it, all.share].map(Some))
}

fn verdict(trouble: Option<Trouble>) -> &'static str {
    trouble.map_or("sound", |trouble| match trouble {
        Trouble::Weak => "weak",
        Trouble::Compulsory => "compulsory",
        Trouble::PricedOut => "priced out",
    })
}

fn mix(when: &str, metagame: Option<&Metagame>) -> Table {
    let mut table =
        Table::new(&format!("The metagame {when}"), [">Play".to_owned(), format!("The mix {when}")]);
    let Some(Metagame { mix, .. }) = metagame else { return table };
    for (army, weight) in mix.iter().take(LISTED) {
        table.row(Tone::Plain, [share(*weight), army.clone()]);
    }
    if mix.len() > LISTED {
        table.row(
            Tone::Faint,
            [
                share(mix[LISTED..].iter().map(|army| army.1).sum()),
                format!("and {} more", mix.len() - LISTED),
            ],
        );
    }
    table
}
