//! One round of the club.

use super::Club;
use super::fighter::{Body, Challenger, Fighter};
use super::state::State;
use crate::limits;
use crate::model::{Chance, Ending, Event, Observer};

impl Club {
    #[inline(always)]
    pub(super) fn play_round(
        &self,
        state: &mut State,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) {
        state.status.rounds += 1;
        state.watchdog.begin_round();
        observer.see(|| Event::Round { number: state.status.rounds });
        let class = self.fill_ring(state, observer);
        let has_swapped = self.swap(state, class, observer);
        let (attacker, defender) = (&mut state.challenger, &mut state.posts[class]);
        state.status.by_chance |= self.exchange(attacker, defender, has_swapped, chance, observer);
        let is_somebody_down = self.carry_out(state, class, observer);
        recover(state, observer);
        state
            .watchdog
            .note_progress_if((state.challenger.body.health < state.lowest_health) | is_somebody_down);
        state.lowest_health = state.lowest_health.min(state.challenger.body.health);
        if is_somebody_down {
            let has_attackers = state.challenger.body.health > 0 || !state.waiting.is_empty();
            state
                .status
                .judge([has_attackers, state.posts.iter().any(|post| post.body.health > 0)], observer);
        }
        if state.watchdog.is_stalled() {
            state.status.end(Ending::Stalemate, observer);
        } else if state.status.rounds >= self.rounds.unwrap_or(limits::ROUNDS as u64) {
            state.status.end(Ending::Limit, observer);
        }
    }

    /// Brings in the next attacker if need be, and returns the class that answers him.
    #[inline(always)]
    fn fill_ring(&self, state: &mut State, observer: &mut impl Observer) -> usize {
        if state.challenger.body.health <= 0
            && let Some(id) = state.waiting.next()
        {
            let next = self.attackers[id as usize];
            let body = Body { id, health: next.health, full_health: next.health, recovery: next.recovery };
            state.challenger =
                Challenger { body, challenged: next.class as usize, attack: next.attack as usize };
            state.lowest_health = next.health;
            observer.see(|| Event::Challenged { unit: id });
        }
        *state.answering.get_or_insert_with(|| {
            let challenged = &state.posts[state.challenger.challenged];
            let stand_in = || state.posts.iter().min_by_key(|post| -post.body.health).unwrap_or(challenged);
            let defender = if challenged.body.health > 0 { challenged } else { stand_in() };
            observer.see(|| Event::Engaged { first: state.challenger.body.id, second: defender.body.id });
            defender.class
        })
    }

    #[inline(always)]
    fn swap(&self, state: &mut State, class: usize, observer: &mut impl Observer) -> bool {
        let (body, bench, rests) =
            (&mut state.posts[class].body, &mut state.benches[class], state.status.rounds - 1);
        let is_weak = |health: i32| i64::from(health) * 100 < i64::from(body.full_health) * self.swap_below;
        state.has_just_swapped = is_weak(body.health)
            && !state.has_just_swapped
            && bench.iter(rests).next().is_some_and(|(_, health)| !is_weak(health));
        if state.has_just_swapped
            && let Some(relief) = bench.call_up(rests)
        {
            bench.seat(body.id, body.health, rests);
            observer.see(|| Event::Swapped { unit: body.id, relief: relief.0 });
            (body.id, body.health) = relief;
        }
        state.has_just_swapped
    }

    /// The strikes of one round. Returns whether chance had a say.
    #[inline(always)]
    fn exchange(
        &self,
        attacker: &mut dyn Fighter,
        defender: &mut dyn Fighter,
        has_swapped: bool,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> bool {
        let first = !has_swapped && self.strike(defender, attacker, chance, observer);
        first | (attacker.body().health > 0 && self.strike(attacker, defender, chance, observer))
    }

    /// Returns whether chance had a say.
    #[inline(always)]
    fn strike(
        &self,
        striker: &mut dyn Fighter,
        struck: &mut dyn Fighter,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> bool {
        let (side, attack, may_miss) =
            (striker.side(), &self.attacks[striker.attack()], (1..100).contains(&self.miss));
        let is_miss = if may_miss { chance.percent(side, self.miss) } else { self.miss == 100 };
        // A miss rolls too: that keeps a side's rolls in step when only `miss` differs between two scenarios.
        let roll = attack.fixed().unwrap_or_else(|| chance.roll(side, attack));
        let (source, body) = (striker.body().id, struck.body());
        let damage = std::hint::select_unpredictable(is_miss, 0, roll.clamp(0, limits::STAT) as i32);
        body.health = (body.health - damage).max(0);
        observer.see(|| match is_miss {
            true => Event::Missed { source, victim: body.id, holder: None, ability: None },
            false => Event::Damaged {
                source,
                victim: body.id,
                amount: damage.into(),
                health: body.health.into(),
                ability: None,
            },
        });
        may_miss || (self.miss < 100 && attack.fixed().is_none())
    }

    /// Moves a fallen fighter to the expired queue. Returns whether there was one.
    #[inline(always)]
    fn carry_out(&self, state: &mut State, class: usize, observer: &mut impl Observer) -> bool {
        let (attacker, defender) = (state.challenger.body, &mut state.posts[class].body);
        if attacker.health > 0 && defender.health > 0 {
            return false;
        }
        let (unit, killer) =
            if attacker.health > 0 { (defender.id, attacker.id) } else { (attacker.id, defender.id) };
        state.expired.push(unit);
        observer.see(|| Event::Died { unit, killer: Some(killer), cause: None });
        if defender.health <= 0
            && let Some(relief) = state.benches[class].call_up(state.status.rounds - 1)
        {
            (defender.id, defender.health) = relief;
            observer.see(|| Event::Posted { unit: relief.0 });
        }
        for body in [&mut state.challenger.body, &mut state.posts[class].body] {
            body.recovery *= i32::from(body.health > 0);
        }
        (state.answering, state.has_just_swapped) = (None, false);
        true
    }
}

#[inline(always)]
fn recover<O: Observer>(state: &mut State, observer: &mut O) {
    let mut tell = |unit: u32, amount: i32, health: i32| {
        if amount > 0 {
            observer.see(|| Event::Healed {
                source: unit,
                unit,
                amount: amount.into(),
                health: health.into(),
                ability: None,
            });
        }
    };
    let mut rest = |body: &mut Body| {
        let regained = body.recover();
        tell(body.id, regained, body.health);
    };
    rest(&mut state.challenger.body);
    state.posts.iter_mut().for_each(|post| rest(&mut post.body));
    // The bench recovers by itself. Watchers are told of the few at its end who are wounded.
    for (post, bench) in
        state.posts.iter().zip(&state.benches).filter(|(post, _)| O::IS_WATCHING && post.body.recovery > 0)
    {
        let wounded = bench
            .iter(state.status.rounds - 1)
            .rev()
            .take_while(|&(_, health)| health < post.body.full_health);
        for (id, health) in wounded {
            rest(&mut Body { id, health, ..post.body });
        }
    }
}
