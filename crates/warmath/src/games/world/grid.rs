//! Who stands where. A cell is one byte of flags, so a row of neighbours is one load.

use super::state::Team;

/// x, then y.
pub(super) type Cell = [u16; 2];

/// The eight steps to a neighbour.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

pub(super) const ORC: u8 = 1;
pub(super) const ELF: u8 = 2;
const TROLL: u8 = 4;
const WALL: u8 = 8;
/// Set only within a tick.
pub(super) const CLAIMED: u8 = 16;
pub(super) const CONTESTED: u8 = 32;

const WIDE_LOAD: usize = 16;

impl Team {
    pub fn flag(self) -> u8 {
        [ORC, ELF, TROLL][self as usize]
    }

    pub fn enemy_flag(self) -> u8 {
        [ELF, ORC, 0][self as usize]
    }
}

pub(super) fn stepped(cell: Cell, step: [i32; 2]) -> Cell {
    [0, 1].map(|axis| (i32::from(cell[axis]) + step[axis]) as u16)
}

#[inline]
pub(super) fn distance_squared(from: Cell, to: Cell) -> u32 {
    let [across, down] = [0, 1].map(|axis| u32::from(from[axis].abs_diff(to[axis])));
    across * across + down * down
}

#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    pub size: [u16; 2],
    /// How far creatures look for allies.
    pub reach: i32,
    stride: usize,
    origin: usize,
    /// With a ring of walls, margins as wide as `reach`, and slack for a wide load at the end.
    pub flags: Vec<u8>,
    /// Where a cell holds a creature: its position in its host.
    pub occupant: Vec<u32>,
}

impl Grid {
    pub fn new(size: [u16; 2], reach: i32) -> Self {
        let [width, height] = size.map(usize::from);
        let [side_margin, bottom_margin] = [width, height].map(|length| (reach as usize).min(length).max(1));
        let stride = width + side_margin + 1;
        let cells = stride * (1 + height + bottom_margin + 1) + 16;
        let mut grid = Self {
            size,
            reach,
            stride,
            origin: stride + side_margin,
            flags: vec![0; cells],
            occupant: vec![0; cells],
        };
        for row in 0..height + 2 {
            let (west, is_edge) = (row * stride + side_margin - 1, row == 0 || row == height + 1);
            (west..=west + width + 1)
                .step_by(if is_edge { 1 } else { width + 1 })
                .for_each(|index| grid.flags[index] = WALL);
        }
        grid
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        self.origin + usize::from(cell[1]) * self.stride + usize::from(cell[0])
    }

    /// The east and south half of the circle within `reach` of a cell, row by row. The margins hold it
    /// wherever the cell is.
    pub fn half_circle(&self, flag: u8) -> Vec<Stretch> {
        let [width, height] = self.size.map(i32::from);
        let stretch = |down: i32| {
            let half_width = (self.reach * self.reach - down * down).isqrt().min(width - 1) as usize;
            let (offset, length) = if down == 0 {
                (1, half_width)
            } else {
                (down as usize * self.stride - half_width, 2 * half_width + 1)
            };
            Stretch { offset, length, mask: mask(flag, length) }
        };
        (0..=self.reach.min(height - 1)).map(stretch).filter(|stretch| stretch.length > 0).collect()
    }

    /// The index one step from another.
    #[inline(always)]
    pub fn beside(&self, index: usize, step: [i32; 2]) -> usize {
        index.wrapping_add_signed(step[1] as isize * self.stride as isize + step[0] as isize)
    }

    #[inline(always)]
    pub fn is_wall(&self, index: usize) -> bool {
        self.flags[index] == WALL
    }

    #[inline(always)]
    pub fn put(&mut self, index: usize, team: Team, occupant: u32) {
        (self.flags[index], self.occupant[index]) = (team.flag(), occupant);
    }

    pub fn vacate(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.flags[index] = 0;
    }

    #[inline(always)]
    fn load<const BYTES: usize>(&self, index: usize) -> [u8; BYTES] {
        *self.flags[index..].first_chunk().expect("the grid has slack at its end")
    }

    /// Whether the cell or a neighbour has one of `flags`.
    #[inline(always)]
    pub fn is_near(&self, index: usize, flags: u8) -> bool {
        let row = |start: usize| u32::from_le_bytes(self.load(start));
        (row(index - self.stride - 1) | row(index - 1) | row(index + self.stride - 1))
            & (u32::from(flags) * 0x01_01_01)
            != 0
    }

    /// The orcs and elves on or beside a cell: squared distance, team and position in the host.
    pub fn fighters_near(&self, cell: Cell) -> impl Iterator<Item = (i32, Team, usize)> {
        let centre = self.index(cell);
        STEPS.into_iter().chain([[0, 0]]).filter_map(move |step| {
            let index = self.beside(centre, step);
            let team = [Team::Orcs, Team::Elves].into_iter().find(|team| self.flags[index] == team.flag())?;
            Some((step[0] * step[0] + step[1] * step[1], team, self.occupant[index] as usize))
        })
    }

    /// False only if the stretch from `centre` has nobody with its flag.
    #[inline(always)]
    pub fn may_hold(&self, centre: usize, stretch: &Stretch) -> bool {
        (u128::from_le_bytes(self.load(centre + stretch.offset)) & stretch.mask != 0)
            | (stretch.length > WIDE_LOAD)
    }

    /// The first and the last cell of the stretch from `centre` that have its flag.
    #[inline(always)]
    pub fn outermost(&self, centre: usize, stretch: &Stretch) -> Option<[usize; 2]> {
        let (start, end) = (centre + stretch.offset, centre + stretch.offset + stretch.length);
        let marks = |at: usize, mask: u128| {
            Some(u128::from_le_bytes(self.load(at)) & mask).filter(|&marks| marks != 0)
        };
        let first_of = |at: usize, marks: u128| at + marks.trailing_zeros() as usize / 8;
        let last_of = |at: usize, marks: u128| at + marks.ilog2() as usize / 8;
        if stretch.length <= WIDE_LOAD {
            return marks(start, stretch.mask).map(|marks| [first_of(start, marks), last_of(start, marks)]);
        }
        let chunks = || {
            (start..end)
                .step_by(WIDE_LOAD)
                .filter_map(|at| Some((at, marks(at, mask(stretch.mask as u8, end - at))?)))
        };
        let (first, last) = chunks().next().zip(chunks().next_back())?;
        Some([first_of(first.0, first.1), last_of(last.0, last.1)])
    }
}

/// Some cells of one row, seen from a centre, in which one flag is looked for.
pub(super) struct Stretch {
    offset: usize,
    length: usize,
    mask: u128,
}

/// `flag` in a byte for each of the first `length` cells of a wide load.
fn mask(flag: u8, length: usize) -> u128 {
    u128::from_le_bytes([flag; WIDE_LOAD]) >> (8 * WIDE_LOAD.saturating_sub(length.max(1)))
}
