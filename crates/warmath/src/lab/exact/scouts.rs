//! Runs the steps of a batch of states on every thread, ahead of the explorer.
//!
//! A scout changes nothing. It reports the branches that the explorer would have run, with their work, so answers
//! and refusals are the same at any thread count. Whatever is out of the ordinary it leaves to the explorer.

use std::ops::Range;

use rayon::prelude::*;

use super::chain::Chain;
use super::classes::Classes;
use super::known::{Known, hash};
use super::size::weight;
use super::stepper::Stepper;
use crate::lab::monitor::Monitor;
use crate::model::{Branches, Positional};

/// Of one report. It bounds the memory that a batch takes.
const MOST_WORK: usize = 50_000;
/// Fewer states are not worth handing to a thread.
const LEAST_SHARE: usize = 8;
const BATCH: usize = 128;
const LEAST_STEPS: u64 = 200;
/// Of a step, on average. Batches visit states in an order that misses the cache more, which lighter steps would feel.
const LEAST_WORK: u64 = 600;
/// Batches leave more states waiting than one at a time does.
const MOST_WAITING: usize = 5_000;

/// Says how many states to take up at once. The order of all work follows from it, so threads have no say.
#[derive(Default)]
pub(super) struct Pace {
    /// Those whose branches have been run, and the work of that.
    steps: u64,
    work: u64,
}

impl Pace {
    pub fn note_step(&mut self, work: u64) {
        self.steps += 1;
        self.work += work;
    }

    #[inline(always)]
    pub fn batch_size(&self, waiting: usize, fighters: u64) -> usize {
        let is_heavy = self.steps >= LEAST_STEPS && self.work >= LEAST_WORK * self.steps;
        if is_heavy && weight(waiting, fighters) < MOST_WAITING { waiting.min(BATCH) } else { 1 }
    }
}

/// Where one state's step leads.
#[derive(Default)]
pub(super) struct Report {
    pub branches: Vec<Branch>,
    pub keys: Vec<i32>,
    pub answers: Vec<usize>,
    /// How many rounds have begun after it.
    pub rounds: u64,
}

pub(super) struct Branch {
    pub chance: f64,
    /// That of the step, and that of the key.
    pub work: [usize; 2],
    pub reached: Reached,
}

pub(super) enum Reached {
    Known(u32),
    /// It was not known as the batch began. The ranges are parts of the report's lists.
    New {
        hash: u32,
        key: Range<usize>,
        answers: Range<usize>,
    },
}

/// What scouts may look at.
pub(super) struct Scouts<'a, G> {
    pub game: &'a G,
    pub monitor: &'a Monitor<'a>,
    pub chain: &'a Chain,
    pub known: &'a Known,
    pub classes: Option<&'a Classes>,
    /// Between two steps.
    pub branches: &'a Branches,
}

impl<G: Positional> Scouts<'_, G> {
    /// One for each state, or none at all.
    pub fn reports(&self, batch: &[(u32, G::State)]) -> Vec<Option<Report>> {
        // A silent monitor is that of one among many battles, which share the threads already.
        if batch.len() < 2 * LEAST_SHARE || rayon::current_num_threads() == 1 || self.monitor.is_silent() {
            return Vec::new();
        }
        let stepper = || Stepper::new(self.game, self.branches.clone(), true);
        let states = batch.par_iter().with_min_len(LEAST_SHARE);
        states.map_init(stepper, |stepper, (_, state)| self.report(stepper, state)).collect()
    }

    fn report(&self, stepper: &mut Stepper<G>, state: &G::State) -> Option<Report> {
        if self.game.may_split(state) {
            return None;
        }
        let (mut report, mut probe, mut spent) = (Report::default(), Classes::FIRST, 0);
        stepper.branches.go_to(&[]);
        loop {
            let work = stepper.run(state, false).ok()?;
            let (chance, next_probe) = match self.classes {
                Some(classes) => classes.of_run(probe, &stepper.branches)?,
                None => (stepper.branches.probability, None),
            };
            let (reached, length) = self.place(stepper, &mut report);
            report.branches.push(Branch { chance, work: [work, length], reached });
            spent += work + length;
            if spent > MOST_WORK || self.monitor.is_stopped() {
                return None;
            }
            match (self.classes, next_probe) {
                (Some(classes), Some(next)) => {
                    probe = next;
                    stepper.branches.go_to(classes.answers(probe));
                }
                (None, _) if stepper.branches.advance() => {}
                _ => return Some(Report { rounds: G::status(&stepper.next).rounds, ..report }),
            }
        }
    }

    /// Where the last branch has led, and the length of its key.
    fn place(&self, stepper: &mut Stepper<G>, report: &mut Report) -> (Reached, usize) {
        let start = report.keys.len();
        stepper.write_key(&mut report.keys);
        let key = &report.keys[start..];
        let (hash, length) = (hash(key), key.len());
        if let Some(known) = self.known.find(hash, key, &self.chain.keys) {
            report.keys.truncate(start);
            return (Reached::Known(known), length);
        }
        let first = report.answers.len();
        report.answers.extend(stepper.branches.answers());
        (Reached::New { hash, key: start..start + length, answers: first..report.answers.len() }, length)
    }
}
