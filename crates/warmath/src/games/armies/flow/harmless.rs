//! Ends a battle in phases in which nobody can ever be hurt, however the dice fall.
//!
//! A round without chance that changes nothing shows that by itself. After rounds with chance, a copy of the
//! battle is played on every branch, until a unit changes or the branches run out.

use std::collections::HashSet;

use super::course::{Course, Progress, State};
use crate::games::armies::Matchup;
use crate::model::Branches;
use crate::program::{self, Units, Variant};

/// It is tried after so many rounds without progress. Sooner would slow every battle in which strikes miss.
const QUIET_ROUNDS: [u64; 3] = [3, 30, 300];
/// Steps times units. Past it, the watchdog is left to end the battle.
const MOST_WORK: u64 = 4_000_000;

impl<V: Variant> Course<'_, V> {
    /// Asked at the end of a round.
    #[inline(always)]
    pub(super) fn is_harmless_by_now(&self) -> bool {
        let state = &self.executor.state;
        let quiet_rounds = state.watchdog.quiet_rounds();
        if self.progress.schedule.is_rehearsal {
            false
        } else if state.status.rounds == 1 {
            self.game.is_harmless()
        } else {
            QUIET_ROUNDS.contains(&quiet_rounds) && rehearse(self.game, state, &self.progress)
        }
    }
}

impl Matchup {
    /// Whether nobody can be hurt from the very start.
    fn is_harmless(&self) -> bool {
        *self.harmless.get_or_init(|| {
            if self.is_too_large_to_rehearse() {
                return false;
            }
            let mut state = State::default();
            Course::of(self, &mut state, None, None).deploy();
            rehearse(self, &state.field, &state.progress)
        })
    }

    /// Each unit takes a step at the least.
    fn is_too_large_to_rehearse(&self) -> bool {
        self.sizes.iter().sum::<u64>().pow(2) > MOST_WORK
    }
}

/// Whether every unit is sure to stay as it is.
#[inline(never)]
fn rehearse(game: &Matchup, field: &program::State<impl Units>, progress: &Progress) -> bool {
    let units = u64::from(field.joined());
    if game.in_play.reads_round() || units.pow(2) > MOST_WORK {
        return false;
    }
    let mut first = State::default();
    first.field.copy_from(field, &game.in_play);
    first.progress.copy_from(progress, game);
    first.progress.schedule.is_rehearsal = true;
    stays_the_same(game, first, MOST_WORK / units.max(1))
}

fn stays_the_same(game: &Matchup, mut first: State, mut steps_left: u64) -> bool {
    first.field.watchdog.is_off = true;
    let (mut lines, mut key) = (Vec::new(), Vec::new());
    first.field.write_lines(&game.in_play, 0, &mut lines);
    let (mut seen, mut unexplored) = (HashSet::new(), vec![first]);
    let (mut branches, mut next) = (Branches::default(), State::default());
    while let Some(state) = unexplored.pop() {
        loop {
            next.copy_from(&state, game);
            branches.rewind();
            Course::of(game, &mut next, Some(&mut branches), None).play_one_step();
            key.clear();
            next.field.write_lines(&game.in_play, 0, &mut key);
            let status = &next.field.status;
            let is_decided = status.winner.is_some() || status.fault.is_some();
            if key != lines || is_decided || branches.is_too_wide || steps_left == 0 {
                return false;
            }
            steps_left -= 1;
            key.clear();
            next.write_schedule(game, &mut key);
            if !status.is_over() && !seen.contains(&key) {
                seen.insert(key.clone());
                unexplored.push(next.clone());
            }
            if !branches.advance() {
                break;
            }
        }
    }
    true
}
