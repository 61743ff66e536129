//! A seeded search, for when there are too many armies to try them all.

use indexmap::IndexSet;

use super::{Army, Opposition, Rating, Search, Space};
use crate::input::diagnostic::Error;
use crate::lab::Lab;
use crate::random::Stream;

const PARENTS: usize = 24;

/// How hard to search.
#[derive(Clone, Copy)]
struct Effort {
    generations: u64,
    children: usize,
}

impl Search<'_> {
    /// Breeds armies from the best so far, starting with `founders` and random ones. Returns the best seen.
    /// After each generation, `is_enough` is told what part of a full search is done, and the best so far.
    pub fn evolve(
        &self,
        lab: &Lab,
        founders: &[Army],
        opposition: &Opposition,
        keep: usize,
        is_enough: impl Fn(f64, &[(Army, Rating)]) -> bool,
    ) -> Result<Vec<(Army, Rating)>, Error> {
        let full = if self.has_chance {
            Effort { generations: 24, children: 300 }
        } else {
            Effort { generations: 80, children: 1_000 }
        };
        let mut stream = Stream::new(lab.seed, 2);
        let mut parents: Vec<Army> = founders.to_vec();
        let (mut leaders, mut tried) = (Vec::new(), IndexSet::new());
        let mut opposition = opposition.clone();
        let mut forecast = self.monitor.forecast();
        for generation in 0..full.generations {
            forecast.revise(generation, full.generations);
            let mut field: IndexSet<Army> = parents.iter().cloned().collect();
            for child in 0..full.children {
                // A steady share of strangers keeps the search from settling on the first good idea.
                let is_stranger = parents.is_empty() || child % 8 == 0;
                let parent = if is_stranger {
                    Vec::new()
                } else {
                    parents[stream.below(parents.len() as u32) as usize].to_vec()
                };
                let child = self.space.mutate(parent, &mut stream);
                if tried.insert(child.clone()) || self.is_noisy(lab) {
                    field.insert(child);
                }
            }
            let field: Vec<Army> = field.into_iter().collect();
            let next = self.race(
                &lab.with_fresh_seed(generation),
                &field,
                &opposition,
                PARENTS.max(keep),
                lab.most_runs(),
            )?;
            if self.monitor.is_stopped() && generation > 0 {
                break;
            }
            leaders = next;
            parents = leaders.iter().map(|leader| leader.0.clone()).collect();
            if is_enough((generation + 1) as f64 / full.generations as f64, &leaders) {
                break;
            }
            if !self.is_noisy(lab) && lab.aim.is_none() && leaders.len() >= PARENTS.max(keep) {
                opposition.bar = leaders[leaders.len() - 1].1.score.value;
            }
        }
        leaders.truncate(keep);
        Ok(leaders)
    }
}

impl Space<'_> {
    /// Changes an army a little, and spends what is left of the budget. The result is never empty.
    pub fn mutate(&self, mut units: Vec<u16>, stream: &mut Stream) -> Army {
        if let Some(fixed) = &self.fixed_units {
            return reordered(units, fixed, stream);
        }
        let mut below = |bound: usize| stream.below(bound as u32) as usize;
        for _ in 0..1 + below(3) {
            if units.is_empty() {
                break;
            }
            let (first, second) = (below(units.len()), below(units.len()));
            match below(6) {
                0 => units.swap(first, second),
                1 => {
                    let moved = units.remove(first);
                    units.insert(second, moved);
                }
                2 => units[first] = units[second],
                3 => {
                    let (old, new) = (units[first], below(self.choices()) as u16);
                    units.iter_mut().filter(|unit| **unit == old).for_each(|unit| *unit = new);
                }
                4 => units[first] = below(self.choices()) as u16,
                _ => drop(units.remove(first)),
            }
        }
        while !self.allows(&units) {
            units.remove(below(units.len()));
        }
        loop {
            let affordable = self.additions(&units);
            if affordable.is_empty() || (!units.is_empty() && below(16 * units.len()) == 0) {
                return self.army(units);
            }
            let own = units.get(below(units.len().max(1))).filter(|unit| affordable.contains(unit)).copied();
            let recruit =
                own.filter(|_| below(2) == 0).unwrap_or_else(|| affordable[below(affordable.len())]);
            units.insert(below(units.len() + 1), recruit);
        }
    }
}

/// Moves a few units of an order. Without one, it shuffles them all.
fn reordered(mut order: Vec<u16>, units: &[u16], stream: &mut Stream) -> Army {
    let mut below = |bound: usize| stream.below(bound as u32) as usize;
    if order.is_empty() {
        units.iter().for_each(|&unit| order.insert(below(order.len() + 1), unit));
    }
    for _ in 0..1 + below(3) {
        let moved = order.remove(below(units.len()));
        order.insert(below(units.len()), moved);
    }
    order.into()
}
