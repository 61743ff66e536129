//! Exact odds: the game's own step is run on every branch of chance, and the Markov chain is solved.

mod chain;
mod classes;
mod components;
mod explorer;
mod flow;
mod size;
#[cfg(test)]
mod tests;
mod wide;

use std::collections::BTreeMap;

use self::chain::Chain;
use self::components::components;
use self::explorer::{Explorer, Halt};
use super::monitor::Monitor;
use super::totals::{DRAW, ENDINGS};
use crate::input::diagnostic::Error;
use crate::model::{Ending, Positional};

pub(super) const USE_SAMPLING: &str = "use --precision or --runs in place of --exact";

#[derive(Debug, Default)]
pub(super) struct Solution {
    pub outcomes: [f64; 3],
    pub endings: [f64; ENDINGS.len()],
    pub alive: [BTreeMap<u64, f64>; 2],
    pub health: [f64; 2],
}

/// `None` if the work was stopped.
pub(super) fn solve<G: Positional>(game: &G, monitor: &Monitor) -> Result<Option<Solution>, Error> {
    solve_with(Explorer::new(game, monitor, true), game, monitor)
}

fn solve_with<G: Positional>(
    mut explorer: Explorer<G>,
    game: &G,
    monitor: &Monitor,
) -> Result<Option<Solution>, Error> {
    loop {
        let chain = match explorer.explore() {
            Ok(chain) => chain,
            Err(Halt::Stopped) => return Ok(None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let components = components(&chain);
        let mut has_new_stalls = false;
        for members in
            components.iter().filter(|members| game.outlives_a_stall() && chain.is_endless(members))
        {
            if members.iter().any(|&member| {
                chain.states[member as usize].remains != chain.states[members[0] as usize].remains
            }) {
                let message = "a pair in this straight fight can stall with its health still changing, which has no exact odds";
                return Err(Error::new(message, USE_SAMPLING));
            }
            members.iter().for_each(|&member| has_new_stalls |= explorer.give_up_at(&chain, member));
        }
        if !has_new_stalls {
            let chances = flow::resting_places(&chain, &components, monitor)?;
            return Ok(chances.map(|chances| Solution::of(&chain, &chances)));
        }
    }
}

impl Solution {
    fn of(chain: &Chain, chances: &[f64]) -> Self {
        let mut solution = Self::default();
        for (state, &chance) in chain.states.iter().zip(chances).filter(|(_, chance)| **chance > 0.0) {
            solution.outcomes[state.winner.map_or(DRAW, |side| side as usize)] += chance;
            solution.endings[state.ending.unwrap_or(Ending::Stalemate) as usize] += chance;
            for (side, remains) in state.remains.iter().enumerate() {
                *solution.alive[side].entry(remains.alive).or_insert(0.0) += chance;
                solution.health[side] += chance * remains.health.to_f64();
            }
        }
        solution
    }
}
