//! Who stands where. A cell is one byte of flags, so a row of neighbours is one load.

use super::state::{Member, Team};

/// x, then y.
pub(super) type Cell = [u16; 2];

/// The eight steps to a neighbour.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

pub(super) const ORC: u8 = 1;
pub(super) const ELF: u8 = 2;
const TROLL: u8 = 4;
const WALL: u8 = 8;
/// A cell without these is free.
const TAKEN: u8 = ORC | ELF | TROLL | WALL;
/// Set only within a tick.
const CLAIMED: u8 = 16;
const CONTESTED: u8 = 32;
/// An item lies, or has lain, on the cell or beside it.
const BY_ITEM: u8 = 64;

/// Enough for any index times any stride.
const RECIPROCAL_BITS: u32 = 44;

impl Team {
    pub fn flag(self) -> u8 {
        ORC << self as u8
    }

    pub fn enemy_flag(self) -> u8 {
        [ELF, ORC, 0][self as usize]
    }
}

/// So far east and south, in one number, so that one subtraction moves both.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Offset(i32);

impl Offset {
    pub const fn new([east, south]: [i32; 2]) -> Self {
        Self(east + (south << 16))
    }

    #[inline(always)]
    pub fn between(from: Cell, to: Cell) -> Self {
        Self::new(to.map(i32::from)).less(Self::new(from.map(i32::from)))
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    pub fn parts(self) -> [i32; 2] {
        [(self.0 as i16).into(), (self.0 + (1 << 15)) >> 16]
    }
}

#[inline]
pub(super) fn distance_squared(from: Cell, to: Cell) -> u32 {
    let [across, down] = [0, 1].map(|axis| i32::from(from[axis]) - i32::from(to[axis]));
    (across * across + down * down) as u32
}

/// A cell's index counts along the rows. There is a ring of walls, and one cell to spare.
#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    pub size: [u16; 2],
    /// How far creatures look for allies.
    pub reach: i32,
    pub stride: usize,
    /// Of the stride, rounded up. Multiplying by it is quicker than dividing.
    reciprocal: u64,
    origin: usize,
    flags: Vec<u8>,
    /// For the cell of an orc or an elf: its position in its host. Writing it at each step would miss the cache
    /// in a large world. So once creatures move, it holds only by items, and for those who are noted anew.
    occupants: Vec<u32>,
    /// Where items lay at the start.
    item_cells: Vec<usize>,
}

impl Grid {
    pub fn new(size: [u16; 2], reach: i32) -> Self {
        let [width, height] = size.map(usize::from);
        let stride = width + 2;
        let cells = stride * (height + 2) + 1;
        let mut flags = vec![0; cells];
        for row in 0..height + 2 {
            let (west, is_edge) = (row * stride, row == 0 || row == height + 1);
            (west..=west + width + 1)
                .step_by(if is_edge { 1 } else { width + 1 })
                .for_each(|index| flags[index] = WALL);
        }
        let (origin, occupants) = (stride + 1, vec![0; cells]);
        let reciprocal = (1_u64 << RECIPROCAL_BITS).div_ceil(stride as u64);
        Self { size, reach, stride, reciprocal, origin, flags, occupants, item_cells: Vec::new() }
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        self.origin + usize::from(cell[1]) * self.stride + usize::from(cell[0])
    }

    #[inline(always)]
    pub fn cell(&self, index: u32) -> Cell {
        let offset = u64::from(index) - self.origin as u64;
        let row = (offset * self.reciprocal) >> RECIPROCAL_BITS;
        [(offset - row * self.stride as u64) as u16, row as u16]
    }

    /// The index one step from another.
    #[inline(always)]
    pub fn beside(&self, index: usize, step: [i32; 2]) -> usize {
        index.wrapping_add_signed(step[1] as isize * self.stride as isize + step[0] as isize)
    }

    #[inline(always)]
    pub fn is_wall(&self, index: usize) -> bool {
        self.flags[index] & WALL != 0
    }

    /// A claim does not take a cell.
    #[inline(always)]
    pub fn is_free(&self, index: usize) -> bool {
        self.flags[index] & TAKEN == 0
    }

