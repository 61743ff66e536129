//! A table by column, whose entries for the built-in stats are found without a pointer or a check.

use crate::rules::{Column, STYLE};

#[derive(Debug, Clone, Default)]
pub(super) struct ByColumn<T> {
    built_in: [T; STYLE],
    /// As far as the last that was written.
    others: Vec<T>,
    unwritten: T,
}

impl<T: Copy + Default> ByColumn<T> {
    #[inline(always)]
    pub fn get(&self, column: Column) -> &T {
        self.built_in
            .get(column)
            .unwrap_or_else(|| self.others.get(column - STYLE).unwrap_or(&self.unwritten))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, column: Column) -> &mut T {
        if column >= STYLE + self.others.len() {
            self.others.resize(column + 1 - STYLE, T::default());
        }
        match self.built_in.get_mut(column) {
            Some(entry) => entry,
            None => &mut self.others[column - STYLE],
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.built_in = other.built_in;
        self.others.clear();
        if !other.others.is_empty() {
            self.others.extend_from_slice(&other.others);
        }
    }
}
