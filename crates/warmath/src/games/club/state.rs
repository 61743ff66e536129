//! The club's three queues and its ring: how they start, and who is left in them.

use std::ops::Range;

use super::Club;
use super::bench::Bench;
use super::fighter::{Body, Challenger, Defender};
use crate::model::{
    Chance, Ending, Game, Observer, Points, Remains, Seeded, Side, Status, Survivor, Unwatched, push_survivor,
};

const ROUNDS_A_STRIDE: u64 = 1_000;

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub(super) status: Status,
    /// The attackers' queue, as positions in the file.
    pub(super) waiting: Range<u32>,
    /// At 0 health, the ring is empty.
    pub(super) challenger: Challenger,
    /// The defenders' queues: by class, the man on post and those behind him.
    pub(super) posts: Vec<Defender>,
    pub(super) benches: Vec<Bench>,
    /// The queue of the fallen of both sides.
    pub(super) expired: Vec<u32>,
    /// The class that is in the ring; none until it is chosen.
    pub(super) answering: Option<usize>,
    pub(super) has_just_swapped: bool,
    /// The last round with a death, or a new low in the attacker's health.
    pub(super) last_progress: u64,
    /// Exact odds go on however long there is none.
    pub(super) is_unleashed: bool,
}

impl Game for Club {
    type State = State;

    fn start(&self, state: &mut State, _: &mut impl Chance, observer: &mut impl Observer) {
        state.status = Status::default();
        (state.waiting, state.challenger) = (0..self.attackers.len() as u32, Challenger::default());
        (state.answering, state.has_just_swapped) = (None, false);
        state.last_progress = 0;
        state.expired.clear();
        state.posts.clear();
        state.benches.resize_with(self.classes.len(), Bench::default);
        for (class, (rules, bench)) in self.classes.values().zip(&mut state.benches).enumerate() {
            let id = self.attackers.len() as u32 + class as u32 * self.defenders_a_class;
            let body = Body { id, health: rules.health, full_health: rules.health, recovery: rules.recovery };
            let weak_below = (rules.health as u64 * self.swap_below as u64).div_ceil(100) as i32;
            state.posts.push(Defender { body, weak_below, rests: 0 });
            bench.fill(id + 1..id + self.defenders_a_class, rules.health, rules.recovery);
        }
        self.introduce(state, observer);
        if self.rounds == Some(0) {
            state.status.end(Ending::Limit, observer);
        }
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        self.play_rounds(state, 1, chance, observer);
    }

    #[inline(always)]
    fn stride(&self, state: &mut State, chance: &mut Seeded) {
        self.play_rounds(state, ROUNDS_A_STRIDE, chance, &mut Unwatched);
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

impl Club {
    /// Visits the class and health of a side's living: attackers in queue order, defenders by class.
    pub(super) fn each_living(&self, state: &State, side: Side, mut visit: impl FnMut(usize, i32)) {
        if side == Side::A {
            if state.challenger.body.health > 0 {
                visit(state.challenger.challenged as usize, state.challenger.body.health);
            }
            let waiting = &self.attackers[state.waiting.start as usize..];
            return waiting.iter().for_each(|attacker| visit(attacker.class as usize, attacker.health));
        }
        let (classes, rests) = (state.posts.iter().zip(&state.benches).enumerate(), state.status.rounds);
        for (class, (post, bench)) in classes.filter(|(_, (post, _))| post.body.health > 0) {
            visit(class, post.rested(rests).body.health);
            bench.iter(rests).for_each(|(_, health)| visit(class, health));
        }
    }
}
