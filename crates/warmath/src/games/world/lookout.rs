//! Finds the allies that each creature is linked to, on a bitmap of its side.
//!
//! Links go both ways, so each looks only at the half circle to its east and south. That is cut into three sectors
//! of 60 degrees. Any two allies in one sector are within reach of each other, so one link into each is enough.

use super::grid::{Cell, Grid};
use super::links::Links;
use super::state::Member;

/// A tile of the half circle fits one word. One tile covers the usual reach of 5.
const TILE_ROWS: usize = 6;
const TILE_COLUMNS: usize = 10;
/// From one strip of the bitmap to the next. Each is twice as wide, so that any tile lies within one.
const STRIP: usize = 16;
/// How many creatures look around before their sightings are linked.
const LOOKERS: usize = 128;
/// Room for three for each.
const PAIRS: usize = 4 * LOOKERS;

#[derive(Debug, Clone)]
struct Tile {
    /// From a looker's cell to where the tile begins in the bitmap.
    corner: [usize; 2],
    /// The same, between indices of the grid.
    offset: i32,
    /// Its cells that are within reach, by sector.
    sectors: [u64; 3],
}

#[derive(Debug, Clone, Copy, Default)]
struct Looker {
    member: u32,
    /// The index of the tile's first cell, which may lie off the grid.
    corner: u32,
    /// Those that it sees in the tile.
    allies: u64,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Lookout {
    /// Strips that run from north to south, a row to a word, so that a tile is a few neighbouring words.
    /// There is a margin all round but for the top.
    bitmap: Vec<u32>,
    /// Whether it still holds an earlier day's.
    is_marked: bool,
    rows: usize,
    /// The column of the grid's first.
    margin: usize,
    /// Nearest first.
    tiles: Vec<Tile>,
    /// By a bit of a tile: how far its cell's index is from the first cell's.
    offsets: Vec<u32>,
    /// By a bit of the first tile: all its cells but those of the same sector.
    other_sectors: Vec<u64>,
}

/// Where a tile has a cell. Its rows are read in pairs.
fn bit_of(row: usize, column: usize) -> usize {
    row % 2 * 32 + row / 2 * TILE_COLUMNS + column
}

fn tile_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..TILE_ROWS).flat_map(|row| (0..TILE_COLUMNS).map(move |column| (row, column)))
}

impl Lookout {
    pub fn new(grid: &Grid) -> Self {
        let ([width, height], reach) = (grid.size.map(usize::from), grid.reach as usize);
        let (margin, rows) = (STRIP + reach.min(width), height + reach.min(height) + TILE_ROWS);
        let mut offsets = vec![0; 64];
        tile_cells()
            .for_each(|(row, column)| offsets[bit_of(row, column)] = (row * grid.stride + column) as u32);
        let bitmap = vec![0; (width + 2 * margin).div_ceil(STRIP) * rows];
        let tiles = tiles(grid, margin);
        let other_sectors =
            tiles.iter().take(1).flat_map(|tile| (0..64).map(|bit| tile.beside_sector_of(bit))).collect();
        Self { bitmap, is_marked: false, rows, margin, tiles, offsets, other_sectors }
    }

    /// The grid's occupants hold for all of `members`.
    #[inline(never)]
    pub fn link(&mut self, members: &[Member], grid: &Grid, links: &mut Links) {
        // Wiping it all is quicker where they are many, and brings it into the cache.
        let is_crowded = self.bitmap.len() < 32 * members.len();
        if std::mem::replace(&mut self.is_marked, is_crowded) {
            self.bitmap.fill(0);
        }
        for member in members {
            let ([word, earlier], shift) = self.words_of(member.at);
            self.bitmap[word] |= u32::from(member.joins_hordes()) << shift;
            self.bitmap[earlier] |= u32::from(member.joins_hordes()) << STRIP << shift;
        }
        match &self.tiles[..] {
            [tile] => self.look_near(tile, members, grid, links),
            _ => {
                (0..).zip(members).for_each(|(position, member)| self.look_far(position, member, grid, links))
            }
        }
        for member in members.iter().filter(|_| !is_crowded) {
            self.words_of(member.at).0.into_iter().for_each(|word| self.bitmap[word] = 0);
        }
    }

    /// The two that have a cell's bit, and where it is in the first.
    #[inline(always)]
    fn words_of(&self, cell: Cell) -> ([usize; 2], usize) {
        let column = usize::from(cell[0]) + self.margin;
        let word = column / STRIP * self.rows + usize::from(cell[1]);
        ([word, word - self.rows], column % STRIP)
    }

