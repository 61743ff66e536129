//! Finds the creature nearest a cell, with a k-d tree laid out in one slice.

use super::grid::{Cell, distance_squared};
use super::hashed_chance::{HashedChance, Purpose};

const LEAF: usize = 12;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Point {
    pub at: Cell,
    pub id: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Finder {
    /// The middle of a slice splits the rest along an axis, and the axes take turns.
    points: Vec<Point>,
}

struct Search<'a> {
    from: Cell,
    asker: u32,
    chance: &'a HashedChance,
    best: Point,
    distance: u32,
    is_tied: bool,
}

impl Finder {
    pub fn fill(&mut self, creatures: impl Iterator<Item = (u32, Cell)>) {
        self.points.clear();
        self.points.extend(creatures.map(|(id, at)| Point { at, id }));
        split(&mut self.points, 0);
    }

    /// The cell of the nearest creature. There is at least one.
    pub(super) fn nearest(&self, from: Cell, asker: u32, chance: &HashedChance) -> Cell {
        self.search(from, asker, chance).settle()
    }

    /// The id of the nearest creature, unless there is none or only the seed can choose among several.
    pub fn sole_nearest(&self, from: Cell) -> Option<u32> {
        let any_fate = HashedChance::new(0, 0, true);
        let search = (!self.points.is_empty()).then(|| self.search(from, 0, &any_fate))?;
        (!search.is_tied).then_some(search.best.id)
    }

    #[inline(always)]
    fn search<'a>(&self, from: Cell, asker: u32, chance: &'a HashedChance) -> Search<'a> {
        let mut search = Search::new(from, asker, chance);
        search.visit(&self.points, 0, [0; 2]);
        search
    }
}

/// Like `Finder::nearest`, by a look at each. There is at least one.
pub(super) fn nearest_of<'a>(
    points: impl Iterator<Item = &'a Point>,
    from: Cell,
    asker: u32,
    chance: &HashedChance,
) -> Cell {
    let mut search = Search::new(from, asker, chance);
    points.for_each(|&point| search.consider(point));
    search.settle()
}

fn split(points: &mut [Point], axis: usize) {
    if points.len() > LEAF {
        let (before, _, after) = points.select_nth_unstable_by_key(points.len() / 2, |point| point.at[axis]);
        split(before, 1 - axis);
        split(after, 1 - axis);
    }
}

impl<'a> Search<'a> {
    fn new(from: Cell, asker: u32, chance: &'a HashedChance) -> Self {
        Self { from, asker, chance, best: Point::default(), distance: u32::MAX, is_tied: false }
    }

    fn settle(self) -> Cell {
        // Ties met on the way depend on the order of the points, and decide nothing.
        self.chance.note_use(self.is_tied);
        self.best.at
    }

    /// `gaps` are the squared distances, along each axis, to the box that `points` lie in.
    fn visit(&mut self, points: &[Point], axis: usize, mut gaps: [u32; 2]) {
        if points.len() <= LEAF {
            return points.iter().for_each(|&point| self.consider(point));
        }
        let middle = points.len() / 2;
        let (pivot, before, after) = (points[middle], &points[..middle], &points[middle + 1..]);
        let (near, far) = if self.from[axis] < pivot.at[axis] { (before, after) } else { (after, before) };
        self.visit(near, 1 - axis, gaps);
        gaps[axis] = u32::from(self.from[axis].abs_diff(pivot.at[axis])).pow(2);
        if gaps[0] + gaps[1] <= self.distance {
            self.consider(pivot);
            self.visit(far, 1 - axis, gaps);
        }
    }

    #[inline(always)]
    fn consider(&mut self, point: Point) {
        let distance = distance_squared(self.from, point.at);
        if distance < self.distance {
            (self.best, self.distance, self.is_tied) = (point, distance, false);
        } else if distance == self.distance {
            let hash = self.chance.hasher(Purpose::Target);
            let luck = |point: &Point| (hash(self.asker, point.id), point.id);
            (self.best, self.is_tied) = (std::cmp::min_by_key(self.best, point, luck), true);
        }
    }
}
