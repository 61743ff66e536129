//! Plays one battle of a question with somebody hearing its events.

use super::monitor::Monitor;
use crate::input::diagnostic::Error;
use crate::model::{Event, Game, Summary, Watcher};
use crate::scenario::{AnyGame, with_game};

/// Counts as a step of progress. `None` if the work was stopped.
pub(super) fn watch(
    game: &AnyGame,
    seed: u64,
    monitor: &Monitor,
    see: &mut dyn FnMut(&Event),
) -> Result<Option<Summary>, Error> {
    with_game!(game, game => watch_game(&**game, seed, monitor, see))
}

fn watch_game<G: Game>(
    game: &G,
    seed: u64,
    monitor: &Monitor,
    see: &mut dyn FnMut(&Event),
) -> Result<Option<Summary>, Error> {
    if monitor.is_stopped() {
        return Ok(None);
    }
    let mut state = G::State::default();
    game.play(&mut state, seed, monitor.stop_flag(), &mut Watcher(see));
    if !G::status(&state).is_over() {
        return Ok(None);
    }
    let summary = game.summary(&state).map_err(|fault| fault.in_battle(seed, true))?;
    monitor.advance(1);
    Ok(Some(summary))
}
