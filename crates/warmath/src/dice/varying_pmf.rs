//! The distribution of a pool whose number of dice varies.
//!
//! The faces fall into three runs: above those that explode, those that do, and below them. Once it is known
//! how many dice end in each run, the runs are three plain pools whose order in the whole pool is fixed.

use std::collections::BTreeMap;

use super::pmf::{Budget, Pmf, TooLarge};
use super::pool_pmf::{self, CUT_OFF, sum_any};
use super::syntax::{Operator, Pool};
use super::varying::{Growth, VaryingPool};

/// Setting up one case of a mixture costs about as much as this many steps of a convolution.
const STEPS_A_CASE: u64 = 2_000;
const STEPS_A_VALUE: u64 = 100;

pub(super) fn of_varying(pool: &VaryingPool, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    let counts = Pmf::of(&pool.count, budget)?;
    if pool.growth == Growth::Never {
        return mix(&counts, budget, |count, budget| pool_pmf::of_pool(&pool.with_count(count), budget));
    }
    let runs = Runs::new(pool, budget)?;
    if !pool.keeps.is_empty() {
        return mix(&counts, budget, |count, budget| runs.grown_from(count, budget));
    }
    // With all dice kept, each first die and those that it adds are independent of the rest.
    let one = runs.grown_from(1, budget)?;
    mix(&counts, budget, |count, budget| sum_any(&one, count, budget))
}

/// The faces of one run, and the chance that a throw shows one of them.
struct Run {
    chance: f64,
    /// Given that it does. `None` if the run has no faces.
    die: Option<Pmf>,
}

impl Run {
    fn new(pool: &Pool, throw: &[(i64, f64)], has: impl Fn(i64) -> bool) -> Self {
        let faces = || throw.iter().filter(|&&(face, _)| has(face));
        let chance: f64 = faces().map(|entry| entry.1).sum();
        let given = Pmf { entries: faces().map(|&(face, own)| (face, own / chance)).collect() };
        Self { chance, die: (chance > 0.0).then(|| given.map(|face| pool.clamped(face))) }
    }
}

struct Runs<'a> {
    pool: &'a VaryingPool,
    above: Run,
    exploding: Run,
    below: Run,
}

impl<'a> Runs<'a> {
    fn new(pool: &'a VaryingPool, budget: &mut Budget) -> Result<Self, TooLarge> {
        let (die, explode) = (&pool.die, pool.die.explode);
        let throw = pool_pmf::one_throw(die, budget)?;
        Ok(Self {
            pool,
            above: Run::new(die, &throw, |face| face > explode.high),
            exploding: Run::new(die, &throw, |face| explode.contains(face)),
            below: Run::new(die, &throw, |face| face < explode.low),
        })
    }

    /// The total of a pool that begins with `count` dice.
    fn grown_from(&self, count: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
        if self.pool.growth == Growth::Always {
            // Each first die leads to just one die that stands.
            let explosions = self.endless_explosions(count, budget)?;
            return mix(&explosions, budget, |exploding, budget| self.total(count, exploding, budget));
        }
        mix(&self.exploding_among(count, budget)?, budget, |added, budget| {
            mix(&self.exploding_among(added, budget)?, budget, |again, budget| {
                self.total(count - again, added + again, budget)
            })
        })
    }

    fn standing_chance(&self) -> f64 {
        self.above.chance + self.below.chance
    }

    /// How many of `count` dice show an exploding face.
    fn exploding_among(&self, count: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
        binomial(count, self.exploding.chance, self.standing_chance(), budget)
    }

    /// How many dice explode before `count` have stood, up to where the rest is negligible.
    fn endless_explosions(&self, count: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
        let reached = std::iter::successors(Some(1.0), |chance| Some(chance * self.exploding.chance));
        let reached = reached.take_while(|&chance| chance > CUT_OFF);
        let of_one = Pmf::from_dense(0, reached.map(|chance| chance * self.standing_chance()));
        budget.spend(of_one.entries.len(), of_one.entries.len() as u64 * STEPS_A_VALUE)?;
        let mut explosions = sum_any(&of_one, count, budget)?;
        let mut dropped = 0.0;
        while let Some((_, chance)) = explosions.entries.pop_if(|last| dropped + last.1 < CUT_OFF) {
            dropped += chance;
        }
        Ok(explosions)
    }

    /// The total of a finished pool in which so many dice stand, and so many show an exploding face.
    fn total(&self, standing: usize, exploding: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
        let whole = self.pool.with_count(standing + exploding);
        mix(&binomial(standing, self.above.chance, self.below.chance, budget)?, budget, |above, budget| {
            let (mut total, mut first) = (Pmf::certain(0), 0);
            for (run, count) in
                [(&self.above, above), (&self.exploding, exploding), (&self.below, standing - above)]
            {
                let within = |position: usize| position.clamp(first, first + count) - first;
                let part =
                    Pool { count, kept: within(whole.kept.start)..within(whole.kept.end), ..whole.clone() };
                if let Some(die) = run.die.as_ref().filter(|_| !part.kept.is_empty()) {
                    budget.spend(0, STEPS_A_CASE + die.entries.len() as u64 * STEPS_A_VALUE)?;
                    total = pool_pmf::of_dice(&part, die, budget)?.combine(Operator::Add, &total, budget)?;
                }
                first += count;
            }
            Ok(total)
        })
    }
}

/// How many of `count` trials succeed, at odds of `success` to `failure`.
fn binomial(count: usize, success: f64, failure: f64, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    if count == 0 {
        return Ok(Pmf::certain(0));
    }
    sum_any(&Pmf::from_dense(0, [failure, success].map(|odds| odds / (success + failure))), count, budget)
}

/// The distribution of `given` a number of dice that is itself drawn from `counts`.
fn mix(
    counts: &Pmf,
    budget: &mut Budget,
    given: impl Fn(usize, &mut Budget) -> Result<Pmf, TooLarge>,
) -> Result<Pmf, TooLarge> {
    let mut totals = BTreeMap::new();
    for &(count, weight) in &counts.entries {
        let case = given(count as usize, budget)?;
        budget.spend(0, STEPS_A_CASE + case.entries.len() as u64 * STEPS_A_VALUE)?;
        for (value, chance) in case.entries {
            *totals.entry(value).or_insert(0.0) += weight * chance;
        }
        budget.spend(totals.len(), 0)?;
    }
    Ok(Pmf { entries: totals.into_iter().filter(|&(_, chance)| chance > 0.0).collect() })
}
