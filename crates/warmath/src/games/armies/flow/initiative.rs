//! For exact odds, draws a ranking by dice as an order, and not die by die: six d20 fall in 64,000,000 ways, and
//! make 720 orders.
//!
//! Each unit's keys are worked out aside, on every branch. Then each place in the order is drawn in turn, by the
//! chance of each unit to take it, given those before.

use super::course::{Course, State};
use crate::model::Branches;
use crate::program::{Id, Variant};
use crate::rules::{Expr, Ties};

/// Of one unit's keys.
const MOST_BRANCHES: usize = 2_000;
/// What one of those costs, in the units of `limits::EXACT_WORK`.
const BRANCH_WORK: usize = 16;

/// How one unit's keys can fall: each rank among those of all the units, lowest first, with its chance.
type Ranks = Vec<(usize, f64)>;

/// A rank of the last unit in an order, how many before it are tied with it, and the chance of all that.
type Ending = (usize, usize, f64);

impl<V: Variant> Course<'_, V> {
    /// False if the dice must be rolled after all.
    #[inline(never)]
    pub(super) fn draw_ranking(&mut self, query: usize, ids: &mut [Id]) -> bool {
        let pick = self.game.in_play.queries().ranking(query);
        if ids.len() < 2 || !pick.keys.iter().any(Expr::involves_chance) {
            return false;
        }
        let Some((mut units, has_rolled)) = self.ranks_of(query, ids) else { return false };
        let Some(branches) = self.executor.shortcuts() else { return false };
        let (draws, mut order) = (branches.draws(), ids.to_vec());
        let outcomes: usize = units.iter().map(Vec::len).sum();
        branches.add_work(outcomes * (BRANCH_WORK + ids.len().pow(2) / 2));
        let mut endings = Vec::new();
        for place in 0..order.len() - 1 {
            let left = &units[place..];
            let mut options: Vec<_> = left.iter().map(|ranks| extended(&endings, ranks)).collect();
            let weights: Vec<f64> =
                (0..left.len()).map(|at| chance_to_lead(&options[at], left, at)).collect();
            let drawn = branches.weighted(&weights);
            endings = options.swap_remove(drawn);
            units.swap(place, place + drawn);
            order.swap(place, place + drawn);
        }
        // Where the order is certain, only the ranking itself can tell whether it would come to any dice.
        if !has_rolled && branches.draws() == draws {
            return false;
        }
        self.executor.note_draw();
        ids.copy_from_slice(&order);
        true
    }

    /// Also tells whether the first key, which a ranking always works out, rolls any dice.
    fn ranks_of(&self, query: usize, ids: &[Id]) -> Option<(Vec<Ranks>, bool)> {
        let (game, pick) = (self.game, self.game.in_play.queries().ranking(query));
        let mut aside = State::default();
        aside.field.copy_from(&self.executor.state, &game.in_play);
        let (mut keys, mut outcomes, mut has_rolled) = (Vec::new(), Vec::new(), false);
        let mut branches = Branches::default();
        for (at, &id) in ids.iter().enumerate() {
            for tried in 1.. {
                let start = keys.len();
                branches.rewind();
                for level in 0..pick.keys.len() {
                    let mut course = Course::of(game, &mut aside, Some(&mut branches), None);
                    keys.push(course.executor.key_in_ranking(query, level, id));
                    has_rolled |= level == 0 && branches.draws() > 0;
                }
                keys.push(match pick.ties {
                    Ties::First => at as i64,
                    Ties::Last => -(at as i64),
                    Ties::Random => 0,
                });
                outcomes.push((start..keys.len(), at, branches.probability));
                if tried > MOST_BRANCHES || branches.is_too_wide || aside.field.status.is_over() {
                    return None;
                }
                if !branches.advance() {
                    break;
                }
            }
        }
        outcomes.sort_by_key(|outcome| &keys[outcome.0.clone()]);
        let mut units = vec![Ranks::new(); ids.len()];
        let ties = outcomes.chunk_by(|one, other| keys[one.0.clone()] == keys[other.0.clone()]);
        for (rank, tied) in ties.enumerate() {
            for &(_, at, chance) in tied {
                match units[at].last_mut() {
                    Some(last) if last.0 == rank => last.1 += chance,
                    _ => units[at].push((rank, chance)),
                }
            }
        }
        Some((units, has_rolled))
    }
}

/// How an order ends once a unit with these ranks is added to it. Lots put `n` tied units in a given order once in
/// `n!` times, which is counted in as the tie grows.
fn extended(endings: &[Ending], ranks: &Ranks) -> Vec<Ending> {
    let mut lower = if endings.is_empty() { 1.0 } else { 0.0 };
    let (mut rest, mut longer) = (endings, Vec::with_capacity(ranks.len()));
    for &(rank, chance) in ranks {
        while let Some(ending) = rest.first().filter(|ending| ending.0 < rank) {
            lower += ending.2;
            rest = &rest[1..];
        }
        longer.extend((lower > 0.0).then_some((rank, 0, lower * chance)));
        let tied = rest.iter().take_while(|ending| ending.0 == rank);
        longer.extend(tied.map(|&(_, ties, so_far)| (rank, ties + 1, so_far * chance / (ties + 2) as f64)));
    }
    longer
}

/// The chance of an order that ends so, with all of `units` but the one at `leader` coming after it.
fn chance_to_lead(endings: &[Ending], units: &[Ranks], leader: usize) -> f64 {
    // By unit: how many of its ranks have been passed on the way down, and their chance.
    let mut higher = vec![(0, 0.0); units.len()];
    // By how many of them are tied with the leader, and none lower: the chance of that.
    let mut by_ties = Vec::new();
    let mut total = 0.0;
    for &(rank, ties, chance) in endings.iter().rev() {
        by_ties.clear();
        by_ties.push(chance);
        for at in (0..units.len()).filter(|&at| at != leader) {
            let (passed, above) = &mut higher[at];
            let mut ranks = units[at].iter().rev().skip(*passed).peekable();
            while let Some(next) = ranks.next_if(|next| next.0 > rank) {
                *passed += 1;
                *above += next.1;
            }
            let level = ranks.next_if(|next| next.0 == rank).map_or(0.0, |next| next.1);
            by_ties.extend((level > 0.0).then_some(0.0));
            for count in (0..by_ties.len()).rev() {
                let one_fewer = count.checked_sub(1).map_or(0.0, |fewer| by_ties[fewer]);
                by_ties[count] = by_ties[count] * *above + one_fewer * level;
            }
        }
        // The chance that lots put the tied of the order before so many others.
        let mut first_by_lot = 1.0;
        for (count, chance) in by_ties.iter().enumerate() {
            total += chance * first_by_lot;
            first_by_lot *= (count + 1) as f64 / (ties + count + 2) as f64;
        }
    }
    total
}
