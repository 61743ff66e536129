//! Decides every draw and every tie by a hash of the seed, the day, the purpose and the ids involved.
//! Nothing depends on the order in which creatures are stored or visited, so threads cannot change a day.
//!
//! Stability: the numbers of the purposes, and what each hashes, decide seeded outcomes.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::random::{derive, scale};

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Trait,
    Cell,
    ItemCell,
    Centroid,
    Target,
    Heading,
    Wall,
    Step,
    Claim,
    Item,
    Meal,
    Pairing,
}

pub(super) struct HashedChance {
    key: u64,
    pub day: u32,
    was_asked: AtomicBool,
}

impl HashedChance {
    /// If chance has had a say in the battle already, there is no more need to find out.
    pub fn new(key: u64, day: u32, was_asked: bool) -> Self {
        Self { key, day, was_asked: AtomicBool::new(was_asked) }
    }

    /// `other` is a second id, a tick or an attempt.
    #[inline]
    pub fn hash(&self, purpose: Purpose, id: u32, other: u32) -> u64 {
        self.note_use(true);
        self.hasher(purpose)(id, other)
    }

    /// For many hashes of one purpose. Whoever acts on one says so with `note_use`.
    #[inline]
    pub fn hasher(&self, purpose: Purpose) -> impl Fn(u32, u32) -> u64 + use<> {
        let key = derive(self.key, u64::from(self.day) << 8 | purpose as u64);
        move |id, other| derive(key, u64::from(id) << 32 | u64::from(other))
    }

    #[inline]
    pub fn note_use(&self, is_used: bool) {
        if !self.was_asked() && is_used {
            self.was_asked.store(true, Ordering::Relaxed);
        }
    }

    /// A number in `0..choices`.
    #[inline]
    pub fn choose(&self, choices: u64, purpose: Purpose, id: u32, other: u32) -> u64 {
        if choices <= 1 { 0 } else { scale(self.hash(purpose, id, other), choices) }
    }

    pub fn was_asked(&self) -> bool {
        self.was_asked.load(Ordering::Relaxed)
    }
}
