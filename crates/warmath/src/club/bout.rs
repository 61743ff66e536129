//! Plays the club, a round at a time.

use std::ops::Range;
use std::sync::Arc;

use super::Club;
use super::bench::Bench;
use super::fighter::{Body, Challenger, Defender, Fighter};
use crate::engine::{
    Chance, Ending, Event, Game, Name, Observer, Points, Positional, Remains, Side, Stat, Status, Survivor,
    Watchdog, push_survivor,
};
use crate::limits;

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    status: Status,
    /// The attackers' queue, as positions in the file.
    waiting: Range<u32>,
    /// At 0 health, the ring is empty.
    challenger: Challenger,
    /// The defenders' queues: by class, the man on post and those behind him.
    posts: Vec<Defender>,
    benches: Vec<Bench>,
    /// The queue of the fallen of both sides.
    expired: Vec<u32>,
    /// The class that is in the ring; none until it is chosen.
    answering: Option<usize>,
    has_just_swapped: bool,
    lowest_health: i32,
    watchdog: Watchdog,
}

impl Game for Club {
    type State = State;

    fn start(&self, state: &mut State, _: &mut impl Chance, observer: &mut impl Observer) {
        state.status = Status::default();
        (state.waiting, state.challenger) = (0..self.attackers.len() as u32, Challenger::default());
        (state.answering, state.has_just_swapped) = (None, false);
        state.watchdog.note_progress();
        state.expired.clear();
        state.posts.clear();
        state.benches.resize_with(self.classes.len(), Bench::default);
        for (class, (rules, bench)) in self.classes.values().zip(&mut state.benches).enumerate() {
            let id = self.attackers.len() as u32 + class as u32 * self.defenders_a_class;
            let body = Body { id, health: rules.health, full_health: rules.health, recovery: rules.recovery };
            state.posts.push(Defender { body, class });
            bench.fill(id + 1..id + self.defenders_a_class, rules.health, rules.recovery);
        }
        self.introduce(state, observer);
        if self.rounds == Some(0) {
            state.status.end(Ending::Limit, observer);
        }
    }

    #[inline(always)]
    fn step(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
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

    fn status(state: &State) -> &Status {
        &state.status
    }

    fn started(&self) -> [u64; 2] {
        [self.attackers.len() as u64, u64::from(self.defenders_a_class) * self.classes.len() as u64]
    }

    fn remains(&self, state: &State, side: Side) -> Remains {
        let mut health = 0;
        self.each_living(state, side, |_, own| health += i64::from(own));
        let is_of_side = |&&id: &&u32| ((id as usize) < self.attackers.len()) == (side == Side::A);
        Remains {
            alive: self.started()[side] - state.expired.iter().filter(is_of_side).count() as u64,
            health: Points::from(health),
        }
    }

    fn survivors(&self, state: &State, side: Side) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        self.each_living(state, side, |class, health| {
            push_survivor(&mut survivors, &self.classes[class].name, health)
        });
        survivors
    }
}

impl Positional for Club {
    fn unleash(&self, state: &mut State) {
        state.watchdog.is_off = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        let (rounds, answering) = (
            self.rounds.map_or(0, |_| state.status.rounds),
            state.answering.map_or(-1, |class| class as i32),
        );
        key.extend([
            rounds as i32,
            state.waiting.start as i32,
            state.challenger.body.health,
            answering,
            state.has_just_swapped.into(),
        ]);
        self.each_living(state, Side::B, |class, health| key.extend([class as i32, health]));
    }

    fn copy_state(from: &State, to: &mut State) {
        to.clone_from(from);
    }
}

impl Club {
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

    fn introduce<O: Observer>(&self, state: &State, observer: &mut O) {
        if !O::IS_WATCHING {
            return;
        }
        let names = ["attack", "recovery"].map(Name::from);
        let attacks = self.attacks.iter().map(|attack| Stat {
            dice: attack.fixed().is_none().then(|| attack.to_string().as_str().into()),
            ..Stat::flat(&names[0], attack.fixed().unwrap_or(0))
        });
        let attacks: Vec<Stat> = attacks.collect();
        let mut join = |unit, side, class: usize, attack: usize, health: i32, recovery: i32| {
            let stats = Arc::from([attacks[attack].clone(), Stat::flat(&names[1], recovery)]);
            let (name, health) = (self.classes[class].name.clone(), health.into());
            observer.see(|| Event::Joined {
                unit,
                side: Some(side),
                name,
                health,
                full_health: health,
                stats,
                at: None,
            });
        };
        for (id, attacker) in (0..).zip(self.attackers.iter()) {
            join(
                id,
                Side::A,
                attacker.class as usize,
                attacker.attack as usize,
                attacker.health,
                attacker.recovery,
            );
        }
        for &Defender { body, class } in &state.posts {
            (body.id..body.id + self.defenders_a_class)
                .for_each(|id| join(id, Side::B, class, class, body.health, body.recovery));
        }
        state.posts.iter().for_each(|post| observer.see(|| Event::Posted { unit: post.body.id }));
    }

    /// Visits the class and health of a side's living: attackers in queue order, defenders by class.
    fn each_living(&self, state: &State, side: Side, mut visit: impl FnMut(usize, i32)) {
        if side == Side::A {
            if state.challenger.body.health > 0 {
                visit(state.challenger.challenged, state.challenger.body.health);
            }
            let waiting = &self.attackers[state.waiting.start as usize..];
            return waiting.iter().for_each(|attacker| visit(attacker.class as usize, attacker.health));
        }
        for (post, bench) in state.posts.iter().zip(&state.benches).filter(|(post, _)| post.body.health > 0) {
            visit(post.class, post.body.health);
            bench.iter(state.status.rounds).for_each(|(_, health)| visit(post.class, health));
        }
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
