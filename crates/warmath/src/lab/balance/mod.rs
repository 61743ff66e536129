//! Tunes keys until a battle is as fair as asked.

mod gauge;
mod tuner;

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::{Deserialize, Serialize};

use self::gauge::{Gauge, army_pairs};
use self::tuner::Tuner;
use super::axis::check_axes;
use super::monitor::Monitor;
use super::settings::{typed, untyped};
use super::{Axis, Basis, Estimate, Lab, Method, Settings, Warning};
use crate::diagnostic::Error;
use crate::engine::{Name, Side};
use crate::limits;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::percent;

/// A score this near the target has reached it.
const NEAR: f64 = 0.005;

/// The values that balance a scenario. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let lab = Lab::new(1).method(Method::Exact);
/// let balance = lab.balance(&duel, &["units.Guard.health=5..40".parse()?], 0.5)?;
/// assert_eq!(balance.set.get("units.Guard.health"), Some("16"));
/// assert_eq!(balance.apply_to("units.Guard.health = 15 # sturdy\n")?, "units.Guard.health = 16 # sturdy\n");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// What the scores rest on. Sampled ones come from seeds that had no part in the search.
    pub method: Basis,
    /// The seed of the search.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The score that was aimed for.
    pub target: f64,
    /// The values found.
    pub set: Settings,
    /// The values before, of the keys that had one.
    pub was: Settings,
    /// The first side's score before. Without `a` and `b`, that of the first pairing.
    pub before: f64,
    /// The same with the values found.
    pub after: f64,
    /// Whether every score is within half a point of the target, or cannot be told apart from it.
    pub reached: bool,
    /// What kept the target from being reached. None if it was reached, or the work was stopped.
    pub obstacle: Option<Obstacle>,
    /// What was evened out: the two sides, or each pair of named armies.
    pub pairings: Vec<Pairing>,
    /// The values that differ from before, as TOML to lay over the scenario.
    pub patch: String,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
}

/// Why balancing fell short.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let balance = lab.balance(&duel, &["units.Guard.health=5..9".parse()?], 0.5)?;
/// assert_eq!(balance.obstacle, Some(warmath::lab::Obstacle::Range));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// Every value that was tried gave the same scores.
    NoEffect,
    /// Every value that was tried missed the target on the same side.
    Range,
    /// Some values fall short of the target and others pass it, and none comes near enough.
    Steps,
    /// The same, and the values are whole numbers with none left out.
    WholeNumbers,
    /// No values were found that suit all pairings at once.
    Pairings,
}

/// Two opponents, before and after balancing.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let balance = lab.balance(&duel, &["units.Guard.health=5..40".parse()?], 0.5)?;
/// assert!(balance.pairings[0].first == "a" && balance.pairings[0].after.value < 0.5);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The side or army whose score is given.
    pub first: Name,
    /// Its opponent.
    pub second: Name,
    /// The score before. Named armies play both seats.
    pub before: Estimate,
    /// The score with the values found.
    pub after: Estimate,
}

impl Lab {
    /// Finds the values that bring the first side's score nearest `target`; ties go to the smaller change.
    /// With two or more `[armies]` it evens out all their pairings instead.
    pub fn balance(&self, scenario: &Scenario, axes: &[Axis], target: f64) -> Result<Balance, Error> {
        self.check()?;
        check_axes(scenario, axes, limits::TUNED_KEYS)?;
        let names = opponents(scenario, target)?;
        let mut is_noisy = false;
        let (monitor, probe) = (Monitor::new(self), self.clone().method(Method::Runs(1)));
        let ends = axes.iter().flat_map(|axis| {
            [0, axis.values().len() - 1].map(|end| Settings::at(std::slice::from_ref(axis), &[end]))
        });
        for variant in
            ends.map(|end| end.apply(scenario)).collect::<Result<Vec<_>, _>>()?.iter().chain([scenario])
        {
            is_noisy |=
                self.method != Method::Exact && probe.gauge(variant, &monitor)?.basis == Basis::Sampled;
        }
        let was = Settings(
            axes.iter()
                .filter_map(|axis| Some((axis.key().to_owned(), untyped(&scenario.value_of(axis.key())?))))
                .collect(),
        );
        let origin = axes.iter().map(|axis| position_of(was.get(axis.key()).unwrap_or("0"), axis)).collect();

        let fresh = self.with_fresh_seed(0);
        let before = fresh.gauge(scenario, &monitor)?;
        let tuner = Tuner {
            lab: self,
            monitor: &monitor,
            scenario,
            axes,
            origin,
            target,
            is_noisy,
            seen: Default::default(),
        };
        let set = Settings::at(axes, &tuner.tune()?);
        let tuned = set.apply(scenario)?;
        // After Ctrl-C a quick look at the values so far is still owed.
        let closing = if monitor.is_stopped() {
            fresh.clone().stop_flag(Default::default()).method(Method::Runs(200))
        } else {
            fresh
        };
        let closing_monitor = Monitor::new(&closing);
        let after = closing.gauge(&tuned, &closing_monitor)?;
        let own_score = |scenario: &Scenario, gauge: &Gauge| match scenario.compiled() {
            Ok(game) if !army_pairs(scenario).is_empty() => {
                closing.measure(game, &closing_monitor.silent()).map(|odds| odds.score.value)
            }
            _ => Ok(gauge.scores[0].value),
        };
        // The search and the confirmation each had their own luck.
        let is_near =
            |score: &Estimate| (score.value - target).abs() <= NEAR.max(SQRT_2 * score.half_width());
        let reached = after.scores.iter().all(is_near);
        let pairings = names.into_iter().zip(before.scores.iter().zip(&after.scores));
        Ok(Balance {
            stamp: Stamp::of("balance"),
            game: scenario.game(),
            method: if is_noisy { Basis::Sampled } else { after.basis },
            seed: self.seed,
            before: own_score(scenario, &before)?,
            after: own_score(&tuned, &after)?,
            partial: monitor.is_stopped(),
            target,
            reached,
            obstacle: (!reached && !monitor.is_stopped()).then(|| tuner.obstacle()),
            pairings: pairings
                .map(|([first, second], (&before, &after))| Pairing { first, second, before, after })
                .collect(),
            patch: super::patch::patched("", &set.unlike(&was))?,
            set,
            was,
            warnings: monitor.warnings(),
        })
    }
}

