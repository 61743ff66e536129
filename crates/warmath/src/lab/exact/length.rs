//! Follows probability through the chain a round at a time, since a position does not say how long it took.

use std::collections::{BTreeMap, VecDeque};

use super::chain::Chain;
use super::flow::Rest;
use crate::input::diagnostic::Diagnostic;
use crate::lab::Spread;
use crate::lab::monitor::Monitor;
use crate::lab::spread::rounded_down;

/// In moves followed, where the answer depends on it.
pub(super) const MOST_WORK: usize = 500_000_000;
/// Where it does not: so many, and as many as following every move a few times.
const SPARE_WORK: usize = 30_000_000;
const SPARE_PASSES: usize = 12;
/// What taking up a state costs, in moves.
const STATE_WORK: usize = 4;
/// Less than this in one state and round is not followed.
const NEGLIGIBLE: f64 = 1e-15;
/// A length that is less likely than this is left out, since much of its chance may have been neglected.
const RAREST: f64 = 1e-12;

/// The chance of each length. `None` if that takes too long to find.
pub(super) fn spread(chain: &Chain, rest: &Rest, monitor: &Monitor) -> Option<Spread> {
    let mut chances = BTreeMap::new();
    let mut squares = 0.0;
    let note = |_, rounds: u64, chance: f64| {
        *chances.entry(rounded_down(rounds)).or_insert(0.0) += chance;
        squares += chance * (rounds as f64 - rest.mean_rounds) * (rounds as f64 - rest.mean_rounds);
        Ok(())
    };
    each_end(chain, rest, SPARE_WORK + SPARE_PASSES * chain.moves.len(), monitor, note).ok()?.then_some(())?;
    let spread = Spread::of(chances.into_iter().filter(|length| length.1 >= RAREST).collect());
    Some(Spread { mean: rest.mean_rounds, sd: squares.sqrt(), ..spread })
}

/// Visits the states in which the battle rests, with the rounds begun by then and the chance of both.
/// False if it gave up, or was stopped.
pub(super) fn each_end(
    chain: &Chain,
    rest: &Rest,
    most_work: usize,
    monitor: &Monitor,
    mut visit: impl FnMut(u32, u64, f64) -> Result<(), Diagnostic>,
) -> Result<bool, Diagnostic> {
    let mut this_round = Mass::new(chain);
    let mut next_round = Mass::new(chain);
    let mut work = 0;
    this_round.add(0, 1.0);
    for rounds in 0.. {
        while let Some((state, mass)) = this_round.take() {
            if rest.chances[state as usize] > 0.0 {
                visit(state, rounds, mass)?;
            } else if chain.steps[state as usize].begins_round {
                next_round.add(state, mass);
            } else {
                work += this_round.pass_on(chain, state, mass);
            }
        }
        if next_round.states.is_empty() {
            break;
        }
        if work > most_work || rest.mean_rounds > most_work as f64 || monitor.is_stopped() {
            return Ok(false);
        }
        while let Some((state, mass)) = next_round.take() {
            work += this_round.pass_on(chain, state, mass);
        }
    }
    Ok(true)
}

/// Probability that is spread over a few of the states.
struct Mass {
    by_state: Vec<f64>,
    /// Those that have any. First come, first served, so that paths meet before they go on.
    states: VecDeque<u32>,
}

impl Mass {
    fn new(chain: &Chain) -> Self {
        Self { by_state: vec![0.0; chain.states.len()], states: VecDeque::new() }
    }

    #[inline(always)]
    fn add(&mut self, state: u32, mass: f64) {
        let held = &mut self.by_state[state as usize];
        if held.to_bits() == 0 {
            self.states.push_back(state);
        }
        *held += mass;
    }

    fn take(&mut self) -> Option<(u32, f64)> {
        loop {
            let state = self.states.pop_front()?;
            let mass = std::mem::take(&mut self.by_state[state as usize]);
            if mass > NEGLIGIBLE {
                return Some((state, mass));
            }
        }
    }

    /// Returns the work that it took.
    #[inline(always)]
    fn pass_on(&mut self, chain: &Chain, state: u32, mass: f64) -> usize {
        let moves = chain.moves(state);
        moves.iter().for_each(|&(next, chance)| self.add(next, mass * chance));
        STATE_WORK + moves.len()
    }
}
