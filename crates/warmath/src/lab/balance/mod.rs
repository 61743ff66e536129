//! Tunes keys until a battle is as fair as asked.

mod gauge;
mod gauging;
mod knob;
mod tuner;

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use self::gauge::Gauge;
pub(super) use self::gauging::Gauging;
use self::knob::{Knob, settings_at};
use self::tuner::{Point, Tuner};
use super::aim::Yardstick;
use super::answer::NOTHING_KNOWN;
use super::axis::check_axes;
use super::idle_keys::{self, InPlay, in_named_armies, in_the_battle};
use super::interval::ROUNDING;
use super::job_spec::{Recipe, packed};
use super::monitor::Monitor;
use super::patch::{has_key, patched};
use super::{Aim, Axis, Basis, Estimate, Lab, Method, Settings, Warning, draws};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::{Name, Side};
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::grouped;

/// A score this near the target has reached it; and a measure that is within this share of it.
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
    /// The values found. A key keeps its present value, or stays unset, unless another does better.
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
    /// The measure that was aimed at, if any. Then it takes the place of the score in all these figures.
    pub aim: Option<Aim>,
    /// What to know before acting on this answer.
    #[serde(default)]
    pub warnings: Vec<Warning>,
    /// Whether the rules define a `defence` of their own, which `apply_to` must keep apart from `defense`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    own_defence: bool,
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
    /// The chance of a draw with those values. None in a result stored by release 1.0.0.
    pub draws: Option<f64>,
}

impl Lab {
    /// Finds the values that bring the first side's score nearest `target`; the present values always compete, and
    /// ties go to the smaller change.
    /// With two or more `[armies]` it evens out all their pairings instead, unless it aims at a measure.
    pub fn balance(&self, scenario: &Scenario, axes: &[Axis], target: f64) -> Result<Balance, Error> {
        self.ask(scenario, |lab, scenario| lab.tune(scenario, axes, target))
    }

    fn tune(&self, scenario: &Scenario, axes: &[Axis], wanted: f64) -> Result<Balance, Error> {
        check_axes(scenario, axes, limits::TUNED_KEYS)?;
        let names = self.opponents(scenario, wanted)?;
        // The search sees every figure as a multiple of this.
        let unit = if Yardstick(self.aim.as_ref()).is_share() || wanted == 0.0 { 1.0 } else { wanted.abs() };
        let target = wanted / unit;
        let mut is_noisy = false;
        let (monitor, probe) = (Monitor::new(self), self.clone().method(Method::Runs(1)));
        let ends = axes.iter().flat_map(|axis| {
            [0, axis.values().len() - 1].map(|end| Settings::at(std::slice::from_ref(axis), &[end]))
        });
        for variant in
            ends.map(|end| end.apply(scenario)).collect::<Result<Vec<_>, _>>()?.iter().chain([scenario])
        {
            is_noisy |=
                self.method != Method::Exact && probe.gauge(variant, unit, &monitor)?.basis == Basis::Sampled;
        }
        self.brief(|| Ok(Recipe::Tuning(packed(scenario)?)))?;
        let knobs: Vec<Knob> = axes.iter().map(|axis| Knob::new(axis, scenario)).collect();
        let fresh = self.with_fresh_seed(0);
        let before = fresh.gauge(scenario, unit, &monitor)?;
        let tuner = Tuner {
            lab: self,
            monitor: &monitor,
            scenario,
            knobs: &knobs,
            target,
            unit,
            is_noisy,
            is_decided_now: self.aim.is_none() && !before.is_all_draws(),
            seen: Default::default(),
        };
        let (point, after) = fresh.confirmed(&tuner, &before)?;
        let [was, set] = [&tuner.present(), &point].map(|point| settings_at(&knobs, point));

        // Named armies are evened out among themselves, which says nothing of `a` against `b`.
        let own_score = |scenario: &Scenario| match scenario.compiled() {
            Ok(game) if !self.army_pairs(scenario).is_empty() => {
                fresh.measure(game, &monitor.silent()).map(Some)
            }
            _ => Ok(None),
        };
        let [own_before, own_after] = [own_score(scenario)?, own_score(&set.apply(scenario)?)?]
            .map(|odds| odds.filter(|odds| !odds.partial).map(|odds| odds.score.value));
        let own_scores = own_before
            .zip(own_after)
            .unwrap_or((before.scores[0].value * unit, after.scores[0].value * unit));

        let partial = monitor.is_stopped();
        // The search and the confirmation each had their own luck.
        let is_near =
            |score: &Estimate| (score.value - target).abs() <= NEAR.max(SQRT_2 * score.half_width());
        let reached = !partial && after.scores.iter().all(is_near);
        let obstacle = (!reached && !partial).then(|| tuner.obstacle(&point, axes));
        let own_defence = scenario.setup().is_some() && !scenario.takes_defence();
        let pairing = |(at, [first, second]): (usize, [Name; 2])| Pairing {
            first,
            second,
            before: before.scores[at].times(unit),
            after: after.scores[at].times(unit),
            draws: Some(after.draws[at]),
        };
        Ok(Balance {
            stamp: Stamp::of("balance"),
            game: scenario.game(),
            method: if is_noisy { Basis::Sampled } else { after.basis },
            seed: self.seed,
            before: own_scores.0,
            after: own_scores.1,
            partial,
            target: wanted,
            aim: self.aim.clone(),
            reached,
            obstacle,
            pairings: names.into_iter().enumerate().map(pairing).collect(),
            patch: patched("", &set.to_write(&was, scenario)?, own_defence)?,
            own_defence,
            set,
            was,
            warnings: warnings(&tuner, axes, [&before, &after], obstacle),
        })
    }

