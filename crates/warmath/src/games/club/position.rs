//! What tells one position of the club from another, for exact odds.

use super::Club;
use super::state::State;
use crate::model::{Positional, Side};

impl Positional for Club {
    type Memory = ();

    fn unleash(&self, state: &mut State) {
        state.is_unleashed = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        let (rounds, answering) = (
            self.rounds.map_or(0, |_| state.status.rounds),
            state.answering.map_or(-1, |class| class as i32),
        );
        key.extend([
            rounds as i32,
            state.waiting.start as i32,
            state.challenger.body.health,
            answering,
            state.has_just_swapped.into(),
        ]);
        self.each_living(state, Side::B, |class, health| key.extend([class as i32, health]));
    }

    fn copy_state(&self, from: &State, to: &mut State) {
        to.clone_from(from);
    }
}
