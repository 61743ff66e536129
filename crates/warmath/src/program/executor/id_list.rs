//! A list of units that is cheap to change near either end.
//!
//! Unlike a `VecDeque` it is one slice, which matters as it is read far more often than it is changed.

use super::{Id, NOBODY};

/// A list up to so long is not worth leaving room in front of.
const SHORT: usize = 64;

/// Positions in it run from `start()`, and hold until it is changed.
#[derive(Debug, Clone, Default)]
pub(super) struct IdList {
    ids: Vec<Id>,
    start: usize,
}

impl IdList {
    #[inline(always)]
    pub fn start(&self) -> usize {
        self.start
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ids.len() - self.start
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ids.len() == self.start
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> Option<Id> {
        self.ids.get(position).copied()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Id] {
        &self.ids[self.start..]
    }

    /// The position of the first unit that fails a test, which all those ahead of it pass.
    #[inline(always)]
    pub fn first_failing(&self, passes: impl Fn(Id) -> bool) -> usize {
        match self.as_slice() {
            [first, rest @ ..] if passes(*first) => self.start + 1 + rest.partition_point(|&id| passes(id)),
            _ => self.start,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.ids.clear();
        self.start = 0;
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        if !other.is_empty() {
            self.ids.extend_from_slice(other.as_slice());
        }
    }

    #[inline(always)]
    pub fn push(&mut self, id: Id) {
        self.ids.push(id);
    }

    #[inline(always)]
    pub fn insert(&mut self, position: usize, id: Id) {
        if position == self.start && position > 0 {
            self.start -= 1;
            self.ids[position - 1] = id;
        } else if position == self.ids.len() && position < self.ids.capacity() {
            self.ids.push(id);
        } else {
            self.insert_within(position, id);
        }
    }

    #[inline(never)]
    fn insert_within(&mut self, mut position: usize, id: Id) {
        // Leaving at the front and joining at the back must not make it grow without end.
        if self.ids.len() == self.ids.capacity() && self.start > self.len() {
            position -= self.start;
            self.ids.drain(..std::mem::take(&mut self.start));
        }
        let is_near_front = position - self.start <= self.ids.len() - position;
        if is_near_front && self.start == 0 && self.ids.len() > SHORT {
            self.start = self.ids.len() / 2;
            self.ids.splice(0..0, std::iter::repeat_n(NOBODY, self.start));
            position += self.start;
        }
        if !is_near_front || self.start == 0 {
            return self.ids.insert(position, id);
        }
        self.start -= 1;
        self.ids.copy_within(self.start + 1..position, self.start);
        self.ids[position - 1] = id;
    }

    #[inline(always)]
    pub fn remove(&mut self, position: usize) {
        if position == self.start { self.start += 1 } else { self.remove_within(position) }
    }

    #[inline(never)]
    fn remove_within(&mut self, position: usize) {
        if position - self.start > self.ids.len() - position {
            self.ids.remove(position);
        } else {
            self.ids.copy_within(self.start..position, self.start + 1);
            self.start += 1;
        }
    }

    /// Of those before `end`, keeps the ones that pass. The rest of the list is not touched.
    #[inline(always)]
    pub fn retain_before(&mut self, end: usize, mut passes: impl FnMut(Id) -> bool) {
        let mut first_kept = end;
        for position in (self.start..end).rev() {
            let id = self.ids[position];
            if passes(id) {
                first_kept -= 1;
                self.ids[first_kept] = id;
            }
        }
        self.start = first_kept;
    }

    pub fn retain(&mut self, mut passes: impl FnMut(Id) -> bool) {
        self.ids.drain(..std::mem::take(&mut self.start));
        self.ids.retain(|&id| passes(id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    #[test]
    fn it_changes_as_a_plain_vector_does() {
        let mut stream = Stream::new(1, 0);
        let mut list = IdList::default();
        let mut plain: Vec<Id> = Vec::new();
        for id in 0..5_000 {
            let at = stream.below(plain.len() as u32 + 1) as usize;
            match stream.below(100) {
                0 => {
                    list.retain_before(list.start() + at, |id| id % 7 != 0);
                    let behind = plain.split_off(at);
                    plain.retain(|id| id % 7 != 0);
                    plain.extend(behind);
                }
                1..40 if at < plain.len() => {
                    list.remove(list.start() + at);
                    plain.remove(at);
                }
                _ => {
                    list.insert(list.start() + at, id);
                    plain.insert(at, id);
                }
            }
            assert_eq!(list.as_slice(), plain);
        }
        assert!(plain.len() > SHORT);
    }

    #[test]
    fn a_queue_keeps_to_the_room_that_it_needs() {
        let mut list = IdList::default();
        list.push(0);
        for id in 1..10_000 {
            list.insert(list.start() + 1, id);
            list.remove(list.start());
        }
        assert_eq!(list.as_slice(), [9_999]);
        assert!(list.ids.capacity() < SHORT);
    }
}
