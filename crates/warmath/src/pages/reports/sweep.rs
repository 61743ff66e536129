//! The report of `sweep`: curves for one key, and a heat map for two.

use indexmap::IndexSet;
use maud::{Markup, html};

use super::{figures, report, share, with_interval};
use crate::lab::{Sweep, SweepRow};
use crate::model::Side;
use crate::pages::chart::{Axis, Heat, HeatMap, Plot};
use crate::pages::parts::{plain, section, side_title, table, tone};
use crate::scenario::Scenario;
use crate::text::{figure, points};

const MOST_DOTS: usize = 60;
const MOST_ROWS: usize = 500;

/// Curves with their bands for one key, or a heat map for two.
pub(super) fn sweep(sweep: &Sweep, scenario: &Scenario, command: &str) -> String {
    let keys: Vec<&str> =
        sweep.rows.iter().take(1).flat_map(|row| row.set.iter().map(|(key, _)| key)).collect();
    let first = side_title(sweep.game, Side::A);
    let page = report("Sweep", sweep, scenario, command);
    let columns = ["Score", "Change, in points", "Margin"];
    let headings: Vec<String> = keys.iter().chain(&columns).map(|heading| format!(">{heading}")).collect();
    let rows = sweep.rows.iter().filter(|row| row.score.is_known()).take(MOST_ROWS).map(|row| {
        let change = row.change.map(|change| with_interval(figures(&change), points)).unwrap_or_default();
        let results = [with_interval(figures(&row.score), share), change, figure(row.margin, 1)];
        row.set.iter().map(|(_, value)| plain(value)).chain(results.map(plain)).collect()
    });
    let cut =
        if sweep.rows.len() > MOST_ROWS { " These are the first rows; --csv gives them all." } else { "" };
    let note = format!(
        "{first}: the score is the chance to win plus half the chance of a draw, and the margin is the lead in \
         health left. A change is from the row above, on the same seeds. Brackets hold 95% intervals.{cut}"
    );
    page.around(html! {
        @match keys[..] {
            [key] => (section("How the odds move", if page.seed.is_some() { "Bands are 95% intervals." } else { "" }, curves(sweep, key))),
            [down, across] => (section(&format!("{first}: score"), "", heat_map(sweep, down, across))),
            _ => {}
        }
        (section("The figures", &note, table(&headings, rows)))
    })
}

fn value(row: &SweepRow, key: usize) -> String {
    row.set.iter().nth(key).map_or("", |(_, value)| value).to_owned()
}

fn curves(sweep: &Sweep, key: &str) -> Markup {
    let names: Vec<String> = sweep.rows.iter().map(|row| value(row, 0)).collect();
    let numbers: Option<Vec<f64>> =
        names.iter().map(|name| name.parse().ok().filter(|x: &f64| x.is_finite())).collect();
    let numbers = numbers.filter(|numbers| numbers.len() > 1 && numbers.is_sorted());
    let across = || match &numbers {
        Some(xs) => Axis::new(key, xs[0], xs[xs.len() - 1], f64::from(xs.iter().all(|x| x.fract() == 0.0))),
        None => Axis::of_names(key, &names),
    };
    let rows = || {
        sweep
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.score.is_known())
            .map(|(at, row)| (numbers.as_ref().map_or(at as f64, |xs| xs[at]), row))
    };
    let dotted = || rows().filter(|_| names.len() <= MOST_DOTS);
    let mut odds = Plot::new(across(), Axis::of_shares("Chance"));
    odds.level(0.5);
    let has_draws = sweep.rows.iter().any(|row| row.outcomes.draw.p > 0.0);
    for side in [Some(Side::A), Some(Side::B)].into_iter().chain(has_draws.then_some(None)) {
        let of = |row: &SweepRow| side.map_or(row.outcomes.draw, |side| row.outcomes.sides[side]);
        let name = side.map_or("A draw".to_owned(), |side| sweep.game.wins(side));
        odds.band(tone(side), &rows().map(|(x, row)| (x, of(row).low, of(row).high)).collect::<Vec<_>>());
        odds.line(tone(side), &name, rows().map(|(x, row)| (x, of(row).p)));
        dotted().for_each(|(x, row)| {
            odds.dot(tone(side), (x, of(row).p), &format!("{}: {}", value(row, 0), share(of(row).p)))
        });
    }
    let reach = sweep.rows.iter().map(|row| row.margin.abs()).fold(1.0, f64::max) * 1.1;
    let lead = format!("{}: lead in health left", side_title(sweep.game, Side::A));
    let mut margin = Plot::new(across(), Axis::new(lead, -reach, reach, 0.0));
    margin.level(0.0);
    margin.line("accent", "", rows().map(|(x, row)| (x, row.margin)));
    dotted().for_each(|(x, row)| {
        margin.dot("accent", (x, row.margin), &format!("{}: {}", value(row, 0), figure(row.margin, 1)))
    });
    html! { div.columns.tall { (odds.draw("Who wins")) (margin.draw("By how much")) } }
}

fn heat_map(sweep: &Sweep, row_label: &str, column_label: &str) -> Markup {
    let [rows, columns] =
        [0, 1].map(|key| sweep.rows.iter().map(|row| value(row, key)).collect::<IndexSet<_>>());
    let mut scores = vec![None; rows.len() * columns.len()];
    for row in sweep.rows.iter().filter(|row| row.score.is_known()) {
        if let (Some(down), Some(across)) =
            (rows.get_index_of(&value(row, 0)), columns.get_index_of(&value(row, 1)))
        {
            scores[down * columns.len() + across] = Some(Heat::of(row.score.value, row.outcomes.draw.p));
        }
    }
    let [rows, columns] = &[rows, columns].map(Vec::from_iter);
    let leaders = Side::BOTH.map(|side| format!("{} ahead", side_title(sweep.game, side)));
    HeatMap { row_label, column_label, rows, columns, leaders }
        .draw(|down, across| scores[down * columns.len() + across])
}
