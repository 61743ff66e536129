//! The report of `sweep`: curves for one key, and a heat map for two.

use indexmap::IndexSet;
use maud::{Markup, html};

use super::{aimed_axis, report, share, tables};
use crate::lab::aim::Yardstick;
use crate::lab::layout::point_by_point;
use crate::lab::{Sweep, SweepRow};
use crate::model::Side;
use crate::pages::chart::{Axis, Heat, HeatMap, Plot};
use crate::pages::parts::{section, side_title, tone};
use crate::scenario::Scenario;
use crate::text::{capitalised, figure};

const MOST_DOTS: usize = 60;

/// Curves with their bands for one key, or a heat map for two.
pub(super) fn sweep(sweep: &Sweep, scenario: &Scenario, command: &str) -> String {
    let page = report("Sweep", sweep, scenario, command);
    let subject = capitalised(&Yardstick(sweep.aim.as_ref()).phrase(sweep.game));
    page.around(html! {
        @match sweep.keys()[..] {
            [key] => (section("How the odds move", if page.seed.is_some() { "Bands are 95% intervals." } else { "" }, curves(sweep, key))),
            [down, across] => (section(&subject, "", heat_map(sweep, down, across))),
            _ => {}
        }
        (tables(vec![point_by_point(sweep)]))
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
    let yardstick = Yardstick(sweep.aim.as_ref());
    if sweep.aim.is_some() {
        let mut aimed = Plot::new(across(), aimed_axis(yardstick, rows().map(|(_, row)| row.aimed_at())));
        aimed.band(
            "accent",
            &rows().map(|(x, row)| (x, row.aimed_at().low, row.aimed_at().high)).collect::<Vec<_>>(),
        );
        aimed.line("accent", "", rows().map(|(x, row)| (x, row.aimed_at().value)));
        for (x, row) in dotted() {
            let mean = row.aimed_at().value;
            aimed.dot("accent", (x, mean), &format!("{}: {}", value(row, 0), yardstick.value(mean)));
        }
        let title = capitalised(&yardstick.phrase(sweep.game));
        return html! { div.columns.tall { (aimed.draw(&title)) (odds.draw("Who wins")) } };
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
    let yardstick = Yardstick(sweep.aim.as_ref());
    let means = || sweep.known_rows().map(|row| row.aimed_at().value);
    let least = means().fold(f64::MAX, f64::min);
    let span = (means().fold(f64::MIN, f64::max) - least).max(f64::MIN_POSITIVE);
    let heat = |row: &SweepRow| match row.value {
        Some(mean) => Heat::Measure((mean.value - least) / span, yardstick.value(mean.value)),
        None => Heat::of(row.score.value, row.outcomes.draw.p),
    };
    let mut scores = vec![None; rows.len() * columns.len()];
    for row in sweep.rows.iter().filter(|row| row.score.is_known()) {
        if let (Some(down), Some(across)) =
            (rows.get_index_of(&value(row, 0)), columns.get_index_of(&value(row, 1)))
        {
            scores[down * columns.len() + across] = Some(heat(row));
        }
    }
    let [rows, columns] = &[rows, columns].map(Vec::from_iter);
    let leaders = match sweep.aim {
        Some(_) => ["Higher", "Lower"].map(String::from),
        None => Side::BOTH.map(|side| format!("{} ahead", side_title(sweep.game, side))),
    };
    HeatMap { row_label, column_label, rows, columns, leaders }
        .draw(|down, across| scores[down * columns.len() + across].clone())
}
