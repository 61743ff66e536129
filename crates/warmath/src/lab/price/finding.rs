//! Judges the old costs, searches for new ones, and judges those on fresh seeds.

use super::market::{Care, Market, Survey};
use super::search::{Search, Trial};
use super::write::cost_key;
use super::{Metagame, Price, PricedUnit, Trouble};
use crate::input::diagnostic::Error;
use crate::lab::bouts::Arena;
use crate::lab::monitor::Monitor;
use crate::lab::search::Space;
use crate::lab::{Basis, Budget, Estimate, Lab, Settings};
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;

/// The battles of the search, for each that the lab plays for one answer.
const EFFORT: u64 = 110;
/// Enough for a few looks at every army, however few runs are asked for.
const LEAST_WORK: u64 = 1_000_000;

/// A list that fails on fresh seeds is polished and judged again, up to so many times in all.
const JUDGINGS: u64 = 3;

/// What is known so far.
#[derive(Default)]
struct Found {
    worths: Vec<Estimate>,
    before: Option<Trial>,
    after: Option<Trial>,
}

impl Lab {
    /// Finds whole costs at which every unit of the pool is sound, and prefers the old ones. The units that are
    /// `pinned` keep theirs. The budget needs a [`Budget::max_units`].
    pub fn price(&self, scenario: &Scenario, budget: &Budget, pinned: &[&str]) -> Result<Price, Error> {
        self.ask_of_scores("price", |lab| lab.price_list(scenario, budget, pinned))
    }

    fn price_list(&self, scenario: &Scenario, budget: &Budget, pinned: &[&str]) -> Result<Price, Error> {
        let monitor = Monitor::new(self);
        let arena = Arena::new("price", self, scenario, budget, &monitor)?;
        let space = &arena.space;
        let old = space.written_costs();
        let pinned = pinned_costs(space, pinned, budget)?;
        let mut market = Market::new(&arena, self.seed, self.most_runs())?;
        let mut found = Found::default();
        match self.find_costs(&arena, &mut market, &pinned, budget, &mut found) {
            Err(_) if monitor.is_stopped() => {}
            done => done?,
        }
        let Found { worths, before, after } = found;
        let after = after.or(before.clone());
        let names = || (0..space.choices() as u16).map(|unit| space.name(unit).clone());
        let costs = after.as_ref().map_or(&[][..], |after| &after.costs);
        let unit = |(at, unit): (usize, _)| {
            let [before, after] =
                [&before, &after].map(|trial| trial.as_ref().map(|trial| trial.survey.units[at]));
            let is_priced_out = costs.get(at).is_some_and(|&cost| cost > budget.points());
            let trouble = if is_priced_out {
                Some(Trouble::PricedOut)
            } else {
                after.and_then(|after| after.trouble())
            };
            PricedUnit {
                unit,
                pinned: pinned[at].is_some(),
                worth: worths.get(at).copied(),
                before,
                after,
                trouble,
            }
        };
        let metagame = |trial: &Trial| metagame(&trial.survey, &market);
        let settings = |costs: &[Option<u64>]| {
            Settings(
                names()
                    .zip(costs)
                    .filter_map(|(unit, cost)| Some((cost_key(&unit), (*cost)?.to_string())))
                    .collect(),
            )
        };
        let new: Vec<Option<u64>> = costs.iter().copied().map(Some).collect();
        let changes = settings(&new).to_write(&settings(&old), scenario)?;
        Ok(Price {
            stamp: Stamp::of("price"),
            game: GameKind::Armies,
            method: Basis::Sampled,
            seed: self.seed,
            partial: monitor.is_stopped(),
            budget: budget.points(),
            max_units: space.max_units() as u64,
            exhaustive: market.is_exhaustive,
            reached: !monitor.is_stopped() && after.as_ref().is_some_and(|after| is_sound(&after.survey)),
            costs: names().zip(costs.iter().copied()).collect(),
            was: names().zip(old.iter().copied()).collect(),
            units: names().enumerate().map(unit).collect(),
            before: before.as_ref().map(metagame),
            after: after.as_ref().map(metagame),
            patch: changes.iter().map(|(key, cost)| format!("{key} = {cost}\n")).collect(),
            warnings: arena.warnings(budget),
        })
    }

