//! The odds that follow every edit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::command::Command;
use super::document::scenario;
use super::inquiry::{Effort, USUAL_SEED};
use crate::input::diagnostic::Error;
use crate::lab::{Basis, Casualties, Lab, Odds, Outcome, UnitLosses};
use crate::model::{Ending, Side};
use crate::pages::{side_title, spreads};
use crate::text::{counted, figure, grouped, percent};

const MOST_UNITS: usize = 40;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Look {
    pub text: String,
    pub file: String,
    pub effort: Effort,
    /// Then it stops, with what it knows.
    pub seconds: Option<f64>,
    /// The chances of the pinned version.
    pub pinned: Option<Vec<Figure>>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Glance {
    pub sentence: String,
    /// That the first side wins, that neither does, and that the second does.
    pub chances: Vec<Chance>,
    pub is_exact: bool,
    /// What it rests on, in a few words.
    pub basis: String,
    /// The most that a chance may be out by, at 95%.
    pub margin: f64,
    pub losses: Vec<Losses>,
    /// Charts, as HTML.
    pub spreads: String,
    pub warnings: Vec<String>,
    pub command: String,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Chance {
    pub title: String,
    pub figure: Figure,
    pub text: String,
    /// That of a battle which ends so.
    pub example_seed: Option<u64>,
    pub shift: Option<Shift>,
}

/// A share, with its 95% interval.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Figure {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

/// How far a chance is from that of the pinned version.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Shift {
    pub text: String,
    /// Whether it is more than sampling could make it.
    pub is_clear: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Losses {
    pub title: String,
    pub summary: String,
    pub health_left: String,
    pub units: Vec<UnitLoss>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct UnitLoss {
    pub name: String,
    pub share: f64,
    pub text: String,
}

pub fn glance(look: &Look, equip: impl FnOnce(Lab) -> Lab) -> Result<Glance, Error> {
    let (began, scenario) = (Instant::now(), scenario(&look.text)?);
    let seed = scenario.seed().unwrap_or(USUAL_SEED);
    let mut lab = look.effort.lab(seed, equip);
    if let Some(seconds) = look.seconds {
        let stop = Arc::new(AtomicBool::new(false));
        // The first battle only shows whether chance has a say.
        lab = lab.stop_flag(stop.clone()).on_progress(move |progress| {
            stop.store(progress.done > 1 && began.elapsed().as_secs_f64() > seconds, Relaxed);
        });
    }
    let odds = lab.odds(&scenario)?;
    let effort = if odds.partial { Effort::Runs { runs: odds.runs } } else { look.effort };
    let outcomes = [Some(Side::A), None, Some(Side::B)].into_iter().enumerate();
    let pinned = |at: usize| look.pinned.as_ref()?.get(at).copied();
    let chances: Vec<Chance> = outcomes.map(|(at, side)| chance(&odds, side, pinned(at))).collect();
    let margin = chances.iter().map(|chance| chance.figure.margin()).fold(0.0, f64::max);
    let sides = Side::BOTH.into_iter().filter(|&side| odds.is_under_fire(side));
    Ok(Glance {
        sentence: odds.to_string(),
        chances,
        is_exact: odds.method == Basis::Exact,
        basis: match odds.method {
            Basis::Exact if odds.runs == 1 => "Certain: nothing is left to chance".to_owned(),
            Basis::Exact => "Exact".to_owned(),
            Basis::Sampled => format!("±{:.1} points, from {}", margin * 100.0, counted(odds.runs, "battle")),
        },
        margin,
        losses: sides.filter_map(|side| Some(losses(&odds, side, odds.casualties.as_ref()?))).collect(),
        spreads: spreads(&odds).into_string(),
        warnings: odds
            .warnings
            .iter()
            .map(|warning| format!("{}: {}", warning.message, warning.help))
            .collect(),
        command: Command::of(&["odds", &look.file]).effort(effort).flag("seed", seed).text(),
    })
}

impl Figure {
    fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

fn chance(odds: &Odds, side: Option<Side>, pinned: Option<Figure>) -> Chance {
    let Outcome { p, low, high, example_seed } =
        side.map_or(odds.outcomes.draw, |side| odds.outcomes.sides[side]);
    let figure = Figure { share: p, low, high };
    let draws = odds
        .endings
        .iter()
        .filter(|(_, share)| **share > 0.0)
        .map(|(&ending, _)| ending)
        .filter(|&ending| ending != Ending::Victory);
    let only_runs_out = draws.eq([Ending::Limit]);
    let shift = |was: Figure| {
        // Both share their seeds, so taking them as independent errs on the side of doubt.
        let is_clear = (p - was.share).abs() > libm::hypot(figure.margin(), was.margin()).max(0.0005);
        Shift {
            text: format!("{:+.1}", ((p - was.share) * 1e3).round() / 10.0 + 0.0).replace('-', "−"),
            is_clear,
        }
    };
    Chance {
        title: match (side, odds.volley) {
            (None, None) if only_runs_out => "Both survive".to_owned(),
            (None, None) => "Draw".to_owned(),
            (None, Some(_)) => "Some survive".to_owned(),
            (Some(side), Some(firing)) if side == firing => {
                format!("{} kills all", side_title(odds.game, side))
            }
            (Some(side), _) => odds.game.wins(side),
        },
        figure,
        text: match figure.margin() {
            ..0.02 => percent(p, 1),
            ..0.06 => percent(p, 0),
            _ => format!("≈{}", percent(p, 0)),
        },
        example_seed,
        shift: pinned.map(shift),
    }
}

fn losses(odds: &Odds, side: Side, casualties: &[Casualties; 2]) -> Losses {
    let Casualties { started, cost_lost, units, .. } = &casualties[side];
    let worth = cost_lost.map_or(String::new(), |cost| {
        format!(", costing {}", figure(cost.value, i32::from(cost.value < 10.0)))
    });
    let dead = casualties[side.other()].kills.mean.value;
    let loss = |UnitLosses { unit, started, lost, .. }: &UnitLosses| UnitLoss {
        name: unit.to_string(),
        share: lost.value / (*started).max(1) as f64,
        text: format!("{} of {}", figure(lost.value, 1), grouped(started)),
    };
    Losses {
        title: side_title(odds.game, side),
        summary: format!("{} of {}{worth}", figure(dead, 1), grouped(started)),
        health_left: format!(
            "{} health left",
            figure(odds.health_left[side], i32::from(odds.health_left[side] < 100.0))
        ),
        units: units.iter().take(MOST_UNITS).map(loss).collect(),
    }
}
