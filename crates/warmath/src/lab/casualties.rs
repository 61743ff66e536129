//! What each side kills, loses and keeps.

use serde::{Deserialize, Serialize};

use super::moments::Moments;
use super::reader::{FIRST_TYPE, Reader};
use super::spread::rounded_up;
use super::{Estimate, Spread};
use crate::model::{Name, Side};

/// How one side fares.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let volley = warmath::ScenarioBuilder::armies("10 Marine", "5 Ork").rules("std/warhammer").build()?;
/// let [marines, orks] = Lab::new(1).method(Method::Exact).odds(&volley)?.casualties.unwrap();
/// assert!(marines.kills.at_least(3).value > 0.7);
/// assert!(orks.units[0].unit == "Ork" && orks.survivors_if_won.is_none());
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Casualties {
    /// How many fighters it began with.
    pub started: u64,
    /// How many of those that the enemy began with are dead, by whatever hand.
    pub kills: Count,
    /// How many it has left, summoned ones included.
    pub survivors: Count,
    /// The same in the battles that it wins. None if it wins none.
    pub survivors_if_won: Option<Count>,
    /// The mean cost of its dead, with their weapons. None unless all its units have a cost.
    pub cost_lost: Option<Estimate>,
    /// In the armies game, each type of unit that it began with.
    pub units: Vec<UnitLosses>,
}

/// A number of fighters.
///
/// ```
/// let battle = warmath::ScenarioBuilder::armies("3 Knight", "2 Warrior").build()?;
/// let [knights, _] = warmath::lab::Lab::new(1).odds(&battle)?.casualties.unwrap();
/// assert!(knights.kills.mean.value == 2.0 && knights.kills.at_least(3).value == 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// The mean.
    pub mean: Estimate,
    /// Each number that was seen, rising, with the chance of so many or more.
    pub at_least: Vec<(u64, Estimate)>,
}

/// How one type of unit fares on one side.
///
/// ```
/// let battle = warmath::ScenarioBuilder::armies("Warrior, Knight", "Knight").build()?;
/// let [own, _] = warmath::lab::Lab::new(1).odds(&battle)?.casualties.unwrap();
/// assert_eq!((own.units[0].lost.value, own.units[1].lives.value), (1.0, 1.0));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnitLosses {
    /// The type.
    pub unit: Name,
    /// How many the side began with.
    pub started: u64,
    /// The mean number of those that are dead.
    pub lost: Estimate,
    /// The chance that any of them lives.
    pub lives: Estimate,
}

impl Count {
    /// The chance of so many or more. With over 255 fighters, a sampled count may be moved by up to 1% of them.
    pub fn at_least(&self, count: u64) -> Estimate {
        // What was never seen is as unlikely as what was always seen is sure.
        let never = || self.at_least.first().map_or(Estimate::default(), |always| always.1.opposite());
        self.at_least.iter().find(|entry| entry.0 >= count).map_or_else(never, |entry| entry.1)
    }

    /// `shares` are by rising number.
    fn of(mean: Estimate, shares: impl DoubleEndedIterator<Item = (u64, f64)>, evidence: Evidence) -> Self {
        // From the rare end, so that a tiny chance keeps its digits.
        let mut sum = 0.0;
        let add = |(count, share)| {
            sum += share;
            (count, sum)
        };
        let sums: Vec<(u64, f64)> = shares.rev().map(add).collect();
        let at_least = sums.into_iter().rev().map(|(count, part)| (count, evidence.share(part / sum)));
        Self { mean, at_least: at_least.collect() }
    }

    fn of_spread(spread: &Spread, evidence: Evidence) -> Self {
        let mean = evidence.mean(spread.mean, spread.sd).within(0.0, f64::MAX);
        Self::of(mean, spread.histogram.iter().copied(), evidence)
    }
}

/// What figures rest on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    Exact,
    Battles(u64),
}

