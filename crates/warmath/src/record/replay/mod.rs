//! A battle that can be gone through any number of times, and saved.

mod audit;
mod coarsen;
mod file;

use std::path::Path;
use std::sync::Arc;

use self::coarsen::Coarsener;
use self::file::{Header, Stored, Writer};
use super::timeline::Recorder;
use super::{BattleResult, Timeline};
use crate::games::armies::Matchup;
use crate::input::diagnostic::{Error, read_bytes};
use crate::limits;
use crate::model::Event;
use crate::scenario::{AnyGame, GameKind, Scenario, ScenarioBuilder, names_a_file};
use crate::stamp::VERSION;

/// The record of one battle: its rules, its seed and its events.
///
/// One that is read from a file is never simulated again, so it shows the same battle in any later release.
///
/// ```
/// use warmath::{Error, Replay, Scenario};
///
/// let scenario = Scenario::load("skirmish")?;
/// let file = Replay::new(&scenario, 7).to_bytes()?;
/// let mut events = 0;
/// let result = Replay::from_bytes(file)?.play(|_| events += 1)?;
/// assert!(events > 0 && result == scenario.play(7)?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Replay {
    source: Source,
    every: Option<u64>,
}

#[derive(Debug, Clone)]
enum Source {
    /// Playing it again costs less than keeping its events.
    Live(Scenario, u64),
    Stored(Arc<Stored>),
}

impl Replay {
    /// The battle that this seed plays.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self { source: Source::Live(scenario.clone(), seed), every: None }
    }

    /// Reads a replay file, or standard input for `-`. Fails if it is cut, damaged or of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::stored(format!("`{}`", path.display()), read_bytes(path, limits::FILE_BYTES)?)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) made.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::stored("the data".to_owned(), bytes.into())
    }

    pub(crate) fn stored(name: String, bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self { source: Source::Stored(Arc::new(Stored::check(name, bytes)?)), every: None })
    }

    /// A coarser, smaller record, which sums up moves and blows once in this many rounds or days.
    /// Every death is kept, and the result is the same.
    ///
    /// ```
    /// let replay = warmath::Replay::new(&warmath::Scenario::load("middle-earth")?, 1);
    /// assert!(replay.clone().every(10).to_bytes()?.len() < replay.to_bytes()?.len());
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn every(self, rounds: u64) -> Self {
        Self { every: Some(rounds.max(1)), ..self }
    }

    /// Which game it is.
    pub fn game(&self) -> GameKind {
        match &self.source {
            Source::Live(scenario, _) => scenario.game(),
            Source::Stored(stored) => stored.header.game,
        }
    }

    /// The scenario that it was played from, with all its rules, as JSON.
    pub fn scenario_json(&self) -> String {
        match &self.source {
            Source::Live(scenario, _) => scenario.to_json(),
            Source::Stored(stored) => stored.header.scenario.to_string(),
        }
    }

    /// Shows `watch` each event, and returns the result.
    pub fn play(&self, mut watch: impl FnMut(&Event)) -> Result<BattleResult, Error> {
        self.try_play(|event| {
            watch(event);
            Ok(())
        })
    }

    /// Like [`play`](Self::play), and stops at the first error that `watch` returns.
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// let (replay, mut log) = (warmath::Replay::new(&warmath::Scenario::load("skirmish")?, 7), Vec::new());
    /// replay.try_play::<Box<dyn std::error::Error>>(|event| Ok(writeln!(log, "{event:?}")?))?;
    /// assert!(log.starts_with(b"Joined"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play<E: From<Error>>(
        &self,
        mut watch: impl FnMut(&Event) -> Result<(), E>,
    ) -> Result<BattleResult, E> {
        match self.every.map(Coarsener::new) {
            Some(mut coarsener) => self.source.play(|event| coarsener.see(event, &mut watch)),
            None => self.source.play(watch),
        }
    }

    /// How many of each kind live at the end of each round; with [`every`](Self::every), once in that many.
    pub fn timeline(&self) -> Result<Timeline, Error> {
        let saved_every = match &self.source {
            Source::Live(..) => None,
            Source::Stored(stored) => stored.header.every,
        };
        // A coarse record has everybody's health only at the ends of its own stretches.
        let stretch = saved_every.unwrap_or(1).max(1);
        let mut recorder = Recorder::new(self.every.unwrap_or(1).div_ceil(stretch).saturating_mul(stretch));
        self.source.play::<Error>(|event| {
            recorder.see(event);
            Ok(())
        })?;
        Ok(recorder.finish(self.game(), self.game() == GameKind::World && saved_every.is_none()))
    }

    /// The contents of a replay file. Fails if the record is past the size limit.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let header = match &self.source {
            Source::Live(scenario, seed) => Header::new(scenario, *seed),
            Source::Stored(stored) => stored.header.clone(),
        };
        let mut writer = Writer::new(&Header { every: self.coarseness(), ..header })?;
        let result = self.try_play(|event| writer.line(event))?;
        writer.finish(&result)
    }

    /// In a coarse record, how many rounds are summed up at a time.
    pub(crate) fn coarseness(&self) -> Option<u64> {
        match &self.source {
            Source::Live(..) => self.every,
            Source::Stored(stored) => self.every.max(stored.header.every),
        }
    }

    /// The scenario, if this release is sure to play it as it was played then.
    pub(crate) fn scenario(&self) -> Option<Scenario> {
        let is_older = matches!(&self.source, Source::Stored(stored) if stored.header.version != VERSION);
        (!is_older).then(|| self.scenario_of_any_release())?
    }

    /// The armies that met, as this release reads their rules.
    pub(crate) fn matchup(&self) -> Option<Arc<Matchup>> {
        let scenario = (self.game() == GameKind::Armies).then(|| self.scenario_of_any_release())??;
        if let Ok(AnyGame::Armies(matchup)) = scenario.compiled() { Some(matchup.clone()) } else { None }
    }

    fn scenario_of_any_release(&self) -> Option<Scenario> {
        match &self.source {
            Source::Live(scenario, _) => Some(scenario.clone()),
            Source::Stored(stored) => {
                let Header { scenario, game, .. } = &stored.header;
                // Warmath saves none that names a file, and a replay from a stranger must not read one.
                (!names_a_file(scenario))
                    .then(|| ScenarioBuilder::json(scenario.to_string()).build().ok())?
                    .filter(|scenario| scenario.game() == *game)
            }
        }
    }
}

/// In a coarse record, how many rounds or days are summed up at a time.
pub fn coarseness_of(replay: &Replay) -> Option<u64> {
    replay.coarseness()
}

impl Source {
    fn play<E: From<Error>>(
        &self,
        mut watch: impl FnMut(&Event) -> Result<(), E>,
    ) -> Result<BattleResult, E> {
        let mut battle = match self {
            Self::Live(scenario, seed) => scenario.battle(*seed)?,
            Self::Stored(stored) => return stored.play(watch),
        };
        let mut status = Ok(());
        while status.is_ok()
            && battle.step(|event| {
                if status.is_ok() {
                    status = watch(event);
                }
            })
        {}
        status?;
        Ok(battle.finish()?)
    }
}
