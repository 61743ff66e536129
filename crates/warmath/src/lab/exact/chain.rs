//! Every position that a battle can reach, and the chances of moving between them.

use std::ops::Range;

use crate::model::{Ending, Remains, Side};

#[derive(Debug)]
pub(super) struct Position {
    pub ending: Option<Ending>,
    pub winner: Option<Side>,
    pub remains: [Remains; 2],
    pub key: Range<usize>,
    pub moves: Range<usize>,
}

/// The battle starts at state 0.
#[derive(Debug, Default)]
pub(super) struct Chain {
    pub states: Vec<Position>,
    pub keys: Vec<i32>,
    pub moves: Vec<(u32, f64)>,
}

impl Chain {
    /// Where a state leads, with what probability.
    pub fn moves(&self, state: u32) -> &[(u32, f64)] {
        &self.moves[self.states[state as usize].moves.clone()]
    }

    pub fn key(&self, state: u32) -> &[i32] {
        &self.keys[self.states[state as usize].key.clone()]
    }

    /// Whether nothing leads out of a component, whose members are sorted.
    pub fn is_closed(&self, members: &[u32]) -> bool {
        members
            .iter()
            .flat_map(|&member| self.moves(member))
            .all(|(next, _)| members.binary_search(next).is_ok())
    }

    pub fn is_endless(&self, members: &[u32]) -> bool {
        self.states[members[0] as usize].ending.is_none() && self.is_closed(members)
    }
}
