//! Runs a game's step on one branch of chance, and writes the key of where it leads.

use super::explorer::Halt;
use super::size::TooLarge;
use crate::model::{Branches, Positional, Side, Unwatched};

pub(super) struct Stepper<'a, G: Positional> {
    game: &'a G,
    pub branches: Branches,
    /// `None` in the plain method.
    pub memory: Option<G::Memory>,
    /// Where the last branch has led.
    pub next: G::State,
}

impl<'a, G: Positional> Stepper<'a, G> {
    pub fn new(game: &'a G, branches: Branches, shortcuts: bool) -> Self {
        Self { game, branches, memory: shortcuts.then(G::Memory::default), next: G::State::default() }
    }

    /// Runs the branch at hand, and gives the work that it took.
    #[inline(always)]
    pub fn run(&mut self, state: &G::State, is_stalled: bool) -> Result<usize, Halt> {
        self.game.copy_state(state, &mut self.next);
        self.branches.rewind();
        match is_stalled {
            true => self.game.stall(&mut self.next, &mut self.branches),
            false => self.game.step(&mut self.next, &mut self.branches, &mut Unwatched),
        }
        if let Some(fault) = &G::status(&self.next).fault {
            return Err(Halt::Failed(fault.clone().into()));
        }
        if self.branches.is_too_wide {
            return Err(TooLarge::Dice.into());
        }
        Ok(self.branches.work() + self.game.work_of_step(state, &self.next))
    }

    /// Adds the key of `next`.
    #[inline(always)]
    pub fn write_key(&mut self, keys: &mut Vec<i32>) {
        let status = G::status(&self.next);
        let winner = i32::from(status.winner == Some(Side::B));
        keys.push(status.ending.map_or(0, |ending| 1 + 2 * ending as i32 + winner));
        match &mut self.memory {
            Some(memory) => self.game.write_likeness(&self.next, memory, keys),
            None => self.game.write_position(&self.next, keys),
        }
    }
}
