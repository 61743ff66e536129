//! Progress, and stopping early.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Lab;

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

pub(super) struct Monitor<'a> {
    lab: &'a Lab,
    is_silent: bool,
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a> Monitor<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self { lab, is_silent: false, done: AtomicU64::new(0), total: AtomicU64::new(0) }
    }

    /// Revises one part of the expected total.
    pub fn expect(&self, was: u64, now: u64) {
        self.total.fetch_add(now.wrapping_sub(was), Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        if let Some(report) = self.lab.on_progress.as_ref().filter(|_| !self.is_silent) {
            let done = self.done.fetch_add(steps, Relaxed) + steps;
            report(Progress { done, total: self.total.load(Relaxed).max(done) });
        }
    }

    /// For work within a step that this monitor counts as one. It stops alike, and reports nothing.
    pub fn silent(&self) -> Self {
        Self { is_silent: true, ..Self::new(self.lab) }
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.lab.stop
    }

    pub fn is_stopped(&self) -> bool {
        self.lab.stop.load(Relaxed)
    }
}
