//! A matchup as a `Game`: played, sampled and summed up.

mod batch;
mod explain;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use self::batch::Batch;
pub use self::explain::Explanation;
use super::Matchup;
use super::flow::{Course, State};
use super::lineup::Profile;
use crate::model::{
    Aftermath, BattleFault, Chance, Game, Observer, Points, Remains, Reporter, Side, Status, Survivor,
    push_survivor,
};
use crate::program::{self, Units};

impl Game for Matchup {
    type State = State;

    fn start(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        Course::of(self, state, Some(chance), observer.watcher()).deploy();
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        Course::of(self, state, Some(chance), observer.watcher()).play_one_step();
    }

    fn play(&self, state: &mut State, seed: u64, stop: &AtomicBool, observer: &mut impl Observer) {
        let mut course = Course::of(self, state, None, observer.watcher());
        course.deploy();
        course.executor.seed(seed);
        course.play(stop);
    }

    #[inline]
    fn status(state: &State) -> &Status {
        &state.field.status
    }

    fn play_many(
        &self,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl Reporter,
    ) -> Result<(), BattleFault> {
        match self.fast_path() {
            Ok(fast_path) => fast_path.play_many(self, state, seed, battles, stop, report),
            Err(_) => self.play_each(state, seed, battles, stop, report),
        }
    }

    fn play_each(
        &self,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl Reporter,
    ) -> Result<(), BattleFault> {
        Batch { game: self, seed, battles, stop, report }.play(state)
    }

    fn started(&self) -> [u64; 2] {
        self.sizes
    }

    fn remains(&self, state: &State, side: Side) -> Remains {
        remains(&state.field, side)
    }

    fn survivors(&self, state: &State, side: Side) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        self.each_survivor(state, side)
            .for_each(|(profile, health)| push_survivor(&mut survivors, &profile.template.name, health));
        survivors
    }

    fn aftermath(state: &State) -> &dyn Aftermath {
        &state.field
    }
}

impl Matchup {
    /// The living of a side, front first, with their health.
    pub fn each_survivor<'a>(
        &'a self,
        state: &'a State,
        side: Side,
    ) -> impl Iterator<Item = (&'a Profile, i32)> {
        state.field.living(side).map(|unit| (&*self.profiles[unit.template as usize], unit.health))
    }
}

fn remains(field: &program::State<impl Units>, side: Side) -> Remains {
    let (alive, health) =
        field.living(side).fold((0, 0), |(alive, sum), unit| (alive + 1, sum + i64::from(unit.health)));
    Remains { alive, health: Points::from(health) }
}
