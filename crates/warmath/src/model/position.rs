//! What exact odds need of a game beyond its step.

use super::{Chance, Game};

/// A game whose positions can be told apart, so that it is a Markov chain.
pub(crate) trait Positional: Game {
    /// What `split` learns of the game, and keeps from one position to the next.
    type Memory: Default;

    /// Switches off the limits that only guard against endless play.
    fn unleash(&self, state: &mut Self::State);

    /// Writes all that decides the rest of the battle, and no history.
    fn write_position(&self, state: &Self::State, key: &mut Vec<i32>);

    /// Like `clone_from`, without allocating.
    fn copy_state(&self, from: &Self::State, to: &mut Self::State);

    /// Whether its steps give a `Chance` notes by which branches can be told to come to the same.
    fn takes_notes(&self) -> bool {
        false
    }

    /// The outcomes of the steps that come next, if they are independent for the two sides.
    fn split(&self, _: &Self::State, _: &mut Self::Memory, _: &mut impl Allowance) -> Option<Halves> {
        None
    }

    /// Takes a state that has been split to the outcome that has these halves.
    fn join(&self, _: &mut Self::State, _: &Self::Memory, _: [u32; 2]) {}

    /// Whether a duel that can never end leaves others still to be fought.
    fn outlives_a_stall(&self) -> bool {
        false
    }

    /// Gives up such a duel.
    fn stall(&self, _: &mut Self::State, _: &mut impl Chance) {}
}

/// Any half of one side goes with any of the other's. The same context and halves always make the same position.
pub(crate) struct Halves {
    pub context: u32,
    /// By side: each half with its chance.
    pub sides: [Vec<(u32, f64)>; 2],
}

/// Bounds the work of exact odds.
pub(crate) trait Allowance {
    /// False if the work must be given up.
    fn spend(&mut self, work: usize) -> bool;
}