    #[inline(always)]
    pub fn claim(&mut self, indices: impl Iterator<Item = usize>) {
        let flags = &mut self.flags[..];
        indices.for_each(|index| flags[index] |= CLAIMED | (flags[index] & CLAIMED) << 1);
    }

    #[inline(always)]
    pub fn is_contested(&self, index: usize) -> bool {
        self.flags[index] & CONTESTED != 0
    }

    /// It clears any claims.
    #[inline(always)]
    pub fn put(&mut self, index: usize, team: Team, occupant: u32) {
        let by_item = self.flags[index] & BY_ITEM;
        self.flags[index] = by_item | team.flag();
        if by_item != 0 {
            std::hint::cold_path();
            self.occupants[index] = occupant;
        }
    }

    #[inline(always)]
    pub fn vacate(&mut self, index: usize) {
        self.flags[index] &= BY_ITEM;
    }

    #[inline(always)]
    pub fn occupant(&self, index: usize) -> u32 {
        self.occupants[index]
    }

    /// Each comes with its position in its host. The dead have kept their cells to themselves.
    #[inline(always)]
    pub fn note_occupants<'a>(&mut self, members: impl Iterator<Item = (u32, &'a Member)>) {
        let occupants = &mut self.occupants[..];
        members.for_each(|(position, member)| occupants[member.cell as usize] = position);
    }

    pub fn mark_item(&mut self, cell: Cell) {
        let centre = self.index(cell);
        self.item_cells.push(centre);
        self.around(centre).for_each(|(_, index)| self.flags[index] |= BY_ITEM);
    }

    pub fn forget_items(&mut self) {
        while let Some(centre) = self.item_cells.pop() {
            self.around(centre).for_each(|(_, index)| self.flags[index] &= !BY_ITEM);
        }
    }

    /// A cell's neighbours and then itself, each with its squared distance.
    fn around(&self, centre: usize) -> impl Iterator<Item = (i32, usize)> + use<> {
        let all = STEPS.into_iter().chain([[0, 0]]);
        let stride = self.stride as isize;
        all.map(move |[east, south]| {
            (east * east + south * south, centre.wrapping_add_signed(south as isize * stride + east as isize))
        })
    }

    /// The three rows of flags around a cell, a byte for each cell and one to spare.
    #[inline(always)]
    pub fn surroundings(&self, index: usize) -> Surroundings {
        let stride = self.stride;
        let block = &self.flags[index - stride - 1..][..2 * stride + 4];
        let row =
            |start: usize| u32::from_le_bytes(*block[start..].first_chunk().expect("it is in the block"));
        Surroundings([row(0), row(stride), row(2 * stride)])
    }

    /// Whether the cell or a neighbour has one of `flags`.
    #[inline(always)]
    pub fn is_near(&self, index: usize, flags: u8) -> bool {
        self.surroundings(index).have(flags)
    }

    /// The orcs and elves on or beside a cell: squared distance, team and position in the host.
    /// Their occupants must hold.
    pub fn fighters_near(&self, centre: usize) -> impl Iterator<Item = (i32, Team, usize)> {
        self.around(centre).filter_map(move |(distance, index)| {
            let team =
                [Team::Orcs, Team::Elves].into_iter().find(|team| self.flags[index] & team.flag() != 0)?;
            Some((distance, team, self.occupants[index] as usize))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings([u32; 3]);

impl Surroundings {
    #[inline(always)]
    pub fn have(self, flags: u8) -> bool {
        (self.0[0] | self.0[1] | self.0[2]) & (u32::from(flags) * 0x01_01_01) != 0
    }

    /// To the cells that have a flag.
    #[inline(always)]
    pub fn steps_to(self, flag: u8) -> impl Iterator<Item = [i32; 2]> {
        let row = |at: usize| (self.0[at] >> flag.ilog2() & 0x01_01_01) << at;
        let mut marks = row(0) | row(1) | row(2);
        std::iter::from_fn(move || {
            let bit = (marks != 0).then(|| marks.trailing_zeros() as i32)?;
            marks &= marks - 1;
            Some([bit / 8 - 1, bit % 8 - 1])
        })
    }

    #[inline(always)]
    pub fn is_free(self, [east, south]: [i32; 2]) -> bool {
        self.0[(south + 1) as usize] & u32::from(TAKEN) << (8 * (east + 1)) == 0
    }
}
