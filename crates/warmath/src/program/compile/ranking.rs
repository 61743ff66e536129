//! A `pick`: puts the units on `State::chosen` in order, as far as they are needed.

use std::ops::Range;

use super::Compiler;
use super::per_unit::PerUnit;
use crate::program::executor::EventContext;
use crate::program::{Executor, Id, Variant};
use crate::rules::{Pick, Ties};

pub(in crate::program) struct Ranking<V: Variant> {
    keys: Vec<PerUnit<V>>,
    ties: Ties,
    /// Whether each unit is `self` in its own keys, as it is in those of a flow.
    is_own: bool,
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn ranking(&self, pick: &Pick, is_own: bool) -> Ranking<V> {
        Ranking { keys: pick.keys.iter().map(|key| self.per_unit(key)).collect(), ties: pick.ties, is_own }
    }
}

impl<V: Variant> Ranking<V> {
    /// Brings the `count` best of `chosen[range]` to its beginning, best first.
    #[inline(always)]
    pub fn sort(
        &self,
        range: Range<usize>,
        count: usize,
        executor: &mut Executor<V>,
        context: &mut EventContext,
    ) {
        self.sort_from(0, range, count, executor, context);
    }

    pub fn key_of(
        &self,
        id: Id,
        level: usize,
        executor: &mut Executor<V>,
        context: &mut EventContext,
    ) -> i64 {
        self.keys[level].of(id, executor, context)
    }

    /// The units are tied on the keys before `level`.
    #[inline(always)]
    fn sort_from(
        &self,
        level: usize,
        range: Range<usize>,
        count: usize,
        executor: &mut Executor<V>,
        context: &mut EventContext,
    ) {
        match self.ties {
            _ if level < self.keys.len() => self.sort_by_key(level, range, count, executor, context),
            Ties::First => {}
            Ties::Last => executor.state.chosen[range].reverse(),
            Ties::Random => executor.shuffle_chosen(range, count, context),
        }
    }

    #[inline(never)]
    fn sort_by_key(
        &self,
        level: usize,
        range: Range<usize>,
        count: usize,
        executor: &mut Executor<V>,
        context: &mut EventContext,
    ) {
        let key = &self.keys[level];
        let mut lowest = i64::MAX;
        for at in range.clone() {
            let id = executor.state.chosen[at].1;
            if self.is_own {
                *context = executor.own_context(id, 0);
            }
            let key = key.of(id, executor, context);
            executor.state.chosen[at].0 = key;
            lowest = lowest.min(key);
        }
        let chosen = &mut executor.state.chosen[range.clone()];
        if count == 1 {
            bring_forward(chosen, lowest);
        } else {
            chosen.sort_by_key(|&(key, _)| key);
        }
        if level + 1 == self.keys.len() && self.ties == Ties::First {
            return;
        }
        let mut start = range.start;
        while start < range.start + count {
            let rest = &executor.state.chosen[start..range.end];
            let tied = rest.iter().take_while(|other| other.0 == rest[0].0).count();
            if tied > 1 {
                let needed = tied.min(range.start + count - start);
                self.sort_from(level + 1, start..start + tied, needed, executor, context);
            }
            start += tied;
        }
    }
}

/// Those with this key keep their order.
#[inline(always)]
fn bring_forward<T>(chosen: &mut [(i64, T)], key: i64) {
    let mut found = 0;
    for at in 0..chosen.len() {
        if chosen[at].0 == key {
            chosen.swap(found, at);
            found += 1;
        }
    }
}
