//! Who stands where.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::{Cell, CellSet, Map};
use crate::model::Side;

/// Units are numbered from 0, in the order in which they are added.
#[derive(Debug, Clone)]
pub(crate) struct Ground {
    pub map: Arc<Map>,
    /// By unit. One that has left keeps its last.
    cells: Vec<Cell>,
    /// By bit. It means nothing for a free cell.
    units: Vec<u32>,
    pub(super) sides: [CellSet; 2],
    pub(super) free: CellSet,
    /// About how many words have been looked at in finding ways and enemies.
    pub work: u64,
}

impl Ground {
    pub fn new(map: Arc<Map>) -> Self {
        Self {
            cells: Vec::new(),
            units: vec![0; map.grid.bits()],
            sides: Side::BOTH.map(|_| CellSet::new(&map.grid)),
            free: map.floor.clone(),
            work: 0,
            map,
        }
    }

    /// Like `clone_from`, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.map, &other.map) {
            self.map = other.map.clone();
        }
        self.cells.clone_from(&other.cells);
        self.units.clone_from(&other.units);
        self.sides.iter_mut().zip(&other.sides).for_each(|(own, other)| own.copy_from(other));
        self.free.copy_from(&other.free);
        self.work = other.work;
    }

    /// Stands the next unit on a free cell.
    pub fn add(&mut self, side: Side, cell: Cell) {
        self.cells.push(cell);
        self.occupy(self.cells.len() as u32 - 1, side, cell);
    }

    #[inline]
    pub fn remove(&mut self, unit: u32, side: Side) {
        let bit = self.map.grid.bit(self.cell(unit));
        self.sides[side].remove(bit);
        self.free.insert(bit);
    }

    /// `to` is free.
    #[inline]
    pub fn shift(&mut self, unit: u32, side: Side, to: Cell) {
        self.remove(unit, side);
        self.cells[unit as usize] = to;
        self.occupy(unit, side, to);
    }

    #[inline]
    fn occupy(&mut self, unit: u32, side: Side, cell: Cell) {
        let bit = self.map.grid.bit(cell);
        self.units[bit] = unit;
        self.sides[side].insert(bit);
        self.free.remove(bit);
    }

    #[inline]
    pub fn cell(&self, unit: u32) -> Cell {
        self.cells[unit as usize]
    }

    #[inline]
    pub fn distance(&self, one: u32, other: u32) -> u32 {
        self.map.grid.distance(self.cell(one), self.cell(other))
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.contains(self.map.grid.bit(cell))
    }

    /// The unit of a side that stands on a cell.
    pub fn unit_at(&self, side: Side, cell: Cell) -> Option<u32> {
        let bit = self.map.grid.bit(cell);
        self.sides[side].contains(bit).then(|| self.units[bit])
    }

    /// Whether one unit has another in sight, and within its reach.
    pub fn reaches(&self, unit: u32, reach: u32, other: u32) -> bool {
        self.distance(unit, other) <= reach && self.map.is_in_sight(self.cell(unit), self.cell(other))
    }

    /// Visits the units of a side that are in sight of a cell and within a reach of it, in reading order.
    /// Returns the work that it took.
    #[inline]
    pub fn visit_in_reach(&self, side: Side, from: Cell, reach: u32, mut visit: impl FnMut(u32)) -> u64 {
        let (map, mut work) = (&*self.map, 1);
        let _ = self.sides[side].visit_around(&map.grid, from, reach, |cell| {
            work += self.work_to_see(from, cell);
            if map.is_in_sight(from, cell) {
                visit(self.units[map.grid.bit(cell)]);
            }
            Continue(())
        });
        work
    }

    /// Whether a cell is a post: whether `visit_in_reach` would find anybody.
    #[inline]
    pub(super) fn has_in_reach(&self, side: Side, from: Cell, reach: u32, work: &mut u64) -> bool {
        let map = &*self.map;
        *work += u64::from(reach.min(map.grid.height.into()));
        let visit = |cell| {
            *work += self.work_to_see(from, cell);
            if cell != from && map.is_in_sight(from, cell) { Break(()) } else { Continue(()) }
        };
        self.sides[side].visit_around(&map.grid, from, reach, visit).is_break()
    }

    #[inline]
    fn work_to_see(&self, from: Cell, to: Cell) -> u64 {
        if self.map.has_walls { self.map.grid.distance(from, to).into() } else { 1 }
    }

    /// The free cells that are nearest to walk to from one, as if nobody stood in the way.
    pub fn nearest_free(&mut self, from: Cell) -> Vec<Cell> {
        let (map, starts) = (self.map.clone(), [from]);
        let free_part = |mut ring: Vec<Cell>| {
            self.work += (map.floor.size() + ring.len()) as u64;
            ring.retain(|&cell| self.is_free(cell));
            (!ring.is_empty()).then_some(ring)
        };
        map.rings_around(&starts).find_map(free_part).unwrap_or_default()
    }
}
