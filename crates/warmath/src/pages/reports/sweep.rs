//! The report of `sweep`.

use indexmap::IndexSet;
use maud::{Markup, html};

use super::{aimed_axis, aimed_bar, aimed_note, report_on_sides, share, tables};
use crate::lab::aim::Yardstick;
use crate::lab::layout::{key_in_words, point_by_point};
use crate::lab::{Flip, Settings, Sweep, SweepRow};
use crate::model::Side;
use crate::pages::chart::{Axis, Heat, HeatMap, Plot, bars};
use crate::pages::page::Page;
use crate::pages::parts::{keyed, plain, section, side_title, tone};
use crate::scenario::Scenario;
use crate::text::{capitalised, counted, figure};

const MOST_DOTS: usize = 60;
/// More flips than this are only counted.
const MOST_FLIPS: usize = 5;

/// For one key, curves if its values are numbers, and otherwise a bar for each. For two, a heat map.
pub(super) fn sweep(sweep: &Sweep, scenario: &Scenario, command: &str) -> String {
    let names = sweep.rows.iter().flat_map(|row| row.set.iter().map(|(_, value)| value)).collect();
    let mut page = Page { names, ..report_on_sides("Sweep", sweep, scenario, command) };
    let keys = sweep.keys().into_iter().map(key_in_words);
    page.subject += &format!(", but with {} varied", keys.collect::<Vec<_>>().join(" and "));
    page.forces.take_if(|_| sweep.keys().iter().any(|key| ["a", "b"].contains(key)));
    let yardstick = Yardstick(sweep.aim.as_ref());
    let subject = capitalised(&yardstick.phrase(sweep.game));
    let are_numbers = sweep.rows.len() > 1 && sweep.rows.iter().all(|row| number(&row.set).is_some());
    let bands = if page.seed.is_some() { "Bands are 95% intervals." } else { "" };
    page.around(html! {
        @match sweep.keys()[..] {
            [key] if are_numbers => (section("How the odds move", bands, html! { (flips(sweep)) (curves(sweep, key)) })),
            [_] => (section("How the odds move", aimed_note(yardstick), html! { (flips(sweep)) (bar_for_each(sweep)) })),
            [down, across] => (section(&subject, "A line runs where the shade changes sides.", heat_map(sweep, down, across))),
            _ => {}
        }
        (tables(vec![point_by_point(sweep)]))
    })
}

fn value(row: &SweepRow, key: usize) -> String {
    row.set.iter().nth(key).map_or("", |(_, value)| value).to_owned()
}

fn number(settings: &Settings) -> Option<f64> {
    settings.iter().next()?.1.parse().ok().filter(|number: &f64| number.is_finite())
}

fn flips(sweep: &Sweep) -> Markup {
    let words = |Flip { from, to, favourite }: &Flip| match favourite {
        Some(side) => format!("The lead flips to {side} between {from} and {to}."),
        None => format!("The sides draw level between {from} and {to}."),
    };
    html! {
        @for flip in sweep.flips.iter().take(MOST_FLIPS) { p.flip { (plain(words(flip))) } }
        @if let more @ 1.. = sweep.flips.len().saturating_sub(MOST_FLIPS) {
            p.flip { "It flips in " (counted(more as u64, "more place")) "." }
        }
    }
}

fn bar_for_each(sweep: &Sweep) -> Markup {
    let yardstick = Yardstick(sweep.aim.as_ref());
    let bar = |row: &SweepRow| {
        let leader =
            (row.score.value != 0.5).then_some(if row.score.value > 0.5 { Side::A } else { Side::B });
        let mut bar = aimed_bar(value(row, 0), tone(leader), &row.aimed_at(), yardstick);
        if sweep.flips.iter().any(|flip| flip.to.iter().eq(row.set.iter())) {
            bar.text.insert_str(0, "flip · ");
        }
        bar
    };
    let mut axis = aimed_axis(yardstick, sweep.known_rows().map(SweepRow::aimed_at));
    axis.label = capitalised(&yardstick.phrase(sweep.game));
    html! {
        p.legend { @for side in Side::BOTH { (keyed(tone(Some(side)), &ahead(sweep, side))) } }
        (bars(&axis, 0.0, sweep.aim.is_none().then_some(0.5), sweep.known_rows().map(bar)))
    }
}

fn ahead(sweep: &Sweep, side: Side) -> String {
    format!("{} ahead", side_title(sweep.game, side))
}

fn curves(sweep: &Sweep, key: &str) -> Markup {
    let mut points: Vec<(f64, &SweepRow)> =
        sweep.known_rows().filter_map(|row| Some((number(&row.set)?, row))).collect();
    points.sort_by(|left, right| left.0.total_cmp(&right.0));
    let rows = || points.iter().copied();
    let [least, most] = [points.first(), points.last()].map(|end| end.map_or(0.0, |end| end.0));
    let across = || Axis::new(key, least, most, f64::from(rows().all(|(x, _)| x.fract() == 0.0)));
    let dotted = || rows().filter(|_| points.len() <= MOST_DOTS);
    let mut odds = Plot::new(across(), Axis::of_shares("Chance"));
    odds.level(0.5);
    for (at, Flip { from, to, .. }) in sweep.flips.iter().take(MOST_FLIPS).enumerate() {
        let middle = number(from).unwrap_or(least).midpoint(number(to).unwrap_or(most));
        odds.upright(middle, if at == 0 { "flip" } else { "" });
    }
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
        None => Side::BOTH.map(|side| ahead(sweep, side)),
    };
    HeatMap { row_label, column_label, rows, columns, leaders, ranking: None }
        .draw(|down, across| scores[down * columns.len() + across].clone())
}
