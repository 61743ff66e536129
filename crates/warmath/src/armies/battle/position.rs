//! A battle's position, for exact odds.

use super::state::Phase;
use super::{Play, State};
use crate::armies::{Matchup, Mode};
use crate::engine::{Chance, Positional, Side, Unwatched};

/// Closes a list within a key. No id, column or profile has this number.
const END: i32 = -2;

impl Positional for Matchup {
    fn unleash(&self, state: &mut State) {
        state.watchdog.is_off = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        let opener = if state.phase == Phase::BeforeDuel { 0 } else { state.opener as i32 };
        key.push((state.units.len() as i32) << 3 | (state.phase as i32) << 1 | opener);
        if self.rounds.is_some() {
            // With rounds to count, it matters in which one a stalemate is noticed.
            let drift = if state.round_had_chance || state.phase != Phase::SecondTurn {
                u64::MAX
            } else {
                state.drift
            };
            key.extend([state.status.rounds as i32, drift as i32, (drift >> 32) as i32]);
        }
        if self.mode == Mode::Straight {
            key.extend(state.pair.iter().chain(&state.next_pair).map(|&id| id as i32));
            key.extend(
                state
                    .postponed
                    .iter()
                    .flat_map(|fall| [fall.unit, fall.killer, fall.witnesses[0], fall.witnesses[1]])
                    .map(|id| id as i32),
            );
            key.push(END);
        }
        for side in Side::BOTH {
            for id in state.ids(side) {
                let unit = &state.units[id as usize];
                key.extend([id as i32, unit.health.max(0)]);
                if u64::from(id) >= self.sizes[0] + self.sizes[1] {
                    key.push(unit.profile as i32);
                }
                if unit.row as usize >= self.rows.len() {
                    let (own, usual) =
                        (&state.numbers[unit.row as usize..], &self.profiles[unit.profile as usize].row);
                    let changed = (0..usual.len()).filter(|&column| own[column] != usual[column]);
                    key.extend(changed.flat_map(|column| [END - 1 - column as i32, own[column]]));
                }
            }
            key.push(END);
        }
    }

    fn copy_state(from: &State, to: &mut State) {
        to.copy_from(from);
    }

    fn outlives_a_stall(&self) -> bool {
        self.mode == Mode::Straight
    }

    fn stall(&self, state: &mut State, chance: &mut impl Chance) {
        Play { game: self, state, chance, observer: &mut Unwatched }.stall();
    }
}
