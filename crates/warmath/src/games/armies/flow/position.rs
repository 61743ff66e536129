//! A battle's position, for exact odds.

use super::course::Moment;
use super::crossfire::Crossfire;
use super::places::Places;
use super::plain_duels::PlainDuels;
use super::{Course, Flow, Phases, State};
use crate::games::armies::Matchup;
use crate::model::{Allowance, Chance, Halves, Positional};
use crate::program::{self, Id};

const END_OF_LIST: i32 = <program::State>::END_OF_LIST;

/// What any step in phases costs, in the units of `limits::EXACT_WORK`.
const STEP_WORK: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    crossfire: Crossfire,
    duels: PlainDuels,
    places: Places,
}

impl Positional for Matchup {
    type Memory = Memory;

    fn unleash(&self, state: &mut State) {
        state.field.watchdog.is_off = true;
    }

    fn write_position(&self, state: &State, key: &mut Vec<i32>) {
        match &self.flow {
            Flow::Duels(_) => state.write_duel(self, key),
            Flow::Phases(phases) => state.write_phase(self, phases, |id| id as i32, key),
        }
        state.field.write_lines(&self.in_play, self.sizes.iter().sum(), key);
        if self.field.is_some() && !state.field.status.is_over() {
            state.field.write_cells(key);
        }
    }

    #[inline(always)]
    fn write_likeness(&self, state: &State, memory: &mut Memory, key: &mut Vec<i32>) {
        match &self.flow {
            Flow::Phases(phases) if !self.has_formations && self.field.is_none() => {
                state.write_by_place(self, phases, memory, key)
            }
            _ => self.write_position(state, key),
        }
    }

    fn copy_state(&self, from: &State, to: &mut State) {
        to.copy_from(from, self);
    }

    /// Duels are charged as they always were, so that none that could be solved is refused.
    #[inline(always)]
    fn work_of_step(&self, from: &State, to: &State) -> usize {
        let on_map =
            || (self.weight_of_ground() + to.field.work_on_map() - from.field.work_on_map()) as usize;
        self.flow.phases().map_or(0, |_| to.work_since(from) + self.field.as_ref().map_or(0, |_| on_map()))
    }

    fn weight_of_ground(&self) -> u64 {
        self.field.as_ref().map_or(0, |field| field.map.grid.bits() as u64 / 12)
    }

    fn takes_notes(&self) -> bool {
        self.in_play.takes_notes()
    }

    #[inline(always)]
    fn may_split(&self, state: &State) -> bool {
        match self.flow {
            Flow::Duels(_) => self.plain_turn_at(state).is_some(),
            Flow::Phases(_) => self.crossfire_at(state).is_some(),
        }
    }

    fn split(
        &self,
        state: &State,
        memory: &mut Memory,
        allowance: &mut impl Allowance,
    ) -> Option<Vec<Halves>> {
        match self.flow {
            _ if !self.may_split(state) => None,
            Flow::Duels(_) => memory.duels.split(self, state, allowance).map(|halves| vec![halves]),
            Flow::Phases(_) => memory.crossfire.split(self, state, allowance),
        }
    }

    fn join(&self, state: &mut State, memory: &Memory, halves: [u32; 2]) {
        match self.flow {
            Flow::Duels(_) => memory.duels.join(self, state, halves),
            Flow::Phases(_) => memory.crossfire.join(self, state, halves),
        }
    }

    fn outlives_a_stall(&self) -> bool {
        self.flow.pairs_by_place()
    }

    fn stall(&self, state: &mut State, chance: &mut impl Chance) {
        Course::of(self, state, Some(chance), None).give_up_duel();
    }
}

impl State {
    /// What it has cost to come here by a step in phases, beside draws and the key.
    pub(super) fn work_since(&self, earlier: &Self) -> usize {
        STEP_WORK + self.field.joined() as usize + self.field.steps_since(&earlier.field)
    }

    #[inline(always)]
    fn write_duel(&self, game: &Matchup, key: &mut Vec<i32>) {
        let Self { field, progress } = self;
        let opener = if progress.moment == Moment::BeforeDuel { 0 } else { progress.opener as i32 };
        key.push((field.joined() as i32) << 3 | (progress.moment as i32) << 1 | opener);
        self.write_round(game, progress.moment == Moment::SecondTurn, key);
        if !progress.strikers.is_empty() {
            key.push(END_OF_LIST - 1);
            key.extend(progress.strikers.iter().flat_map(|&(id, strikes)| [id as i32, strikes as i32]));
            key.push(END_OF_LIST);
        }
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
    fn write_by_place(&self, game: &Matchup, flow: &Phases, memory: &mut Memory, key: &mut Vec<i32>) {
        // A drift is a sum over ids.
        if game.counts_rounds
            && self.is_within_round(flow)
            && self.field.drift().is_some_and(|drift| drift != 0)
        {
            key.push(END_OF_LIST);
            return game.write_position(self, key);
        }
        let places = &mut memory.places;
        places.number(game, self);
        self.write_phase(game, flow, |id| places.of(id), key);
        places.write_lines(game, &self.field, key);
    }

    #[inline(never)]
    fn write_phase(&self, game: &Matchup, flow: &Phases, name: impl Fn(Id) -> i32, key: &mut Vec<i32>) {
        if self.field.status.is_over() {
            return;
        }
        key.push(self.field.joined() as i32);
        self.write_round(game, self.is_within_round(flow), key);
        self.write_schedule(game, name, key);
    }

    fn is_within_round(&self, flow: &Phases) -> bool {
        let schedule = &self.progress.schedule;
        !self.field.status.is_over() && (schedule.stage > flow.round_start || !schedule.actors.is_empty())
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
    pub(super) fn write_schedule(&self, game: &Matchup, name: impl Fn(Id) -> i32, key: &mut Vec<i32>) {
        let Self { field, progress } = self;
        let schedule = &progress.schedule;
        let has_begun = progress.moment != Moment::BeforeBattle;
        key.push(
            (schedule.stage as i32) << 2
                | i32::from(has_begun) << 1
                | (progress.opener as i32 & i32::from(has_begun)),
        );
        let start = key.len();
        for actor in schedule.actors.iter().filter(|actor| !field.unit(actor.id).has_left()) {
            match actor.has_begun {
                true => key.extend([END_OF_LIST - 1 - actor.strikes as i32, name(actor.id)]),
                false => key.push(name(actor.id) << 1 | actor.strikes as i32),
            }
        }
        if schedule.is_unordered {
            let waiting = key[start..].iter().take_while(|&&number| number >= 0).count();
            key[start..start + waiting].sort_unstable();
        }
        key.push(END_OF_LIST);
        for kept in &schedule.kept_orders {
            key.extend(kept.ids.iter().filter(|&&id| !field.unit(id).has_left()).map(|&id| name(id)));
            key.push(END_OF_LIST);
        }
        key.push(END_OF_LIST - 1);
        field.write_unsettled(&game.in_play, name, key);
    }
}
