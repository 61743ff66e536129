//! The distribution of one pool of dice.

use super::pmf::{Budget, Pmf, TooLarge, add_scaled};
use super::syntax::{Operator, Pool};

/// An exploding die is followed until less than this much probability is left.
pub(super) const CUT_OFF: f64 = 1e-14;

pub(super) fn of_pool(pool: &Pool, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    if pool.kept.is_empty() {
        return Ok(Pmf::certain(0));
    }
    of_dice(pool, &one_die(pool, budget)?, budget)
}

/// The total of a pool that keeps at least one die, if each die has the distribution `die`.
pub(super) fn of_dice(pool: &Pool, die: &Pmf, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    if pool.kept.len() < pool.count {
        return keep_some(pool, die, budget);
    }
    let die = die.map(|value| pool.worth(value));
    let is_uniform =
        die.span() == die.entries.len() && die.entries.iter().all(|entry| entry.1 == die.entries[0].1);
    if is_uniform { sum_uniform(&die, pool.count, budget) } else { sum_any(&die, pool.count, budget) }
}

/// The chance of each face, after rerolls.
pub(super) fn one_throw(pool: &Pool, budget: &mut Budget) -> Result<Vec<(i64, f64)>, TooLarge> {
    let sides = pool.live_faces();
    budget.spend(sides as usize, sides as u64 * 16)?;
    let rerolled = pool.reroll_once.len() as f64 / sides as f64;
    let throw = (0..sides).map(|number| pool.live_face(number)).map(|face| {
        let first_time = if pool.reroll_once.contains(face) { 0.0 } else { 1.0 };
        (face, (first_time + rerolled) / sides as f64)
    });
    Ok(throw.collect())
}

fn one_die(pool: &Pool, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    let (again, stands): (Vec<_>, Vec<_>) =
        one_throw(pool, budget)?.into_iter().partition(|&(face, _)| pool.explode.contains(face));
    let die = if again.is_empty() { Pmf { entries: stands } } else { explode(&stands, &again, budget)? };
    Ok(die.map(|value| pool.clamped(value)))
}

/// A total is reached by a face that stands, or by an exploding face on top of a smaller total.
fn explode(stands: &[(i64, f64)], again: &[(i64, f64)], budget: &mut Budget) -> Result<Pmf, TooLarge> {
    let repeat: f64 = again.iter().map(|entry| entry.1).sum();
    let throws =
        std::iter::successors(Some(1.0), |left| Some(left * repeat)).take_while(|&left| left > CUT_OFF);
    let throws = throws.take(100_000).count();
    let length =
        (again[again.len() - 1].0 as usize).saturating_mul(throws) + stands[stands.len() - 1].0 as usize + 1;
    budget.spend(length, (length as u64).saturating_mul(again.len() as u64 * 4))?;
    let mut totals = vec![0.0; length];
    for &(face, chance) in stands {
        totals[face as usize] = chance;
    }
    for total in 1..length {
        let reaching = again.iter().take_while(|&&(face, _)| face as usize <= total);
        totals[total] += reaching.map(|&(face, chance)| chance * totals[total - face as usize]).sum::<f64>();
    }
    Ok(Pmf::from_dense(0, totals))
}

/// Adds one die at a time with a sliding window. Only the rising half is computed and the rest mirrored:
/// on the falling half, the window's subtractions would cancel away the small probabilities.
fn sum_uniform(die: &Pmf, count: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    let sides = die.entries.len();
    let length = (sides - 1).saturating_mul(count) + 1;
    budget.spend(length, length as u64 * count as u64 * 2)?;
    let (mut totals, mut next) = (vec![0.0; length], vec![0.0; length]);
    totals[0] = 1.0;
    for dice in 1..=count {
        let last = (sides - 1) * dice;
        let mut window = 0.0;
        for total in 0..=last / 2 {
            window += totals[total] - total.checked_sub(sides).map_or(0.0, |left| totals[left]);
            next[total] = window * die.entries[0].1;
            next[last - total] = next[total];
        }
        std::mem::swap(&mut totals, &mut next);
    }
    Ok(Pmf::from_dense(die.low() * count as i64, totals))
}

