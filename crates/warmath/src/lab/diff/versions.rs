//! The battles that two versions of a game have in common.

use std::sync::Arc;

use crate::games::armies::Setup;
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Error;
use crate::lab::Warning;
use crate::lab::games::{Games, pit};
use crate::limits;
use crate::model::{Name, Side};
use crate::scenario::Scenario;
use crate::text::{fold, listed};

pub(in crate::lab) struct Versions {
    pub pairings: Vec<[Name; 2]>,
    /// For each pairing and seat, the old battle and then the new one.
    pub games: Games,
    pub seats: usize,
    pub warnings: Vec<Warning>,
}

type Contenders = Vec<(Name, Arc<Lineup>)>;

impl Versions {
    pub fn of(old: &Scenario, new: &Scenario) -> Result<Self, Error> {
        const HELP: &str = "give two versions of one game";
        if old.game() != new.game() {
            let message = format!("these are of different games: {} and {}", old.game(), new.game());
            return Err(Error::new(message, HELP));
        }
        let Some((before, after)) = old.setup().zip(new.setup()) else { return Self::of_sides(old, new) };
        if !before.rules.units.keys().any(|unit| after.rules.units.contains_key(unit)) {
            return Err(Error::new("these are of different games: they have no unit in common", HELP));
        }
        if before.named.len() > 1 && after.named.len() > 1 {
            return Self::of_contenders([before, after], [before.named.clone(), after.named.clone()]);
        }
        if old.is_playable() || new.is_playable() {
            return Self::of_sides(old, new);
        }
        let units = |setup: &Setup| setup.pool().into_iter().filter_map(|unit| setup.lone(unit)).collect();
        Self::of_contenders([before, after], [before, after].map(units))
    }

    fn of_sides(old: &Scenario, new: &Scenario) -> Result<Self, Error> {
        Ok(Self {
            pairings: vec![Side::BOTH.map(|side| old.game().side_name(side).into())],
            games: Games::Listed(vec![old.compiled()?.clone(), new.compiled()?.clone()]),
            seats: 1,
            warnings: Vec::new(),
        })
    }

    fn of_contenders(setups: [&Setup; 2], [old, new]: [Contenders; 2]) -> Result<Self, Error> {
        let find =
            |among: &Contenders, name: &Name| among.iter().position(|other| fold(&other.0) == fold(name));
        let too_many = old.len().min(new.len()) > limits::ROSTER;
        let common: Vec<(&Name, [&Arc<Lineup>; 2])> = new
            .iter()
            .take_while(|_| !too_many)
            .filter_map(|(name, army)| Some((name, [&old[find(&old, name)?].1, army])))
            .collect();
        if common.len() < 2 {
            let message = format!(
                "`diff` compares from 2 to {} armies or units that both versions have",
                limits::ROSTER
            );
            return Err(Error::new(message, "give both the same `[armies]`, a `pool`, or an `a` and a `b`"));
        }
        let mut versions =
            Self { pairings: Vec::new(), games: Games::Listed(Vec::new()), seats: 2, warnings: Vec::new() };
        let mut games = Vec::new();
        for (at, first) in common.iter().enumerate() {
            for second in &common[at + 1..] {
                versions.pairings.push([first.0.clone(), second.0.clone()]);
                for [a, b] in [[first, second], [second, first]] {
                    for (version, setup) in setups.iter().enumerate() {
                        games.push(pit(setup, a.1[version], b.1[version])?);
                    }
                }
            }
        }
        let is_common = |name: &&str| common.iter().any(|army| fold(army.0) == fold(name));
        let unmatched: Vec<&str> =
            old.iter().chain(&new).map(|army| &*army.0).filter(|name| !is_common(name)).collect();
        if !unmatched.is_empty() {
            let message = format!("only one version has {}, so that is in no pairing", listed(unmatched, 5));
            versions.warnings.push(Warning::new(message, "`matrix` shows how it does in its own version"));
        }
        Ok(Self { games: Games::Listed(games), ..versions })
    }
}
