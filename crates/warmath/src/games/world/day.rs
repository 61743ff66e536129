//! The course of a day.

use super::World;
use super::hashed_chance::HashedChance;
use super::state::{Host, State, Team, both};
use crate::model::{Chance, Ending, Event, Game, Observer, Points, Remains, Side, Status, Survivor};
use crate::random::mix;

/// How often a big host is put back in the grid's own order, which keeps its memory traffic local.
const DAYS_BETWEEN_SORTS: u32 = 8;
const WORTH_SORTING: usize = 4_000;

impl Game for World {
    type State = State;

    fn start(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        (state.status, state.key, state.days_of_peace) = (Status::default(), mix(chance.key()), 0);
        let chance = HashedChance::new(state.key, 0);
        self.populate(state, &chance, observer);
        self.end_day(state, &chance, observer);
    }

    fn step(&self, state: &mut State, _: &mut impl Chance, observer: &mut impl Observer) {
        state.status.rounds += 1;
        observer.see(|| Event::Round { number: state.status.rounds });
        let chance = HashedChance::new(state.key, state.status.rounds as u32);
        self.form_hordes_and_plan(state, &chance, observer);
        for tick in 0.. {
            observer.see(|| Event::Tick {});
            self.march(state, &chance, tick, observer);
            self.hand_out_items(state, &chance, tick, observer);
            if state.hosts.iter().all(|host| host.movers.is_empty()) {
                break;
            }
        }
        self.feed_trolls(state, &chance, observer);
        state.days_of_peace =
            if self.fight_battles(state, &chance, observer) { 0 } else { state.days_of_peace + 1 };
        self.end_day(state, &chance, observer);
    }

    fn status(state: &State) -> &Status {
        &state.status
    }

    fn started(&self) -> [u64; 2] {
        Side::BOTH.map(|side| self.count(Team::of(side)))
    }

    fn remains(&self, state: &State, side: Side) -> Remains {
        let creatures = &state.hosts[side as usize].creatures;
        let health: i128 = creatures.iter().map(|creature| i128::from(creature.health)).sum();
        Remains { alive: creatures.len() as u64, health: Points::from_steps(health) }
    }

    fn survivors(&self, state: &State, side: Side) -> Vec<Survivor> {
        let survivors = state.hosts[side as usize].creatures.iter().map(|creature| Survivor {
            unit: self.kinds[usize::from(creature.kind)].name.clone(),
            health: Points::from_steps(creature.health),
            count: 1,
            id: Some(creature.id),
            at: Some(creature.at.map(u32::from)),
            strength: Some(creature.strength.into()),
            magic: Some(creature.magic.into()),
        });
        let mut survivors: Vec<Survivor> = survivors.collect();
        survivors.sort_unstable_by_key(|survivor| survivor.id);
        survivors
    }
}

impl World {
    fn form_hordes_and_plan<O: Observer>(&self, state: &mut State, chance: &HashedChance, observer: &mut O) {
        let (is_hunt, is_large) = (state.days_of_peace >= self.hunt_after, state.is_large());
        let (grid, [orcs, elves, trolls]) = (&mut state.grid, &mut state.hosts);
        if self.has_solitary {
            orcs.hide_solitary(grid);
            elves.hide_solitary(grid);
        }
        let form_hordes = |host: &mut Host, team| {
            host.form_hordes(team, grid);
            host.expose(is_hunt);
        };
        both(is_large, || form_hordes(orcs, Team::Orcs), || form_hordes(elves, Team::Elves));
        if self.has_solitary {
            orcs.restore_solitary(Team::Orcs, grid);
            elves.restore_solitary(Team::Elves, grid);
        }
        let quarries = [std::mem::take(&mut orcs.quarry), std::mem::take(&mut elves.quarry)];
        both(
            is_large,
            || orcs.plan(self, &quarries[1], is_hunt, chance),
            || elves.plan(self, &quarries[0], is_hunt, chance),
        );
        [orcs.quarry, elves.quarry] = quarries;
        trolls.plan_wandering(self, chance);
        if O::IS_WATCHING {
            Side::BOTH
                .into_iter()
                .for_each(|side| announce_hordes(&state.hosts[side as usize], side, observer));
        }
        if state.days_of_peace == self.hunt_after {
            observer.see(|| Event::Hunt {});
        }
    }

    fn end_day(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        let (is_large, mut have_moved) = (state.is_large(), [false; 2]);
        let ([orcs, elves, _], [orcs_moved, elves_moved]) = (&mut state.hosts, &mut have_moved);
        both(is_large, || *orcs_moved = orcs.tidy(chance.day), || *elves_moved = elves.tidy(chance.day));
        for (host, _) in state.hosts.iter().zip(have_moved).filter(|&(_, has_moved)| has_moved) {
            for (position, creature) in (0..).zip(&host.creatures) {
                let index = state.grid.index(creature.at);
                state.grid.occupant[index] = position;
            }
        }
        state.status.by_chance |= chance.was_asked();
        state.status.judge(Side::BOTH.map(|side| !state.hosts[side as usize].creatures.is_empty()), observer);
        if state.status.rounds >= self.days {
            state.status.end(Ending::Limit, observer);
        }
    }
}

impl Host {
    /// Drops the dead. Returns whether anybody's position in the host has changed.
    fn tidy(&mut self, day: u32) -> bool {
        let before = self.creatures.len();
        self.creatures.retain(|creature| creature.health > 0);
        let needs_sorting = before >= WORTH_SORTING && day.is_multiple_of(DAYS_BETWEEN_SORTS);
        if needs_sorting {
            self.creatures
                .sort_unstable_by_key(|creature| u32::from(creature.at[1]) << 16 | u32::from(creature.at[0]));
        }
        needs_sorting || self.creatures.len() < before
    }
}

fn announce_hordes(host: &Host, side: Side, observer: &mut impl Observer) {
    let in_hordes = host.creatures.iter().enumerate().filter(|&(index, _)| !host.is_alone(index));
    let mut members: Vec<(u32, u32)> =
        in_hordes.map(|(index, creature)| (host.band_of[index], creature.id)).collect();
    members.sort_unstable();
    for horde in members.chunk_by(|first, second| first.0 == second.0) {
        observer.see(|| Event::Horde { side, members: horde.iter().map(|member| member.1).collect() });
    }
}
