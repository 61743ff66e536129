//! The chances of each outcome.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::exact::{self, Solution};
use super::monitor::Monitor;
use super::study::Recipe;
use super::totals::{DRAW, ENDINGS, Totals};
use super::{Estimate, Lab, Method, Spread};
use crate::diagnostic::Error;
use crate::engine::{Ending, Points, Side};
use crate::random::battle_seed;
use crate::scenario::{AnyGame, GameKind, Scenario, with_game};
use crate::stamp::Stamp;
use crate::text::{counted, percent};

/// Battles played beside exact odds, to find an example of each outcome.
const EXAMPLE_RUNS: u64 = 100;

/// What an answer rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// Battles played at random. The answer has an interval.
    Sampled,
    /// Every way that the battle can go.
    Exact,
}

/// The chance of one outcome.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The probability.
    pub p: f64,
    /// The lower end of its 95% Wilson interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// A seed that plays such a battle, if one was seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example_seed: Option<u64>,
}

/// The chance of each side winning, and of a draw.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcomes {
    game: GameKind,
    /// Indexed by [`Side`].
    pub sides: [Outcome; 2],
    /// Every ending but a victory.
    pub draw: Outcome,
}

impl Outcomes {
    /// The three, each with the name that JSON gives it.
    pub fn named(&self) -> [(&'static str, Outcome); 3] {
        let [a, b] = Side::BOTH.map(|side| (self.game.side_name(side), self.sides[side]));
        [a, b, ("draw", self.draw)]
    }
}

impl Serialize for Outcomes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}

/// The odds of a scenario. It serialises to the JSON of `warmath odds`, and displays as one sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Which game it is.
    pub game: GameKind,
    /// What the odds rest on.
    pub method: Basis,
    /// How many battles were played; 0 if the odds were computed instead.
    pub runs: u64,
    /// The seed of the whole batch.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The chance of each outcome.
    pub outcomes: Outcomes,
    /// The first side's chance to win, plus half the chance of a draw.
    pub score: Estimate,
    /// The share of each ending.
    pub endings: BTreeMap<Ending, f64>,
    /// How many of each side are left, over all battles. Indexed by [`Side`].
    pub survivors: [Spread; 2],
    /// The mean total health that each side has left.
    pub health_left: [f64; 2],
    /// How long battles last. Computed odds leave it out.
    pub rounds: Option<Spread>,
}

impl Lab {
    /// The chance of each outcome. A battle with no chance in it is played once, and called exact.
    pub fn odds(&self, scenario: &Scenario) -> Result<Odds, Error> {
        self.check()?;
        let (game, monitor) = (scenario.game()?, Monitor::new(self));
        self.brief(|| Recipe::one(scenario))?;
        let mut odds = match self.remote() {
            Some(remote) => remote.measure_all(self, std::slice::from_ref(game), &monitor)?.remove(0),
            None => self.measure(game, &monitor)?,
        };
        if odds.runs == 0 && !odds.partial {
            let seen = self.clone().method(Method::Runs(EXAMPLE_RUNS)).measure(game, &monitor)?.outcomes;
            let Outcomes { sides: [a, b], draw, .. } = &mut odds.outcomes;
            [a, b, draw]
                .into_iter()
                .zip(seen.named())
                .for_each(|(exact, seen)| exact.example_seed = seen.1.example_seed);
        }
        Ok(odds)
    }

    pub(super) fn measure(&self, game: &AnyGame, monitor: &Monitor) -> Result<Odds, Error> {
        let is_exact = self.method == Method::Exact;
        if is_exact && game.kind() == GameKind::World {
            return Err(Error::new("the world has too many states for exact odds", exact::USE_SAMPLING));
        }
        let totals = with_game!(game, game => self.sample_enough(&**game, monitor))?;
        let solution = match game {
            AnyGame::Armies(game) if is_exact && totals.by_chance => exact::solve(&**game, monitor)?,
            AnyGame::Club(game) if is_exact && totals.by_chance => exact::solve(&**game, monitor)?,
            _ => return Ok(self.odds_of(game.kind(), &totals)),
        };
        Ok(solution.map_or_else(
            || self.odds_of(game.kind(), &Totals::default()),
            |solution| self.exact_odds(game.kind(), solution),
        ))
    }

