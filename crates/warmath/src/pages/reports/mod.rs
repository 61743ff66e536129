//! A report for each of the lab's answers.

mod balance;
mod dice;
mod matrix;
mod odds;
mod search;
mod sweep;
mod weights;

use std::fmt::Display;

pub use self::balance::balance;
pub use self::dice::dice;
pub use self::matrix::matrix;
pub use self::odds::odds;
pub use self::search::{best, meta};
pub use self::sweep::sweep;
pub use self::weights::weights;
use super::chart::Bar;
use super::page::Page;
use crate::lab::Estimate;
use crate::scenario::{GameKind, Scenario};
use crate::text::{brief, percent};

const SCORE: &str =
    "A score is the chance to win, plus half the chance of a draw. Whiskers are 95% intervals.";

/// A page about a scenario as a whole.
fn report<'a>(kind: &'a str, answer: &impl Display, scenario: &Scenario, command: &'a str) -> Page<'a> {
    let resolved = scenario.resolved();
    let armies = resolved["a"].as_str().zip(resolved["b"].as_str());
    let subject = match armies {
        Some((a, b)) => format!("{} against {}", brief(&one_line(a)), brief(&one_line(b))),
        None => subject_of(scenario.kind()),
    };
    Page {
        kind,
        subject,
        conclusion: answer.to_string(),
        command,
        scenario: Some(resolved),
        ..Page::default()
    }
}

fn one_line(army: &str) -> String {
    army.lines()
        .map(|line| line.trim().trim_end_matches(','))
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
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
