//! Finds the odds of one game, by sampling or exactly.

use super::Odds;
use crate::input::diagnostic::Error;
use crate::lab::casualties::{Evidence, Remnants};
use crate::lab::exact::{self, Solution};
use crate::lab::games::Games;
use crate::lab::job_spec::Recipe;
use crate::lab::monitor::{Caveat, Monitor};
use crate::lab::reader::{Focus, Reader};
use crate::lab::sampler::{is_precise, sample};
use crate::lab::totals::{DRAW, ENDINGS, Totals};
use crate::lab::{Basis, Estimate, Lab, Length, Measured, Method, Outcome, Outcomes, Spread};
use crate::model::{Ending, Points, Positional, Side};
use crate::random::battle_seed;
use crate::scenario::{AnyGame, GameKind, Scenario, with_game};
use crate::stamp::Stamp;

/// Battles played beside exact odds, to find an example of each outcome, or to see whether play stalls.
const EXAMPLE_RUNS: u64 = 100;

impl Lab {
    /// The chance of each outcome. A battle with no chance in it is played once, and called exact.
    pub fn odds(&self, scenario: &Scenario) -> Result<Odds, Error> {
        self.ask(scenario, |lab, scenario| {
            Lab { focus: Focus::Everything, ..lab.clone() }.full_odds(scenario)
        })
    }

    fn full_odds(&self, scenario: &Scenario) -> Result<Odds, Error> {
        let (game, monitor) = (scenario.compiled()?, Monitor::new(self));
        self.brief(|| Recipe::one(scenario))?;
        let mut odds = match self.remote() {
            Some(remote) => {
                remote.measure_all(self, &Games::Listed(vec![game.clone()]), 0..1, &monitor)?.remove(0)
            }
            None => self.measure(game, &monitor)?,
        };
        if odds.runs == 0 && !odds.partial {
            let player = Lab { method: Method::Runs(EXAMPLE_RUNS), focus: Focus::Score, ..self.clone() };
            let seen = player.measure(game, &monitor)?.outcomes;
            let Outcomes { sides: [a, b], draw, .. } = &mut odds.outcomes;
            [a, b, draw]
                .into_iter()
                .zip(seen.named())
                .for_each(|(exact, seen)| exact.example_seed = seen.1.example_seed);
        }
        let volley = if let AnyGame::Armies(matchup) = game { matchup.volley() } else { None };
        // The dice of one side's turn may decide the losses of both.
        let is_unhurt = |side: &Side| {
            odds.casualties.as_ref().is_some_and(|sides| sides[side.other()].kills.at_least(1).value == 0.0)
        };
        let volley = volley.filter(is_unhurt);
        let mut odds = Odds { volley, warnings: monitor.warnings(), ..odds };
        if self.wants_timeline && !odds.partial {
            self.add_timeline(&mut odds, game, &monitor)?;
        }
        Ok(odds)
    }

    pub(in crate::lab) fn measure(&self, game: &AnyGame, monitor: &Monitor) -> Result<Odds, Error> {
        let is_exact = self.method == Method::Exact;
        if is_exact && game.kind() == GameKind::World {
            return Err(Error::new("the world has too many states for exact odds", exact::USE_SAMPLING));
        }
        let reader = &Reader::new(game, self.focus);
        let totals = with_game!(game, game => self.sample_enough(&**game, reader, monitor))?;
        let solution = match game {
            AnyGame::Armies(game) if is_exact && totals.by_chance => solve_and_try(&**game, reader, monitor)?,
            AnyGame::Club(game) if is_exact && totals.by_chance => solve_and_try(&**game, reader, monitor)?,
            _ => return Ok(self.sampled_odds(game.kind(), &totals, reader, monitor)),
        };
        Ok(solution.map_or_else(
            || self.odds_of(game.kind(), &Totals::default()),
            |solution| self.exact_odds(game.kind(), solution, reader),
        ))
    }

