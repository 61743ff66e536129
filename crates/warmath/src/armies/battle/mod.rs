//! Plays a battle of armies. `Play` holds one step's borrows; each file here gives it one group of rules.

mod arrange;
mod deaths;
mod effects;
mod evaluate;
mod fire;
mod flow;
mod health;
mod holders;
mod lease;
mod line;
mod position;
mod roll_call;
mod select;
mod state;
mod stats;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::Range;
use std::sync::atomic::AtomicBool;

pub(crate) use self::state::State;
use self::state::{Id, NOBODY, Unit};
use super::Matchup;
use super::muster::Profile;
use super::shortcut::Shortcut;
use super::stock::Stock;
use crate::engine::{
    BattleFault, Chance, Game, Observer, Points, Remains, Side, Status, Summary, Survivor, push_survivor,
};
use crate::rules::Ability;

struct Play<'a, C, O> {
    game: &'a Matchup,
    state: &'a mut State,
    chance: &'a mut C,
    observer: &'a mut O,
}

impl<'a, C: Chance, O: Observer> Play<'a, C, O> {
    #[inline(always)]
    fn unit(&self, id: Id) -> &Unit {
        &self.state.units[id as usize]
    }

    #[inline(always)]
    fn unit_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.state.units[id as usize]
    }

    #[inline(always)]
    fn profile(&self, id: Id) -> &'a Profile {
        &self.game.profiles[self.unit(id).profile as usize]
    }

    #[inline(always)]
    fn ability(&self, hook: usize) -> &'a Ability {
        &self.game.rules.abilities[self.game.hooks.all[hook].ability]
    }

    /// False of `NOBODY`.
    #[inline(always)]
    fn is_alive(&self, id: Id) -> bool {
        self.state.units.get(id as usize).is_some_and(|unit| unit.health > 0)
    }

    /// The source of chance, for a draw that is about to be made.
    #[inline(always)]
    fn luck(&mut self) -> &mut C {
        self.state.status.by_chance = true;
        self.state.round_had_chance = true;
        self.chance
    }
}

impl Game for Matchup {
    type State = State;

    fn start(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        Play { game: self, state, chance, observer }.take_the_field();
    }

    #[inline]
    fn step(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        Play { game: self, state, chance, observer }.step();
    }

    #[inline]
    fn status(state: &State) -> &Status {
        &state.status
    }

    fn play_many(
        &self,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl FnMut(u64, &Summary),
    ) -> Result<(), BattleFault> {
        if let Some(shortcut) = self.shortcut.get_or_init(|| Shortcut::of(self)) {
            shortcut.play_many(self, state, seed, battles, stop, report)
        } else if let Some(stock) = self.stock.get_or_init(|| Stock::of(self)) {
            stock.play_many(self, state, seed, battles, stop, report)
        } else {
            self.play_each(state, seed, battles, stop, report)
        }
    }

    fn started(&self) -> [u64; 2] {
        self.sizes
    }

    fn remains(&self, state: &State, side: Side) -> Remains {
        let (alive, health) =
            state.living(side).fold((0, 0), |(alive, sum), unit| (alive + 1, sum + i64::from(unit.health)));
        Remains { alive, health: Points::from(health) }
    }

    fn survivors(&self, state: &State, side: Side) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        self.each_survivor(state, side)
            .for_each(|(profile, health)| push_survivor(&mut survivors, &profile.name, health));
        survivors
    }
}

impl Matchup {
    /// The living of a side, front first, with their health.
    pub fn each_survivor<'a>(
        &'a self,
        state: &'a State,
        side: Side,
    ) -> impl Iterator<Item = (&'a Profile, i32)> {
        state.living(side).map(|unit| (&*self.profiles[unit.profile as usize], unit.health))
    }
}
