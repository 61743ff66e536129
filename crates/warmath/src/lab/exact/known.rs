//! Finds a state by its key.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// It holds all that a search or a growing table needs, since a look anywhere else would miss the cache.
#[derive(Debug)]
struct Entry {
    state: u32,
    hash: u32,
    /// A part of the chain's keys.
    key: Range<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Known(HashTable<Entry>);

#[inline(always)]
pub(super) fn hash(key: &[i32]) -> u32 {
    FixedState::default().hash_one(key) as u32
}

/// A table takes both the highest bits and the lowest.
#[inline(always)]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Known {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `keys` are those of the chain.
    #[inline(always)]
    pub fn find(&self, hash: u32, key: &[i32], keys: &[i32]) -> Option<u32> {
        let is_it = |entry: &Entry| {
            entry.hash == hash && keys[entry.key.start as usize..entry.key.end as usize] == *key
        };
        self.0.find(widened(hash), is_it).map(|entry| entry.state)
    }

    pub fn add(&mut self, hash: u32, key: Range<usize>, state: u32) {
        let entry = Entry { state, hash, key: key.start as u32..key.end as u32 };
        self.0.insert_unique(widened(hash), entry, |entry| widened(entry.hash));
    }
}
