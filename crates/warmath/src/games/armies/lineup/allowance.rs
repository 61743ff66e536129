//! Bounds the time and memory that a scenario's armies take to muster.
//!
//! Groups, weapons and stats multiply, so a short text could ask for gigabytes within every other limit.

use super::{Body, Squad};
use crate::games::armies::definitions::Rules;
use crate::limits;
use crate::text::grouped;

/// A step stands for about eight bytes that are kept.
const ENTRY: u64 = 80;
const STAT: u64 = 6;
const WEAPON: u64 = 20;
const CHANGE: u64 = 5;

/// The steps that have been taken so far.
#[derive(Debug, Default)]
pub(crate) struct Allowance(u64);

/// The allowance is used up.
pub(super) struct Overdrawn;

impl Overdrawn {
    pub const HELP: &str = "use fewer armies, entries or weapons, or repeat mixed groups less often";

    pub fn message(self) -> String {
        format!("the armies are past the limit of {} steps to muster", grouped(limits::MUSTER_WORK))
    }
}

impl Allowance {
    /// Pays for an entry of a unit that has so many stats.
    pub(super) fn entry(&mut self, rules: &Rules, stats: usize) -> Result<(), Overdrawn> {
        self.spend(ENTRY + 2 * rules.layout.row_length as u64 + STAT * stats as u64)
    }

    /// Pays for setting stats and handing out weapons throughout a squad.
    pub(super) fn change(&mut self, squad: &Squad, stats: usize, weapons: u64) -> Result<(), Overdrawn> {
        self.spend(entries(squad) * (CHANGE + STAT * stats as u64 + WEAPON * weapons))
    }

    /// Pays for standing the squads in line.
    pub(super) fn line_up(&mut self, squads: &[Squad]) -> Result<(), Overdrawn> {
        self.spend(runs(squads))
    }

    fn spend(&mut self, steps: u64) -> Result<(), Overdrawn> {
        self.0 = self.0.saturating_add(steps);
        if self.0 > limits::MUSTER_WORK { Err(Overdrawn) } else { Ok(()) }
    }
}

fn entries(squad: &Squad) -> u64 {
    match &squad.body {
        Body::Unit(_) => 1,
        Body::Group(members) => 1 + members.iter().map(entries).sum::<u64>(),
    }
}

fn runs(squads: &[Squad]) -> u64 {
    let runs_of = |squad: &Squad| match &squad.body {
        Body::Unit(_) => squad.count.min(1),
        Body::Group(members) => squad.count.saturating_mul(runs(members)),
    };
    squads.iter().map(runs_of).fold(0, u64::saturating_add)
}
