//! A battle's position, for exact odds.

use super::course::Moment;
use super::crossfire::Crossfire;
use super::{Course, Flow, Phases, State};
use crate::games::armies::Matchup;
use crate::model::{Allowance, Chance, Halves, Positional};
use crate::program;

const END_OF_LIST: i32 = <program::State>::END_OF_LIST;

impl Positional for Matchup {
    type Memory = Crossfire;

    fn unleash(&self, state: &mut State) {
        state.field.watchdog.is_off = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        match &self.flow {
            Flow::Duels(_) => state.write_duel(self, key),
            Flow::Phases(phases) => state.write_phase(self, phases, key),
        }
        state.field.write_lines(&self.in_play, self.sizes.iter().sum(), key);
    }

    fn copy_state(&self, from: &State, to: &mut State) {
        to.copy_from(from, self);
    }

    fn takes_notes(&self) -> bool {
        self.in_play.takes_notes()
    }

    fn split(&self, state: &State, memory: &mut Crossfire, allowance: &mut impl Allowance) -> Option<Halves> {
        memory.split(self, state, allowance)
    }

    fn join(&self, state: &mut State, memory: &Crossfire, halves: [u32; 2]) {
        memory.join(self, state, halves);
    }

    fn outlives_a_stall(&self) -> bool {
        self.flow.pairs_by_place()
    }

    fn stall(&self, state: &mut State, chance: &mut impl Chance) {
        Course::of(self, state, Some(chance), None).give_up_duel();
    }
}

impl State {
    #[inline(always)]
    fn write_duel(&self, game: &Matchup, key: &mut Vec<i32>) {
        let Self { field, progress } = self;
        let opener = if progress.moment == Moment::BeforeDuel { 0 } else { progress.opener as i32 };
        key.push((field.joined() as i32) << 3 | (progress.moment as i32) << 1 | opener);
        self.write_round(game, progress.moment == Moment::SecondTurn, key);
        if game.flow.pairs_by_place() {
            let falls = progress.postponed.iter();
            let postponed =
                falls.flat_map(|fall| [fall.unit, fall.killer, fall.witnesses[0], fall.witnesses[1]]);
            key.extend(
                progress.pair.into_iter().chain(progress.next_pair).chain(postponed).map(|id| id as i32),
            );
            key.push(END_OF_LIST);
        }
    }

    #[inline(never)]
    fn write_phase(&self, game: &Matchup, flow: &Phases, key: &mut Vec<i32>) {
        let schedule = &self.progress.schedule;
        if self.field.status.is_over() {
            return;
        }
        key.push(self.field.joined() as i32);
        self.write_round(game, schedule.stage > flow.round_start || !schedule.actors.is_empty(), key);
        self.write_schedule(game, key);
    }

    #[inline(always)]
    fn write_round(&self, game: &Matchup, is_within_round: bool, key: &mut Vec<i32>) {
        if game.counts_rounds {
            // With rounds to count, it matters in which one a stalemate is noticed.
            let drift = self.field.drift().filter(|_| is_within_round).unwrap_or(u64::MAX);
            key.extend([self.field.status.rounds as i32, drift as i32, (drift >> 32) as i32]);
        }
    }

    /// Who is to act, and what is still to be settled, in a flow with phases.
    pub(super) fn write_schedule(&self, game: &Matchup, key: &mut Vec<i32>) {
        let Self { field, progress } = self;
        let schedule = &progress.schedule;
        let has_begun = progress.moment != Moment::BeforeBattle;
        key.push(
            (schedule.stage as i32) << 2
                | i32::from(has_begun) << 1
                | (progress.opener as i32 & i32::from(has_begun)),
        );
        for actor in schedule.actors.iter().filter(|actor| !field.unit(actor.id).has_left()) {
            key.extend([actor.id as i32, (actor.strikes as i32) << 1 | i32::from(actor.has_begun)]);
        }
        key.push(END_OF_LIST);
        for kept in &schedule.kept_orders {
            key.extend(kept.ids.iter().filter(|&&id| !field.unit(id).has_left()).map(|&id| id as i32));
            key.push(END_OF_LIST);
        }
        key.push(END_OF_LIST - 1);
        field.write_unsettled(&game.in_play, key);
    }
}
