//! `sweep`.

use super::casualties::in_points;
use super::records::{Datum, VALUE_COLUMNS, data, estimate};
use super::table::{share, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::aim::{Yardstick, mean};
use crate::lab::{Basis, Sweep, SweepRow};
use crate::model::Side;
use crate::text::{capitalised, grouped};

/// A wider grid goes on below.
const MOST_COLUMNS: usize = 14;
const MARGIN: &str = "The margin is the first side's health left, less the second's.";

impl Layout for Sweep {
    fn tables(&self) -> Vec<Table> {
        match self.keys()[..] {
            [down, across] => grid(self, down, across),
            _ => vec![point_by_point(self)],
        }
    }

    fn records(&self) -> Records {
        let figures = ["score", "low", "high", "change", "change_low", "change_high", "margin", "runs"];
        let outcomes = [self.game.side_name(Side::A), self.game.side_name(Side::B), "draw"];
        let aimed = self.aim.iter().flat_map(|_| VALUE_COLUMNS);
        let rows = self.known_rows().map(|row| {
            let chances = row.outcomes.named().map(|(_, outcome)| Datum::from(outcome.p));
            let estimates = [Some(&row.score), row.change.as_ref()].into_iter().flat_map(estimate);
            let rest = data![row.margin, row.runs].into_iter().chain(estimate(row.value.as_ref()));
            values(row).map(Datum::Setting).chain(chances).chain(estimates).chain(rest).collect()
        });
        Records::new(self.keys().into_iter().chain(outcomes).chain(figures).chain(aimed), rows)
    }
}

fn values(row: &SweepRow) -> impl Iterator<Item = String> {
    row.set.iter().map(|(_, value)| value.to_owned())
}

/// Of a battle with no chance in it.
fn winner(row: &SweepRow) -> &'static str {
    row.outcomes.named().into_iter().find(|(_, outcome)| outcome.p > 0.5).map_or("", |found| found.0)
}

pub(crate) fn point_by_point(sweep: &Sweep) -> Table {
    let keys = sweep.keys().into_iter().map(|key| format!(">{}", key_in_words(key)));
    let [first, second] = Side::BOTH.map(|side| sweep.game.side_name(side));
    let yardstick = Yardstick(sweep.aim.as_ref());
    if !sweep.by_chance {
        let headings =
            ["Winner".to_owned(), format!(">Margin for {first}"), format!(">{}", yardstick.heading())];
        let mut table = Table::new("The figures", keys.chain(headings));
        for row in &sweep.rows {
            let result = [winner(row).to_owned(), grouped(format_args!("{:.0}", row.margin))];
            let aimed = row.value.map(|mean| yardstick.value(mean.value));
            table.row(Tone::Plain, values(row).chain(result).chain(aimed));
        }
        table.note(MARGIN);
        return table;
    }
    let figures = [first, second, "draw", &yardstick.heading(), "95% interval", "Change", "95% interval"];
    let headings = figures.map(|name| format!(">{name}")).into_iter().chain(["".into(), "".into()]);
    let mut table = Table::new("The figures", keys.chain(headings));
    let is_unclear = |row: &SweepRow| {
        sweep.method == Basis::Sampled && row.change.is_some_and(|change| change.allows(0.0))
    };
    let [least, most] = yardstick.range(sweep.known_rows().map(SweepRow::aimed_at));
    for row in sweep.known_rows() {
        let chances = row.outcomes.named().map(|(_, outcome)| share(outcome.p));
        let aimed = with_interval(&row.aimed_at(), |value| yardstick.value(value));
        let change = row.change.map(|change| with_interval(&change, |change| yardstick.change(change)));
        let mark = is_unclear(row).then(|| "~".to_owned());
        let cells = values(row).chain(chances).chain(aimed).chain(change.unwrap_or_default()).chain(mark);
        table.row(Tone::Plain, cells).bar((row.aimed_at().value - least) / (most - least), 12);
    }
    if sweep.rows.iter().any(is_unclear) {
        table.note("~ cannot be told apart from the row above, even on the same seeds.");
    }
    table
}

fn grid(sweep: &Sweep, down: &str, across: &str) -> Vec<Table> {
    let yardstick = Yardstick(sweep.aim.as_ref());
    let value = |row: &SweepRow, key: usize| values(row).nth(key).unwrap_or_default();
    let cell = |row: &SweepRow| match row.value {
        _ if !row.score.is_known() => "?".to_owned(),
        Some(mean) => yardstick.value(mean.value),
        None if row.outcomes.draw.p == 1.0 => "draw".to_owned(),
        None if !sweep.by_chance => {
            format!("{} by {}", winner(row), grouped(format_args!("{:.0}", row.margin.abs())))
        }
        None => share(row.score.value),
    };
    let width = sweep.width();
    let part = |start: usize| {
        let columns = start..width.min(start + MOST_COLUMNS);
        let headings = sweep.rows[columns.clone()].iter().map(|row| format!(">{}", value(row, 1)));
        let mut table = Table::new("The grid", [format!(">{down} ↓ {across} →")].into_iter().chain(headings));
        for line in sweep.rows.chunks_exact(width) {
            table.row(
                Tone::Plain,
                [value(&line[0], 0)].into_iter().chain(line[columns.clone()].iter().map(cell)),
            );
        }
        table
    };
    let mut tables: Vec<Table> = (0..width).step_by(MOST_COLUMNS).map(part).collect();
    let widest = sweep.known_rows().map(|row| row.aimed_at().reach()).fold(0.0, f64::max);
    let subject = capitalised(&yardstick.phrase(sweep.game));
    let note = match sweep.method {
        _ if !sweep.by_chance && sweep.aim.is_none() => "The winner, and its lead in health left.".to_owned(),
        Basis::Exact => format!("{subject}."),
        Basis::Sampled => {
            let within = if yardstick.is_share() { in_points(widest) } else { mean(widest) };
            format!("{subject}, 95% sure to within {within}. --csv has each interval and change.")
        }
    };
    tables.last_mut().into_iter().for_each(|table| table.note(&note));
    tables
}

/// A bare `a` would be taken for the article, or for that side's column.
pub(crate) fn key_in_words(key: &str) -> String {
    if ["a", "b"].contains(&key) { format!("army {key}") } else { key.to_owned() }
}
