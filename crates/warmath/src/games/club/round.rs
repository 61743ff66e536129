//! The rounds of the club. They are played a bout at a time, so that a round has little to look up.

use std::hint::select_unpredictable;

use super::Club;
use super::attack::Wielded;
use super::attackers::Attacker;
use super::bench::Bench;
use super::fighter::{Body, Challenger, Defender, Fighter};
use super::state::State;
use crate::limits;
use crate::model::{Chance, Ending, Event, Observer, PATIENCE, Side};

impl Club {
    /// Plays until the battle is over, or so many rounds, which are at least one.
    #[inline(always)]
    pub(super) fn play_rounds(
        &self,
        state: &mut State,
        rounds: u64,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) {
        let limit = self.rounds.unwrap_or(limits::ROUNDS as u64);
        let patience = if state.is_unleashed { u64::from(u32::MAX) } else { PATIENCE };
        // None of these rounds can make a stalemate, but for the last.
        let last = limit.min(state.status.rounds + rounds).min(state.last_progress + patience);
        while state.status.rounds < last && self.play_bout(state, last, chance, observer) {}
        if state.status.rounds >= state.last_progress + patience {
            state.status.end(Ending::Stalemate, observer);
        } else if state.status.rounds >= limit {
            state.status.end(Ending::Limit, observer);
        }
    }

    /// Plays until somebody is down, or round `last` is over. Returns whether both sides are left.
    #[inline(always)]
    fn play_bout<O: Observer>(
        &self,
        state: &mut State,
        last: u64,
        chance: &mut impl Chance,
        observer: &mut O,
    ) -> bool {
        observer.see(|| Event::Round { number: state.status.rounds + 1 });
        let class = self.fill_ring(state, observer);
        let State { challenger: attacker, posts, benches, status, .. } = state;
        let (before, [defender, after @ ..]) = posts.split_at_mut(class) else {
            unreachable!("it has a post")
        };
        let (mut rounds, mut has_swapped) = (status.rounds, state.has_just_swapped);
        defender.body.health = defender.rested(rounds).body.health;
        let attacks = [self.attacks[attacker.attack as usize].wield(), self.attacks[class].wield()];
        let is_over = loop {
            has_swapped = defender.body.health < defender.weak_below
                && !has_swapped
                && swap(defender, &mut benches[class], rounds, observer);
            rounds += 1;
            if !has_swapped {
                self.strike(defender, attacker, attacks[Side::B], &mut status.by_chance, chance, observer);
                if attacker.body.health <= 0 {
                    carry_out(&mut attacker.body, defender.body.id, &mut state.expired, observer);
                    break true;
                }
            }
            self.strike(attacker, defender, attacks[Side::A], &mut status.by_chance, chance, observer);
            if defender.body.health <= 0 {
                let fallen = defender.body;
                carry_out(&mut defender.body, attacker.body.id, &mut state.expired, observer);
                if let Some((id, health)) = benches[class].call_up(rounds - 1, 0) {
                    defender.body = Body { id, health, ..fallen };
                    observer.see(|| Event::Posted { unit: id });
                }
                break true;
            }
            let is_new_low = recover(attacker, [before, after], defender, benches, rounds, observer);
            state.last_progress = select_unpredictable(is_new_low, rounds, state.last_progress);
            if rounds == last {
                break false;
            }
            observer.see(|| Event::Round { number: rounds + 1 });
        };
        (status.rounds, defender.rests) = (rounds, rounds);
        (state.answering, state.has_just_swapped) = ((!is_over).then_some(class), has_swapped && !is_over);
        if !is_over {
            return true;
        }
        state.last_progress = rounds;
        recover(attacker, [before, after], defender, benches, rounds, observer);
        (!state.waiting.is_empty() && defender.body.health > 0) || judge(state, observer)
    }

