//! The chances of each outcome.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::answer::NOTHING_KNOWN;
use super::exact::{self, Solution};
use super::games::Games;
use super::job_spec::Recipe;
use super::monitor::{Caveat, Monitor};
use super::sampler::sample;
use super::totals::{DRAW, ENDINGS, Totals};
use super::{Basis, Estimate, Lab, Method, Outcome, Outcomes, Spread, Warning};
use crate::input::diagnostic::Error;
use crate::model::{Ending, Points, Positional, Side};
use crate::random::battle_seed;
use crate::scenario::{AnyGame, GameKind, Scenario, with_game};
use crate::stamp::Stamp;
use crate::text::{counted, percent};

/// Battles played beside exact odds, to find an example of each outcome, or to see whether play stalls.
const EXAMPLE_RUNS: u64 = 100;

/// The odds of a scenario. It serialises to the JSON of `warmath odds`, and displays as one sentence.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let odds = Lab::new(1).method(Method::Exact).odds(&duel)?;
/// assert_eq!(odds.to_string(), "Army a wins 54.99% of the time, exactly.");
///
/// let stored = serde_json::to_string(&odds)?;
/// assert_eq!(serde_json::from_str::<warmath::lab::Odds>(&stored)?, odds);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Odds {
    stamp: Stamp,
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
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

impl Lab {
    /// The chance of each outcome. A battle with no chance in it is played once, and called exact.
    pub fn odds(&self, scenario: &Scenario) -> Result<Odds, Error> {
        self.check()?;
        let (game, monitor) = (scenario.compiled()?, Monitor::new(self));
        self.brief(|| Recipe::one(scenario))?;
        let mut odds = match self.remote() {
            Some(remote) => {
                remote.measure_all(self, &Games::Listed(vec![game.clone()]), 0..1, &monitor)?.remove(0)
            }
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
        Ok(Odds { warnings: monitor.warnings(), ..odds })
    }

    pub(super) fn measure(&self, game: &AnyGame, monitor: &Monitor) -> Result<Odds, Error> {
        let is_exact = self.method == Method::Exact;
        if is_exact && game.kind() == GameKind::World {
            return Err(Error::new("the world has too many states for exact odds", exact::USE_SAMPLING));
        }
        let totals = with_game!(game, game => self.sample_enough(&**game, monitor))?;
        let solution = match game {
            AnyGame::Armies(game) if is_exact && totals.by_chance => solve_and_try(&**game, monitor)?,
            AnyGame::Club(game) if is_exact && totals.by_chance => solve_and_try(&**game, monitor)?,
            _ => return Ok(self.sampled_odds(game.kind(), &totals, monitor)),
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
            endings: ENDINGS.into_iter().zip(solution.endings.map(|share| share.min(1.0))).collect(),
            survivors: solution.alive.map(|shares| Spread::of(shares.into_iter().collect())),
            health_left: solution.health,
            rounds: None,
            ..self.odds_of(game, &Totals::default())
        }
    }

    /// The odds once sampling is over.
    pub(super) fn sampled_odds(&self, game: GameKind, totals: &Totals, monitor: &Monitor) -> Odds {
        let odds = self.odds_of(game, totals);
        let is_wider =
            |width| odds.outcomes.named().iter().any(|(_, one)| (one.high - one.low) / 2.0 > width);
        if odds.runs == self.max_runs && matches!(self.method, Method::Precision(width) if is_wider(width)) {
            monitor.note(Caveat::RunsCapped);
        }
        odds
    }

    fn odds_of(&self, game: GameKind, totals: &Totals) -> Odds {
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
            stamp: Stamp::of("odds"),
            game,
            method: if is_exact || self.method == Method::Exact { Basis::Exact } else { Basis::Sampled },
            runs,
            seed: self.seed,
            partial: self.next_stage(totals).is_some(),
            outcomes: Outcomes { game, sides: [outcome(0), outcome(1)], draw: outcome(DRAW) },
            // Half-points vary less than whole ones, so with draws this errs on the wide side.
            score: match runs {
                0 => Estimate::UNKNOWN,
                _ => estimate(share(2 * totals.outcomes[0] + totals.outcomes[DRAW]) / 2.0),
            },
            endings: ENDINGS.into_iter().zip(totals.endings.map(share)).collect(),
            survivors: totals.alive.each_ref().map(|alive| alive.spread()),
            health_left: totals.health.map(|steps| Points::from_steps(steps).to_f64() / runs.max(1) as f64),
            rounds: Some(totals.rounds.spread()),
            warnings: Vec::new(),
        }
    }
}

