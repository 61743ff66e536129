//! The result of one battle.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{AbilityTally, ItemTally, Tally, TrollTally, UnitTally};
use crate::model::{Ending, Name, Side, Status, Survivor};
use crate::scenario::GameKind;
use crate::stamp::{Format, Stamp};
use crate::text::{counted, grouped};

/// How one battle came out. It serialises to the JSON of the commands, and displays as one sentence.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("3 Knight", "Warrior").build()?.play(1)?;
/// assert_eq!(result.to_string(), "Army a wins after 8 rounds, with 3 of 3 standing.");
///
/// let stored = serde_json::to_string(&result)?;
/// assert_eq!(serde_json::from_str::<warmath::BattleResult>(&stored)?, result);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Stored<SideResult>")]
#[non_exhaustive]
pub struct BattleResult {
    stamp: Stamp,
    /// Which game it was.
    pub game: GameKind,
    /// The seed that plays it again.
    pub seed: u64,
    /// Whether chance had a say. If not, every seed gives this result.
    pub by_chance: bool,
    /// None in a draw.
    pub winner: Option<Side>,
    /// How it ended.
    pub ending: Ending,
    /// Rounds fought, or days in the world.
    pub rounds: u64,
    /// Indexed by [`Side`].
    pub sides: [SideResult; 2],
    /// In the world: what each kind of no side did.
    pub trolls: Option<Vec<TrollTally>>,
}

/// How one side fared.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("3 Knight", "Warrior").build()?.play(1)?;
/// let losers = &result.sides[warmath::Side::B];
/// assert_eq!((losers.started, losers.alive, losers.deaths["strike"]), (1, 0, 1));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideResult {
    /// How many took the field.
    pub started: u64,
    /// How many are left.
    pub alive: u64,
    /// In the club: how many enemies it felled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bouts_won: Option<u64>,
    /// Armies front first, attackers in queue order, defenders by class, and creatures by id.
    pub survivors: Vec<Survivor>,
    /// What each type of unit did and suffered.
    pub units: Vec<UnitTally>,
    /// What each of its abilities, or its items in the world, did.
    pub abilities: Vec<AbilityTally>,
    /// In the world: what it made of each kind of item that it found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ItemTally>>,
    /// Its deaths by cause: `strike`, an ability, or a battle rule of the world.
    pub deaths: BTreeMap<Name, u64>,
}

impl BattleResult {
    pub(super) fn new(
        game: GameKind,
        seed: u64,
        status: &Status,
        started: [u64; 2],
        mut survivors: [Vec<Survivor>; 2],
        tally: Tally,
    ) -> Self {
        let alive = survivors
            .each_ref()
            .map(|survivors| survivors.iter().map(|survivor| survivor.count).sum::<u64>());
        let sides = Side::BOTH.map(|side| SideResult {
            started: started[side],
            alive: alive[side],
            bouts_won: (game == GameKind::Club).then(|| started[side.other()] - alive[side.other()]),
            survivors: std::mem::take(&mut survivors[side]),
            units: tally.units(side),
            abilities: tally.abilities(side),
            items: None,
            deaths: tally.deaths(side),
        });
        let Status { by_chance, winner, rounds, .. } = *status;
        let mut result = Self {
            stamp: Stamp::of("battle"),
            game,
            seed,
            by_chance,
            winner,
            ending: status.ending.unwrap_or(Ending::Limit),
            rounds,
            sides,
            trolls: None,
        };
        tally.supplement.add_to(&mut result);
        result
    }
}

impl fmt::Display for BattleResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = counted(self.rounds, self.game.time_unit());
        match (self.winner, self.ending) {
            (Some(side), _) => {
                let SideResult { alive, started, .. } = self.sides[side];
                let left = if alive > started {
                    grouped(alive)
                } else {
                    format!("{} of {}", grouped(alive), grouped(started))
                };
                write!(f, "{} after {length}, with {left} standing.", self.game.wins(side))
            }
            (None, Ending::BothFell) => write!(f, "A draw: both sides fell, after {length}."),
            (None, Ending::Stalemate) => {
                write!(f, "A draw: stalemate after {length}, as neither side can make headway.")
            }
            (None, _) => write!(f, "A draw: the battle reached its limit after {length}."),
        }
    }
}

/// In JSON, sides go by the names that their game gives them.
#[derive(Serialize, Deserialize)]
struct Stored<S> {
    // A flattened `Stamp` would make serde hold every unknown key of a replay's result in memory.
    format: Format,
    version: String,
    kind: String,
    game: GameKind,
    seed: u64,
    by_chance: bool,
    winner: Option<String>,
    ending: Ending,
    rounds: u64,
    sides: IndexMap<String, S>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trolls: Option<Vec<TrollTally>>,
}

impl Serialize for BattleResult {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, seed, by_chance, winner, ending, rounds, .. } = *self;
        let name = |side: Side| game.side_name(side).to_owned();
        let sides = game.by_name(self.sides.each_ref());
        let Stamp { format, version, kind } = self.stamp.clone();
        Stored {
            format,
            version,
            kind,
            game,
            seed,
            by_chance,
            winner: winner.map(name),
            ending,
            rounds,
            sides,
            trolls: self.trolls.clone(),
        }
        .serialize(serializer)
    }
}

impl TryFrom<Stored<SideResult>> for BattleResult {
    type Error = &'static str;

    fn try_from(stored: Stored<SideResult>) -> Result<Self, Self::Error> {
        let Stored { format, version, kind, game, seed, by_chance, winner, ending, rounds, sides, trolls } =
            stored;
        let side_of = |name: String| {
            Side::BOTH.into_iter().find(|&side| game.side_name(side) == name).ok_or("the winner is no side")
        };
        Ok(Self {
            stamp: Stamp { format, version, kind },
            game,
            seed,
            by_chance,
            winner: winner.map(side_of).transpose()?,
            ending,
            rounds,
            sides: game.by_side(sides)?,
            trolls,
        })
    }
}
