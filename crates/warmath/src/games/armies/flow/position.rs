//! A battle's position, for exact odds.

use super::course::Phase;
use super::{Course, Pairing, State};
use crate::games::armies::Matchup;
use crate::model::{Chance, Positional};
use crate::program;

impl Positional for Matchup {
    fn unleash(&self, state: &mut State) {
        state.field.watchdog.is_off = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        let State { field, progress } = state;
        let opener = if progress.phase == Phase::BeforeDuel { 0 } else { progress.opener as i32 };
        key.push((field.joined() as i32) << 3 | (progress.phase as i32) << 1 | opener);
        if self.rounds.is_some() {
            // With rounds to count, it matters in which one a stalemate is noticed.
            let drift = field.drift().filter(|_| progress.phase == Phase::SecondTurn).unwrap_or(u64::MAX);
            key.extend([field.status.rounds as i32, drift as i32, (drift >> 32) as i32]);
        }
        if self.flow.pairing == Pairing::ByPlace {
            let falls = progress.postponed.iter();
            let postponed =
                falls.flat_map(|fall| [fall.unit, fall.killer, fall.witnesses[0], fall.witnesses[1]]);
            key.extend(
                progress.pair.into_iter().chain(progress.next_pair).chain(postponed).map(|id| id as i32),
            );
            key.push(<program::State>::END_OF_LIST);
        }
        field.write_lines(&self.in_play, self.sizes.iter().sum(), key);
    }

    fn copy_state(&self, from: &State, to: &mut State) {
        to.copy_from(from, self);
    }

    fn outlives_a_stall(&self) -> bool {
        self.flow.pairing == Pairing::ByPlace
    }

    fn stall(&self, state: &mut State, chance: &mut impl Chance) {
        Course::of(self, state, Some(chance), None).give_up_duel();
    }
}
