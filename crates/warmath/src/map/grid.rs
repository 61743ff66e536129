//! Cells, the distance between them, and where each has its bit in a set.

/// They sort in reading order: the top row first, and left to right within a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: u16,
    pub x: u16,
}

impl Cell {
    /// As events give it.
    pub fn position(self) -> [u32; 2] {
        [self.x.into(), self.y.into()]
    }

    /// East and south.
    #[inline]
    pub fn offset_to(self, other: Self) -> [i32; 2] {
        [i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y)]
    }

    /// The square of the distance as the crow flies.
    pub fn spacing(self, other: Self) -> i32 {
        self.offset_to(other).iter().map(|axis| axis * axis).sum()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Neighbours {
    Four,
    #[default]
    Eight,
}

/// The rows lie end to end in one string of bits, so that a step in any direction is a shift. A spare bit after
/// each row keeps a step from wrapping round, and spare words at both ends keep it within the string.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grid {
    pub width: u16,
    pub height: u16,
    pub neighbours: Neighbours,
    /// The bit of the first cell.
    origin: u32,
}

impl Grid {
    pub fn new(width: u16, height: u16, neighbours: Neighbours) -> Self {
        let mut grid = Self { width, height, neighbours, origin: 0 };
        grid.origin = 64 * (2 * grid.words_a_step() as u32 + 1);
        grid
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        usize::from(self.width) + 1
    }

    /// The most words by which a step can move a bit.
    #[inline]
    pub(super) fn words_a_step(&self) -> usize {
        self.stride() / 64 + 1
    }

    pub fn bits(&self) -> usize {
        (2 * self.origin as usize + self.stride() * usize::from(self.height)).next_multiple_of(64)
    }

    #[inline]
    pub(super) fn bit(&self, cell: Cell) -> usize {
        self.origin as usize + usize::from(cell.y) * self.stride() + usize::from(cell.x)
    }

    #[inline]
    pub(super) fn cell(&self, bit: usize) -> Cell {
        let (at, stride) = (bit as u32 - self.origin, self.stride() as u32);
        Cell { y: (at / stride) as u16, x: (at % stride) as u16 }
    }

    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell { y, x }))
    }

    /// In steps, on an empty grid.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        let (across, down) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
        match self.neighbours {
            Neighbours::Four => across + down,
            Neighbours::Eight => across.max(down),
        }
    }

    /// No two cells are farther apart.
    #[inline]
    pub(super) fn diameter(&self) -> u32 {
        self.distance(Cell { y: 0, x: 0 }, Cell { y: self.height - 1, x: self.width - 1 })
    }

    /// The neighbour that lies most nearly in a direction, if that is on the grid.
    pub fn next_cell(&self, from: Cell, direction: [i32; 2]) -> Option<Cell> {
        let [across, down] = direction.map(i32::abs);
        let is_taken = match self.neighbours {
            Neighbours::Four => [across >= down, down > across],
            Neighbours::Eight => [2 * across >= down, 2 * down >= across],
        };
        let moved = |axis: usize, start: u16, length: u16| {
            let step = if is_taken[axis] { direction[axis].signum() as i16 } else { 0 };
            start.checked_add_signed(step).filter(|&end| end < length)
        };
        Some(Cell { x: moved(0, from.x, self.width)?, y: moved(1, from.y, self.height)? })
    }
}
