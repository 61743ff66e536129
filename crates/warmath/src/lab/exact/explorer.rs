//! Builds the chain of a battle, by running its step on every branch from every position.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use super::chain::{Chain, Position, Step};
use super::classes::{Class, Classes, Found};
use super::known::{Known, hash};
use super::scouts::{Pace, Reached, Report, Scouts};
use super::size::{Meter, TooLarge};
use super::stepper::Stepper;
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;
use crate::lab::reader::{Notes, Reader};
use crate::model::{Allowance, Branches, Halves, Positional, Side, Unwatched, push_sparingly};

/// What a move between halves costs, in the units of `limits::EXACT_WORK`.
const MOVE_WORK: usize = 4;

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
    fighters: u64,
    reader: &'a Reader<'a>,
    notes: Notes,
    meter: Meter<'a>,
    /// Positions in a duel that is known never to end.
    stalls: HashSet<Vec<i32>>,
    /// `None` where every branch is to be run.
    classes: Option<Classes>,
    stepper: Stepper<'a, G>,

    chain: Chain,
    known: Known,
    /// By context and halves: the state that they make.
    joined: HashMap<[u32; 3], u32, FixedState>,
    pace: Pace,
    waiting: Vec<(u32, G::State)>,
    /// States whose memory can be used again.
    spare: Vec<G::State>,
    /// How many rounds had begun in the state that was met last.
    rounds_met: u64,
}

impl<'a, G: Positional> Explorer<'a, G> {
    /// Without `shortcuts` it is the plain method, to which tests hold the others.
    pub fn new(game: &'a G, reader: &'a Reader<'a>, monitor: &'a Monitor<'a>, shortcuts: bool) -> Self {
        let takes_notes = shortcuts && game.takes_notes();
        let branches = if shortcuts { Branches::with_shortcuts(takes_notes) } else { Branches::default() };
        Self {
            game,
            fighters: game.started().iter().sum::<u64>() + game.weight_of_ground(),
            reader,
            notes: Notes::default(),
            meter: Meter::new(monitor),
            stalls: HashSet::new(),
            classes: takes_notes.then(Classes::default),
            stepper: Stepper::new(game, branches, shortcuts),
            chain: Chain::default(),
            known: Known::default(),
            joined: HashMap::default(),
            pace: Pace::default(),
            waiting: Vec::new(),
            spare: Vec::new(),
            rounds_met: 0,
        }
    }

    /// Has the next exploration give up the duel at this state. Returns whether that is news.
    pub fn give_up_at(&mut self, chain: &Chain, state: u32) -> bool {
        self.stalls.insert(chain.key(state).to_vec())
    }

    /// Whether any of its states is in the middle of a turn.
    pub fn has_paused(&self) -> bool {
        self.stepper.branches.has_paused
    }

    /// Has the next exploration take each turn as one step.
    pub fn keep_turns_whole(&mut self) {
        self.stepper.branches.may_pause = false;
        self.stepper.branches.has_paused = false;
        self.meter.start_again();
    }

    pub fn explore(&mut self) -> Result<Chain, Halt> {
        self.known.clear();
        self.joined.clear();
        self.game.start(&mut self.stepper.next, &mut self.stepper.branches, &mut Unwatched);
        self.game.unleash(&mut self.stepper.next);
        self.meet()?;
        let mut batch = Vec::new();
        while let Some((_, last)) = self.waiting.last() {
            let size = self.pace.batch_size(self.waiting.len(), self.fighters);
            let size = if self.game.may_split(last) { 1 } else { size };
            batch.extend(self.waiting.drain(self.waiting.len() - size..));
            let mut reports = if size > 1 { self.scout(&batch) } else { Vec::new() };
            while let Some((number, state)) = batch.pop() {
                self.take_up(number, &state, reports.pop().flatten())?;
                self.spare.push(state);
            }
        }
        self.meter.look()?;
        Ok(std::mem::take(&mut self.chain))
    }

    /// Finds where a state leads.
    #[inline(always)]
    fn take_up(&mut self, number: u32, state: &G::State, report: Option<Report>) -> Result<(), Halt> {
        let (first, rounds) = (self.chain.moves.len(), G::status(state).rounds);
        let memory = self.stepper.memory.as_mut();
        if let Some(parts) = memory.and_then(|memory| self.game.split(state, memory, &mut self.meter)) {
            parts.iter().try_for_each(|halves| self.join_halves(state, halves))?;
            self.rounds_met = rounds + u64::from(parts.iter().any(|halves| halves.begins_round));
        } else {
            let before = self.meter.work();
            match report {
                Some(report) => self.follow(state, &report)?,
                None if self.classes.is_some() => self.run_each_class(state)?,
                None => {
                    let is_stalled = !self.stalls.is_empty() && self.stalls.contains(self.chain.key(number));
                    self.run_each_branch(state, is_stalled)?;
                }
            }
            self.pace.note_step(self.meter.work() - before);
        }
        let moves = first as u32..self.chain.moves.len() as u32;
        self.chain.steps[number as usize] = Step { moves, begins_round: self.rounds_met > rounds };
        self.meter.check_moves(&self.chain)
    }

    fn scout(&self, batch: &[(u32, G::State)]) -> Vec<Option<Report>> {
        if self.stepper.memory.is_none() || !self.stalls.is_empty() {
            return Vec::new();
        }
        let Self { game, ref chain, ref known, .. } = *self;
        let (monitor, classes) = (self.meter.monitor(), self.classes.as_ref());
        Scouts { game, monitor, chain, known, classes, branches: &self.stepper.branches }.reports(batch)
    }

