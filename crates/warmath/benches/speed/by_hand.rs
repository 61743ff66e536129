//! The baseline: the benchmark's column battle as one would write it by hand, with its rules fixed in code.

use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const BATTLES: u32 = 300_000;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Vampire,
    Lancer,
    Healer,
}

#[derive(Clone, Copy)]
struct Soldier {
    health: i32,
    full: i32,
    bonus: i32,
    defense: i32,
    role: Role,
}

const fn soldier(health: i32, bonus: i32, defense: i32, role: Role) -> Soldier {
    Soldier { health, full: health, bonus, defense, role }
}

const WARRIOR: Soldier = soldier(50, 2, 0, Role::Plain);
const KNIGHT: Soldier = soldier(50, 4, 0, Role::Plain);
const DEFENDER: Soldier = soldier(60, 0, 2, Role::Plain);
const VAMPIRE: Soldier = soldier(40, 1, 0, Role::Vampire);
const LANCER: Soldier = soldier(50, 3, 0, Role::Lancer);
const HEALER: Soldier = soldier(60, 0, 0, Role::Healer);

/// Back first, so that the front is the end of the vector.
fn column(front_first: &[(usize, Soldier)]) -> Vec<Soldier> {
    front_first.iter().rev().flat_map(|&(count, soldier)| vec![soldier; count]).collect()
}

/// Returns whether the duel goes on.
#[inline(always)]
fn strike(
    own: &mut [Soldier],
    enemy: &mut Vec<Soldier>,
    random: &mut Xoshiro256PlusPlus,
    strikes: &mut u64,
) -> bool {
    let ([rear @ .., striker], [enemy_rear @ .., victim]) = (own, &mut enemy[..]) else { return false };
    if striker.role == Role::Healer {
        return true;
    }
    *strikes += 1;
    let damage = (1 + (((random.next_u64() >> 32) * 6) >> 32) as i32 + striker.bonus - victim.defense).max(0);
    victim.health -= damage;
    if striker.role == Role::Vampire {
        striker.health = striker.full.min(striker.health + damage / 2);
    }
    if let [rest @ .., second] = rear {
        if second.role == Role::Healer {
            striker.health = striker.full.min(striker.health + 2);
        }
        if rest.last().is_some_and(|third| third.role == Role::Healer) {
            second.health = second.full.min(second.health + 2);
        }
    }
    let goes_on = victim.health > 0;
    if let ([.., behind], Role::Lancer) = (enemy_rear, striker.role) {
        behind.health -= (damage / 2 - behind.defense).max(0);
        if behind.health <= 0 {
            enemy.swap_remove(enemy.len() - 2);
        }
    }
    if !goes_on {
        enemy.pop();
    }
    goes_on
}

pub fn strikes_a_second() -> f64 {
    let fresh_a = column(&[
        (4, LANCER),
        (3, VAMPIRE),
        (1, KNIGHT),
        (1, HEALER),
        (4, WARRIOR),
        (3, DEFENDER),
        (4, WARRIOR),
    ]);
    let fresh_b = column(&[(4, WARRIOR), (4, DEFENDER), (1, HEALER), (6, VAMPIRE), (5, LANCER), (1, KNIGHT)]);
    let (mut a, mut b, mut random) = (Vec::new(), Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (began, mut strikes, mut wins) = (Instant::now(), 0, 0);
    for _ in 0..BATTLES {
        a.clone_from(&fresh_a);
        b.clone_from(&fresh_b);
        while !a.is_empty() && !b.is_empty() {
            if strike(&mut a, &mut b, &mut random, &mut strikes) {
                strike(&mut b, &mut a, &mut random, &mut strikes);
            }
        }
        wins += u32::from(b.is_empty());
    }
    assert!(
        (f64::from(wins) / f64::from(BATTLES) - 0.601).abs() < 0.005,
        "this is not the battle that the engine plays"
    );
    strikes as f64 / began.elapsed().as_secs_f64()
}
