//! Follows a flow: duels, rounds, turns and endings.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::formation::Command;
use super::{Leaving, Pairing};
use crate::games::armies::Matchup;
use crate::model::{Chance, Ending, Event, Side};
use crate::program::{self, Executor, Fall, Full, Id, ManyUnits, NOBODY, Reach, Striker, Units, Variant};

/// Everything that changes in a battle of armies.
#[derive(Debug, Clone, Default)]
pub(crate) struct State<U: Units = ManyUnits> {
    pub field: program::State<U>,
    pub(super) progress: Progress,
}

/// How far the flow has got.
#[derive(Debug, Clone, Default)]
pub(crate) struct Progress {
    pub(super) phase: Phase,
    pub(super) opener: Side,
    pub(super) pair: [Id; 2],
    pub(super) next_pair: [Id; 2],
    is_duel_over: bool,
    /// Deaths that wait for the end of all the duels.
    pub(super) postponed: Vec<Fall>,
    pub(super) commands: [Command; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    BeforeBattle,
    BeforeDuel,
    FirstTurn,
    SecondTurn,
}

impl Progress {
    fn copy_from(&mut self, other: &Self, game: &Matchup) {
        self.phase = other.phase;
        self.opener = other.opener;
        self.pair = other.pair;
        self.next_pair = other.next_pair;
        self.is_duel_over = other.is_duel_over;
        self.postponed.clone_from(&other.postponed);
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
        self.executor.reset(game.flow.reach, game.sizes.iter().sum::<u64>() as usize);
        self.progress.phase = Phase::BeforeBattle;
        self.progress.pair = [NOBODY; 2];
        self.progress.postponed.clear();
        for side in Side::BOTH {
            self.executor.deploy(side, &game.lineups[side].runs, game.first_profile(side));
        }
        if game.has_formations {
            self.take_command();
        }
    }

    /// Plays until the battle is over, or until `pause` is found set after a step: one turn, with whatever comes
    /// before and after it. A lean variant is never resumed, so it looks only once a round.
    #[inline(never)]
    pub fn play(&mut self, pause: &AtomicBool) {
        while !self.executor.is_over() {
            match self.progress.phase {
                Phase::BeforeBattle => self.open_battle(),
                phase => self.play_round_from(phase),
            }
            if pause.load(Relaxed) {
                return;
            }
        }
    }

    pub fn play_one_step(&mut self) {
        self.play(&AtomicBool::new(true));
    }

    #[inline(always)]
    fn play_round_from(&mut self, phase: Phase) {
        let mut is_second_turn = phase == Phase::SecondTurn;
        if !is_second_turn {
            self.executor.begin_round();
        }
        if phase == Phase::BeforeDuel {
            self.open_duel();
        }
        while !self.progress.is_duel_over {
            // Each side has its own copy of the code, in which all that is kept by side has a fixed address.
            if (self.progress.opener == Side::A) != is_second_turn {
                self.turn(Side::A);
            } else {
                self.turn(Side::B);
            }
            if self.progress.is_duel_over {
                break;
            }
            if is_second_turn {
                return self.end_round();
            }
            if !V::IS_LEAN || self.executor.state.is_unsettled {
                self.progress.phase = Phase::SecondTurn;
                return;
            }
            is_second_turn = true;
        }
        self.end_duel();
    }

    #[inline(never)]
    fn open_battle(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.executor.start(side));
        self.settle();
        self.pair_fronts();
    }

    #[inline(always)]
    fn open_duel(&mut self) {
        let pair = self.progress.next_pair;
        self.progress.pair = pair;
        self.progress.is_duel_over = false;
        if self.game.flow.pairing == Pairing::ByPlace {
            self.progress.next_pair = pair.map(|id| self.executor.state.unit(id).behind);
        }
        if self.game.flow.reach == Reach::Pair {
            self.executor.set_apart(pair);
        }
        self.executor.tell(|_| Event::Engaged { first: pair[0], second: pair[1] });
        let initiative_of_a = self.executor.initiative(pair[Side::A]);
        let initiative_of_b = self.executor.initiative(pair[Side::B]);
        self.progress.opener = if initiative_of_b > initiative_of_a { Side::B } else { Side::A };
        self.settle();
    }

