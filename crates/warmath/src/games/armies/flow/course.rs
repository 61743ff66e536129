//! A battle that is being played, in any flow.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::formation::Command;
use super::rounds::Schedule;
use super::{Flow, Phases};
use crate::games::armies::Matchup;
use crate::model::{Chance, Event, Side};
use crate::program::{self, Executor, Fall, Full, Id, ManyUnits, NOBODY, Striker, Units, Variant};

/// Everything that changes in a battle of armies.
#[derive(Debug, Clone, Default)]
pub(crate) struct State<U: Units = ManyUnits> {
    pub field: program::State<U>,
    pub(super) progress: Progress,
}

/// How far the flow has got.
#[derive(Debug, Clone, Default)]
pub(crate) struct Progress {
    pub(super) moment: Moment,
    pub(super) opener: Side,
    pub(super) pair: [Id; 2],
    pub(super) next_pair: [Id; 2],
    pub(super) is_duel_over: bool,
    /// Where exact odds have paused within a turn: those who have yet to strike in it, the next one last.
    pub(super) strikers: Vec<Striker>,
    /// Deaths that wait for the end of all the duels.
    pub(super) postponed: Vec<Fall>,
    pub(super) schedule: Schedule,
    pub(super) commands: [Command; 2],
    /// Working memory.
    pub(super) scratch: Vec<Id>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Moment {
    #[default]
    BeforeBattle,
    BeforeDuel,
    FirstTurn,
    SecondTurn,
    /// The `Schedule` has the rest.
    InPhases,
}

impl Progress {
    pub(super) fn copy_from(&mut self, other: &Self, game: &Matchup) {
        self.moment = other.moment;
        self.opener = other.opener;
        self.pair = other.pair;
        self.next_pair = other.next_pair;
        self.is_duel_over = other.is_duel_over;
        if !(self.postponed.is_empty() && other.postponed.is_empty()) {
            self.postponed.clone_from(&other.postponed);
        }
        if !(self.strikers.is_empty() && other.strikers.is_empty()) {
            self.strikers.clone_from(&other.strikers);
        }
        if game.flow.phases().is_some() {
            self.schedule.copy_from(&other.schedule);
        }
        if game.has_formations {
            self.commands.iter_mut().zip(&other.commands).for_each(|(own, other)| own.copy_from(other));
        }
    }
}

impl State {
    /// Between steps, makes it the same battle as `other`, without allocating.
    pub fn copy_from(&mut self, other: &Self, game: &Matchup) {
        self.field.copy_from(&other.field, &game.in_play);
        self.progress.copy_from(&other.progress, game);
    }
}

/// A battle that is being played.
pub(crate) struct Course<'a, V: Variant> {
    pub executor: Executor<'a, V>,
    pub(super) progress: V::Holding<'a, Progress>,
    pub(super) game: &'a Matchup,
}

impl<'a> Course<'a, Full> {
    /// Without a `chance`, it draws from the seed that its executor is given.
    #[inline(always)]
    pub fn of(
        game: &'a Matchup,
        state: &'a mut State,
        chance: Option<&'a mut dyn Chance>,
        watcher: Option<&'a mut dyn FnMut(&Event)>,
    ) -> Self {
        let executor = Executor::new(&game.in_play, &mut state.field, chance, watcher);
        Self { executor, progress: &mut state.progress, game }
    }
}

impl<'a, V: Variant> Course<'a, V> {
    /// For a lean variant, which has a state of its own.
    #[inline(always)]
    pub fn lean(game: &'a Matchup) -> Self
    where
        V::Holding<'a, program::State<V::Units>>: Default,
        V::Holding<'a, Progress>: Default,
    {
        let executor = Executor::new(&game.in_play, Default::default(), None, None);
        Self { executor, progress: Default::default(), game }
    }

    /// Between steps, a copy of the state.
    pub fn snapshot(&self) -> State<V::Units> {
        State { field: self.executor.state.clone(), progress: self.progress.clone() }
    }

    pub fn restore(&mut self, snapshot: &State<V::Units>) {
        self.executor.restore(&snapshot.field);
        self.progress.copy_from(&snapshot.progress, self.game);
    }

    /// Begins a new battle. It draws no random number.
    pub fn deploy(&mut self) {
        let game = self.game;
        self.executor.reset(game.flow.reach(), game.sizes.iter().sum::<u64>() as usize);
        self.progress.moment = Moment::BeforeBattle;
        self.progress.pair = [NOBODY; 2];
        self.progress.postponed.clear();
        if !V::IS_LEAN {
            self.progress.strikers.clear();
        }
        if let Some(phases) = game.flow.phases() {
            self.executor.state.use_phases(phases.settings.slots);
            self.progress.schedule.reset();
            if let Some(field) = &game.field {
                self.executor.take_the_field(&field.map, &field.starts, game.rules.field.manner);
            }
        }
        for side in Side::BOTH {
            self.executor.deploy(side, &game.lineups[side].runs, game.first_profile(side));
        }
        if game.has_formations {
            self.take_command();
        }
        self.executor.refresh_auras();
    }

    /// Plays until the battle is over, or until `pause` is found set after a step.
    #[inline(always)]
    pub fn play(&mut self, pause: &AtomicBool) {
        match &self.game.flow {
            Flow::Duels(_) => self.play_duels(pause),
            Flow::Phases(phases) => match &self.game.field {
                None => self.play_phases(phases, pause),
                Some(field) => self.play_on_map(phases, field, pause),
            },
        }
    }

    #[inline(never)]
    fn play_duels(&mut self, pause: &AtomicBool) {
        while !self.executor.is_over() {
            self.step_in_duels();
            if pause.load(Relaxed) {
                return;
            }
        }
    }

    #[inline(never)]
    fn play_phases(&mut self, flow: &Phases, pause: &AtomicBool) {
        while !self.executor.is_over() {
            self.step_in_phases(flow);
            if pause.load(Relaxed) {
                return;
            }
        }
    }

    pub fn play_one_step(&mut self) {
        self.play(&AtomicBool::new(true));
    }

    #[inline(always)]
    pub(super) fn is_out_of_rounds(&self) -> bool {
        let state = &self.executor.state;
        // Exact odds go on without the backstop, as they do without the watchdog.
        state.status.rounds >= self.game.round_limit && (self.game.rounds.is_some() || !state.watchdog.is_off)
    }

    /// The dead leave, and commanders arrange the lines in which anybody fell.
    #[inline(always)]
    pub(super) fn remove_the_dead(&mut self) {
        let game = self.game;
        let commands = &mut self.progress.commands;
        let has_fallen = self.executor.remove_the_dead(|state, id| {
            if game.has_formations {
                commands[state.unit(id).side].note_leaving(id, state, game);
            }
        });
        if !game.has_formations {
            return;
        }
        for side in Side::BOTH {
            if has_fallen[side] && !self.executor.is_over() {
                self.arrange(side);
                self.progress.is_duel_over |= self.executor.state.front(side) != self.progress.pair[side];
            }
        }
    }
}
