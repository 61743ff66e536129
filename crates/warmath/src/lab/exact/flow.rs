//! Lets probability flow from the start until it comes to rest.

use super::USE_SAMPLING;
use super::chain::Chain;
use super::components::Components;
use super::size::TooLarge;
use super::wide::{Number, Wide};
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;
use crate::text::grouped;

/// A loop up to this size is solved directly. A larger one is drained first, which is usually quicker.
const SMALL_LOOP: usize = 64;
const LARGEST_SOLVED: usize = 2_500;
const DRAIN_WORK: usize = 1_000_000_000;
/// A loop is drained when this share of what came in is left: less than floats can tell.
const DREGS: f64 = 1e-16;
/// The share of probability that rounding may lose or gain.
const LEAK: f64 = 1e-10;

/// Sums that cost as much as one unit of `limits::EXACT_WORK`.
const SUMS_A_STEP: usize = 10;

/// Where probability is, and how long it has been on its way.
pub(super) struct Rest {
    /// By state. In the end: the chance of ending there, or of entering there a loop with no way out.
    pub chances: Vec<f64>,
    pub mean_rounds: f64,
}

/// `None` if the work was stopped.
pub(super) fn resting_places(
    chain: &Chain,
    components: &Components,
    monitor: &Monitor,
) -> Result<Option<Rest>, Error> {
    let mut rest = Rest { chances: vec![0.0; chain.states.len()], mean_rounds: 0.0 };
    rest.chances[0] = 1.0;
    let mut work = DRAIN_WORK;
    for members in components.iter().filter(|members| !chain.is_closed(members)) {
        if monitor.is_stopped() {
            return Ok(None);
        }
        if let [only] = members {
            pass_on(chain, *only, &mut rest);
        } else if members.len() <= SMALL_LOOP || !drain(chain, members, &mut rest, &mut work, monitor) {
            if monitor.is_stopped() {
                return Ok(None);
            }
            if !monitor.is_still_quick((members.len().pow(3) / 8 / SUMS_A_STEP) as u64) {
                return Err(TooLarge::Slow.into());
            }
            if members.len() > LARGEST_SOLVED {
                let limit = format!("a loop in it is past the limit of {} steps", grouped(DRAIN_WORK));
                let message = format!("this battle can go on too long for exact odds: {limit}");
                return Err(Error::new(message, USE_SAMPLING));
            }
            empty_loop(chain, members, &mut rest);
        }
    }
    let is_whole = (rest.chances.iter().sum::<f64>() - 1.0).abs() <= 10.0 * LEAK;
    if !is_whole {
        return Err(Error::new("this battle turns on chances too small for exact odds", USE_SAMPLING));
    }
    Ok(Some(rest))
}

/// Moves a state's mass on. Whatever would stay there leaves sooner or later, in the same proportions.
fn pass_on(chain: &Chain, state: u32, Rest { chances: mass, mean_rounds }: &mut Rest) {
    let leaving = || chain.moves(state).iter().filter(|(next, _)| *next != state);
    let scale = std::mem::take(&mut mass[state as usize]) / leaving().map(|(_, chance)| chance).sum::<f64>();
    leaving().for_each(|&(next, chance)| mass[next as usize] += scale * chance);
    if chain.steps[state as usize].begins_round {
        *mean_rounds += scale;
    }
}

/// Passes mass round a loop until none is left in it. False if that takes too long.
fn drain(chain: &Chain, members: &[u32], rest: &mut Rest, work: &mut usize, monitor: &Monitor) -> bool {
    let held = |mass: &[f64]| members.iter().map(|&member| mass[member as usize]).sum::<f64>();
    let (entered, moves) =
        (held(&rest.chances), members.iter().map(|&member| chain.moves(member).len()).sum::<usize>());
    let sweeps = if members.len() <= LARGEST_SOLVED { members.len().pow(3) / 16 / moves } else { usize::MAX };
    for _ in 0..sweeps.min(*work / moves) {
        *work -= moves;
        if monitor.is_stopped() || !monitor.is_still_quick((moves / SUMS_A_STEP) as u64) {
            return false;
        }
        members.iter().for_each(|&member| pass_on(chain, member, rest));
        if held(&rest.chances) <= entered * DREGS {
            members.iter().for_each(|&member| rest.chances[member as usize] = 0.0);
            return true;
        }
    }
    false
}

/// Moves all of a loop's mass to where the loop is left.
fn empty_loop(chain: &Chain, members: &[u32], Rest { chances: mass, mean_rounds }: &mut Rest) {
    let entered: Vec<f64> =
        members.iter().map(|&member| std::mem::take(&mut mass[member as usize])).collect();
    let total: f64 = entered.iter().sum();
    let (mut exits, mut rounds) = eliminate::<f64>(chain, members, &entered);
    let is_whole = (exits.iter().map(|exit| exit.1).sum::<f64>() - total).abs() <= total * LEAK;
    if !is_whole {
        // The loop is left less than once in 10^308 turns, which a float cannot hold.
        (exits, rounds) = eliminate::<Wide>(chain, members, &entered);
    }
    exits.into_iter().for_each(|(next, chance)| mass[next as usize] += chance);
    *mean_rounds += rounds;
}

/// The mass that takes each move out of a loop, and the rounds that it spends there. It is Gaussian elimination in
/// the form of Grassmann, Taksar and Heyman, which never subtracts and so stays accurate however rarely the loop is left.
fn eliminate<N: Number>(chain: &Chain, members: &[u32], entered: &[f64]) -> (Vec<(u32, f64)>, f64) {
    let (size, zero) = (members.len(), N::from(0.0));
    // Row i: the chances of going from member i to each member, and last of leaving the loop.
    let mut rows = vec![vec![zero; size + 1]; size];
    for (row, &member) in rows.iter_mut().zip(members) {
        for &(next, chance) in chain.moves(member) {
            let column = members.binary_search(&next).unwrap_or(size);
            row[column] = row[column] + chance.into();
        }
    }
    let mut visits: Vec<N> = entered.iter().map(|&mass| mass.into()).chain([zero]).collect();
    for pivot in 0..size {
        let (done, later) = rows.split_at_mut(pivot + 1);
        let onward = &done[pivot][pivot + 1..];
        let leaving = onward.iter().fold(zero, |sum, &chance| sum + chance);
        for row in later.iter_mut().chain([&mut visits]).filter(|row| row[pivot].is_positive()) {
            let share = row[pivot] / leaving;
            row[pivot] = share;
            for (chance, &through) in row[pivot + 1..].iter_mut().zip(onward) {
                *chance = *chance + share * through;
            }
        }
    }
    let mut exits = Vec::new();
    let mut rounds = zero;
    for pivot in (0..size).rev() {
        let returns = (pivot + 1..size).fold(zero, |sum, later| sum + visits[later] * rows[later][pivot]);
        visits[pivot] = visits[pivot] + returns;
        if chain.steps[members[pivot] as usize].begins_round {
            rounds = rounds + visits[pivot];
        }
        let leaving =
            chain.moves(members[pivot]).iter().filter(|(next, _)| members.binary_search(next).is_err());
        exits.extend(leaving.map(|&(next, chance)| (next, (visits[pivot] * N::from(chance)).into())));
    }
    (exits, rounds.into())
}
