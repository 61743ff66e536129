//! The battles that one question measures.

use std::sync::Arc;

use super::job_spec::garbled;
use super::search::Terms;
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
    /// Those of a search, which have no positions: each range names its own armies.
    Searched(Scenario, Terms),
    /// Likewise for balancing, where each range names its own settings.
    Tuned(Scenario),
}

impl Games {
    pub fn count(&self) -> usize {
        match self {
            Self::Listed(games) => games.len(),
            Self::Pairings(_, armies) => armies.len() * armies.len(),
            Self::Searched(..) | Self::Tuned(_) => 0,
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Listed(games) => games[0].kind(),
            Self::Pairings(..) | Self::Searched(..) => GameKind::Armies,
            Self::Tuned(scenario) => scenario.game(),
        }
    }

    pub fn get(&self, at: usize) -> Result<AnyGame, Error> {
        match self {
            Self::Listed(games) => Ok(games[at].clone()),
            Self::Pairings(scenario, armies) => {
                pit(scenario.armies("`matrix`")?, &armies[at / armies.len()], &armies[at % armies.len()])
            }
            Self::Searched(..) | Self::Tuned(_) => Err(garbled("a search has no list of games")),
        }
    }

    pub fn searched(&self) -> Result<(&Setup, &Terms), Error> {
        let Self::Searched(scenario, terms) = self else { return Err(garbled("this job is no search")) };
        Ok((scenario.armies("a search")?, terms))
    }
}

pub(super) fn pit(setup: &Setup, a: &Arc<Lineup>, b: &Arc<Lineup>) -> Result<AnyGame, Error> {
    Ok(AnyGame::Armies(Arc::new(setup.pit([a, b])?)))
}
