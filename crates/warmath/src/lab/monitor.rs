//! Progress, stopping early, and what any one measurement finds to warn of.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Lab, Warning};
use crate::limits;

/// How far the work has come, in battles or in steps of a search.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// use warmath::lab::{Lab, Method};
///
/// let stop = Arc::new(AtomicBool::new(false));
/// let lab = Lab::new(1).method(Method::Runs(1_000_000_000)).stop_flag(stop.clone()).on_progress(move |progress| {
///     stop.fetch_or(progress.done >= 1_000, Ordering::Relaxed);
/// });
/// assert!(lab.odds(&warmath::Scenario::load("dice-duel")?)?.partial);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is done.
    pub done: u64,
    /// What is expected in all. It may be revised.
    pub total: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Caveat {
    /// Exact odds let a battle go on that play gives up.
    PlayedBattlesStall,
    /// Sampling stopped short of the precision.
    RunsCapped,
}

pub(super) struct Monitor<'a> {
    lab: &'a Lab,
    /// That of the whole question, if this one is silent.
    parent: Option<&'a Monitor<'a>>,
    caveats: [AtomicBool; 2],
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a> Monitor<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self {
            lab,
            parent: None,
            caveats: Default::default(),
            done: AtomicU64::new(0),
            total: AtomicU64::new(0),
        }
    }

    /// Revises one part of the expected total.
    pub fn expect(&self, was: u64, now: u64) {
        self.total.fetch_add(now.wrapping_sub(was), Relaxed);
    }

    /// For a search that goes in rounds, each of which announces only its own steps.
    pub fn forecast(&self) -> Forecast<'_> {
        Forecast { monitor: self, done_before: self.done.load(Relaxed), to_come: 0 }
    }

    pub fn advance(&self, steps: u64) {
        if let Some(report) = self.lab.on_progress.as_ref().filter(|_| self.parent.is_none()) {
            let done = self.done.fetch_add(steps, Relaxed) + steps;
            report(Progress { done, total: self.total.load(Relaxed).max(done) });
        }
    }

    pub fn is_silent(&self) -> bool {
        self.parent.is_some()
    }

    /// For work within a step that this monitor counts as one. It stops alike, and reports nothing.
    pub fn silent(&self) -> Monitor<'_> {
        Monitor { parent: Some(self.parent.unwrap_or(self)), ..Monitor::new(self.lab) }
    }

    pub fn note(&self, caveat: Caveat) {
        self.parent.unwrap_or(self).caveats[caveat as usize].store(true, Relaxed);
    }

    pub fn has_noted(&self, caveat: Caveat) -> bool {
        self.parent.unwrap_or(self).caveats[caveat as usize].load(Relaxed)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let stall = self.has_noted(Caveat::PlayedBattlesStall).then(Warning::played_battles_stall);
        let cap = self.has_noted(Caveat::RunsCapped).then(|| Warning::runs_capped(self.lab.max_runs));
        stall.into_iter().chain(cap).collect()
    }

    /// Counts work of exact odds. False once they have taken too long to be quick, if they must be.
    pub fn is_still_quick(&self, work: u64) -> bool {
        let so_far = self.lab.quick_work.as_ref();
        so_far.is_none_or(|so_far| so_far.fetch_add(work, Relaxed) + work <= limits::QUICK_WORK)
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.lab.stop
    }

    pub fn is_stopped(&self) -> bool {
        self.lab.stop.load(Relaxed)
    }
}

/// Adds the rounds still to come to the expected total, until it is dropped.
pub(super) struct Forecast<'a> {
    monitor: &'a Monitor<'a>,
    done_before: u64,
    to_come: u64,
}

impl Forecast<'_> {
    /// To be called as a round begins. Later rounds are taken to be as long as those so far.
    pub fn revise(&mut self, rounds_done: u64, most_rounds: u64) {
        let each = (self.monitor.done.load(Relaxed) - self.done_before).checked_div(rounds_done).unwrap_or(0);
        let to_come = each * (most_rounds - rounds_done - 1);
        self.monitor.expect(std::mem::replace(&mut self.to_come, to_come), to_come);
    }
}

impl Drop for Forecast<'_> {
    fn drop(&mut self) {
        self.monitor.expect(self.to_come, 0);
    }
}
