//! Finds every position that a battle can reach, and the chances of moving between them.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::USE_SAMPLING;
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;
use crate::limits;
use crate::model::{Branches, Ending, Positional, Remains, Side, Unwatched};
use crate::text::grouped;

/// A position that waits to be explored is held whole, which takes far more memory than its key.
const MOST_WAITING: usize = 200_000;
const MOST_KEY_NUMBERS: usize = 50_000_000;
/// What a branch costs beside its key, in the units of `limits::EXACT_WORK`.
const BRANCH_WORK: usize = 8;

#[derive(Debug)]
pub(super) struct Position {
    pub ending: Option<Ending>,
    pub winner: Option<Side>,
    pub remains: [Remains; 2],
    key: Range<usize>,
    moves: Range<usize>,
}

/// The battle starts at state 0.
#[derive(Debug, Default)]
pub(super) struct Chain {
    pub states: Vec<Position>,
    keys: Vec<i32>,
    moves: Vec<(u32, f64)>,
}

impl Chain {
    /// Where a state leads, with what probability.
    pub fn moves(&self, state: u32) -> &[(u32, f64)] {
        &self.moves[self.states[state as usize].moves.clone()]
    }

    fn key(&self, state: u32) -> &[i32] {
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

pub(super) struct Explorer<'a, G: Positional> {
    game: &'a G,
    /// Positions in a duel that is known never to end.
    stalls: HashSet<Vec<i32>>,
    work: u64,
    known: HashTable<u32>,
    waiting: Vec<(u32, G::State)>,
    /// States whose memory can be used again.
    spare: Vec<G::State>,
}

impl<'a, G: Positional> Explorer<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            stalls: HashSet::new(),
            work: 0,
            known: HashTable::new(),
            waiting: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Has the next exploration give up the duel at this state. Returns whether that is news.
    pub fn give_up_at(&mut self, chain: &Chain, state: u32) -> bool {
        self.stalls.insert(chain.key(state).to_vec())
    }

    /// `None` if the work was stopped.
    pub fn explore(&mut self, monitor: &Monitor) -> Result<Option<Chain>, Error> {
        let (mut chain, mut branches, mut next) =
            (Chain::default(), Branches::default(), G::State::default());
        self.known.clear();
        self.game.start(&mut next, &mut branches, &mut Unwatched);
        self.game.unleash(&mut next);
        self.meet(&mut chain, &mut next);
        while let Some((number, state)) = self.waiting.pop() {
            let (first, is_stalled) =
                (chain.moves.len(), !self.stalls.is_empty() && self.stalls.contains(chain.key(number)));
            loop {
                self.game.copy_state(&state, &mut next);
                branches.rewind();
                match is_stalled {
                    true => self.game.stall(&mut next, &mut branches),
                    false => self.game.step(&mut next, &mut branches, &mut Unwatched),
                }
                if let Some(fault) = &G::status(&next).fault {
                    return Err(fault.clone().into());
                }
                let reached = self.meet(&mut chain, &mut next);
                match chain.moves[first..].last_mut() {
                    Some(last) if last.0 == reached => last.1 += branches.probability,
                    _ => chain.moves.push((reached, branches.probability)),
                }
                self.work += (branches.draws() * BRANCH_WORK) as u64;
                self.check_size(&chain, &branches)?;
                if !branches.advance() {
                    break;
                }
            }
            chain.states[number as usize].moves = first..chain.moves.len();
            self.spare.push(state);
            if monitor.is_stopped() {
                return Ok(None);
            }
        }
        Ok(Some(chain))
    }

    /// The number of a state. A new one is taken, to be explored later.
    fn meet(&mut self, chain: &mut Chain, state: &mut G::State) -> u32 {
        let (start, status) = (chain.keys.len(), G::status(state));
        let winner = i32::from(status.winner == Some(Side::B));
        chain.keys.push(status.ending.map_or(0, |ending| 1 + 2 * ending as i32 + winner));
        self.game.write_position(state, &mut chain.keys);
        let (key, hash) = (&chain.keys[start..], |key: &[i32]| FixedState::default().hash_one(key));
        self.work += key.len() as u64;
        if let Some(&number) = self.known.find(hash(key), |&known| chain.key(known) == key) {
            chain.keys.truncate(start);
            return number;
        }
        let (number, remains) =
            (chain.states.len() as u32, Side::BOTH.map(|side| self.game.remains(state, side)));
        chain.states.push(Position {
            ending: status.ending,
            winner: status.winner,
            remains,
            key: start..chain.keys.len(),
            moves: 0..0,
        });
        self.known.insert_unique(hash(chain.key(number)), number, |&known| hash(chain.key(known)));
        if !status.is_over() {
            self.waiting.push((number, std::mem::replace(state, self.spare.pop().unwrap_or_default())));
        }
        number
    }

    fn check_size(&self, chain: &Chain, branches: &Branches) -> Result<(), Error> {
        let fighters = self.game.started().iter().sum::<u64>() as usize;
        let is_too_large = chain.states.len() > limits::EXACT_STATES
            || self.work > limits::EXACT_WORK
            || self.waiting.len() * (1 + fighters / 16) > MOST_WAITING
            || chain.keys.len() > MOST_KEY_NUMBERS
            || branches.is_too_wide;
        if is_too_large {
            let limit = grouped(limits::EXACT_STATES);
            return Err(Error::new(
                format!(
                    "this battle is past the limit for exact odds: {limit} states, or fewer if they are large"
                ),
                USE_SAMPLING,
            ));
        }
        Ok(())
    }
}