    #[inline(always)]
    fn turn(&mut self, side: Side) {
        let fighter = self.executor.begin_turn(side);
        // When one of the pair has fallen, the strikes that remain are lost, even if it has risen.
        if self.settle() && self.strike(fighter, side, true) && self.executor.has_supporters(side) {
            let mut index = 0;
            while let Some(supporter) = self.executor.supporter(side, index)
                && self.executor.spend(1, None)
                && self.strike(supporter, side, false)
            {
                index += 1;
            }
        }
        self.executor.end_turn(side);
        self.settle();
    }

    /// Returns whether the duel and the battle go on.
    #[inline(always)]
    fn strike(&mut self, (striker, mut strikes): Striker, side: Side, is_fighter: bool) -> bool {
        // A fighter lives for as long as the duel goes on.
        while strikes > 0 && (is_fighter || self.executor.is_alive(striker)) {
            self.executor.strike(striker, side);
            strikes -= 1;
            if !self.settle() || (strikes > 0 && !self.executor.spend(1, None)) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn end_round(&mut self) {
        self.progress.phase = Phase::FirstTurn;
        if self.executor.is_going_nowhere() {
            self.give_up_duel();
        } else if self.is_out_of_rounds() {
            self.stop(Ending::Limit);
        }
    }

    pub(super) fn give_up_duel(&mut self) {
        match self.game.flow.pairing {
            Pairing::Fronts => self.stop(Ending::Stalemate),
            Pairing::ByPlace => self.end_duel(),
        }
    }

    #[inline(always)]
    fn is_out_of_rounds(&self) -> bool {
        let state = &self.executor.state;
        // Exact odds go on without the backstop, as they do without the watchdog.
        state.status.rounds >= self.game.round_limit && (self.game.rounds.is_some() || !state.watchdog.is_off)
    }

    #[inline(always)]
    fn end_duel(&mut self) {
        if self.game.flow.pairing == Pairing::Fronts {
            self.pair_fronts();
        } else {
            self.pair_next();
        }
    }

    #[inline(never)]
    fn pair_next(&mut self) {
        self.executor.state.watchdog.note_progress();
        if !self.progress.next_pair.contains(&NOBODY) {
            self.progress.phase = Phase::BeforeDuel;
            if self.is_out_of_rounds() {
                self.stop(Ending::Limit);
            }
        } else if self.progress.postponed.is_empty() {
            self.stop(Ending::Stalemate);
        } else {
            self.settle_postponed();
            self.pair_fronts();
        }
    }

    /// Sends in the front units, unless the battle is over.
    #[inline(always)]
    fn pair_fronts(&mut self) {
        self.progress.phase = Phase::BeforeDuel;
        self.progress.next_pair = Side::BOTH.map(|side| self.executor.state.front(side));
        if self.progress.next_pair.contains(&NOBODY) || self.is_out_of_rounds() {
            self.stop(Ending::Limit);
        }
    }

    /// Ends the battle: with `ending`, unless a side turns out to have nobody left.
    #[inline(never)]
    fn stop(&mut self, ending: Ending) {
        self.settle_postponed();
        self.executor.judge();
        self.executor.end(ending);
    }

    /// Returns whether the duel and the battle go on.
    #[inline(always)]
    fn settle(&mut self) -> bool {
        if self.executor.state.is_unsettled {
            std::hint::cold_path();
            return self.settle_deaths();
        }
        true
    }

    #[inline(never)]
    fn settle_deaths(&mut self) -> bool {
        self.executor.raise_deaths();
        let progress = &mut *self.progress;
        let fallen = &mut self.executor.state.fallen;
        progress.is_duel_over |= fallen.iter().any(|fall| progress.pair.contains(&fall.unit));
        if self.game.flow.leaving == Leaving::AfterAllDuels && progress.phase != Phase::BeforeBattle {
            let witnesses = progress.pair;
            progress.postponed.extend(fallen.drain(..).map(|fall| Fall { witnesses, ..fall }));
        } else {
            self.remove_the_dead();
        }
        self.executor.state.is_unsettled = self.executor.is_over();
        !self.progress.is_duel_over && !self.executor.is_over()
    }

    #[inline(never)]
    fn settle_postponed(&mut self) {
        self.executor.rejoin_lines();
        if !self.progress.postponed.is_empty() {
            self.executor.state.fallen.append(&mut self.progress.postponed);
            self.executor.raise_deaths();
            self.remove_the_dead();
            self.executor.state.is_unsettled = self.executor.is_over();
        }
    }

    /// The dead leave, and commanders arrange the lines in which anybody fell.
    #[inline(always)]
    fn remove_the_dead(&mut self) {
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