    fn exact_odds(&self, game: GameKind, solution: Solution, reader: &Reader) -> Odds {
        let [a, b, draw] =
            solution.outcomes.map(|p| p.min(1.0)).map(|p| Outcome { p, low: p, high: p, example_seed: None });
        let evidence = Evidence::Exact;
        let survivors = solution.alive.map(|shares| Spread::of(shares.into_iter().collect()));
        let remnants = Remnants {
            evidence,
            survivors: &survivors,
            if_won: solution.alive_if_won.map(|shares| {
                (!shares.is_empty()).then(|| (Spread::of(shares.into_iter().collect()), evidence))
            }),
            originals: solution
                .originals
                .map(|sides| sides.map(|shares| Spread::of(shares.into_iter().collect()))),
            tallies: solution.tallies.iter().map(|sums| sums.moments()).collect(),
        };
        let measures = reader.measures.iter().zip(&solution.values);
        Odds {
            casualties: reader.wants_everything.then(|| remnants.casualties(reader)),
            measures: measures
                .map(|(measure, sums)| Measured::of(measure, sums.moments(), evidence))
                .collect(),
            length: solution.length,
            method: Basis::Exact,
            partial: false,
            outcomes: Outcomes { game, sides: [a, b], draw },
            score: Estimate::exact(a.p + draw.p / 2.0),
            endings: ENDINGS.into_iter().zip(solution.endings.map(|share| share.min(1.0))).collect(),
            survivors,
            health_left: solution.health,
            rounds: None,
            ..self.odds_of(game, &Totals::default())
        }
    }

    /// The odds once sampling is over.
    pub(in crate::lab) fn sampled_odds(
        &self,
        game: GameKind,
        totals: &Totals,
        reader: &Reader,
        monitor: &Monitor,
    ) -> Odds {
        let mut odds = self.odds_of(game, totals);
        if odds.runs == self.max_runs
            && totals.by_chance
            && matches!(self.method, Method::Precision(width) if !is_precise(totals, width))
        {
            monitor.note(Caveat::RunsCapped);
        }
        let runs = odds.runs;
        let evidence = |battles| if totals.by_chance { Evidence::Battles(battles) } else { Evidence::Exact };
        let measures = reader.measures.iter().zip(&totals.values);
        odds.measures = measures
            .map(|(measure, sums)| Measured::of(measure, sums.moments(runs), evidence(runs)))
            .collect();
        if reader.wants_everything && runs > 0 {
            let if_won = |side: Side| {
                let wins = totals.outcomes[side as usize];
                (wins > 0).then(|| (totals.alive[side][1].spread(), evidence(wins)))
            };
            let remnants = Remnants {
                evidence: evidence(runs),
                survivors: &odds.survivors,
                if_won: Side::BOTH.map(if_won),
                originals: totals
                    .originals
                    .as_array()
                    .map(|sides| sides.each_ref().map(|left| left.spread())),
                tallies: totals.tallies.iter().map(|sums| sums.moments(runs)).collect(),
            };
            odds.casualties = Some(remnants.casualties(reader));
            let spread = totals.rounds.spread();
            let mean = evidence(runs).mean(spread.mean, spread.sd).within(0.0, f64::MAX);
            odds.length = Some(Length { mean, spread: Some(spread) });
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
            survivors: Side::BOTH.map(|side| totals.survivors(side).spread()),
            health_left: totals.health.map(|steps| Points::from_steps(steps).to_f64() / runs.max(1) as f64),
            rounds: Some(totals.rounds.spread()),
            length: None,
            casualties: None,
            volley: None,
            measures: Vec::new(),
            aim: self.aim.clone(),
            timeline: None,
            warnings: Vec::new(),
        }
    }
}

/// Finds exact odds, and plays a few battles to see whether they end as those odds expect.
fn solve_and_try<G: Positional>(
    game: &G,
    reader: &Reader,
    monitor: &Monitor,
) -> Result<Option<Solution>, Error> {
    let solution = exact::solve(game, reader, monitor)?;
    // The seed is fixed, since an exact answer depends on none.
    if let Some(solution) = &solution
        && !monitor.has_noted(Caveat::PlayedBattlesStall)
        && let Ok(played) =
            sample::<G, Totals>(game, 0, 0..EXAMPLE_RUNS, &Reader::default(), &monitor.silent())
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
