//! Where a battle's units are kept.

use std::fmt::Debug;
use std::ops::{Index, IndexMut};

use super::{Id, NOBODY, Unit};

/// By id. Indexing by `NOBODY` is a mistake; `get` is for that.
pub(crate) trait Units: Index<Id, Output = Unit> + IndexMut<Id> + Debug + Clone + Default {
    /// The most that it holds.
    const ROOM: Id;

    fn count(&self) -> Id;

    fn get(&self, id: Id) -> Option<&Unit>;

    fn get_mut(&mut self, id: Id) -> Option<&mut Unit>;

    /// For `NOBODY`, a unit that is dead and holds nothing.
    fn get_or_blank(&self, id: Id) -> &Unit;

    fn push(&mut self, unit: Unit);

    /// Empties it, for about so many.
    fn reset(&mut self, expected: usize);

    fn all(&self) -> &[Unit];

    fn copy_from(&mut self, units: &[Unit]);
}

#[derive(Debug, Clone, Default)]
pub(crate) struct ManyUnits(Vec<Unit>);

/// A unit here is found with no pointer and no check of bounds, which saves about a tenth of the work.
#[derive(Debug, Clone)]
pub(crate) struct FewUnits {
    /// The last stays blank. It is where `NOBODY` leads.
    units: [Unit; FewUnits::SLOTS],
    count: Id,
}

impl FewUnits {
    const SLOTS: usize = 64;
}

impl Default for FewUnits {
    fn default() -> Self {
        Self { units: [Unit::BLANK; Self::SLOTS], count: 0 }
    }
}

impl Units for FewUnits {
    const ROOM: Id = Self::SLOTS as Id - 1;

    #[inline(always)]
    fn count(&self) -> Id {
        self.count
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<&Unit> {
        (id != NOBODY).then(|| &self[id])
    }

    #[inline(always)]
    fn get_mut(&mut self, id: Id) -> Option<&mut Unit> {
        (id != NOBODY).then(|| &mut self[id])
    }

    #[inline(always)]
    fn get_or_blank(&self, id: Id) -> &Unit {
        &self[id]
    }

    fn push(&mut self, unit: Unit) {
        self.units[..Self::ROOM as usize][self.count as usize] = unit;
        self.count += 1;
    }

    fn reset(&mut self, _: usize) {
        self.count = 0;
    }

    fn all(&self) -> &[Unit] {
        &self.units[..self.count as usize]
    }

    fn copy_from(&mut self, units: &[Unit]) {
        self.count = units.len() as Id;
        self.units[..units.len()].copy_from_slice(units);
    }
}

impl Index<Id> for FewUnits {
    type Output = Unit;

    #[inline(always)]
    fn index(&self, id: Id) -> &Unit {
        &self.units[id as usize % Self::SLOTS]
    }
}

impl IndexMut<Id> for FewUnits {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.units[id as usize % Self::SLOTS]
    }
}

impl Units for ManyUnits {
    const ROOM: Id = NOBODY;

    #[inline(always)]
    fn count(&self) -> Id {
        self.0.len() as Id
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<&Unit> {
        self.0.get(id as usize)
    }

    #[inline(always)]
    fn get_mut(&mut self, id: Id) -> Option<&mut Unit> {
        self.0.get_mut(id as usize)
    }

    #[inline(always)]
    fn get_or_blank(&self, id: Id) -> &Unit {
        self.get(id).unwrap_or(&Unit::BLANK)
    }

    #[inline(always)]
    fn push(&mut self, unit: Unit) {
        self.0.push(unit);
    }

    fn reset(&mut self, expected: usize) {
        self.0.clear();
        self.0.reserve(expected);
    }

    fn all(&self) -> &[Unit] {
        &self.0
    }

    fn copy_from(&mut self, units: &[Unit]) {
        self.0.clear();
        self.0.extend_from_slice(units);
    }
}

impl Index<Id> for ManyUnits {
    type Output = Unit;

    #[inline(always)]
    fn index(&self, id: Id) -> &Unit {
        &self.0[id as usize]
    }
}

impl IndexMut<Id> for ManyUnits {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.0[id as usize]
    }
}