    /// Does just what running the branches would, but runs only those that lead somewhere new.
    #[inline(never)]
    fn follow(&mut self, state: &G::State, report: &Report) -> Result<(), Halt> {
        let first = self.chain.moves.len();
        for branch in &report.branches {
            let known = match &branch.reached {
                Reached::Known(known) => Ok(*known),
                Reached::New { hash, key, answers } => {
                    let known = self.known.find(*hash, &report.keys[key.clone()], &self.chain.keys);
                    known.ok_or(&report.answers[answers.clone()])
                }
            };
            let reached = match known {
                Ok(known) => {
                    branch.work.iter().try_for_each(|&work| self.meter.charge(work)).map(|()| known)?
                }
                Err(answers) => {
                    self.stepper.branches.go_to(answers);
                    self.run(state, false)?;
                    self.meet()?
                }
            };
            self.add_move(first, reached, branch.chance);
        }
        self.stepper.branches.go_to(&[]);
        self.rounds_met = report.rounds;
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, state: &G::State, is_stalled: bool) -> Result<(), Halt> {
        let work = self.stepper.run(state, is_stalled)?;
        self.meter.charge(work)
    }

    /// The state's moves begin at `first`.
    #[inline(always)]
    fn add_move(&mut self, first: usize, reached: u32, chance: f64) {
        match self.chain.moves[first..].last_mut() {
            Some(last) if last.0 == reached => last.1 += chance,
            _ => self.chain.moves.push((reached, chance)),
        }
    }

    fn run_each_branch(&mut self, state: &G::State, is_stalled: bool) -> Result<(), Halt> {
        let first = self.chain.moves.len();
        loop {
            self.run(state, is_stalled)?;
            let reached = self.meet()?;
            self.add_move(first, reached, self.stepper.branches.probability);
            if !self.stepper.branches.advance() {
                return Ok(());
            }
        }
    }

    fn run_each_class(&mut self, state: &G::State) -> Result<(), Halt> {
        let first = self.chain.moves.len();
        let mut next_probe = Some(Classes::FIRST);
        while let (Some(probe), Some(classes)) = (next_probe, &self.classes) {
            self.stepper.branches.go_to(classes.answers(probe));
            self.run(state, false)?;
            let known =
                self.classes.as_ref().and_then(|classes| classes.of_run(probe, &self.stepper.branches));
            let Some((chance, after)) = known else {
                self.chain.moves.truncate(first);
                return self.find_classes(state);
            };
            let reached = self.meet()?;
            self.add_move(first, reached, chance);
            next_probe = after;
        }
        Ok(())
    }

    fn find_classes(&mut self, state: &G::State) -> Result<(), Halt> {
        let mut found = Found::default();
        self.stepper.branches.go_to(&[]);
        loop {
            self.run(state, false)?;
            found.branches += 1;
            if let Some(class) = found.classes.get_mut(&self.stepper.branches.notes()) {
                class.chance += self.stepper.branches.probability;
            } else {
                let (answers, chance) =
                    (self.stepper.branches.answers().collect(), self.stepper.branches.probability);
                found
                    .classes
                    .insert(self.stepper.branches.notes(), Class { answers, chance, reached: self.meet()? });
                self.meter.check_classes(found.classes.len())?;
            }
            if !self.stepper.branches.advance() {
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
            self.meter.spend(MOVE_WORK * of_b.len());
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
        self.game.copy_state(state, &mut self.stepper.next);
        if let Some(memory) = &self.stepper.memory {
            self.game.join(&mut self.stepper.next, memory, [a, b]);
        }
        self.meter.charge(self.game.work_of_step(state, &self.stepper.next))?;
        let reached = self.meet()?;
        self.joined.insert([context, a, b], reached);
        Ok(reached)
    }

    /// The number of the state that the stepper has come to. A new one is taken, to be explored later.
    fn meet(&mut self) -> Result<u32, Halt> {
        let chain = &mut self.chain;
        let start = chain.keys.len();
        self.stepper.write_key(&mut chain.keys);
        let (key, status) = (&chain.keys[start..], G::status(&self.stepper.next));
        self.rounds_met = status.rounds;
        self.meter.charge(key.len())?;
        let hash = hash(key);
        if let Some(number) = self.known.find(hash, key, &chain.keys) {
            chain.keys.truncate(start);
            return Ok(number);
        }
        let number = chain.states.len() as u32;
        let mut reading = 0;
        // Any state may turn out to be in a loop with no way out, where the battle rests too.
        if self.reader.looks_at_units() || chain.readings.is_empty() {
            self.reader.look(G::aftermath(&self.stepper.next), &mut self.notes);
            let read = &self.notes.reading;
            reading = chain
                .readings
                .get_index_of(read)
                .unwrap_or_else(|| chain.readings.insert_full(read.clone()).0);
        }
        chain.states.push(Position {
            reading: reading as u32,
            ending: status.ending,
            winner: status.winner,
            remains: Side::BOTH.map(|side| self.game.remains(&self.stepper.next, side)),
            key: start..chain.keys.len(),
        });
        chain.steps.push(Step::default());
        self.known.add(hash, start..chain.keys.len(), number);
        if !status.is_over() {
            self.waiting.push((
                number,
                std::mem::replace(&mut self.stepper.next, self.spare.pop().unwrap_or_default()),
            ));
        }
        self.meter.check_states(chain, self.waiting.len(), self.fighters)?;
        Ok(number)
    }
}