    fn exact_odds(&self, game: GameKind, solution: Solution) -> Odds {
        let [a, b, draw] =
            solution.outcomes.map(|p| p.min(1.0)).map(|p| Outcome { p, low: p, high: p, example_seed: None });
        Odds {
            method: Basis::Exact,
            partial: false,
            outcomes: Outcomes { game, sides: [a, b], draw },
            score: Estimate::exact(a.p + draw.p / 2.0),
            endings: ENDINGS.into_iter().zip(solution.endings).collect(),
            survivors: solution.alive.map(|shares| Spread::of(shares.into_iter().collect())),
            health_left: solution.health,
            rounds: None,
            ..self.odds_of(game, &Totals::default())
        }
    }

    pub(super) fn odds_of(&self, game: GameKind, totals: &Totals) -> Odds {
        let (runs, is_exact) = (totals.runs(), totals.runs() > 0 && !totals.by_chance);
        let share = |count: u64| count as f64 / runs.max(1) as f64;
        let estimate =
            |share: f64| if is_exact { Estimate::exact(share) } else { Estimate::wilson(share, runs) };
        let outcome = |index: usize| {
            let Estimate { value: p, low, high } = estimate(share(totals.outcomes[index]));
            Outcome {
                p,
                low,
                high,
                example_seed: totals.examples[index].map(|battle| battle_seed(self.seed, battle)),
            }
        };
        Odds {
            game,
            method: if is_exact { Basis::Exact } else { Basis::Sampled },
            runs,
            seed: self.seed,
            partial: self.next_stage(totals).is_some(),
            outcomes: Outcomes { game, sides: [outcome(0), outcome(1)], draw: outcome(DRAW) },
            // Half-points vary less than whole ones, so with draws this errs on the wide side.
            score: match runs {
                0 => Estimate { value: 0.5, low: 0.0, high: 1.0 },
                _ => estimate(share(2 * totals.outcomes[0] + totals.outcomes[DRAW]) / 2.0),
            },
            endings: ENDINGS.into_iter().zip(totals.endings.map(share)).collect(),
            survivors: totals.alive.each_ref().map(|alive| alive.spread()),
            health_left: totals.health.map(|steps| Points::from_steps(steps).to_f64() / runs.max(1) as f64),
            rounds: Some(totals.rounds.spread()),
        }
    }
}

impl Odds {
    /// The first side's mean health left, less the second's.
    pub(super) fn margin(&self) -> f64 {
        self.health_left[0] - self.health_left[1]
    }
}

impl Basis {
    /// Exact only if every part is.
    pub(super) fn of<'a>(parts: impl IntoIterator<Item = &'a Odds>) -> Self {
        if parts.into_iter().all(|odds| odds.method == Self::Exact) { Self::Exact } else { Self::Sampled }
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = Side::BOTH.map(|side| self.game.side_name(side));
        let mut map = serializer.serialize_map(None)?;
        Stamp::write_into(&mut map)?;
        map.serialize_entry("game", &self.game)?;
        map.serialize_entry("method", &self.method)?;
        map.serialize_entry("runs", &self.runs)?;
        map.serialize_entry("seed", &self.seed)?;
        map.serialize_entry("partial", &self.partial)?;
        map.serialize_entry("outcomes", &self.outcomes)?;
        map.serialize_entry("score", &self.score)?;
        map.serialize_entry("endings", &self.endings)?;
        map.serialize_entry("survivors", &BTreeMap::from_iter(names.into_iter().zip(&self.survivors)))?;
        map.serialize_entry("health_left", &BTreeMap::from_iter(names.into_iter().zip(self.health_left)))?;
        map.serialize_entry("rounds", &self.rounds)?;
        map.end()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcomes { sides, draw, .. } = &self.outcomes;
        let favourite = if sides[1].p > sides[0].p { Side::B } else { Side::A };
        let (subject, outcome) = if draw.p > sides[favourite].p {
            ("It is a draw".to_owned(), draw)
        } else {
            (self.game.wins(favourite), &sides[favourite])
        };
        match self.method {
            Basis::Sampled if self.runs == 0 => f.write_str("Nothing is known yet."),
            Basis::Exact if self.runs == 1 => {
                write!(f, "{subject} every time: this battle has no chance in it.")
            }
            Basis::Exact => write!(f, "{subject} {} of the time, exactly.", percent(outcome.p, 2)),
            Basis::Sampled => {
                let [p, low, high] = [outcome.p, outcome.low, outcome.high].map(|share| percent(share, 1));
                write!(
                    f,
                    "{subject} {p} of the time (95% sure: {low} to {high}, from {}).",
                    counted(self.runs, "battle")
                )?;
                let is_close = self.score.low <= 0.5 && self.score.high >= 0.5;
                f.write_str(if is_close { " That cannot be told apart from an even match." } else { "" })
            }
        }
    }
}
