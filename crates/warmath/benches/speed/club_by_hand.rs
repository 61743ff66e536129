//! The benchmark's club as one would write it by hand, with its rules fixed in code.

use std::collections::VecDeque;
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const BATTLES: u32 = 500;
/// By class: the sides of its dice.
const WEAPONS: [&[u64]; 5] = [&[10], &[6, 6], &[8], &[6, 6, 10], &[6, 6, 6, 6]];
const ATTACKER_HEALTH: i64 = 10;
const DEFENDER_HEALTH: i64 = 25;
const DEFENDER_RECOVERY: i64 = 2;
const WEAK_BELOW: i64 = 9;

/// Every way that a class's dice can fall, so that a blow is one draw and one look.
fn rolls(dice: &[u64]) -> Vec<u8> {
    let add = |sums: Vec<u8>, &sides: &u64| {
        sums.iter().flat_map(|sum| (1..=sides as u8).map(move |face| sum + face)).collect()
    };
    dice.iter().fold(vec![0], add)
}

#[inline(always)]
fn blow(rolls: &[u8], random: &mut Xoshiro256PlusPlus) -> i64 {
    let bits = random.next_u64();
    i64::from(rolls[(((bits >> 32) * rolls.len() as u64) >> 32) as usize]) * i64::from(bits & 3 != 0)
}

/// Defenders are kept with the health that they would have had before round 1. The first of a class is on post.
fn health(backdated: i64, round: i64) -> i64 {
    (backdated + DEFENDER_RECOVERY * round).min(DEFENDER_HEALTH)
}

/// Returns the strikes.
fn battle(attackers: &[usize], rolls: &[Vec<u8>; 5], random: &mut Xoshiro256PlusPlus) -> u64 {
    let mut classes = [(); 5].map(|()| VecDeque::from(vec![DEFENDER_HEALTH; attackers.len().div_ceil(100)]));
    let (mut round, mut strikes) = (0, 0);
    for &challenged in attackers {
        let mut attacker = ATTACKER_HEALTH;
        while attacker > 0 {
            let on_post = |class: &usize| classes[*class].front().map_or(0, |&first| -health(first, round));
            let class =
                if classes[challenged].is_empty() { (0..5).min_by_key(on_post).unwrap() } else { challenged };
            let queue = &mut classes[class];
            let Some(first) = queue.front() else { return strikes };
            let (mut defender, mut has_swapped) = (health(*first, round), false);
            while attacker > 0 && defender > 0 {
                has_swapped = defender < WEAK_BELOW
                    && !has_swapped
                    && queue.get(1).is_some_and(|&next| health(next, round) >= WEAK_BELOW);
                if has_swapped {
                    queue.pop_front();
                    let seated = defender - DEFENDER_RECOVERY * round;
                    let behind = queue.iter().skip(1).rev().take_while(|&&other| other < seated).count();
                    queue.insert(queue.len() - behind, seated);
                    defender = health(queue[0], round);
                } else {
                    attacker -= blow(&rolls[class], random);
                    strikes += 1;
                }
                if attacker > 0 {
                    defender -= blow(&rolls[challenged], random);
                    strikes += 1;
                    attacker = ATTACKER_HEALTH.min(attacker + 1);
                }
                round += 1;
                defender = if defender > 0 { DEFENDER_HEALTH.min(defender + DEFENDER_RECOVERY) } else { 0 };
            }
            match defender {
                0 => drop(queue.pop_front()),
                _ => queue[0] = defender - DEFENDER_RECOVERY * round,
            }
        }
    }
    strikes
}

/// `attackers` are their classes, and `expected` the engine's strikes in a battle.
pub fn strikes_a_second(attackers: &[usize], expected: f64) -> f64 {
    let (rolls, mut random) = (WEAPONS.map(rolls), Xoshiro256PlusPlus::seed_from_u64(1));
    let began = Instant::now();
    let strikes = (0..BATTLES).map(|_| battle(attackers, &rolls, &mut random)).sum::<u64>() as f64;
    let seconds = began.elapsed().as_secs_f64();
    assert!(
        (strikes / f64::from(BATTLES) / expected - 1.0).abs() < 0.005,
        "this is not the battle that the engine plays"
    );
    strikes / seconds
}