/// Finds exact odds, and plays a few battles to see whether they end as those odds expect.
fn solve_and_try<G: Positional>(game: &G, monitor: &Monitor) -> Result<Option<Solution>, Error> {
    let solution = exact::solve(game, monitor)?;
    // The seed is fixed, since an exact answer depends on none.
    if let Some(solution) = &solution
        && !monitor.has_noted(Caveat::PlayedBattlesStall)
        && let Ok(played) = sample::<G, Totals>(game, 0, 0..EXAMPLE_RUNS, &monitor.silent())
    {
        let unfinished = [Ending::Stalemate as usize, Ending::Limit as usize];
        let seen: u64 = unfinished.iter().map(|&ending| played.endings[ending]).sum();
        let chance = unfinished.iter().map(|&ending| solution.endings[ending]).sum::<f64>().min(1.0);
        let expected = chance * played.runs() as f64;
        // Luck alone goes past this about once in a million times.
        let leeway = if chance > 0.0 { 3.0 + 5.0 * (expected * (1.0 - chance)).sqrt() } else { 0.0 };
        if seen as f64 > expected + leeway {
            monitor.note(Caveat::PlayedBattlesStall);
        }
    }
    Ok(solution)
}

impl Odds {
    pub(super) fn has_figures(&self) -> bool {
        self.score.is_known()
    }

    /// The first side's mean health left, less the second's.
    pub(super) fn margin(&self) -> f64 {
        self.health_left[0] - self.health_left[1]
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcomes { sides, draw, .. } = &self.outcomes;
        let favourite = if sides[1].p > sides[0].p { Side::B } else { Side::A };
        let is_drawn = draw.p > sides[favourite].p;
        let (subject, outcome) = if is_drawn {
            ("It is a draw".to_owned(), draw)
        } else {
            (self.game.wins(favourite), &sides[favourite])
        };
        match self.method {
            _ if !self.has_figures() => f.write_str(NOTHING_KNOWN),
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
                f.write_str(match sides.map(|side| side.p > 0.0) {
                    [false, false] => " Neither side was seen to win.",
                    [true, true] if is_close && !is_drawn => " That cannot be told apart from an even match.",
                    _ => "",
                })
            }
        }
    }
}

/// In JSON, sides go by the names that their game gives them.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    stamp: Stamp,
    game: GameKind,
    method: Basis,
    runs: u64,
    seed: u64,
    partial: bool,
    outcomes: Outcomes,
    score: Estimate,
    endings: BTreeMap<Ending, f64>,
    survivors: IndexMap<String, Spread>,
    health_left: IndexMap<String, f64>,
    rounds: Option<Spread>,
    #[serde(default)]
    warnings: Vec<Warning>,
}

impl From<Odds> for Stored {
    fn from(odds: Odds) -> Self {
        let Odds {
            stamp, game, method, runs, seed, partial, outcomes, score, endings, rounds, warnings, ..
        } = odds;
        let (survivors, health_left) = (game.by_name(odds.survivors), game.by_name(odds.health_left));
        Self {
            stamp,
            game,
            method,
            runs,
            seed,
            partial,
            outcomes,
            score,
            endings,
            survivors,
            health_left,
            rounds,
            warnings,
        }
    }
}

impl TryFrom<Stored> for Odds {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored {
            stamp,
            game,
            method,
            runs,
            seed,
            partial,
            outcomes,
            score,
            endings,
            rounds,
            warnings,
            ..
        } = stored;
        let (survivors, health_left) = (game.by_side(stored.survivors)?, game.by_side(stored.health_left)?);
        Ok(Self {
            stamp,
            game,
            method,
            runs,
            seed,
            partial,
            outcomes,
            score,
            endings,
            survivors,
            health_left,
            rounds,
            warnings,
        })
    }
}
