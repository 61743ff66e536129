//! Runs a step once for each class of branches that come to the same, and not once for each branch.
//!
//! A class is the branches that leave the same notes (see `program/transcribe.rs`). Those of one step are found by
//! trying every branch, and kept as a path in a tree. They serve any later step whose runs leave the same notes.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::model::Branches;

/// Beyond, further steps are tried branch by branch.
const MOST_KEPT: usize = 500_000;

/// The first branch of a class.
#[derive(Debug, Default)]
struct Probe {
    answers: Vec<usize>,
    /// By the notes that it leaves: the chance of its class, and the probe of the next one.
    outcomes: HashMap<u64, (f64, Option<usize>), FixedState>,
}

/// The first probe is the branch that answers 0 to everything.
#[derive(Debug)]
pub(super) struct Classes(Vec<Probe>);

impl Default for Classes {
    fn default() -> Self {
        Self(vec![Probe::default()])
    }
}

impl Classes {
    pub const FIRST: usize = 0;

    pub fn answers(&self, probe: usize) -> &[usize] {
        &self.0[probe].answers
    }

    /// The chance of the class of a probe that has just been run, and the next probe. `None` if that is not known.
    pub fn of_run(&self, probe: usize, branches: &Branches) -> Option<(f64, Option<usize>)> {
        if branches.draws() == 0 { Some((1.0, None)) } else { self.outcome(probe, branches.notes()) }
    }

    fn outcome(&self, probe: usize, notes: u64) -> Option<(f64, Option<usize>)> {
        self.0[probe].outcomes.get(&notes).copied()
    }

    pub fn keep(&mut self, found: Found) {
        if self.0.len() + found.classes.len() > MOST_KEPT || found.branches < 2 * found.classes.len() {
            return;
        }
        let mut probe = Self::FIRST;
        for (at, (&notes, class)) in found.classes.iter().enumerate() {
            let (_, next) = self.outcome(probe, notes).unwrap_or_else(|| {
                let next = found.classes.get_index(at + 1).map(|(_, next)| {
                    self.0.push(Probe { answers: next.answers.clone(), ..Probe::default() });
                    self.0.len() - 1
                });
                self.0[probe].outcomes.insert(notes, (class.chance, next));
                (class.chance, next)
            });
            let Some(next) = next else { return };
            probe = next;
        }
    }
}

/// The classes of one step, by their notes, in the order of their first branches.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub classes: IndexMap<u64, Class, FixedState>,
    pub branches: usize,
}

#[derive(Debug)]
pub(super) struct Class {
    pub answers: Vec<usize>,
    pub chance: f64,
    /// The state that it leads to.
    pub reached: u32,
}
