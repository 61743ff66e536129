//! Exact odds: the game's own step is run on every branch of chance, and the Markov chain is solved.

mod chain;
mod classes;
mod components;
mod explorer;
mod flow;
mod known;
mod length;
mod scouts;
mod size;
mod solution;
mod stepper;
#[cfg(test)]
mod tests;
mod wide;

use self::components::components;
use self::explorer::{Explorer, Halt};
use self::size::TooLarge;
pub(super) use self::solution::Solution;
use super::monitor::Monitor;
use super::reader::Reader;
use crate::input::diagnostic::Error;
use crate::model::Positional;

pub(super) const USE_SAMPLING: &str = "use --precision or --runs in place of --exact";

/// What any exact odds cost beside their steps, in the units of `limits::EXACT_WORK`.
const LEAST_WORK: u64 = 10_000;

/// `None` if the work was stopped.
pub(super) fn solve<G: Positional>(
    game: &G,
    reader: &Reader,
    monitor: &Monitor,
) -> Result<Option<Solution>, Error> {
    if !monitor.is_still_quick(LEAST_WORK) {
        return Err(TooLarge::Slow.into());
    }
    solve_with(Explorer::new(game, reader, monitor, true), game, reader, monitor)
}

fn solve_with<G: Positional>(
    mut explorer: Explorer<G>,
    game: &G,
    reader: &Reader,
    monitor: &Monitor,
) -> Result<Option<Solution>, Error> {
    loop {
        let chain = match explorer.explore() {
            Ok(chain) => chain,
            Err(Halt::Stopped) => return Ok(None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let components = components(&chain);
        // A battle that never ends is read where it enters its loop, which must not be in the middle of a turn.
        if explorer.has_paused() && components.iter().any(|members| chain.is_endless(members)) {
            explorer.keep_turns_whole();
            continue;
        }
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
            let Some(rest) = flow::resting_places(&chain, &components, monitor)? else { return Ok(None) };
            return Solution::of(&chain, &rest, reader, monitor);
        }
    }
}