fn opponents(scenario: &Scenario, target: f64) -> Result<Vec<[Name; 2]>, Error> {
    let pairs = army_pairs(scenario);
    if !(0.0..=1.0).contains(&target) {
        return Err(Error::new(
            format!("the target {target} is not from 0 to 1"),
            "it is a share: 0.6, or 60%",
        ));
    }
    if pairs.is_empty() {
        return Ok(vec![Side::BOTH.map(|side| scenario.game().side_name(side).into())]);
    }
    if target != 0.5 || scenario.setup().is_some_and(|setup| setup.named.len() > limits::BALANCED_ARMIES) {
        let message = format!(
            "with `[armies]`, all pairings of up to {} armies are evened out to 0.5",
            limits::BALANCED_ARMIES
        );
        return Err(Error::new(message, "leave out --target, or tune a scenario with only `a` and `b`"));
    }
    Ok(pairs.into_iter().map(|pair| pair.map(|army| army.0.clone())).collect())
}

/// Where a value lies along an axis, in steps.
fn position_of(value: &str, axis: &Axis) -> f64 {
    let number = |text: &str| text.parse::<f64>().ok();
    let numbers: Option<Vec<f64>> = axis.values().iter().map(|value| number(value)).collect();
    match (number(value), numbers.as_deref()) {
        (Some(value), Some(numbers @ [_, _, ..])) if numbers.is_sorted_by(|left, right| left < right) => {
            let above = numbers.partition_point(|&number| number < value).clamp(1, numbers.len() - 1);
            above as f64 - (numbers[above] - value) / (numbers[above] - numbers[above - 1])
        }
        _ => axis.values().iter().position(|own| typed(own) == typed(value)).unwrap_or(0) as f64,
    }
}

impl Balance {
    /// A scenario's TOML with the changed values written into it. Comments and layout are kept.
    pub fn apply_to(&self, toml: &str) -> Result<String, Error> {
        super::patch::patched(toml, &self.set.unlike(&self.was))
    }

    pub(super) fn has_figures(&self) -> bool {
        self.pairings.iter().all(|pairing| pairing.before.is_known())
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_unchanged = self.set.unlike(&self.was).0.is_empty();
        write!(f, "{} {}", if is_unchanged { "Keep" } else { "Set" }, self.set)?;
        let (subject, before, after) = match &self.pairings[..] {
            [only] if only.first == self.game.side_name(Side::A) => {
                (format!("the score of {}", self.game.side_phrase(Side::A)), self.before, self.after)
            }
            pairings => {
                let mean = |of: fn(&Pairing) -> f64| {
                    pairings.iter().map(|pairing| of(pairing).max(1.0 - of(pairing))).sum::<f64>()
                        / pairings.len() as f64
                };
                let subject = "the favourite's mean score in a pairing".to_owned();
                (subject, mean(|pairing| pairing.before.value), mean(|pairing| pairing.after.value))
            }
        };
        let [before, after, target] = [before, after, self.target].map(|score| percent(score, 1));
        if is_unchanged {
            write!(f, ": {subject} is {after}")
        } else {
            write!(f, ": {subject} goes from {before} to {after}")
        }?;
        match self.obstacle {
            None => f.write_str("."),
            Some(Obstacle::NoEffect) => f.write_str("; none of these values makes any difference to it."),
            Some(Obstacle::Range) => {
                write!(f, "; nothing found within these ranges reaches {target}, so try wider ones.")
            }
            Some(Obstacle::Pairings) => {
                write!(f, "; no values were found that bring every pairing to {target}.")
            }
            Some(Obstacle::WholeNumbers) => write!(f, "; whole numbers cannot reach {target}."),
            Some(Obstacle::Steps) => {
                write!(f, "; these steps are too coarse to reach {target}, so try finer ones.")
            }
        }
    }
}
