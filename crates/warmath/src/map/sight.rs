//! Which cells can be seen from which.

use super::{Cell, Map, Tile};

impl Map {
    /// Whether the straight line between the middles of two cells passes through no wall. Where it passes exactly
    /// between two cells at their corners, both must be walls to block it. So sight is the same both ways, and
    /// in a mirrored map. A neighbour is always in sight.
    #[inline]
    pub(super) fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        !self.has_walls || self.grid.distance(from, to) <= 1 || self.is_line_clear(from, to)
    }

    fn is_line_clear(&self, from: Cell, to: Cell) -> bool {
        let offset = from.offset_to(to);
        let [across, down] = offset.map(i32::abs);
        let sideways = offset[0].signum() as isize;
        let downwards = offset[1].signum() as isize * self.grid.stride() as isize;
        let is_wall = |bit: isize| self.tiles[bit as usize] == Tile::Wall;
        let (mut bit, end) = (self.grid.bit(from) as isize, self.grid.bit(to) as isize);
        // Above 0, the line leaves the cell by its side; below, by its top or bottom.
        let mut lean = across - down;
        while bit != end {
            if lean == 0 && is_wall(bit + sideways) && is_wall(bit + downwards) {
                return false;
            }
            let (goes_sideways, goes_downwards) = (lean >= 0, lean <= 0);
            if goes_sideways {
                bit += sideways;
                lean -= 2 * down;
            }
            if goes_downwards {
                bit += downwards;
                lean += 2 * across;
            }
            if is_wall(bit) {
                return false;
            }
        }
        true
    }
}
