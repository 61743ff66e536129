//! Ends a battle in phases in which nobody can ever be hurt, however the dice fall.
//!
//! A round without chance that changes nothing shows that by itself, and among plain units their figures do.
//! Otherwise a copy of the battle is rehearsed on every branch of chance, until a unit changes or none is left.

use std::collections::HashSet;

use super::Phases;
use super::course::{Course, Progress, State};
use crate::games::armies::Matchup;
use crate::model::Branches;
use crate::program::{self, Units, Variant};

/// It is rehearsed after so many rounds without progress. Sooner would slow every battle in which strikes miss.
const QUIET_ROUNDS: [u64; 3] = [3, 30, 300];
/// Steps times units, once for a matchup and each time within a battle. Past it, the watchdog ends the battle.
const WORK_AT_START: u64 = 4_000_000;
const WORK_IN_BATTLE: u64 = 100_000;
/// For each unit. Playing on by luck finds a change far sooner than trying every branch in order.
const TRIAL_STEPS: u64 = 40;

impl<V: Variant> Course<'_, V> {
    /// Asked at the end of a round.
    #[inline(always)]
    pub(super) fn is_harmless_by_now(&self, flow: &Phases) -> bool {
        let state = &self.executor.state;
        let quiet_rounds = state.watchdog.quiet_rounds();
        if self.progress.schedule.is_rehearsal {
            false
        } else if quiet_rounds == 1 && !flow.has_actions && self.executor.are_strikes_in_vain() {
            true
        } else if state.status.rounds == 1 {
            self.game.is_harmless()
        } else {
            QUIET_ROUNDS.contains(&quiet_rounds) && rehearse(self.game, state, &self.progress, WORK_IN_BATTLE)
        }
    }
}

impl Matchup {
    /// Whether nobody can be hurt from the very start.
    fn is_harmless(&self) -> bool {
        *self.harmless.get_or_init(|| {
            if is_too_large(self.sizes.iter().sum(), WORK_AT_START) {
                return false;
            }
            let mut state = State::default();
            Course::of(self, &mut state, None, None).deploy();
            rehearse(self, &state.field, &state.progress, WORK_AT_START)
        })
    }
}

/// Each unit takes a step at the least.
fn is_too_large(units: u64, work: u64) -> bool {
    units.pow(2) > work
}

/// Whether every unit is sure to stay as it is.
#[inline(never)]
fn rehearse(game: &Matchup, field: &program::State<impl Units>, progress: &Progress, work: u64) -> bool {
    let units = u64::from(field.joined());
    if game.in_play.reads_round() || is_too_large(units, work) {
        return false;
    }
    let mut first = State::default();
    first.field.copy_from(field, &game.in_play);
    first.field.watchdog.is_off = true;
    first.progress.copy_from(progress, game);
    first.progress.schedule.is_rehearsal = true;
    let steps = work / units.max(1);
    !changes_by_luck(game, first.clone(), steps.min(TRIAL_STEPS * units))
        && stays_the_same(game, first, steps)
}

fn changes_by_luck(game: &Matchup, mut state: State, steps: u64) -> bool {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    state.field.write_lines(&game.in_play, 0, &mut before);
    let mut course = Course::of(game, &mut state, None, None);
    course.executor.seed(0);
    (0..steps).any(|_| {
        course.play_one_step();
        after.clear();
        course.executor.state.write_lines(&game.in_play, 0, &mut after);
        after != before
    })
}

fn stays_the_same(game: &Matchup, first: State, mut steps_left: u64) -> bool {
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
            next.write_schedule(game, |id| id as i32, &mut key);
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
