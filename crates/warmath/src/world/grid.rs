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

const EACH_BYTE: u64 = u64::MAX / 255;
/// By count: that many low bytes set.
const FIRST_BYTES: [u128; 17] = {
    let (mut masks, mut count) = ([0; 17], 1);
    while count <= 16 {
        masks[count] = masks[count - 1] << 8 | 255;
        count += 1;
    }
    masks
};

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
    stride: usize,
    /// With a ring of walls, and slack for a wide load at the end.
    pub flags: Vec<u8>,
    /// Where a cell holds a creature: its position in its host.
    pub occupant: Vec<u32>,
}

impl Grid {
    pub fn new(size: [u16; 2]) -> Self {
        let (stride, rows) = (usize::from(size[0]) + 2, usize::from(size[1]) + 2);
        let mut flags = vec![0; stride * rows + 16];
        flags[..stride].fill(WALL);
        flags[stride * (rows - 1)..].fill(WALL);
        (1..rows).for_each(|row| flags[row * stride - 1..=row * stride].fill(WALL));
        Self { size, stride, flags, occupant: vec![0; stride * rows] }
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        (usize::from(cell[1]) + 1) * self.stride + usize::from(cell[0]) + 1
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

    /// A byte for each of the first 16 of `length` cells from `start`, which is not 0 if it has `flag`.
    #[inline(always)]
    fn marks(&self, start: usize, length: usize, flag: u8) -> u128 {
        let flag = u64::from(flag) * EACH_BYTE;
        u128::from_le_bytes(self.load(start))
            & (u128::from(flag) << 64 | u128::from(flag))
            & FIRST_BYTES[length.min(16)]
    }

    /// False only if none of `length` cells from `start` has `flag`.
    #[inline(always)]
    pub fn may_hold(&self, start: usize, length: usize, flag: u8) -> bool {
        (self.marks(start, length, flag) != 0) | (length > 16)
    }

    /// The first and the last of `length` cells from `start` that have `flag`.
    #[inline(always)]
    pub fn outermost(&self, start: usize, length: usize, flag: u8) -> Option<[usize; 2]> {
        let marks = |at: usize| Some(self.marks(at, start + length - at, flag)).filter(|&marks| marks != 0);
        let first_of = |at: usize, marks: u128| at + marks.trailing_zeros() as usize / 8;
        let last_of = |at: usize, marks: u128| at + marks.ilog2() as usize / 8;
        if length <= 16 {
            return marks(start).map(|marks| [first_of(start, marks), last_of(start, marks)]);
        }
        let chunks = || (start..start + length).step_by(16);
        let first = chunks().find_map(|at| Some(first_of(at, marks(at)?)))?;
        Some([first, chunks().rev().find_map(|at| Some(last_of(at, marks(at)?)))?])
    }
}