impl Evidence {
    pub fn share(self, share: f64) -> Estimate {
        match self {
            Self::Exact => Estimate::exact(share.clamp(0.0, 1.0)),
            Self::Battles(runs) => Estimate::wilson(share.clamp(0.0, 1.0), runs),
        }
    }

    pub fn mean(self, mean: f64, sd: f64) -> Estimate {
        match self {
            Self::Exact => Estimate::exact(mean),
            Self::Battles(runs) => Estimate::mean(mean, sd, runs),
        }
    }

    /// The mean of what is gone of a `total`, from that of what is left.
    fn lost(self, total: f64, left: &Moments) -> Estimate {
        self.mean(total - left.mean, left.sd).within(0.0, total)
    }
}

/// What battles have left of the sides, be they sampled or computed.
pub(super) struct Remnants<'a> {
    pub evidence: Evidence,
    pub survivors: &'a [Spread; 2],
    /// Of the battles that each side has won, if any.
    pub if_won: [Option<(Spread, Evidence)>; 2],
    /// These two are of the parts of a `Reading` that have these names.
    pub originals: Option<[Spread; 2]>,
    pub tallies: Vec<Moments>,
}

impl Remnants<'_> {
    pub fn casualties(&self, reader: &Reader) -> [Casualties; 2] {
        Side::BOTH.map(|side| Casualties {
            started: reader.started[side],
            kills: self.losses(side.other(), reader.started[side.other()]),
            survivors: Count::of_spread(&self.survivors[side], self.evidence),
            survivors_if_won: self.if_won[side].as_ref().map(|won| Count::of_spread(&won.0, won.1)),
            cost_lost: self.cost_lost(side, reader),
            units: self.units(side, reader),
        })
    }

    fn losses(&self, side: Side, started: u64) -> Count {
        let left = &self.originals.as_ref().unwrap_or(self.survivors)[side];
        let most_left =
            |least| if self.evidence == Evidence::Exact { least } else { rounded_up(least).min(left.max) };
        let shares = left
            .histogram
            .iter()
            .rev()
            .map(|&(alive, share)| (started.saturating_sub(most_left(alive)), share));
        let moments = Moments { mean: left.mean, sd: left.sd, ..Moments::default() };
        Count::of(self.evidence.lost(started as f64, &moments), shares, self.evidence)
    }

    /// One of the tallies. If they were not taken, it is `each` for every survivor of the side.
    fn tally(&self, at: usize, side: Side, each: f64, reader: &Reader) -> Moments {
        if reader.takes_tallies {
            return self.tallies.get(at).copied().unwrap_or_default();
        }
        let Spread { mean, sd, histogram, .. } = &self.survivors[side];
        let nonzero = histogram.iter().filter(|entry| entry.0 > 0).fold(0.0, |sum, entry| sum + entry.1);
        Moments { mean: mean * each, sd: sd * each, nonzero, ..Moments::default() }
    }

    fn cost_lost(&self, side: Side, reader: &Reader) -> Option<Estimate> {
        let cost = reader.census.as_ref()?.cost(side)? as f64;
        let each = cost / reader.started[side].max(1) as f64;
        Some(self.evidence.lost(cost, &self.tally(side as usize, side, each, reader)))
    }

    fn units(&self, side: Side, reader: &Reader) -> Vec<UnitLosses> {
        let types = reader.census.iter().flat_map(|census| census.types.iter().enumerate());
        let losses = |(at, (&(_, unit), &started)): (usize, (&(Side, &Name), &u64))| {
            let left = self.tally(FIRST_TYPE + at, side, 1.0, reader);
            let lives = self.evidence.share(left.nonzero);
            let lost =
                if started == 1 { lives.opposite() } else { self.evidence.lost(started as f64, &left) };
            UnitLosses { unit: unit.clone(), started, lost, lives }
        };
        types.filter(|(_, (key, started))| key.0 == side && **started > 0).map(losses).collect()
    }
}
