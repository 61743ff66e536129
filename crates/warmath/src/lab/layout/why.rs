//! `why`.

use super::records::{data, estimate};
use super::table::{interval, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::aim::mean;
use crate::lab::{Basis, Estimate, Why};
use crate::text::{counted, grouped, percent, points};

impl Layout for Why {
    fn tables(&self) -> Vec<Table> {
        let headings = ["Side", "Source", ">Damage", ">95% interval", ">Share", ">Kills", ">Healing"];
        let mut sources = Table::new("Damage, kills and healing", headings);
        for source in &self.sources {
            let figure =
                |figure: &Estimate| if figure.value > 0.0 { mean(figure.value) } else { String::new() };
            let share = (source.damage.value > 0.0).then(|| percent(self.share_of_damage(source), 0));
            let cells = [
                self.game.side_name(source.side).to_owned(),
                source.label(),
                figure(&source.damage),
                interval(&source.damage, mean),
                share.unwrap_or_default(),
                figure(&source.kills),
                figure(&source.healing),
            ];
            sources.row(Tone::Side(source.side), cells);
        }
        if self.sources.iter().any(|source| source.unit.is_none()) {
            sources.note("A source that names no unit is the enemy's own doing, or a rule of the game.");
        }
        if self.watched > 1 {
            sources.note(format!("These are means over {}.", counted(self.watched, "battle")));
        }
        let mut causes = Table::new(
            "What each is worth",
            ["Side", "Taken away", ">Worth", ">95% interval", "", ">In health"],
        );
        let is_unclear = |worth: &Estimate| self.method == Basis::Sampled && worth.allows(0.0);
        for cause in &self.causes {
            let name = [self.game.side_name(cause.side).to_owned(), cause.name.to_string()];
            let rest = [
                if is_unclear(&cause.worth) { "~" } else { "" }.to_owned(),
                grouped(format_args!("{:.1}", cause.margin)),
            ];
            let tone = if is_unclear(&cause.worth) { Tone::Faint } else { Tone::Side(cause.side) };
            causes.row(tone, [name, with_interval(&cause.worth, points), rest].concat());
        }
        if !self.causes.is_empty() {
            causes.note("Worth is the points of score that a side loses without it. Worths do not add up.");
        }
        if self.causes.iter().any(|cause| is_unclear(&cause.worth)) {
            causes.note("~ cannot be told apart from nothing.");
        }
        vec![sources, causes]
    }

    fn records(&self) -> Records {
        let side = |side| self.game.side_name(side);
        let sources = self.sources.iter().flat_map(|source| {
            [("damage", &source.damage), ("kills", &source.kills), ("healing", &source.healing)].map(
                |(figure, value)| {
                    [
                        data![figure, side(source.side), source.unit.as_deref(), source.ability.as_deref()],
                        estimate(Some(value)),
                    ]
                    .concat()
                },
            )
        });
        let causes = self.causes.iter().map(|cause| {
            [data!["worth", side(cause.side), (), &*cause.name], estimate(Some(&cause.worth))].concat()
        });
        Records::new(["figure", "side", "unit", "name", "value", "low", "high"], sources.chain(causes))
    }
}
