//! What the three games share: the trial loop, chance, events and endings. They share no unit model.

mod aftermath;
mod branches;
mod chance;
mod event;
mod growth;
mod headcount;
mod name;
mod observer;
mod outcome;
mod outnumbering;
mod points;
mod position;
mod watchdog;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use self::aftermath::{Aftermath, Living, Reporter};
pub(crate) use self::branches::Branches;
pub(crate) use self::chance::{Chance, Seeded};
pub(crate) use self::event::AURAS;
pub use self::event::{Event, Stat};
pub(crate) use self::growth::push_sparingly;
pub(crate) use self::headcount::{Headcount, Heads, Kind};
pub use self::name::Name;
pub(crate) use self::observer::{Observer, Unwatched, Watcher};
pub use self::outcome::{Ending, Side, Survivor};
pub(crate) use self::outcome::{Remains, Status, Summary, push_survivor};
pub(crate) use self::outnumbering::{Outnumbered, USUAL_OVERWHELM};
pub use self::points::Points;
pub(crate) use self::position::{Allowance, Halves, Positional};
pub(crate) use self::watchdog::{PATIENCE, Watchdog};
use crate::input::diagnostic::Diagnostic;
use crate::random::battle_seed;

/// Steps, times fighters, between two looks at the stop flag. A step can take as long as there are fighters.
const WORK_BETWEEN_LOOKS: u64 = 1 << 16;

/// A fault that a battle found, and the number of that battle.
pub(crate) type BattleFault = (u64, Diagnostic);

/// A checked, compiled scenario. Playing, sampling and exact odds all run the same `step`.
pub(crate) trait Game: Send + Sync {
    type State: Default + Clone + Send + Sync;

    /// Sets up a new battle in `state`, whose memory it reuses. Draws nothing but the chance's key.
    fn start(&self, state: &mut Self::State, chance: &mut impl Chance, observer: &mut impl Observer);

    /// Plays a little further. The battle is not over.
    fn step(&self, state: &mut Self::State, chance: &mut impl Chance, observer: &mut impl Observer);

    /// Plays one step or several, where nobody watches.
    #[inline(always)]
    fn stride(&self, state: &mut Self::State, chance: &mut Seeded) {
        self.step(state, chance, &mut Unwatched);
    }

    fn status(state: &Self::State) -> &Status;

    /// How many fighters each side starts with.
    fn started(&self) -> [u64; 2];

    fn remains(&self, state: &Self::State, side: Side) -> Remains;

    fn survivors(&self, state: &Self::State, side: Side) -> Vec<Survivor>;

    fn aftermath(_: &Self::State) -> &dyn Aftermath {
        &()
    }

    /// Plays a whole battle, or until `stop` is set.
    fn play(&self, state: &mut Self::State, seed: u64, stop: &AtomicBool, observer: &mut impl Observer) {
        let mut chance = Seeded::new(seed);
        self.start(state, &mut chance, observer);
        while !Self::status(state).is_over() && !stop.load(Relaxed) {
            self.step(state, &mut chance, observer);
        }
    }

    /// Of a battle that is over.
    fn summary(&self, state: &Self::State) -> Result<Summary, Diagnostic> {
        Self::status(state).summary(Side::BOTH.map(|side| self.remains(state, side)))
    }

    /// Plays the battles of a batch that have these numbers, and reports each, in any order.
    /// Once `stop` is set, it may leave a long battle and any others unreported.
    /// A game may take a fast path here, if a test holds it equal to `play_each`.
    fn play_many(
        &self,
        state: &mut Self::State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl Reporter,
    ) -> Result<(), BattleFault> {
        self.play_each(state, seed, battles, stop, report)
    }

    /// `play_many` by the plain path.
    fn play_each(
        &self,
        state: &mut Self::State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl Reporter,
    ) -> Result<(), BattleFault> {
        let steps_between_looks = WORK_BETWEEN_LOOKS.div_ceil(self.started().iter().sum::<u64>().max(1));
        for battle in battles {
            let mut chance = Seeded::new(battle_seed(seed, battle));
            self.start(state, &mut chance, &mut Unwatched);
            let mut steps_left = steps_between_looks;
            while !Self::status(state).is_over() {
                if steps_left == 0 {
                    if stop.load(Relaxed) {
                        return Ok(());
                    }
                    steps_left = steps_between_looks;
                }
                steps_left -= 1;
                self.stride(state, &mut chance);
            }
            report(battle, &self.summary(state).map_err(|fault| (battle, fault))?, Self::aftermath(state));
        }
        Ok(())
    }
}