    fn find_costs(
        &self,
        arena: &Arena,
        market: &mut Market,
        pinned: &[Option<u64>],
        budget: &Budget,
        found: &mut Found,
    ) -> Result<(), Error> {
        let Arena { monitor, mean_cost, .. } = *arena;
        monitor.expect(0, Search::STEPS);
        found.worths = self.worths(arena, 0.5, 0.0)?.of_units;
        let old = arena.space.written_costs();
        if let Some(costs) = old.iter().copied().collect::<Option<Vec<u64>>>() {
            let survey = market.survey(&costs, Care::FINAL)?;
            if is_sound(&found.before.insert(Trial { costs, survey }).survey) {
                return Ok(());
            }
        }
        let most_work = market.pairings.work + (EFFORT * self.most_runs()).max(LEAST_WORK);
        let mut search = Search {
            market,
            monitor,
            old: &old,
            pinned: pinned.to_vec(),
            budget: budget.points(),
            mean_cost,
            most_work,
            best: None,
            banned: None,
        };
        let worths: Vec<f64> = found.worths.iter().map(|worth| worth.value).collect();
        let health = found.before.as_ref().map(|before| before.survey.health());
        let mut searched = search.run(&worths, health);
        let before = found.before.as_ref();
        let is_better = |trial: &Trial| before.is_none_or(|before| is_better(&trial.survey, &before.survey));
        for judging in 1..=JUDGINGS {
            found.after = search.found().filter(is_better);
            searched?;
            let Some(Trial { costs, .. }) = found.after.clone() else { break };
            search.market.forget_battles(self.with_fresh_seed(judging << 32).seed);
            let judged = Trial { survey: search.market.survey(&costs, Care::FINAL)?, costs };
            found.after = Some(judged.clone()).filter(is_better);
            if is_sound(&judged.survey)
                || search.banned.is_some()
                || judging == JUDGINGS
                || !search.has_time(1.0)
            {
                break;
            }
            let costs = judged.costs.clone();
            search.best = Some(judged);
            searched = search.polish().map(drop);
            if searched.is_ok() && search.best.as_ref().is_some_and(|best| best.costs == costs) {
                break;
            }
        }
        Ok(())
    }
}

fn is_sound(survey: &Survey) -> bool {
    sound_units(survey) == survey.units.len()
}

fn sound_units(survey: &Survey) -> usize {
    survey.units.iter().filter(|unit| unit.trouble().is_none()).count()
}

fn is_better(new: &Survey, old: &Survey) -> bool {
    sound_units(new) > sound_units(old)
        || (sound_units(new) == sound_units(old)
            && new.health() > old.health()
            && new.penalty() < old.penalty() / 2.0)
}

fn metagame(survey: &Survey, market: &Market) -> Metagame {
    let played = survey.mix.iter().filter(|member| member.1 >= 0.001);
    Metagame {
        health: survey.health(),
        sound: sound_units(survey),
        mix: played.map(|&(army, weight)| (market.space.text(market.pairings.army(army)), weight)).collect(),
    }
}

/// By choice: the cost that it must keep.
fn pinned_costs(space: &Space, names: &[&str], budget: &Budget) -> Result<Vec<Option<u64>>, Error> {
    let old = space.written_costs();
    let mut pinned = vec![None; old.len()];
    for name in names {
        let unit = &space.setup.rules.units[space.setup.rules.unit_named(name.trim())?].name;
        let Some(at) = (0..old.len()).find(|&at| space.name(at as u16) == unit) else {
            return Err(Error::new(
                format!("`{unit}` is pinned, and is not in the pool"),
                "add it to --pool",
            ));
        };
        let help = format!(
            "read a table's costs with `--column cost=HEADER`, or give one with `--set {}=5`",
            cost_key(unit)
        );
        pinned[at] = Some(old[at].ok_or_else(|| Error::new(format!("`{unit}` has no cost to keep"), help))?);
    }
    if pinned.iter().all(|cost| cost.is_some_and(|cost| cost > budget.points())) {
        return Err(Error::new("the budget buys nothing at the pinned costs", "raise --budget"));
    }
    Ok(pinned)
}
