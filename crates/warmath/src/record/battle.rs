//! One battle in progress.

use std::fmt;
use std::sync::Arc;

use super::{BattleResult, Tally};
use crate::input::diagnostic::Error;
use crate::model::{Event, Game, Seeded, Side, Status, Watcher};
use crate::random::check_seed;
use crate::scenario::{GameKind, Scenario, with_game};

/// A battle that is played a step at a time, and watched. Watching never changes its outcome.
///
/// ```
/// use warmath::{Event, ScenarioBuilder};
///
/// let mut battle = ScenarioBuilder::armies("Knight", "Warrior").build()?.battle(1)?;
/// let mut blows = 0;
/// while battle.step(|event| blows += usize::from(matches!(event, Event::Damaged { .. }))) {}
/// assert_eq!((blows, battle.finish()?.rounds), (15, 8));
/// # Ok::<(), warmath::Error>(())
/// ```
pub struct Battle {
    running: Box<dyn Running>,
    tally: Tally,
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Battle").finish_non_exhaustive()
    }
}

trait Running: Send + Sync {
    /// False once the battle is over.
    fn step(&mut self, watcher: &mut Watcher) -> bool;

    fn conclude(&self, tally: Tally) -> Result<BattleResult, Error>;
}

struct Run<G: Game> {
    game: Arc<G>,
    kind: GameKind,
    seed: u64,
    chance: Seeded,
    state: Option<G::State>,
}

impl<G: Game> Running for Run<G> {
    fn step(&mut self, watcher: &mut Watcher) -> bool {
        match &mut self.state {
            None => self.game.start(self.state.insert(G::State::default()), &mut self.chance, watcher),
            Some(state) if G::status(state).is_over() => {}
            Some(state) => self.game.step(state, &mut self.chance, watcher),
        }
        self.state.as_ref().is_some_and(|state| !G::status(state).is_over())
    }

    fn conclude(&self, tally: Tally) -> Result<BattleResult, Error> {
        conclude(
            &*self.game,
            self.state.as_ref().expect("the battle has been played"),
            self.kind,
            self.seed,
            tally,
        )
    }
}

/// The result of a battle that is over.
pub(crate) fn conclude<G: Game>(
    game: &G,
    state: &G::State,
    kind: GameKind,
    seed: u64,
    tally: Tally,
) -> Result<BattleResult, Error> {
    let status: &Status = G::status(state);
    if let Some(fault) = &status.fault {
        return Err(fault.clone().in_battle(seed, status.by_chance).into());
    }
    Ok(BattleResult::new(
        kind,
        seed,
        status,
        game.started(),
        Side::BOTH.map(|side| game.survivors(state, side)),
        tally,
    ))
}

impl Battle {
    /// Plays a little further, and shows `watch` what happens. Returns false once the battle is over.
    ///
    /// The first step sets the field. After that a step is a turn in armies, a round in the club and a day
    /// in the world.
    pub fn step(&mut self, mut watch: impl FnMut(&Event)) -> bool {
        self.running.step(&mut Watcher(&mut |event| {
            self.tally.count(event);
            watch(event);
        }))
    }

    /// Plays what is left. Fails if an ability divides by zero or runs away.
    pub fn finish(mut self) -> Result<BattleResult, Error> {
        while self.step(|_| {}) {}
        self.running.conclude(self.tally)
    }
}

impl Scenario {
    /// Sets up one battle, to be stepped and watched.
    pub fn battle(&self, seed: u64) -> Result<Battle, Error> {
        let (kind, chance) = (self.game(), Seeded::new(check_seed(seed)?));
        let running: Box<dyn Running> = with_game!(self.compiled()?, game => Box::new(Run { game: game.clone(), kind, seed, chance, state: None }));
        Ok(Battle { running, tally: Tally::default() })
    }

    /// Plays one battle. The same seed gives the same result on any machine.
    pub fn play(&self, seed: u64) -> Result<BattleResult, Error> {
        self.battle(seed)?.finish()
    }
}
