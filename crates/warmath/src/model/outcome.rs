//! Sides, endings and survivors.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Event, Name, Observer, Points, push_sparingly};
use crate::input::diagnostic::Diagnostic;

/// One of the two sides of any game.
///
/// ```
/// use warmath::Side;
///
/// let names = ["orcs", "elves"];
/// assert_eq!(Side::BOTH.map(|side| names[side.other()]), ["elves", "orcs"]);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The first side: army `a`, the orcs or the attackers.
    #[default]
    A,
    /// The second side: army `b`, the elves or the defenders.
    B,
}

impl Side {
    /// Both sides, the first one first.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The enemy.
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// How a battle ended. It displays in words. Every ending but `Victory` is a draw.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("Healer", "Healer").build()?.play(1)?;
/// assert_eq!((result.ending, result.winner), (warmath::Ending::Stalemate, None));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// One side has nobody left.
    Victory,
    /// Neither side has anybody left.
    BothFell,
    /// Nobody can make headway.
    Stalemate,
    /// The rounds or days ran out.
    Limit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["victory", "both fell", "stalemate", "limit"][*self as usize])
    }
}

/// Fighters left standing at the end. Equal neighbours share one entry.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("3 Knight", "Warrior").build()?.play(1)?;
/// let [front, rest] = &result.sides[warmath::Side::A].survivors[..] else { panic!() };
/// assert!(front.health == 15 && rest.health == 50 && rest.count == 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survivor {
    /// The unit type, class or creature kind.
    pub unit: Name,
    /// The health of each.
    pub health: Points,
    /// How many there are.
    pub count: u64,
    /// In the world: the creature's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// In the world: its cell, as x and y.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[u32; 2]>,
    /// In the world: its strength with item bonuses, before the multiplier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<i64>,
    /// In the world: its magic with item bonuses, before the multiplier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub magic: Option<i64>,
}

pub(crate) fn push_survivor(survivors: &mut Vec<Survivor>, unit: &Name, health: i32) {
    let health = Points::from(health);
    match survivors.last_mut() {
        Some(last) if last.health == health && last.unit == *unit => last.count += 1,
        _ => {
            let unit = unit.clone();
            push_sparingly(
                survivors,
                Survivor { unit, health, count: 1, id: None, at: None, strength: None, magic: None },
            );
        }
    }
}

/// What is left of a side.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Remains {
    pub alive: u64,
    pub health: Points,
}

/// What the lab keeps of a battle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Summary {
    pub winner: Option<Side>,
    pub ending: Ending,
    pub rounds: u64,
    pub remains: [Remains; 2],
    pub by_chance: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Status {
    /// Rounds, or days, begun so far.
    pub rounds: u64,
    pub ending: Option<Ending>,
    pub winner: Option<Side>,
    /// A fault in users' rules that only playing could find. It ends the battle with no result.
    pub fault: Option<Diagnostic>,
    /// Whether chance has had a say.
    pub by_chance: bool,
}

impl Status {
    #[inline]
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn end(&mut self, ending: Ending, observer: &mut impl Observer) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            observer.see(|| Event::Ended { winner: self.winner, ending });
        }
    }

    /// Ends the battle if a side has nobody left.
    #[inline]
    pub fn judge(&mut self, standing: [bool; 2], observer: &mut impl Observer) {
        if standing != [true; 2] && !self.is_over() {
            self.winner = Side::BOTH.into_iter().find(|&side| standing[side]);
            self.end(if self.winner.is_some() { Ending::Victory } else { Ending::BothFell }, observer);
        }
    }

    /// Of a battle that is over.
    #[inline]
    pub fn summary(&self, remains: [Remains; 2]) -> Result<Summary, Diagnostic> {
        let Self { rounds, ending, winner, ref fault, by_chance } = *self;
        match fault {
            Some(fault) => Err(fault.clone()),
            None => {
                Ok(Summary { winner, ending: ending.unwrap_or(Ending::Limit), rounds, remains, by_chance })
            }
        }
    }

    #[cold]
    pub fn fail(&mut self, fault: Diagnostic) {
        self.fault.get_or_insert(fault);
        self.ending = Some(Ending::Limit);
    }
}
