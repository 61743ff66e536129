//! What exact odds need of a game beyond its step.

use super::{Chance, Game};

/// A game whose positions can be told apart, so that it is a Markov chain.
pub(crate) trait Positional: Game {
    /// Switches off the limits that only guard against endless play.
    fn unleash(&self, state: &mut Self::State);

    /// Writes all that decides the rest of the battle, and no history.
    fn write_position(&self, state: &Self::State, key: &mut Vec<i32>);

    /// Like `clone_from`, without allocating.
    fn copy_state(&self, from: &Self::State, to: &mut Self::State);

    /// Whether a duel that can never end leaves others still to be fought.
    fn outlives_a_stall(&self) -> bool {
        false
    }

    /// Gives up such a duel.
    fn stall(&self, _: &mut Self::State, _: &mut impl Chance) {}
}
