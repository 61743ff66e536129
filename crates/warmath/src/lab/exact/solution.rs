//! Sums up the places where a battle comes to rest.

use std::collections::BTreeMap;

use super::USE_SAMPLING;
use super::chain::Chain;
use super::flow::Rest;
use super::length::{self, each_end};
use crate::input::diagnostic::Error;
use crate::lab::moments::WeightedSums;
use crate::lab::monitor::Monitor;
use crate::lab::reader::{FIRST_TYPE, Reader};
use crate::lab::totals::{DRAW, ENDINGS};
use crate::lab::{Estimate, Length};
use crate::model::Side;

/// The chance of each count.
type Chances = BTreeMap<u64, f64>;

#[derive(Debug, Default)]
pub(in crate::lab) struct Solution {
    pub outcomes: [f64; 3],
    pub endings: [f64; ENDINGS.len()],
    pub alive: [Chances; 2],
    /// They add up to the side's chance to win.
    pub alive_if_won: [Chances; 2],
    pub health: [f64; 2],
    /// These three are of the parts of `Notes` that have these names.
    pub originals: Option<[Chances; 2]>,
    pub tallies: Vec<WeightedSums>,
    pub values: Vec<WeightedSums>,
    pub length: Option<Length>,
}

impl Solution {
    /// `None` if the work was stopped.
    pub(super) fn of(
        chain: &Chain,
        rest: &Rest,
        reader: &Reader,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Error> {
        let mut solution =
            Self { values: vec![WeightedSums::default(); reader.measures.len()], ..Self::default() };
        let ends =
            || (0..).zip(&rest.chances).filter(|end| *end.1 > 0.0).map(|(state, &chance)| (state, chance));
        ends().for_each(|(state, chance)| solution.add_end(chain, state, chance, reader));

        let mut values = Vec::new();
        let mut measure = |state: u32, rounds: u64, chance: f64| {
            reader.evaluate(&chain.summary(state, rounds), chain.reading(state), &mut values)?;
            solution.values.iter_mut().zip(&values).for_each(|(sums, &value)| sums.add(value, chance));
            Ok(())
        };
        if !reader.measures.iter().any(|measure| measure.reads_rounds()) {
            ends().try_for_each(|(state, chance)| measure(state, 0, chance))?;
        } else if !each_end(chain, rest, length::MOST_WORK, monitor, measure)? && !monitor.is_stopped() {
            let message = "this battle can go on too long for exact odds of a measure that counts its rounds";
            return Err(Error::new(message, USE_SAMPLING));
        }
        if reader.wants_everything && rest.mean_rounds.is_finite() {
            let mean = Estimate::exact(rest.mean_rounds);
            solution.length = Some(Length { mean, spread: length::spread(chain, rest, monitor) });
        }
        Ok(Some(solution).filter(|_| !monitor.is_stopped()))
    }

    fn add_end(&mut self, chain: &Chain, state: u32, chance: f64, reader: &Reader) {
        let (summary, reading) = (chain.summary(state, 0), chain.reading(state));
        let add = |chances: &mut Chances, count: u64| *chances.entry(count).or_insert(0.0) += chance;
        self.outcomes[summary.winner.map_or(DRAW, |side| side as usize)] += chance;
        self.endings[summary.ending as usize] += chance;
        for side in Side::BOTH {
            add(&mut self.alive[side], summary.remains[side].alive);
            self.health[side] += chance * summary.remains[side].health.to_f64();
            if let Some(originals) = reading.originals {
                add(&mut self.originals.get_or_insert_default()[side], originals[side]);
            }
        }
        if let Some(winner) = summary.winner {
            add(&mut self.alive_if_won[winner], summary.remains[winner].alive);
        }
        if let Some(census) = reader.census.as_ref().filter(|_| reader.takes_tallies) {
            let mut tallies = vec![0; FIRST_TYPE + census.types.len()];
            reading.tallies.iter().for_each(|&(at, tally)| tallies[at] = tally);
            self.tallies.resize(tallies.len(), WeightedSums::default());
            self.tallies.iter_mut().zip(tallies).for_each(|(sums, tally)| sums.add(tally, chance));
        }
    }
}
