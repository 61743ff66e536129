//! A report for each of the lab's answers.

mod balance;
mod damage;
mod dice;
mod diff;
mod matrix;
mod odds;
mod roster;
mod search;
mod sweep;
mod timeline;
mod verdicts;
mod weights;
mod why;

use std::fmt::Display;

use maud::{Markup, html};

pub(super) use self::dice::dice;
pub(crate) use self::odds::spreads;
use super::chart::{Axis, Bar, bars};
use super::forces::forces;
use super::page::Page;
use super::parts::{armies_of, plain, section, table};
use crate::lab::aim::Yardstick;
use crate::lab::answer::Answer;
use crate::lab::layout::{Cell, Table};
use crate::lab::{
    Balance, Best, Diff, Estimate, Matrix, Meta, Odds, Price, Sweep, Tiers, Verdicts, Weights, Why,
};
use crate::scenario::{GameKind, Scenario};
use crate::text::{percent, points};

const MOST_ROWS: usize = 500;
const SCORE: &str =
    "A score is the chance to win, plus half the chance of a draw. Whiskers are 95% intervals.";

/// An answer of the [`lab`](crate::lab), of which [`Pages::report`](super::Pages::report) makes a page.
/// Only Warmath implements it.
///
/// ```
/// use warmath::{Pages, Report, Scenario};
///
/// fn publish(answer: &impl Report, scenario: &Scenario) -> (String, String) {
///     (answer.to_string(), Pages::new().report(answer, scenario))
/// }
/// let scenario = Scenario::load("skirmish")?;
/// let (conclusion, page) = publish(&warmath::lab::Lab::new(1).odds(&scenario)?, &scenario);
/// assert!(conclusion.contains("wins") && page.contains("Who wins"));
/// # Ok::<(), warmath::Error>(())
/// ```
pub trait Report: Answer {
    #[doc(hidden)]
    fn page(&self, scenario: &Scenario, command: &str) -> String;
}

macro_rules! reports {
    ($($answer:ty: $page:path),*) => {$(
        impl Report for $answer {
            fn page(&self, scenario: &Scenario, command: &str) -> String {
                $page(self, scenario, command)
            }
        }
    )*};
}

reports!(
    Odds: odds::odds, Sweep: sweep::sweep, Weights: weights::weights, Matrix: matrix::matrix,
    Best: search::best, Meta: search::meta, Balance: balance::balance, Tiers: roster::tiers, Price: roster::price,
    Why: why::why, Diff: diff::diff, Verdicts: verdicts::verdicts
);

/// A page about a scenario as a whole.
fn report<'a>(kind: &'a str, answer: &'a impl Answer, scenario: &Scenario, command: &'a str) -> Page<'a> {
    let resolved = scenario.resolved();
    Page {
        kind,
        subject: armies_of(&resolved).unwrap_or_else(|| subject_of(scenario.game())),
        conclusion: answer.to_string(),
        is_partial: answer.is_partial(),
        is_blank: answer.is_blank(),
        warnings: answer.warnings(),
        command,
        seed: answer.telling_seed(),
        scenario: Some(resolved),
        ..Page::default()
    }
}

/// A page about the scenario's own two sides.
fn report_on_sides<'a>(
    kind: &'a str,
    answer: &'a impl Answer,
    scenario: &Scenario,
    command: &'a str,
) -> Page<'a> {
    Page { forces: Some(forces(scenario)), ..report(kind, answer, scenario, command) }
}

fn subject_of(game: GameKind) -> String {
    match game {
        GameKind::World => "The world game: orcs against elves".to_owned(),
        GameKind::Club => "The club game: attackers against defenders".to_owned(),
        GameKind::Armies => "The armies game".to_owned(),
    }
}

fn figures(estimate: &Estimate) -> [f64; 3] {
    [estimate.value, estimate.low, estimate.high]
}

/// A value, and its interval if it has one.
fn with_interval([value, low, high]: [f64; 3], write: impl Fn(f64) -> String) -> String {
    if low < high { format!("{} ({} to {})", write(value), write(low), write(high)) } else { write(value) }
}

fn share(share: f64) -> String {
    percent(share, 1)
}

fn share_bar(name: impl Display, tone: &'static str, figures: [f64; 3]) -> Bar {
    Bar { name: name.to_string(), tone, figures, text: with_interval(figures, share) }
}

/// A bar of the measure that was aimed at, or else of the score.
fn aimed_bar(name: impl Display, tone: &'static str, estimate: &Estimate, yardstick: Yardstick) -> Bar {
    let figures = figures(estimate);
    Bar {
        name: name.to_string(),
        tone,
        figures,
        text: with_interval(figures, |value| yardstick.value(value)),
    }
}

fn aimed_axis(yardstick: Yardstick, figures: impl Iterator<Item = Estimate>) -> Axis {
    let [least, most] = yardstick.range(figures).map(|end| end * 1.05);
    if yardstick.is_share() {
        Axis::of_shares(yardstick.heading())
    } else {
        Axis::new(yardstick.heading(), least, most, 0.0)
    }
}

fn aimed_note(yardstick: Yardstick) -> &'static str {
    if yardstick.0.is_some() { "Whiskers are 95% intervals." } else { SCORE }
}

/// An answer's own tables, a section each.
fn tables(all: Vec<Table>) -> Markup {
    html! { @for one in all.iter().filter(|one| !one.rows.is_empty() || one.verbatim.is_some()) { (laid_out(one)) } }
}

fn laid_out(Table { title, headings, rows, notes, verbatim }: &Table) -> Markup {
    let text = |cell: &Cell| if let Cell::Text(text) = cell { text.clone() } else { String::new() };
    let is_used = |&column: &usize| rows.iter().any(|row| !text(&row.1[column]).is_empty());
    let used: Vec<usize> = (0..headings.len()).filter(is_used).collect();
    let headings: Vec<&String> = used.iter().map(|&column| &headings[column]).collect();
    let cut = (rows.len() > MOST_ROWS).then(|| "These are the first rows; --csv gives them all.".to_owned());
    let notes: Vec<String> = notes.iter().cloned().chain(cut).collect();
    let rows = rows
        .iter()
        .take(MOST_ROWS)
        .map(|row| used.iter().map(|&column| plain(text(&row.1[column]))).collect());
    let body = html! {
        (table(&headings, rows))
        @if let Some(text) = verbatim { pre { @for line in text.lines() { (plain(line)) "\n" } } }
    };
    section(title, &notes.join(" "), body)
}

/// Changes in a score, to either side of none.
fn change_bars(label: &str, changes: Vec<(String, &'static str, Estimate)>) -> Markup {
    let ends = || changes.iter().flat_map(|change| figures(&change.2)).map(|share| share * 105.0);
    let axis = Axis::new(label, ends().fold(0.0, f64::min), ends().fold(1.0, f64::max), 0.0);
    let bar = |(name, tone, change): (String, &'static str, Estimate)| {
        let figures = figures(&change);
        Bar { name, tone, figures: figures.map(|share| share * 100.0), text: with_interval(figures, points) }
    };
    bars(&axis, 0.0, Some(0.0), changes.into_iter().map(bar))
}
