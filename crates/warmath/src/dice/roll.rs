//! Rolls an expression die by die, or in one draw from a table of its distribution.
//!
//! Stability: which expressions get a table, and how it is laid out, decide seeded outcomes.

use std::sync::Arc;

use super::pmf::Pmf;
use super::syntax::{Pool, Term};
use super::varying::{Growth, VaryingPool};
use crate::random::Stream;

#[inline(never)]
pub(super) fn roll(term: &Term, stream: &mut Stream) -> i64 {
    match term {
        Term::Constant(value) => *value,
        Term::Pool(pool) => roll_pool(pool, stream),
        Term::Varying(pool) => roll_varying(pool, stream),
        Term::Binary(operator, operands) => {
            operator.apply(roll(&operands[0], stream), roll(&operands[1], stream))
        }
    }
}

fn roll_pool(pool: &Pool, stream: &mut Stream) -> i64 {
    total(pool, (0..pool.count).map(|_| roll_die(pool, stream)))
}

fn roll_varying(pool: &VaryingPool, stream: &mut Stream) -> i64 {
    let first = roll(&pool.count, stream) as usize;
    if pool.growth == Growth::Never {
        return roll_pool(&pool.with_count(first), stream);
    }
    let (mut count, mut dice) = (first, Vec::with_capacity(first));
    while dice.len() < count {
        let face = throw(&pool.die, stream);
        let may_explode = pool.growth == Growth::Always || dice.len() < first;
        count += usize::from(may_explode && pool.die.explode.contains(face));
        dice.push(pool.die.clamped(face));
    }
    total(&pool.with_count(count), dice.into_iter())
}

fn total(pool: &Pool, dice: impl Iterator<Item = i64>) -> i64 {
    if pool.kept.len() == pool.count {
        return dice.map(|value| pool.worth(value)).sum();
    }
    let mut dice: Vec<i64> = dice.collect();
    dice.sort_unstable_by(|left, right| right.cmp(left));
    dice[pool.kept.clone()].iter().map(|&value| pool.worth(value)).sum()
}

fn roll_die(pool: &Pool, stream: &mut Stream) -> i64 {
    let mut total = 0;
    loop {
        let face = throw(pool, stream);
        total += face;
        if !pool.explode.contains(face) {
            return pool.clamped(total);
        }
    }
}

/// One face, after rerolls.
#[inline]
fn throw(pool: &Pool, stream: &mut Stream) -> i64 {
    let mut face = || pool.live_face(stream.below(pool.live_faces() as u32).into());
    let first = face();
    if pool.reroll_once.contains(first) { face() } else { first }
}

/// Walker's alias method: a draw picks a slot, and its remainder picks one of the slot's two values.
#[derive(Debug)]
pub(crate) struct AliasTable {
    pub slots: Arc<[Slot]>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    /// A remainder below this gives `values[0]`.
    pub threshold: u32,
    pub values: [i32; 2],
}

impl AliasTable {
    pub const MOST_VALUES: i64 = 1024;

    /// Every value of `pmf` fits in 32 bits.
    pub(super) fn new(pmf: &Pmf) -> Self {
        const FULL: u64 = 1 << 32;
        let count = pmf.entries.len();
        let share = |&(_, chance): &(i64, f64)| (chance * count as f64 * FULL as f64).round() as u64;
        let mut shares: Vec<u64> = pmf.entries.iter().map(share).collect();
        let whole = |&(value, _): &(i64, f64)| Slot { threshold: 0, values: [value as i32; 2] };
        let mut slots: Vec<Slot> = pmf.entries.iter().map(whole).collect();
        let (mut short, mut spare): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&slot| shares[slot] < FULL);
        while let (Some(slot), Some(&donor)) = (short.pop(), spare.last()) {
            slots[slot].threshold = shares[slot] as u32;
            slots[slot].values[1] = slots[donor].values[0];
            shares[donor] -= FULL - shares[slot];
            if shares[donor] < FULL {
                short.extend(spare.pop());
            }
        }
        Self { slots: slots.into() }
    }

    #[inline(always)]
    pub fn pick(&self, draw: u32) -> i32 {
        Self::pick_from(&self.slots, draw)
    }

    #[inline(always)]
    pub fn pick_from(slots: &[Slot], draw: u32) -> i32 {
        let scaled = u64::from(draw) * slots.len() as u64;
        let slot = &slots[(scaled >> 32) as usize];
        slot.values[usize::from(scaled as u32 >= slot.threshold)]
    }
}
