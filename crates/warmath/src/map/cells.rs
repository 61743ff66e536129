//! A set of cells, a bit for each, so that 64 take a step at once.

use std::ops::{ControlFlow, Range};

use super::{Cell, Grid, Neighbours};

#[derive(Debug, Clone, Default)]
pub(super) struct CellSet {
    words: Vec<u64>,
    /// All words outside it are 0.
    span: Range<usize>,
}

impl CellSet {
    pub fn new(grid: &Grid) -> Self {
        Self { words: vec![0; grid.bits() / 64], span: 0..0 }
    }

    /// Empties it, for any grid.
    #[inline]
    pub fn reset(&mut self, grid: &Grid) {
        self.clear();
        self.words.resize(grid.bits() / 64, 0);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.words[std::mem::take(&mut self.span)].fill(0);
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.span = other.span.clone();
    }

    /// How many words an operation on it takes.
    #[inline]
    pub fn size(&self) -> usize {
        self.span.len()
    }

    #[inline]
    pub fn contains(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, bit: usize) {
        self.words[bit / 64] |= 1 << (bit % 64);
        self.cover(bit / 64..bit / 64 + 1);
    }

    #[inline]
    pub fn remove(&mut self, bit: usize) {
        self.words[bit / 64] &= !(1 << (bit % 64));
    }

    #[inline]
    fn cover(&mut self, span: Range<usize>) {
        self.span = match self.span.is_empty() {
            true => span,
            false => self.span.start.min(span.start)..self.span.end.max(span.end),
        };
    }

    /// Narrows the span to the words that hold anything.
    #[inline]
    fn trim(&mut self) {
        let words = &self.words[self.span.clone()];
        let first = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.span = self.span.start + first..self.span.start + end;
    }

    /// In reading order.
    pub fn bits(&self) -> impl Iterator<Item = usize> {
        self.bits_shared_with(self)
    }

    #[inline]
    pub fn bits_shared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let span = self.span.start.max(other.span.start)..self.span.end.min(other.span.end);
        span.flat_map(|at| ones(self.words[at] & other.words[at]).map(move |bit| 64 * at + bit))
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        let span = self.span.clone();
        self.words[span.clone()].iter().zip(&other.words[span]).fold(0, |all, (own, its)| all | own & its)
            != 0
    }

    #[inline]
    pub fn keep_only(&mut self, kept: &Self) {
        let span = self.span.clone();
        self.words[span.clone()].iter_mut().zip(&kept.words[span]).for_each(|(own, kept)| *own &= kept);
        self.trim();
    }

    /// Keeps those of its cells that are in `source`, and takes them out of that.
    #[inline]
    pub fn draw_from(&mut self, source: &mut Self) {
        let span = self.span.clone();
        for (own, source) in self.words[span.clone()].iter_mut().zip(&mut source.words[span]) {
            *own &= *source;
            *source ^= *own;
        }
        self.trim();
    }

    /// Adds the cells that are in both of two sets.
    #[inline]
    pub fn add_shared(&mut self, one: &Self, other: &Self) {
        let span = one.span.clone();
        let shared = one.words[span.clone()].iter().zip(&other.words[span.clone()]);
        self.words[span.clone()].iter_mut().zip(shared).for_each(|(own, (one, other))| *own |= one & other);
        self.cover(span);
        self.trim();
    }

    /// Adds every neighbour of its cells. Some lie off the grid, and must be taken out before it spreads again.
    /// `tall` is working memory.
    #[inline]
    pub fn spread(&mut self, grid: &Grid, tall: &mut Vec<u64>) {
        if self.span.is_empty() {
            return;
        }
        let (words, bits) = (grid.stride() / 64, grid.stride() % 64);
        self.span = self.span.start - grid.words_a_step()..self.span.end + grid.words_a_step();
        let (start, length) = (self.span.start, self.span.len());
        if tall.len() < length + 2 {
            tall.resize(length + 2, 0);
        }
        let tall = &mut tall[..length + 2];
        (tall[0], tall[length + 1]) = (0, 0);
        let own = &self.words[start..][..length];
        let above = &self.words[start - words - 1..][..length + 1];
        let below = &self.words[start + words..][..length + 1];
        for at in 0..length {
            let down = above[at + 1] << bits | above[at] >> 1 >> (63 - bits);
            let up = below[at] >> bits | below[at + 1] << 1 << (63 - bits);
            tall[at + 1] = own[at] | down | up;
        }
        let own = &mut self.words[start..][..length + 1];
        match grid.neighbours {
            Neighbours::Eight => {
                for at in 0..length {
                    own[at] = widened([tall[at], tall[at + 1], tall[at + 2]]);
                }
            }
            Neighbours::Four => {
                let mut before = 0;
                for at in 0..length {
                    let wide = widened([before, own[at], own[at + 1]]);
                    before = std::mem::replace(&mut own[at], wide | tall[at + 1]);
                }
            }
        }
    }

    /// Visits its cells within a distance of `centre`, in reading order.
    #[inline]
    pub fn visit_around(
        &self,
        grid: &Grid,
        centre: Cell,
        distance: u32,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let distance = distance.min(grid.diameter()) as u16;
        for y in centre.y.saturating_sub(distance)..(centre.y + distance + 1).min(grid.height) {
            let across = match grid.neighbours {
                Neighbours::Four => distance - y.abs_diff(centre.y),
                Neighbours::Eight => distance,
            };
            let (mut x, end) = (centre.x.saturating_sub(across), (centre.x + across + 1).min(grid.width));
            while x < end {
                let wanted = u64::MAX >> 64_u16.saturating_sub(end - x);
                for bit in ones(self.word_from(grid.bit(Cell { y, x })) & wanted) {
                    visit(Cell { y, x: x + bit as u16 })?;
                }
                x += 64;
            }
        }
        ControlFlow::Continue(())
    }

    /// The 64 bits that begin with this one.
    #[inline]
    fn word_from(&self, bit: usize) -> u64 {
        let pair = &self.words[bit / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 64)) as u64
    }
}

/// The middle one of three words, with the bits to the left and right of each of its own.
#[inline(always)]
fn widened([before, word, after]: [u64; 3]) -> u64 {
    word | word << 1 | before >> 63 | word >> 1 | after << 63
}

#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