    /// Who sees whom cannot be foreseen, so a batch of them is noted without a branch, and then linked.
    #[inline(never)]
    fn look_near(&self, tile: &Tile, members: &[Member], grid: &Grid, links: &mut Links) {
        let (mut lookers, all) = ([Looker::default(); LOOKERS], tile.all());
        let (mut pairs, other_sectors) = ([[0; 2]; PAIRS], &self.other_sectors[..64]);
        for (first, members) in (0..).step_by(LOOKERS).zip(members.chunks(LOOKERS)) {
            let (mut seeing, mut paired) = (0, 0);
            for (position, member) in (first..).zip(members) {
                let looker = self.look(tile, position, member, all);
                lookers[seeing % LOOKERS] = looker;
                seeing += usize::from((looker.allies != 0) & member.joins_hordes());
            }
            // Each pass pairs every looker with one ally, and keeps those who see more in another sector.
            while seeing > 0 {
                for at in 0..std::mem::take(&mut seeing) {
                    let mut looker = lookers[at % LOOKERS];
                    pairs[paired % PAIRS] = [looker.member, self.first_ally(looker, grid)];
                    paired += 1;
                    looker.allies &= other_sectors[looker.allies.trailing_zeros() as usize % 64];
                    lookers[seeing % LOOKERS] = looker;
                    seeing += usize::from(looker.allies != 0);
                }
            }
            pairs[..paired].iter().for_each(|&[looker, ally]| links.join(looker, ally));
        }
    }

    /// Goes from tile to tile until it has an ally in each sector.
    fn look_far(&self, position: u32, member: &Member, grid: &Grid, links: &mut Links) {
        let mut is_open = [member.joins_hordes(); 3];
        for tile in &self.tiles {
            let looker = self.look(tile, position, member, u64::MAX);
            for (sector, is_open) in tile.sectors.iter().zip(&mut is_open) {
                if *is_open && looker.allies & sector != 0 {
                    links.join(
                        position,
                        self.first_ally(Looker { allies: looker.allies & sector, ..looker }, grid),
                    );
                    *is_open = false;
                }
            }
            if is_open == [false; 3] {
                return;
            }
        }
    }

    #[inline(always)]
    fn look(&self, tile: &Tile, position: u32, member: &Member, wanted: u64) -> Looker {
        const ROW_PAIR: u64 = ((1 << TILE_COLUMNS) - 1) * (1 << 32 | 1);
        let [column, row] = [0, 1].map(|axis| usize::from(member.at[axis]) + tile.corner[axis]);
        let rows = &self.bitmap[column / STRIP * self.rows + row..][..TILE_ROWS];
        let pair = |at: usize| {
            let both = u64::from(rows[2 * at + 1]) << 32 | u64::from(rows[2 * at]);
            (both >> (column % STRIP) & ROW_PAIR) << (at * TILE_COLUMNS)
        };
        let corner = member.cell.wrapping_add_signed(tile.offset);
        Looker { member: position, corner, allies: (pair(0) | pair(1) | pair(2)) & wanted }
    }

    /// Its position in the host.
    #[inline(always)]
    fn first_ally(&self, looker: Looker, grid: &Grid) -> u32 {
        let offset = self.offsets[..64][looker.allies.trailing_zeros() as usize % 64];
        grid.occupant(looker.corner.wrapping_add(offset) as usize)
    }
}

impl Tile {
    fn all(&self) -> u64 {
        self.sectors[0] | self.sectors[1] | self.sectors[2]
    }

    /// All cells but those in the same sector as one.
    fn beside_sector_of(&self, bit: usize) -> u64 {
        !self.sectors.iter().find(|&sector| sector >> bit & 1 == 1).unwrap_or(&u64::MAX)
    }
}

fn tiles(grid: &Grid, margin: usize) -> Vec<Tile> {
    let ([width, height], reach) = (grid.size.map(i32::from), grid.reach);
    let depth = reach.min(height - 1);
    let half_width = |down: i32| (reach * reach - down * down).max(0).isqrt().min(width - 1);
    let sector = |across: i32, down: i32| {
        let is_seen = down <= depth && across.abs() <= half_width(down) && (down, across) > (0, 0);
        is_seen.then_some(if down * down >= 3 * across * across { 1 } else { 1 - across.signum() } as usize)
    };
    let mut tiles = Vec::new();
    for top in (0..=depth).step_by(TILE_ROWS) {
        for left in (-half_width(top.max(1))..=half_width(top)).step_by(TILE_COLUMNS) {
            let corner = [margin.wrapping_add_signed(left as isize), top as usize];
            let mut tile = Tile { corner, offset: top * grid.stride as i32 + left, sectors: [0; 3] };
            for (row, column) in tile_cells() {
                if let Some(sector) = sector(left + column as i32, top + row as i32) {
                    tile.sectors[sector] |= 1 << bit_of(row, column);
                }
            }
            tiles.extend((tile.all() != 0).then_some((top * top + (left + 5).pow(2), tile)));
        }
    }
    tiles.sort_by_key(|tile| tile.0);
    tiles.into_iter().map(|tile| tile.1).collect()
}
