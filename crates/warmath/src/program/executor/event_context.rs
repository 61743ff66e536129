//! What an ability can see of the event that it fires on.

use std::ops::{Index, IndexMut};

use super::{Id, NOBODY};
use crate::program::ability_set::Bit;

/// An event, and the ability that is firing on it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EventContext {
    units: [Id; 4],
    pub amount: i64,
    /// Cancelled, or aimed: no further ability hears of it.
    pub is_stopped: bool,
    pub ability: Bit,
    /// The holder's number for the ability, as it was when the ability fired.
    pub value: i64,
}

/// The units of an [`EventContext`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Source,
    Victim,
    Holder,
    /// What `target` means.
    Candidate,
}

impl EventContext {
    #[inline(always)]
    pub fn new(source: Id, victim: Id, amount: i64) -> Self {
        Self { units: [source, victim, source, NOBODY], amount, is_stopped: false, ability: 0, value: 0 }
    }
}

impl Index<Role> for EventContext {
    type Output = Id;

    #[inline(always)]
    fn index(&self, role: Role) -> &Id {
        &self.units[role as usize]
    }
}

impl IndexMut<Role> for EventContext {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut Id {
        &mut self.units[role as usize]
    }
}