    /// Brings in the next attacker if need be, and returns the class that answers him.
    #[inline(always)]
    fn fill_ring(&self, state: &mut State, observer: &mut impl Observer) -> usize {
        if let Some(class) = state.answering {
            return class;
        }
        let mut class = state.challenger.challenged as usize;
        if state.challenger.body.health <= 0
            && let Some(id) = state.waiting.next()
        {
            let Attacker { class: challenged, attack, health, recovery } = self.attackers[id as usize];
            let body = Body { id, health, full_health: health, recovery };
            state.challenger = Challenger { body, challenged, attack, lowest_health: health };
            class = challenged as usize;
            observer.see(|| Event::Challenged { unit: id });
        }
        if state.posts[class].body.health <= 0 {
            std::hint::cold_path();
            let lack = |&class: &usize| -state.posts[class].rested(state.status.rounds).body.health;
            class = (0..state.posts.len()).min_by_key(lack).unwrap_or(class);
        }
        observer
            .see(|| Event::Engaged { first: state.challenger.body.id, second: state.posts[class].body.id });
        class
    }

    #[inline(always)]
    fn strike(
        &self,
        striker: &mut dyn Fighter,
        struck: &mut dyn Fighter,
        attack: Wielded,
        by_chance: &mut bool,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) {
        let (is_miss, roll) = attack.roll(self.miss, striker.side(), by_chance, chance);
        let damage = select_unpredictable(is_miss, 0, roll);
        let (source, body) = (striker.body().id, struck.body());
        body.health -= damage;
        observer.see(|| match is_miss {
            true => Event::Missed { source, victim: body.id, holder: None, ability: None },
            false => Event::Damaged {
                source,
                victim: body.id,
                amount: damage.into(),
                health: body.health.max(0).into(),
                ability: None,
            },
        });
    }
}

/// Returns whether a classmate who is not weak has taken a weak defender's place.
#[inline(always)]
fn swap(defender: &mut Defender, bench: &mut Bench, rests: u64, observer: &mut impl Observer) -> bool {
    let Some(relief) = bench.call_up(rests, defender.weak_below) else { return false };
    let body = &mut defender.body;
    bench.seat(body.id, body.health, rests);
    observer.see(|| Event::Swapped { unit: body.id, relief: relief.0 });
    (body.id, body.health) = relief;
    true
}

#[inline(always)]
fn carry_out(fallen: &mut Body, killer: u32, expired: &mut Vec<u32>, observer: &mut impl Observer) {
    expired.push(fallen.id);
    (fallen.health, fallen.recovery) = (0, 0);
    observer.see(|| Event::Died { unit: fallen.id, killer: Some(killer), cause: None });
}

/// Ends round `rounds`, and returns whether it leaves the attacker at a new low. `others` are the posts before
/// the defender's and after it. Unless somebody watches, they and the benches are left to make it up later.
#[inline(always)]
fn recover<O: Observer>(
    attacker: &mut Challenger,
    others: [&[Defender]; 2],
    defender: &mut Defender,
    benches: &[Bench],
    rounds: u64,
    observer: &mut O,
) -> bool {
    let mut rest = |body: &mut Body| {
        let (unit, amount) = (body.id, body.recover());
        if amount > 0 {
            let (amount, health) = (amount.into(), body.health.into());
            observer.see(|| Event::Healed { source: unit, unit, amount, health, ability: None });
        }
    };
    rest(&mut attacker.body);
    if O::IS_WATCHING {
        others[0].iter().for_each(|post| rest(&mut post.rested(rounds - 1).body));
    }
    rest(&mut defender.body);
    if O::IS_WATCHING {
        others[1].iter().for_each(|post| rest(&mut post.rested(rounds - 1).body));
        let posts = others[0].iter().chain([&*defender]).chain(others[1]);
        for (post, bench) in posts.zip(benches).filter(|(post, _)| post.body.recovery > 0) {
            let wounded =
                bench.iter(rounds - 1).rev().take_while(|&(_, health)| health < post.body.full_health);
            wounded.for_each(|(id, health)| rest(&mut Body { id, health, ..post.body }));
        }
    }
    let lowest = attacker.lowest_health;
    attacker.lowest_health = lowest.min(attacker.body.health);
    attacker.body.health < lowest
}

/// Returns whether both sides are left.
#[inline(always)]
fn judge(state: &mut State, observer: &mut impl Observer) -> bool {
    let has_attackers = !state.waiting.is_empty() || state.challenger.body.health > 0;
    state.status.judge([has_attackers, state.posts.iter().any(|post| post.body.health > 0)], observer);
    !state.status.is_over()
}
