//! Those of a side whom the enemy makes for. While they are spread out, the nearest is found among a few square
//! buckets. Where that fails they are put in a tree, which takes longer to build, and suits any spread.

use std::ops::Range;

use super::grid::{Cell, distance_squared};
use super::hashed_chance::HashedChance;
use super::nearest::{Finder, Point, nearest_of};

/// With more points to look at, or more rings of buckets than these, the tree is quicker.
const MOST_POINTS: usize = 200;
const WIDER_RINGS: [usize; 3] = [2, 4, 10];

#[derive(Debug, Clone, Default)]
pub(super) struct Quarry {
    /// Bucket by bucket, in rows.
    points: Vec<Point>,
    /// Where each bucket begins, and the last one ends.
    starts: Vec<u32>,
    /// A bucket's side is 2 to this power.
    scale: u32,
    /// Across and down.
    buckets: [usize; 2],
    tree: Finder,
    has_tree: bool,
}

impl Quarry {
    /// `size` is the world's.
    #[inline(always)]
    pub fn fill(&mut self, size: [u16; 2], points: impl ExactSizeIterator<Item = Point> + Clone) {
        let cells_a_point = usize::from(size[0]) * usize::from(size[1]) / points.len().max(1);
        self.scale = (3 * cells_a_point).max(1).ilog2() / 2;
        self.buckets = size.map(|length| (usize::from(length) >> self.scale) + 1);
        let (scale, across) = (self.scale, self.buckets[0]);
        let bucket =
            |point: &Point| usize::from(point.at[1] >> scale) * across + usize::from(point.at[0] >> scale);
        self.starts.clear();
        self.starts.resize(across * self.buckets[1] + 1, 0);
        points.clone().for_each(|point| self.starts[bucket(&point)] += 1);
        self.starts.iter_mut().fold(0, |before, start| {
            *start += before;
            *start
        });
        self.points.resize(points.len(), Point::default());
        for point in points {
            let start = &mut self.starts[bucket(&point)];
            *start -= 1;
            self.points[*start as usize] = point;
        }
        self.has_tree = false;
    }

    /// The cell of the nearest. There is at least one.
    #[inline(always)]
    pub fn nearest(&mut self, from: Cell, asker: u32, chance: &HashedChance) -> Cell {
        self.nearest_within(1, from, asker, chance).unwrap_or_else(|| self.nearest_afar(from, asker, chance))
    }

    /// `None` unless it is sure to be within so many rings of buckets, and they are not crowded.
    #[inline(always)]
    fn nearest_within(&self, rings: usize, from: Cell, asker: u32, chance: &HashedChance) -> Option<Cell> {
        let [(columns, clear_across), (rows, clear_down)] =
            [self.span(0, from, rings), self.span(1, from, rings)];
        let clear = clear_across.min(clear_down);
        let row = |row: usize| {
            let starts = &self.starts[row * self.buckets[0]..];
            starts[columns.start] as usize..starts[columns.end] as usize
        };
        // The nearest that comes first, and the nearest that comes last: they differ in a tie.
        let (mut first, mut last, mut seen) = (u64::MAX, u64::MAX, 0);
        for row in rows.clone().map(row) {
            seen += row.len();
            if seen > MOST_POINTS {
                return None;
            }
            for (at, point) in (row.start as u32..).zip(&self.points[row]) {
                let distance = u64::from(distance_squared(from, point.at)) << 32;
                first = first.min(distance | u64::from(at));
                last = last.min(distance | u64::from(!at));
            }
        }
        if first >> 32 >= (clear.min(u16::MAX.into()) as u64).pow(2) {
            None
        } else if first as u32 == !(last as u32) {
            Some(self.points[first as u32 as usize].at)
        } else {
            Some(nearest_of(rows.flat_map(|at| &self.points[row(at)]), from, asker, chance))
        }
    }

    /// The buckets within so many rings along one axis, and how far it is to the nearest cell beyond them.
    #[inline(always)]
    fn span(&self, axis: usize, from: Cell, rings: usize) -> (Range<usize>, usize) {
        let (along, own) = (usize::from(from[axis]), usize::from(from[axis] >> self.scale));
        let span = own.saturating_sub(rings)..(own + rings + 1).min(self.buckets[axis]);
        let before = if span.start > 0 { along + 1 - (span.start << self.scale) } else { usize::MAX };
        let after = if span.end < self.buckets[axis] { (span.end << self.scale) - along } else { usize::MAX };
        (span, before.min(after))
    }

    #[inline(never)]
    fn nearest_afar(&mut self, from: Cell, asker: u32, chance: &HashedChance) -> Cell {
        let mut wider = WIDER_RINGS.into_iter().filter(|_| !self.has_tree);
        if let Some(cell) = wider.find_map(|rings| self.nearest_within(rings, from, asker, chance)) {
            return cell;
        }
        if !std::mem::replace(&mut self.has_tree, true) {
            self.tree.fill(self.points.iter().map(|point| (point.id, point.at)));
        }
        self.tree.nearest(from, asker, chance)
    }
}
