//! Ends battles that would go on for ever.
//!
//! What it counts is history, and no part of a game's position: exact odds switch it off.

/// So many rounds without progress make a stalemate.
pub(crate) const PATIENCE: u64 = 1_000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Watchdog {
    quiet_rounds: u64,
    pub is_off: bool,
}

impl Watchdog {
    /// Notes a death, or a new low in somebody's health.
    #[inline]
    pub fn note_progress(&mut self) {
        self.quiet_rounds = 0;
    }

    #[inline]
    pub fn begin_round(&mut self) {
        self.quiet_rounds += 1;
    }

    /// Rounds since the last progress. It is 0 throughout while the watchdog is off.
    pub fn quiet_rounds(&self) -> u64 {
        if self.is_off { 0 } else { self.quiet_rounds }
    }

    /// Asked at the end of a round.
    #[inline]
    pub fn is_stalled(&self) -> bool {
        self.is_stalled_with(1)
    }

    /// Where so many rounds may pass before anybody can strike.
    pub fn is_stalled_after(&self, rounds: u64) -> bool {
        self.quiet_rounds() >= PATIENCE + rounds
    }

    /// Where it takes so many rounds for everybody to have had a turn.
    #[inline]
    pub fn is_stalled_with(&self, rounds_a_turn: u64) -> bool {
        self.quiet_rounds >= PATIENCE * rounds_a_turn && !self.is_off
    }
}