    /// Whose score each figure is, and against whom.
    fn opponents(&self, scenario: &Scenario, target: f64) -> Result<Vec<[Name; 2]>, Error> {
        let pairs = self.army_pairs(scenario);
        if Yardstick(self.aim.as_ref()).is_share() && !(0.0..=1.0).contains(&target) {
            return Err(Error::new(
                format!("the target {target} is not from 0 to 1"),
                "it is a share: 0.6, or 60%",
            ));
        }
        if target.is_nan() || target.abs() > limits::MEASURE as f64 {
            let help = format!("give a number within {} of 0", grouped(limits::MEASURE));
            return Err(Error::new(format!("the target {target} cannot be reached"), help));
        }
        if pairs.is_empty() {
            return Ok(vec![Side::BOTH.map(|side| scenario.game().side_name(side).into())]);
        }
        if target != 0.5 || scenario.setup().is_some_and(|setup| setup.named.len() > limits::BALANCED_ARMIES)
        {
            let message = format!(
                "with `[armies]`, all pairings of up to {} armies are evened out to 0.5",
                limits::BALANCED_ARMIES
            );
            return Err(Error::new(message, "leave out --target, or tune a scenario with only `a` and `b`"));
        }
        Ok(pairs.into_iter().map(|pair| pair.map(|army| army.0.clone())).collect())
    }

    /// The point to advise, and how it does in this lab. It is the present one, unless another does better.
    fn confirmed(&self, tuner: &Tuner, before: &Gauge) -> Result<(Point, Gauge), Error> {
        let (point, target) = (tuner.tune()?, tuner.target);
        let mut found = None;
        if point != tuner.present() {
            let after = self.gauge(
                &settings_at(tuner.knobs, &point).apply(tuner.scenario)?,
                tuner.unit,
                tuner.monitor,
            )?;
            found = (tuner.misses(&after)[1] < before.miss(target)[1] - ROUNDING).then_some((point, after));
        }
        if tuner.monitor.is_stopped() {
            found = tuner
                .surest()
                .filter(|(_, gauge)| tuner.misses(gauge)[2] < before.miss(target)[0] - ROUNDING);
        }
        Ok(found.unwrap_or_else(|| (tuner.present(), before.clone())))
    }
}

