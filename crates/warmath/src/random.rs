//! Seeded random numbers.
//!
//! Stability: every function here decides seeded outcomes, which stored playthroughs pin.

use std::hash::{BuildHasher, RandomState};

use crate::input::diagnostic::Error;
use crate::limits;
use crate::text::grouped;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64 (Steele, Lea and Flood).
#[inline]
pub(crate) fn mix(mut x: u64) -> u64 {
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// Output number `index` of the SplitMix64 sequence that starts at `key`.
#[inline]
pub(crate) fn derive(key: u64, index: u64) -> u64 {
    mix(key.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN)))
}

/// The seed of battle `index` of a batch. It is an ordinary seed, so that one battle can be played again.
#[inline]
pub(crate) fn battle_seed(seed: u64, index: u64) -> u64 {
    derive(mix(seed), index) & limits::SEED
}

/// Picks a seed for a user who gave none. It is short, so that it is easy to type again.
///
/// ```
/// let result = warmath::Scenario::load("dice-duel")?.play(warmath::fresh_seed())?;
/// println!("{result} The seed was {}.", result.seed);
/// # Ok::<(), warmath::Error>(())
/// ```
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0u8) % 1_000_000_000
}

pub(crate) fn check_seed(seed: u64) -> Result<u64, Error> {
    let help = format!("use a whole number up to {}, which JSON readers keep exactly", grouped(limits::SEED));
    if seed > limits::SEED {
        Err(Error::new(format!("the seed {seed} is past its limit"), help))
    } else {
        Ok(seed)
    }
}

/// Maps 64 random bits to `0..bound`.
#[inline]
pub(crate) fn scale(bits: u64, bound: u64) -> u64 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u64
}

/// xoshiro128++ (Blackman and Vigna). Its 32-bit words let eight streams run in one vector register.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stream(pub [u32; 4]);

impl Stream {
    #[inline]
    pub fn new(seed: u64, number: u64) -> Self {
        let key = mix(seed);
        let (low, high) = (derive(key, 2 * number), derive(key, 2 * number + 1));
        Self([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    #[inline(always)]
    pub fn next(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        let (c, e) = (c ^ a, d ^ b);
        self.0 = [a ^ e, b ^ c, c ^ (b << 9), e.rotate_left(11)];
        a.wrapping_add(d).rotate_left(7).wrapping_add(a)
    }

    /// A number in `0..bound`. No value's chance is off by more than a millionth of itself.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound <= 4096 {
            return ((u64::from(self.next()) * u64::from(bound)) >> 32) as u32;
        }
        let bits = u64::from(self.next()) << 32 | u64::from(self.next());
        scale(bits, u64::from(bound)) as u32
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro128PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_stream_is_the_published_generator() {
        let mut ours = Stream::new(7, 0);
        let mut published = Xoshiro128PlusPlus::seed_from_u64(mix(7));
        for _ in 0..100 {
            assert_eq!(ours.next(), published.next_u32());
        }
    }

    #[test]
    fn neighbouring_batches_share_no_battle() {
        let first: Vec<u64> = (0..1000).map(|index| battle_seed(1, index)).collect();
        assert!((0..1000).all(|index| !first.contains(&battle_seed(2, index))));
        assert!(first.iter().all(|&seed| seed < 1 << 53));
    }
}
