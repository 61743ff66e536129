//! The defenders of one class who are not on post.
//!
//! All of them recover alike, so their order never changes and nothing is done for them in a round:
//! each is kept with the health that he would have had before round 1.

use std::collections::VecDeque;

#[derive(Debug, Clone, Default)]
pub(super) struct Bench {
    full_health: i64,
    recovery: i64,
    /// Healthiest first: a backdated health, and an id.
    queue: VecDeque<(i64, u32)>,
}

/// In each method, `rests` is how many times the defenders have recovered so far.
impl Bench {
    pub fn fill(&mut self, ids: std::ops::Range<u32>, full_health: i32, recovery: i32) {
        (self.full_health, self.recovery) = (full_health.into(), recovery.into());
        self.queue.clear();
        self.queue.extend(ids.map(|id| (full_health.into(), id)));
    }

    fn health(&self, backdated: i64, rests: u64) -> i32 {
        (backdated + self.recovery * rests as i64).min(self.full_health) as i32
    }

    /// Each one's id and health, healthiest first.
    #[inline]
    pub fn iter(&self, rests: u64) -> impl DoubleEndedIterator<Item = (u32, i32)> {
        self.queue.iter().map(move |&(backdated, id)| (id, self.health(backdated, rests)))
    }

    /// The healthiest, if he has at least so much health.
    #[inline]
    pub fn call_up(&mut self, rests: u64, least: i32) -> Option<(u32, i32)> {
        let &(backdated, id) = self.queue.front()?;
        let health = self.health(backdated, rests);
        (health >= least).then(|| self.queue.pop_front()).map(|_| (id, health))
    }

    #[inline]
    pub fn seat(&mut self, id: u32, health: i32, rests: u64) {
        let backdated = i64::from(health) - self.recovery * rests as i64;
        if self.queue.back().is_none_or(|last| last.0 >= backdated) {
            return self.queue.push_back((backdated, id));
        }
        let at = self.queue.partition_point(|seated| seated.0 >= backdated);
        self.queue.insert(at, (backdated, id));
    }
}
