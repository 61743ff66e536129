//! Progress, and stopping early.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Lab;

/// How far the work has come, in battles or in steps of a search.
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
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a> Monitor<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self { lab, done: AtomicU64::new(0), total: AtomicU64::new(0) }
    }

    /// Revises one part of the expected total.
    pub fn expect(&self, was: u64, now: u64) {
        self.total.fetch_add(now.wrapping_sub(was), Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        if let Some(report) = &self.lab.on_progress {
            let done = self.done.fetch_add(steps, Relaxed) + steps;
            report(Progress { done, total: self.total.load(Relaxed).max(done) });
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.lab.stop.load(Relaxed)
    }
}
