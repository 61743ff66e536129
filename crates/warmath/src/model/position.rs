//! What exact odds need of a game beyond its step.

use super::{Chance, Game};

/// A game whose positions can be told apart, so that it is a Markov chain.
pub(crate) trait Positional: Game {
    /// What the shortcuts learn of the game, and keep from one position to the next.
    type Memory: Default;

    /// Switches off the limits that only guard against endless play.
    fn unleash(&self, state: &mut Self::State);

    /// Writes all that decides the rest of the battle, and no history.
    fn write_position(&self, state: &Self::State, key: &mut Vec<i32>);

    /// Like `write_position`, but positions that are bound to have the same odds may be written alike.
    #[inline(always)]
    fn write_likeness(&self, state: &Self::State, _: &mut Self::Memory, key: &mut Vec<i32>) {
        self.write_position(state, key);
    }

    /// Like `clone_from`, without allocating.
    fn copy_state(&self, from: &Self::State, to: &mut Self::State);

    /// What a step has cost beside its draws and its key, in the units of `limits::EXACT_WORK`.
    fn work_of_step(&self, _from: &Self::State, _to: &Self::State) -> usize {
        0
    }

    /// The memory that a state takes beside its fighters, in as many of those.
    fn weight_of_ground(&self) -> u64 {
        0
    }

    /// Whether its steps give a `Chance` notes by which branches can be told to come to the same.
    fn takes_notes(&self) -> bool {
        false
    }

    /// False if `split` would come to nothing.
    fn may_split(&self, _: &Self::State) -> bool {
        false
    }

    /// The outcomes of the steps that come next, in parts within which they are independent for the two sides.
    fn split(&self, _: &Self::State, _: &mut Self::Memory, _: &mut impl Allowance) -> Option<Vec<Halves>> {
        None
    }

    /// Takes the state that was last split to the outcome that has these halves.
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
    pub begins_round: bool,
}

/// Bounds the work of exact odds.
pub(crate) trait Allowance {
    /// False if the work must be given up.
    fn spend(&mut self, work: usize) -> bool;
}
