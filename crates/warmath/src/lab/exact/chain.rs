//! Every position that a battle can reach, and the chances of moving between them.

use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::lab::reader::Reading;
use crate::model::{Ending, Remains, Side, Summary};

#[derive(Debug)]
pub(super) struct Position {
    pub ending: Option<Ending>,
    pub winner: Option<Side>,
    pub remains: [Remains; 2],
    /// A position among the chain's readings.
    pub reading: u32,
    pub key: Range<usize>,
}

/// What follows a position. It is kept apart, as all that solving the chain reads of most states.
#[derive(Debug, Default)]
pub(super) struct Step {
    pub moves: Range<u32>,
    /// That never depends on chance.
    pub begins_round: bool,
}

/// The battle starts at state 0.
#[derive(Debug, Default)]
pub(super) struct Chain {
    pub states: Vec<Position>,
    /// By state.
    pub steps: Vec<Step>,
    pub keys: Vec<i32>,
    pub moves: Vec<(u32, f64)>,
    pub readings: IndexSet<Reading, FixedState>,
}

impl Chain {
    /// Of a battle that rests in this state. One that is not over there never will be.
    pub fn summary(&self, state: u32, rounds: u64) -> Summary {
        let Position { ending, winner, remains, .. } = self.states[state as usize];
        Summary { winner, ending: ending.unwrap_or(Ending::Stalemate), rounds, remains, by_chance: true }
    }

    pub fn reading(&self, state: u32) -> &Reading {
        &self.readings[self.states[state as usize].reading as usize]
    }

    /// Where a state leads, with what probability.
    pub fn moves(&self, state: u32) -> &[(u32, f64)] {
        let moves = &self.steps[state as usize].moves;
        &self.moves[moves.start as usize..moves.end as usize]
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
