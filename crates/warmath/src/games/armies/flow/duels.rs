//! Follows a flow of duels: pairs, rounds, turns and endings.

use super::course::{Course, Moment};
use crate::model::{Branches, Ending, Event, Side};
use crate::program::{Fall, NOBODY, Reach, Striker, Variant};

impl<V: Variant> Course<'_, V> {
    /// One turn, with whatever comes before and after it. A lean variant is never resumed, so it plays a round.
    #[inline(always)]
    pub(super) fn step_in_duels(&mut self) {
        match self.progress.moment {
            Moment::BeforeBattle => self.open_battle(),
            moment => self.play_round_from(moment),
        }
    }

    #[inline(always)]
    fn play_round_from(&mut self, moment: Moment) {
        let mut is_second_turn = moment == Moment::SecondTurn;
        if !is_second_turn && !self.is_within_turn() {
            self.executor.begin_round();
        }
        if moment == Moment::BeforeDuel {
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
            if self.is_within_turn() {
                self.progress.moment = if is_second_turn { Moment::SecondTurn } else { Moment::FirstTurn };
                return;
            }
            if is_second_turn {
                return self.end_round();
            }
            if !V::IS_LEAN || self.executor.state.is_unsettled {
                self.progress.moment = Moment::SecondTurn;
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
        if self.game.flow.pairs_by_place() {
            self.progress.next_pair = pair.map(|id| self.executor.state.unit(id).behind);
        }
        if self.game.flow.reach() == Reach::Pair {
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
        if self.is_within_turn() {
            return self.resume_turn(side);
        }
        let fighter = self.executor.begin_turn(side);
        if !V::IS_LEAN
            && (fighter.1 > 1 || self.executor.has_supporters(side))
            && self.executor.shortcuts().is_some()
        {
            return self.turn_with_pauses(fighter, side);
        }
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

    #[inline(always)]
    fn is_within_turn(&self) -> bool {
        !V::IS_LEAN && !self.progress.strikers.is_empty()
    }

    /// The rest of `turn` for exact odds, which would otherwise try every way that all its dice can fall together.
    #[inline(never)]
    fn turn_with_pauses(&mut self, fighter: Striker, side: Side) {
        if self.settle() {
            let supporters = (0..).map_while(|index| self.executor.supporter(side, index));
            self.progress.strikers.extend((fighter.1 > 0).then_some(fighter).into_iter().chain(supporters));
            self.progress.strikers.reverse();
        }
        self.resume_turn(side);
    }

    #[inline(never)]
    fn resume_turn(&mut self, side: Side) {
        while let Some((striker, strikes)) = self.progress.strikers.pop() {
            if !self.executor.is_alive(striker) {
                continue;
            }
            self.progress.strikers.extend((strikes > 1).then_some((striker, strikes - 1)));
            self.executor.strike(striker, side);
            if !self.settle() || (self.is_within_turn() && !self.executor.spend(1, None)) {
                self.progress.strikers.clear();
            }
            if self.is_within_turn() && self.executor.shortcuts().is_some_and(Branches::pauses) {
                return;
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
        self.progress.moment = Moment::FirstTurn;
        if self.executor.is_going_nowhere() {
            self.give_up_duel();
        } else if self.is_out_of_rounds() {
            self.stop(Ending::Limit);
        }
    }

    pub(super) fn give_up_duel(&mut self) {
        if self.game.flow.pairs_by_place() { self.end_duel() } else { self.stop(Ending::Stalemate) }
    }

    #[inline(always)]
    fn end_duel(&mut self) {
        if self.game.flow.pairs_by_place() { self.pair_next() } else { self.pair_fronts() }
    }

    #[inline(never)]
    fn pair_next(&mut self) {
        self.executor.state.watchdog.note_progress();
        if !self.progress.next_pair.contains(&NOBODY) {
            self.progress.moment = Moment::BeforeDuel;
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
        self.progress.moment = Moment::BeforeDuel;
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
        if self.game.flow.postpones_deaths() && progress.moment != Moment::BeforeBattle {
            let witnesses = progress.pair;
            progress.postponed.extend(fallen.drain(..).map(|fall| Fall { witnesses, ..fall }));
        } else {
            self.remove_the_dead();
        }
        self.executor.heed_verdict();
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
            self.executor.heed_verdict();
            self.executor.state.is_unsettled = self.executor.is_over();
        }
    }
}
