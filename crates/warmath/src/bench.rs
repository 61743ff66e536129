//! A door for the benchmarks: battles on one thread, with nothing of the lab around them.

use crate::input::diagnostic::Error;
use crate::model::{Aftermath, Game, Side, Summary};
use crate::scenario::{Scenario, with_game};

/// Plays the first `runs` battles of a batch, and returns how many the first side wins.
/// Without `fast_paths`, each is played blow by blow.
pub fn play_batch(scenario: &Scenario, seed: u64, runs: u64, fast_paths: bool) -> Result<u64, Error> {
    let mut wins = 0;
    let mut count = |_, summary: &Summary, _: &dyn Aftermath| {
        wins += u64::from(std::hint::black_box(summary).winner == Some(Side::A))
    };
    let played = with_game!(scenario.compiled()?, game => match fast_paths {
        true => game.play_many(&mut Default::default(), seed, 0..runs, &false.into(), &mut count),
        false => game.play_each(&mut Default::default(), seed, 0..runs, &false.into(), &mut count),
    });
    played.map(|()| wins).map_err(|(_, fault)| fault.into())
}

/// Sets a scenario's two armies against each other anew, as a search does for each line-up that it tries, and plays
/// so many battles of them.
pub fn line_up(scenario: &Scenario, battles: u64) -> Result<(), Error> {
    let game = std::hint::black_box(scenario.armies("a line-up")?.matchup()?);
    if battles == 0 {
        return Ok(());
    }
    let ignore = &mut |_, _: &Summary, _: &dyn Aftermath| {};
    let played = game.play_many(&mut Default::default(), 1, 0..battles, &false.into(), ignore);
    played.map_err(|(_, fault)| fault.into())
}

/// The seed of one battle of a batch.
pub fn battle_seed(seed: u64, battle: u64) -> u64 {
    crate::random::battle_seed(seed, battle)
}