fn warnings(
    tuner: &Tuner,
    axes: &[Axis],
    [before, after]: [&Gauge; 2],
    obstacle: Option<Obstacle>,
) -> Vec<Warning> {
    let in_play: InPlay =
        if tuner.lab.army_pairs(tuner.scenario).is_empty() { in_the_battle } else { in_named_armies };
    let is_idle = |axis| !tuner.monitor.is_stopped() && tuner.is_idle(axis);
    let mut warnings = idle_keys::warnings(tuner.scenario, axes, in_play, is_idle);
    let turns_to_draws =
        |(&before, &after): (&f64, &f64)| !draws::are_usual(before) && draws::are_usual(after);
    if tuner.lab.aim.is_none() && before.draws.iter().zip(&after.draws).any(turns_to_draws) {
        warnings.push(Warning::new(
            "these values make most battles stalemates or other draws, which score a half without being an even fight",
            "`sweep` shows the draws at each value; tune over the values at which somebody wins",
        ));
    }
    if obstacle.is_some() && tuner.passed_over_draws(after) {
        warnings.push(Warning::new(
            "values at which every battle is a stalemate or other draw score a half, and were passed over",
            "tune another key, such as one that lets the weaker side win",
        ));
    }
    if obstacle.is_some() && axes.len() > 1 && !tuner.is_exhaustive() {
        warnings.push(Warning::new(
            "not every combination was tried, so one that comes nearer may exist",
            "tune fewer keys at a time, or use --exact with at most 2,500 combinations",
        ));
    }
    warnings.extend(tuner.monitor.warnings());
    warnings
}

impl Balance {
    /// A scenario's TOML with the changed values written into it. Comments and layout are kept.
    pub fn apply_to(&self, toml: &str) -> Result<String, Error> {
        let differing = self.set.unlike(&self.was);
        let changed = self.set.only(|key| differing.get(key).is_some() || has_key(&self.patch, key));
        patched(toml, &changed, self.own_defence)
    }

    pub(super) fn has_figures(&self) -> bool {
        self.pairings.iter().all(|pairing| pairing.before.is_known())
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_figures() {
            return f.write_str(NOTHING_KNOWN);
        }
        let differing = self.set.unlike(&self.was);
        let is_unchanged = differing.0.is_empty();
        match (is_unchanged, self.set.0.is_empty()) {
            (false, _) => write!(f, "Set {differing}"),
            (true, false) => write!(f, "Keep {}", self.set),
            (true, true) => f.write_str("Change nothing"),
        }?;
        let yardstick = Yardstick(self.aim.as_ref());
        let (subject, before, after) = match &self.pairings[..] {
            [only] if only.first == self.game.side_name(Side::A) => {
                (yardstick.phrase(self.game), self.before, self.after)
            }
            pairings => {
                // A root mean square, since that is what balancing lowers.
                let mean = |of: fn(&Pairing) -> f64| {
                    let squares = pairings.iter().map(|pairing| (of(pairing) - 0.5) * (of(pairing) - 0.5));
                    0.5 + (squares.sum::<f64>() / pairings.len() as f64).sqrt()
                };
                let subject = "the favourite's typical score in a pairing".to_owned();
                (subject, mean(|pairing| pairing.before.value), mean(|pairing| pairing.after.value))
            }
        };
        let [before, after, target] = [before, after, self.target].map(|figure| yardstick.value(figure));
        if is_unchanged {
            write!(f, ": {subject} is {after}")
        } else {
            write!(f, ": {subject} goes from {before} to {after}")
        }?;
        let drawn =
            self.pairings.iter().filter(|pairing| pairing.draws.is_some_and(draws::are_usual)).count();
        match &self.pairings[..] {
            _ if self.aim.is_some() => {}
            [only] => f.write_str(&draws::clause(only.draws))?,
            all if drawn > 0 => {
                write!(f, ", with draws the usual result in {drawn} of {} pairings", all.len())?
            }
            _ => {}
        }
        match self.obstacle {
            None if self.partial => f.write_str(", so far."),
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
