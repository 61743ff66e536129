//! Builds the chain of a battle, by running its step on every branch from every position.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::chain::{Chain, Position};
use super::classes::{Class, Classes, Found};
use super::size::{Meter, TooLarge};
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;
use crate::lab::reader::{Notes, Reader};
use crate::model::{Allowance, Branches, Halves, Positional, Side, Unwatched, push_sparingly};

/// What a draw costs, in the units of `limits::EXACT_WORK`.
const DRAW_WORK: usize = 8;

/// Why exploring ends before its time.
pub(super) enum Halt {
    Stopped,
    Failed(Error),
}

impl From<TooLarge> for Halt {
    fn from(reason: TooLarge) -> Self {
        Self::Failed(reason.into())
    }
}

pub(super) struct Explorer<'a, G: Positional> {
    game: &'a G,
    reader: &'a Reader<'a>,
    notes: Notes,
    meter: Meter<'a>,
    /// Positions in a duel that is known never to end.
    stalls: HashSet<Vec<i32>>,
    /// `None` where every branch is to be run.
    classes: Option<Classes>,
    memory: Option<G::Memory>,

    chain: Chain,
    known: HashTable<u32>,
    /// By context and halves: the state that they make.
    joined: HashMap<[u32; 3], u32, FixedState>,
    waiting: Vec<(u32, G::State)>,
    /// States whose memory can be used again.
    spare: Vec<G::State>,
    branches: Branches,
    /// Where the last branch has led.
    next: G::State,
    /// How many rounds had begun in the state that was met last.
    rounds_met: u64,
}

impl<'a, G: Positional> Explorer<'a, G> {
    /// Without `shortcuts` it is the plain method, to which tests hold the others.
    pub fn new(game: &'a G, reader: &'a Reader<'a>, monitor: &'a Monitor<'a>, shortcuts: bool) -> Self {
        let takes_notes = shortcuts && game.takes_notes();
        Self {
            game,
            reader,
            notes: Notes::default(),
            meter: Meter::new(monitor),
            stalls: HashSet::new(),
            classes: takes_notes.then(Classes::default),
            memory: shortcuts.then(G::Memory::default),
            chain: Chain::default(),
            known: HashTable::new(),
            joined: HashMap::default(),
            waiting: Vec::new(),
            spare: Vec::new(),
            branches: if takes_notes { Branches::taking_notes() } else { Branches::default() },
            next: G::State::default(),
            rounds_met: 0,
        }
    }

    /// Has the next exploration give up the duel at this state. Returns whether that is news.
    pub fn give_up_at(&mut self, chain: &Chain, state: u32) -> bool {
        self.stalls.insert(chain.key(state).to_vec())
    }

    pub fn explore(&mut self) -> Result<Chain, Halt> {
        self.known.clear();
        self.joined.clear();
        self.game.start(&mut self.next, &mut self.branches, &mut Unwatched);
        self.game.unleash(&mut self.next);
        self.meet()?;
        while let Some((number, state)) = self.waiting.pop() {
            let first = self.chain.moves.len();
            self.rounds_met = 0;
            let halves =
                self.memory.as_mut().and_then(|memory| self.game.split(&state, memory, &mut self.meter));
            match halves {
                Some(halves) => self.join_halves(&state, &halves)?,
                None if self.classes.is_some() => self.run_each_class(&state)?,
                None => {
                    let is_stalled = !self.stalls.is_empty() && self.stalls.contains(self.chain.key(number));
                    self.run_each_branch(&state, is_stalled)?;
                }
            }
            self.chain.states[number as usize].moves = first..self.chain.moves.len();
            self.chain.states[number as usize].begins_round = self.rounds_met > G::status(&state).rounds;
            self.spare.push(state);
            self.meter.check_moves(&self.chain)?;
        }
        self.meter.look()?;
        Ok(std::mem::take(&mut self.chain))
    }

    /// Runs the step on the branch at hand, into `next`.
    #[inline(always)]
    fn run(&mut self, state: &G::State, is_stalled: bool) -> Result<(), Halt> {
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
        self.meter.charge(self.branches.draws() * DRAW_WORK)
    }

    fn run_each_branch(&mut self, state: &G::State, is_stalled: bool) -> Result<(), Halt> {
        let first = self.chain.moves.len();
        loop {
            self.run(state, is_stalled)?;
            let reached = self.meet()?;
            match self.chain.moves[first..].last_mut() {
                Some(last) if last.0 == reached => last.1 += self.branches.probability,
                _ => self.chain.moves.push((reached, self.branches.probability)),
            }
            if !self.branches.advance() {
                return Ok(());
            }
        }
    }

