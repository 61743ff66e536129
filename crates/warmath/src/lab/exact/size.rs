//! Keeps exact odds within their limits of time and memory, and says which one a battle is past.

use super::USE_SAMPLING;
use super::chain::Chain;
use super::explorer::Halt;
use crate::input::diagnostic::Error;
use crate::lab::monitor::Monitor;
use crate::limits;
use crate::model::Allowance;
use crate::text::grouped;

/// A position that waits to be explored is held whole, which takes far more memory than its key.
const MOST_WAITING: usize = 200_000;
const MOST_KEY_NUMBERS: usize = 50_000_000;
/// Each holds a branch.
const MOST_CLASSES: usize = 1_000_000;
/// Between two looks at the stop flag.
const WORK_BETWEEN_LOOKS: u64 = 100_000;

#[derive(Debug, Clone, Copy)]
pub(super) enum TooLarge {
    Positions,
    Moves,
    Branches,
    Dice,
    /// For a lab that would sooner sample.
    Slow,
}

impl From<TooLarge> for Error {
    fn from(reason: TooLarge) -> Self {
        let reason = match reason {
            TooLarge::Positions => {
                format!("it has over {} states, or fewer that are large", grouped(limits::EXACT_STATES))
            }
            TooLarge::Moves => {
                format!("its states lead to each other in over {} ways", grouped(limits::EXACT_MOVES))
            }
            TooLarge::Branches => {
                format!(
                    "trying every way that its dice can fall takes over {} steps",
                    grouped(limits::EXACT_WORK)
                )
            }
            TooLarge::Dice => "some of its dice have too many values to list".to_owned(),
            TooLarge::Slow => "they do not come quickly".to_owned(),
        };
        Self::new(format!("this battle is past the limit for exact odds: {reason}"), USE_SAMPLING)
    }
}

pub(super) struct Meter<'a> {
    monitor: &'a Monitor<'a>,
    work: u64,
    /// At so much work it is time to look at the limit and at the stop flag.
    next_look: u64,
    last_look: u64,
}

/// What so many waiting states count for.
pub(super) fn weight(waiting: usize, fighters: u64) -> usize {
    waiting * (1 + fighters as usize / 16)
}

impl<'a> Meter<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { monitor, work: 0, next_look: 0, last_look: 0 }
    }

    pub fn monitor(&self) -> &'a Monitor<'a> {
        self.monitor
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn start_again(&mut self) {
        *self = Self::new(self.monitor);
    }

    #[inline(always)]
    pub fn charge(&mut self, work: usize) -> Result<(), Halt> {
        self.work += work as u64;
        if self.work >= self.next_look { self.look() } else { Ok(()) }
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Halt> {
        if self.monitor.is_stopped() {
            return Err(Halt::Stopped);
        }
        if self.work > limits::EXACT_WORK {
            return Err(TooLarge::Branches.into());
        }
        if !self.monitor.is_still_quick(self.work - self.last_look) {
            return Err(TooLarge::Slow.into());
        }
        self.last_look = self.work;
        self.next_look = self.work + WORK_BETWEEN_LOOKS;
        Ok(())
    }

    pub fn check_states(&self, chain: &Chain, waiting: usize, fighters: u64) -> Result<(), TooLarge> {
        let is_too_large = chain.states.len() > limits::EXACT_STATES
            || weight(waiting, fighters) > MOST_WAITING
            || chain.keys.len() > MOST_KEY_NUMBERS;
        if is_too_large { Err(TooLarge::Positions) } else { Ok(()) }
    }

    pub fn check_moves(&mut self, chain: &Chain) -> Result<(), Halt> {
        if chain.moves.len() > limits::EXACT_MOVES { Err(TooLarge::Moves.into()) } else { self.charge(0) }
    }

    pub fn check_classes(&self, classes: usize) -> Result<(), TooLarge> {
        if classes > MOST_CLASSES { Err(TooLarge::Branches) } else { Ok(()) }
    }
}

impl Allowance for Meter<'_> {
    /// Once it has said no, every `charge` says why.
    #[inline(always)]
    fn spend(&mut self, work: usize) -> bool {
        self.charge(work).is_ok()
    }
}
