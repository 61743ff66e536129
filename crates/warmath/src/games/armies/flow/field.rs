//! Follows a battle on a map. A step is the choice of a round's order, or one strike; a unit's move comes with
//! its first.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Phases;
use super::course::{Course, Moment, State};
use super::rounds::Actor;
use crate::games::armies::Matchup;
use crate::games::armies::battlefield::Battlefield;
use crate::model::{Ending, Side};
use crate::program::{Id, NOBODY, Variant};
use crate::rules::Trigger;

/// A trial is given up after so much of the work that `limits::MAP_WORK` counts.
const TRIAL_WORK: u64 = 100_000_000;
const TRIAL_STEPS: u32 = 1_000_000;

/// Whether a trial of the battle ends in a stalemate with nobody hurt, and nobody in reach of an enemy.
pub(crate) fn never_meet(game: &Matchup) -> bool {
    let mut state = State::default();
    let mut course = Course::of(game, &mut state, None, None);
    course.deploy();
    course.executor.seed(0);
    for _ in 0..TRIAL_STEPS {
        course.play_one_step();
        let state = &course.executor.state;
        let is_quiet = state.watchdog.quiet_rounds() == state.status.rounds;
        if state.status.is_over() || !is_quiet || state.work_on_map() > TRIAL_WORK {
            break;
        }
    }
    let executor = &mut course.executor;
    let everyone: Vec<Id> = Side::BOTH.into_iter().flat_map(|side| executor.state.ids(side)).collect();
    executor.state.status.ending == Some(Ending::Stalemate)
        && executor.state.watchdog.quiet_rounds() == executor.state.status.rounds
        && !everyone.into_iter().any(|id| executor.is_on_post(id))
}

impl<V: Variant> Course<'_, V> {
    #[inline(never)]
    pub(super) fn play_on_map(&mut self, flow: &Phases, field: &Battlefield, pause: &AtomicBool) {
        while !self.executor.is_over() {
            self.step_on_map(flow, field);
            if pause.load(Relaxed) {
                return;
            }
        }
    }

    #[inline(always)]
    fn step_on_map(&mut self, flow: &Phases, field: &Battlefield) {
        if self.progress.moment == Moment::BeforeBattle {
            return self.start_phases(flow);
        }
        if self.progress.schedule.actors.is_empty() {
            self.open_round(flow);
        } else {
            self.act_on_map(flow, field);
        }
        let actors = &mut self.progress.schedule.actors;
        while actors.pop_if(|actor| !self.executor.is_alive(actor.id)).is_some() {}
        if actors.is_empty() && !self.executor.is_over() {
            self.close_round(flow, field);
        }
    }

    fn open_round(&mut self, flow: &Phases) {
        self.executor.begin_round();
        let mut ids = std::mem::take(&mut self.progress.scratch);
        ids.clear();
        ids.extend(Side::BOTH.into_iter().flat_map(|side| self.executor.state.ids(side)));
        let has_initiative = self.game.in_play.hears(Trigger::Duel);
        let is_shuffled = self.game.rules.field.manner.draws_ties;
        let is_unordered = is_shuffled && !has_initiative && self.executor.shortcuts().is_some();
        if !is_shuffled {
            ids.sort_unstable_by_key(|&id| self.executor.state.cell(id));
        } else if !is_unordered {
            self.executor.draw_aside(|executor| executor.shuffle(&mut ids));
        }
        if has_initiative {
            self.sort_by_initiative(&mut ids);
        }
        let schedule = &mut self.progress.schedule;
        (schedule.is_unordered, schedule.has_moved) = (is_unordered, false);
        schedule.actors.extend(ids.iter().rev().map(|&id| Actor { id, strikes: 1, has_begun: false }));
        self.progress.scratch = ids;
        self.settle_on_map(flow);
    }

    /// Every unit has its `duel` as a round begins.
    #[inline(never)]
    fn sort_by_initiative(&mut self, ids: &mut [Id]) {
        ids.sort_by_cached_key(|&id| {
            let is_due = self.executor.is_alive(id) && !self.executor.is_over();
            Reverse(is_due.then(|| self.executor.raise_on_map(Trigger::Duel, id, 0)).flatten().unwrap_or(0))
        });
    }

    /// The next actor's next strike, with the beginning or the end of its turn.
    #[inline(always)]
    fn act_on_map(&mut self, flow: &Phases, field: &Battlefield) {
        if !V::IS_LEAN && self.progress.schedule.is_unordered {
            self.draw_next_actor();
        }
        let Some(Actor { id, mut strikes, has_begun }) = self.progress.schedule.actors.pop() else { return };
        let unit = self.executor.state.unit(id);
        let tactics = field.tactics[unit.template as usize];
        self.progress.schedule.acting = unit.side;
        if !has_begun {
            let turn = self.executor.begin_turn_on_map(id);
            strikes = turn.unwrap_or(0);
            if self.goes_on(flow, id) && turn.is_some() {
                self.progress.schedule.has_moved |= self.executor.walk_on_map(id, tactics.stance);
            }
        }
        let has_struck = strikes > 0 && self.goes_on(flow, id) && self.strike_in_reach(id, tactics.pick);
        if has_struck && strikes > 1 && self.goes_on(flow, id) && self.executor.spend(1, None) {
            return self.progress.schedule.actors.push(Actor { id, strikes: strikes - 1, has_begun: true });
        }
        if self.goes_on(flow, id) {
            self.executor.end_turn_on_map(id);
            self.settle_on_map(flow);
        }
    }

    /// False if it has no attack, or nobody to strike at.
    #[inline(always)]
    fn strike_in_reach(&mut self, striker: Id, pick: usize) -> bool {
        let executor = &mut self.executor;
        let victim =
            if executor.is_armed(striker) { executor.choose_in_reach(striker, pick) } else { NOBODY };
        if victim == NOBODY {
            return false;
        }
        let victim = executor.aim_at(striker, victim);
        if executor.is_alive(striker) && !executor.is_over() {
            executor.strike_at(striker, victim, false);
        }
        true
    }

    /// Settles any deaths, and tells whether a unit's turn can go on.
    #[inline(always)]
    fn goes_on(&mut self, flow: &Phases, id: Id) -> bool {
        self.settle_on_map(flow) && self.executor.is_alive(id)
    }

    /// Returns whether the battle goes on.
    #[inline(always)]
    fn settle_on_map(&mut self, flow: &Phases) -> bool {
        self.executor.count_draw_if_changed();
        self.settle_if_due(flow, &flow.phases[0])
    }

    fn close_round(&mut self, flow: &Phases, field: &Battlefield) {
        let executor = &mut self.executor;
        let is_at_rest = !self.progress.schedule.has_moved && executor.state.watchdog.quiet_rounds() > 0;
        if executor.is_marching_in_vain(field.map.grid.area() as u64)
            || (is_at_rest && executor.are_strikes_in_vain())
        {
            executor.end(Ending::Stalemate);
        }
        self.stop_at_limit(flow);
    }
}