    fn run_each_class(&mut self, state: &G::State) -> Result<(), Halt> {
        let first = self.chain.moves.len();
        let mut next_probe = Some(Classes::FIRST);
        while let (Some(probe), Some(classes)) = (next_probe, &self.classes) {
            self.branches.go_to(classes.answers(probe));
            self.run(state, false)?;
            let notes = self.branches.notes();
            // A step without dice may leave no notes, as the first branch of a step with dice may.
            let known = match self.branches.draws() {
                0 => Some((1.0, None)),
                _ => self.classes.as_ref().and_then(|classes| classes.outcome(probe, notes)),
            };
            let Some((chance, after)) = known else {
                self.chain.moves.truncate(first);
                return self.find_classes(state);
            };
            let reached = self.meet()?;
            self.chain.moves.push((reached, chance));
            next_probe = after;
        }
        Ok(())
    }

    fn find_classes(&mut self, state: &G::State) -> Result<(), Halt> {
        let fighters = self.game.started().iter().sum::<u64>() as usize;
        let mut found = Found::default();
        self.branches.go_to(&[]);
        loop {
            self.run(state, false)?;
            found.branches += 1;
            if let Some(class) = found.classes.get_mut(&self.branches.notes()) {
                class.chance += self.branches.probability;
                self.meter.charge(2 * fighters)?;
            } else {
                let (answers, chance) = (self.branches.answers(), self.branches.probability);
                found.classes.insert(self.branches.notes(), Class { answers, chance, reached: self.meet()? });
                self.meter.check_classes(found.classes.len())?;
            }
            if !self.branches.advance() {
                break;
            }
        }
        self.chain.moves.extend(found.classes.values().map(|class| (class.reached, class.chance)));
        if let Some(classes) = &mut self.classes {
            classes.keep(found);
        }
        Ok(())
    }

    fn join_halves(&mut self, state: &G::State, halves: &Halves) -> Result<(), Halt> {
        let [of_a, of_b] = &halves.sides;
        for &(a, chance_of_a) in of_a {
            self.meter.spend(of_b.len());
            self.meter.check_moves(&self.chain)?;
            for &(b, chance_of_b) in of_b {
                let reached = match self.joined.get(&[halves.context, a, b]) {
                    Some(&known) => known,
                    None => self.join(state, [halves.context, a, b])?,
                };
                push_sparingly(&mut self.chain.moves, (reached, chance_of_a * chance_of_b));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn join(&mut self, state: &G::State, [context, a, b]: [u32; 3]) -> Result<u32, Halt> {
        self.game.copy_state(state, &mut self.next);
        if let Some(memory) = &self.memory {
            self.game.join(&mut self.next, memory, [a, b]);
        }
        let reached = self.meet()?;
        self.joined.insert([context, a, b], reached);
        Ok(reached)
    }

    /// The number of the state in `next`. A new one is taken, to be explored later.
    fn meet(&mut self) -> Result<u32, Halt> {
        let chain = &mut self.chain;
        let (start, status) = (chain.keys.len(), G::status(&self.next));
        self.rounds_met = status.rounds;
        let winner = i32::from(status.winner == Some(Side::B));
        chain.keys.push(status.ending.map_or(0, |ending| 1 + 2 * ending as i32 + winner));
        self.game.write_position(&self.next, &mut chain.keys);
        let (key, hash) = (&chain.keys[start..], |key: &[i32]| FixedState::default().hash_one(key));
        self.meter.charge(key.len())?;
        if let Some(&number) = self.known.find(hash(key), |&known| chain.key(known) == key) {
            chain.keys.truncate(start);
            return Ok(number);
        }
        let number = chain.states.len() as u32;
        let mut reading = 0;
        // Any state may turn out to be in a loop with no way out, where the battle rests too.
        if self.reader.looks_at_units() || chain.readings.is_empty() {
            self.reader.look(G::aftermath(&self.next), &mut self.notes);
            let read = &self.notes.reading;
            reading = chain
                .readings
                .get_index_of(read)
                .unwrap_or_else(|| chain.readings.insert_full(read.clone()).0);
        }
        chain.states.push(Position {
            reading: reading as u32,
            begins_round: false,
            ending: status.ending,
            winner: status.winner,
            remains: Side::BOTH.map(|side| self.game.remains(&self.next, side)),
            key: start..chain.keys.len(),
            moves: 0..0,
        });
        self.known.insert_unique(hash(chain.key(number)), number, |&known| hash(chain.key(known)));
        if !status.is_over() {
            self.waiting
                .push((number, std::mem::replace(&mut self.next, self.spare.pop().unwrap_or_default())));
        }
        self.meter.check_states(chain, self.waiting.len(), self.game.started().iter().sum())?;
        Ok(number)
    }
}
