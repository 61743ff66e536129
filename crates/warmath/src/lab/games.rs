//! The battles that one question measures.

use std::sync::Arc;

use crate::games::armies::Setup;
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::scenario::{AnyGame, GameKind, Scenario};

/// At least one, all of the same kind.
#[derive(Debug)]
pub(super) enum Games {
    Listed(Vec<AnyGame>),
    /// Each army against each, row by row. There can be a million, so one is compiled when it is asked for.
    Pairings(Scenario, Vec<Arc<Lineup>>),
}

impl Games {
    pub fn count(&self) -> usize {
        match self {
            Self::Listed(games) => games.len(),
            Self::Pairings(_, armies) => armies.len() * armies.len(),
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Listed(games) => games[0].kind(),
            Self::Pairings(..) => GameKind::Armies,
        }
    }

    pub fn get(&self, at: usize) -> Result<AnyGame, Error> {
        match self {
            Self::Listed(games) => Ok(games[at].clone()),
            Self::Pairings(scenario, armies) => {
                pit(scenario.armies("`matrix`")?, &armies[at / armies.len()], &armies[at % armies.len()])
            }
        }
    }
}

pub(super) fn pit(setup: &Setup, a: &Arc<Lineup>, b: &Arc<Lineup>) -> Result<AnyGame, Error> {
    Ok(AnyGame::Armies(Arc::new(setup.pit([a, b])?)))
}
