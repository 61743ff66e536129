//! Watches battles, and counts who deals, kills and heals how much.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::input::diagnostic::Error;
use crate::lab::compare::in_order;
use crate::lab::moments::PowerSums;
use crate::lab::monitor::Monitor;
use crate::lab::watching::watch;
use crate::model::{Event, Name, Points, Side};
use crate::random::battle_seed;
use crate::scenario::AnyGame;

/// The side that gains by it, the type of unit that does it unless that is an enemy, and the ability.
pub(super) type Doer = (Side, Option<Name>, Option<Name>);

/// Damage, kills and healing, each in the steps of `Points`.
type Deeds<T> = [T; 3];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::lab) struct Credits {
    pub(super) battles: u64,
    /// Sorted.
    pub(super) sums: Vec<(Doer, Deeds<PowerSums>)>,
}

impl Credits {
    pub fn of(game: &AnyGame, seed: u64, battles: Range<u64>, monitor: &Monitor) -> Result<Self, Error> {
        let deeds_in = |battle| {
            let mut tally = Tally::default();
            let summary = watch(game, battle_seed(seed, battle), monitor, &mut |event| tally.count(event))?;
            Ok(summary.map(|_| tally.deeds))
        };
        let mut credits = Self::default();
        for all in in_order(battles.into_par_iter().map(deeds_in))?.into_iter().map_while(|all| all) {
            credits.battles += 1;
            for (doer, deeds) in all {
                credits.entry(doer).iter_mut().zip(deeds).for_each(|(sums, amount)| sums.add(amount));
            }
        }
        Ok(credits)
    }

    pub fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        for (doer, deeds) in other.sums {
            self.entry(doer).iter_mut().zip(deeds).for_each(|(sums, more)| sums.merge(more));
        }
    }

    fn entry(&mut self, doer: Doer) -> &mut Deeds<PowerSums> {
        let at = self.sums.binary_search_by(|entry| entry.0.cmp(&doer)).unwrap_or_else(|at| {
            self.sums.insert(at, (doer, Default::default()));
            at
        });
        &mut self.sums[at].1
    }
}

#[derive(Default)]
struct Tally {
    /// By id: its side and its type.
    fighters: Vec<(Option<Side>, Name)>,
    deeds: BTreeMap<Doer, Deeds<i64>>,
}

impl Tally {
    fn count(&mut self, event: &Event) {
        let side_of = |id: &u32| self.fighters[*id as usize].0;
        let (side, doer, ability, deed, amount) = match event {
            Event::Joined { side, name, .. } => return self.fighters.push((*side, name.clone())),
            Event::Damaged { source, victim, amount, ability, .. } => {
                (side_of(victim).map(Side::other), Some(*source), ability, 0, *amount)
            }
            Event::Died { unit, killer, cause } => {
                (side_of(unit).map(Side::other), *killer, cause, 1, Points::from(1))
            }
            Event::Healed { source, unit, amount, ability, .. } => {
                (side_of(unit), Some(*source), ability, 2, *amount)
            }
            _ => return,
        };
        let Some(side) = side else { return };
        let doer = doer.map(|id| &self.fighters[id as usize]).filter(|doer| doer.0 != Some(side.other()));
        let sum =
            &mut self.deeds.entry((side, doer.map(|doer| doer.1.clone()), ability.clone())).or_default()
                [deed];
        *sum = sum.saturating_add(amount.steps() as i64);
    }
}
