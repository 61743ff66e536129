//! The course of a battle: duels, rounds and endings.

use super::state::Phase;
use super::{NOBODY, Play};
use crate::armies::Mode;
use crate::engine::{Chance, Ending, Event, Observer, Side};
use crate::rules::Trigger;

impl<C: Chance, O: Observer> Play<'_, C, O> {
    pub(super) fn take_the_field(&mut self) {
        self.state.reset(&self.game.rows);
        self.state.units.reserve(self.game.sizes.iter().sum::<u64>() as usize);
        let mut first_profile = 0;
        for (side, lineup) in Side::BOTH.into_iter().zip(&self.game.lineups) {
            for run in &lineup.runs {
                for _ in 0..run.count {
                    self.join(side, first_profile + run.profile, self.state.lines[side].back);
                }
            }
            first_profile += lineup.profiles.len() as u32;
            self.state.lines[side].commanders.reverse();
        }
        self.index_if_long();
        Side::BOTH.into_iter().for_each(|side| self.arrange(side));
    }

    /// One turn, with whatever comes before and after it.
    #[inline]
    pub(super) fn step(&mut self) {
        let phase = self.state.phase;
        if phase == Phase::BeforeBattle {
            Side::BOTH.into_iter().for_each(|side| self.fire_for_each(Trigger::Start, side));
            self.settle();
            return self.line_up();
        }
        if phase != Phase::SecondTurn {
            self.begin_round();
        }
        if phase == Phase::BeforeDuel {
            self.open_duel();
        }
        if !self.state.is_duel_over {
            self.turn(if phase == Phase::SecondTurn { self.state.opener.other() } else { self.state.opener });
        }
        if self.state.is_duel_over {
            self.end_duel();
        } else if phase == Phase::SecondTurn {
            self.end_round();
        } else {
            self.state.phase = Phase::SecondTurn;
        }
    }

    fn begin_round(&mut self) {
        let state = &mut *self.state;
        state.status.rounds += 1;
        state.watchdog.begin_round();
        (state.drift, state.round_had_chance) = (0, false);
        self.observer.see(|| Event::Round { number: state.status.rounds });
    }

    fn end_round(&mut self) {
        self.state.phase = Phase::FirstTurn;
        let changed_nothing = self.state.drift == 0 && !self.state.round_had_chance;
        if changed_nothing || self.state.watchdog.is_stalled() {
            self.stall();
        } else if self.is_out_of_rounds() {
            self.stop(Ending::Limit);
        }
    }

    /// The duel is going nowhere.
    pub(super) fn stall(&mut self) {
        if self.game.mode == Mode::Straight { self.end_duel() } else { self.stop(Ending::Stalemate) }
    }

    fn is_out_of_rounds(&self) -> bool {
        let backstop = if self.state.watchdog.is_off { u64::MAX } else { self.game.backstop };
        self.state.status.rounds >= self.game.rounds.unwrap_or(backstop)
    }

    fn open_duel(&mut self) {
        let pair = self.state.next_pair;
        self.state.pair = pair;
        self.state.next_pair = pair.map(|id| self.unit(id).behind);
        (self.state.is_duel_over, self.state.is_pair_alone) = (false, self.game.mode == Mode::Straight);
        self.observer.see(|| Event::Engaged { first: pair[0], second: pair[1] });
        let [a, b] = Side::BOTH.map(|side| self.fire_own(Trigger::Duel, pair[side], 0).unwrap_or(0));
        self.state.opener = if b > a { Side::B } else { Side::A };
        self.settle();
    }

    fn end_duel(&mut self) {
        if self.game.mode != Mode::Straight {
            return self.line_up();
        }
        self.state.watchdog.note_progress();
        if !self.state.next_pair.contains(&NOBODY) {
            self.state.phase = Phase::BeforeDuel;
            if self.is_out_of_rounds() {
                self.stop(Ending::Limit);
            }
        } else if self.state.postponed.is_empty() {
            self.stop(Ending::Stalemate);
        } else {
            self.settle_postponed();
            self.line_up();
        }
    }

    /// Sends in the front units, unless the battle is over.
    fn line_up(&mut self) {
        self.state.phase = Phase::BeforeDuel;
        self.state.next_pair = Side::BOTH.map(|side| self.state.lines[side].front);
        if self.state.next_pair.contains(&NOBODY) || self.is_out_of_rounds() {
            self.stop(Ending::Limit);
        }
    }

    /// Ends the battle: with `ending`, unless a side turns out to have nobody left.
    pub(super) fn stop(&mut self, ending: Ending) {
        self.settle_postponed();
        let standing = Side::BOTH.map(|side| self.state.lines[side].length > 0);
        self.state.status.judge(standing, self.observer);
        self.state.status.end(ending, self.observer);
    }
}