pub(super) fn sum_any(die: &Pmf, count: usize, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    if count == 0 {
        return Ok(Pmf::certain(0));
    }
    if count == 1 {
        return Ok(die.clone());
    }
    let half = sum_any(die, count / 2, budget)?;
    let even = half.combine(Operator::Add, &half, budget)?;
    if count.is_multiple_of(2) { Ok(even) } else { die.combine(Operator::Add, &even, budget) }
}

/// Deals out the faces from the highest down. `placed[n]` holds the totals so far of the rolls in which
/// exactly `n` dice showed a higher face; a roll is finished once its last kept die is placed.
fn keep_some(pool: &Pool, die: &Pmf, budget: &mut Budget) -> Result<Pmf, TooLarge> {
    // Keeping the lowest is the mirror image, and has fewer positions to follow when dealt from below.
    let from_below = pool.count - pool.kept.start < pool.kept.end;
    let kept =
        if from_below { pool.count - pool.kept.end..pool.count - pool.kept.start } else { pool.kept.clone() };
    let mut faces = die.entries.clone();
    if from_below {
        faces.reverse();
    }
    let worths = die.map(|value| pool.worth(value));
    let (base, widest) = (worths.low(), worths.span() - 1);
    let length = widest.saturating_mul(kept.len()) + 1;
    let pairs = (kept.end as u64).pow(2) / 6 + kept.end as u64;
    let per_face = pairs.saturating_mul(if kept.len() == 1 { 4 } else { length as u64 });
    let per_face = per_face.saturating_add((pool.count * kept.end) as u64);
    budget
        .spend(length.saturating_mul(kept.end) / 16 + length, per_face.saturating_mul(faces.len() as u64))?;

    let kept_among = |dice: usize| dice.clamp(kept.start, kept.end) - kept.start;
    let mut placed: Vec<Vec<f64>> =
        (0..kept.end).map(|dice| vec![0.0; kept_among(dice) * widest + 1]).collect();
    placed[0][0] = 1.0;
    let mut finished = vec![0.0; length];
    let up_to: Vec<f64> =
        faces.iter().scan(0.0, |sum, face| Some(*sum + face.1).inspect(|next| *sum = *next)).collect();
    for (&(face, chance), &remaining) in faces.iter().zip(&up_to).rev() {
        let worth = (pool.worth(face) - base) as usize;
        let mut showing = Binomial::new(chance / remaining, pool.count - kept.end, kept.end);
        for dice in (0..kept.end).rev() {
            showing.add_die();
            let (lower, higher) = placed.split_at_mut(dice + 1);
            let totals = &mut lower[dice];
            let first = totals.iter().position(|&chance| chance > 0.0).unwrap_or(totals.len());
            let shift = |now: usize| first + (kept_among(now) - kept_among(dice)) * worth;
            if first == totals.len() {
                continue;
            }
            for (now, next) in (dice + 1..).zip(higher) {
                add_scaled(&mut next[shift(now)..], &totals[first..], showing.chances[now - dice]);
            }
            let enough = showing.chances[kept.end - dice..].iter().sum();
            add_scaled(&mut finished[shift(kept.end)..], &totals[first..], enough);
            totals[first..].iter_mut().for_each(|total| *total *= showing.chances[0]);
        }
    }
    // The cut-off of exploding dice is no part of the ratios above, so it is put back.
    let whole = (0..pool.count).fold(1.0, |product, _| product * up_to[up_to.len() - 1].min(1.0));
    Ok(Pmf::from_dense(base * kept.len() as i64, finished.into_iter().map(|chance| chance * whole)))
}

/// How many of some dice show one face. The last entry stands for that many or more.
struct Binomial {
    chance: f64,
    chances: Vec<f64>,
}

impl Binomial {
    fn new(chance: f64, dice: usize, most: usize) -> Self {
        let mut binomial = Self { chance, chances: vec![0.0; most + 1] };
        binomial.chances[0] = 1.0;
        (0..dice).for_each(|_| binomial.add_die());
        binomial
    }

    fn add_die(&mut self) {
        let most = self.chances.len() - 1;
        self.chances[most] += self.chances[most - 1] * self.chance;
        for showing in (1..most).rev() {
            self.chances[showing] =
                self.chances[showing] * (1.0 - self.chance) + self.chances[showing - 1] * self.chance;
        }
        self.chances[0] *= 1.0 - self.chance;
    }
}
