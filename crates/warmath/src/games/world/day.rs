//! The course of a day.

use super::World;
use super::grid::Grid;
use super::hashed_chance::HashedChance;
use super::state::{Host, Member, State, Team, both};
use crate::model::{Chance, Ending, Event, Game, Observer, Points, Remains, Side, Status, Survivor};
use crate::random::mix;

/// How often a big host is put back in the grid's own order, which keeps its memory traffic local.
const DAYS_BETWEEN_SORTS: u32 = 8;
const WORTH_SORTING: usize = 4_000;

impl Game for World {
    type State = State;

    fn start(&self, state: &mut State, chance: &mut impl Chance, observer: &mut impl Observer) {
        (state.status, state.key, state.days_of_peace) = (Status::default(), mix(chance.key()), 0);
        let chance = HashedChance::new(state.key, 0, false);
        self.populate(state, &chance, observer);
        self.end_day(state, &chance, observer);
    }

    fn step(&self, state: &mut State, _: &mut impl Chance, observer: &mut impl Observer) {
        state.status.rounds += 1;
        observer.see(|| Event::Round { number: state.status.rounds });
        let chance = HashedChance::new(state.key, state.status.rounds as u32, state.status.by_chance);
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
        let members = &state.hosts[side as usize].members;
        let health: i128 =
            members.iter().map(|member| i128::from(state.creatures[member.id as usize].health)).sum();
        Remains { alive: members.len() as u64, health: Points::from_steps(health) }
    }

    fn survivors(&self, state: &State, side: Side) -> Vec<Survivor> {
        let members = state.hosts[side as usize].members.iter();
        let survivors =
            members.map(|member| (member, &state.creatures[member.id as usize])).map(|(member, creature)| {
                Survivor {
                    unit: self.kinds[usize::from(creature.kind)].name.clone(),
                    health: Points::from_steps(creature.health),
                    count: 1,
                    id: Some(member.id),
                    at: Some(member.at.map(u32::from)),
                    strength: Some(creature.strength.into()),
                    magic: Some(creature.magic.into()),
                }
            });
        let mut survivors: Vec<Survivor> = survivors.collect();
        survivors.sort_unstable_by_key(|survivor| survivor.id);
        survivors
    }
}

impl World {
    fn form_hordes_and_plan<O: Observer>(&self, state: &mut State, chance: &HashedChance, observer: &mut O) {
        let (is_hunt, is_large) = (state.days_of_peace >= self.hunt_after, state.is_large());
        if (chance.day - 1).is_multiple_of(self.heading_days) {
            state.hosts.iter_mut().for_each(|host| host.draw_headings(chance));
        }
        let (grid, [orcs, elves, trolls]) = (&state.grid, &mut state.hosts);
        let form_hordes = |host: &mut Host| {
            host.form_hordes(grid);
            host.expose(self, is_hunt);
        };
        both(is_large, || form_hordes(orcs), || form_hordes(elves));
        let [mut exposed_orcs, mut exposed_elves] = [&mut orcs.quarry, &mut elves.quarry].map(std::mem::take);
        both(
            is_large,
            || orcs.plan(&mut exposed_elves, is_hunt, chance),
            || elves.plan(&mut exposed_orcs, is_hunt, chance),
        );
        (orcs.quarry, elves.quarry) = (exposed_orcs, exposed_elves);
        trolls.plan_wandering(&state.creatures, chance);
        if O::IS_WATCHING {
            Side::BOTH
                .into_iter()
                .for_each(|side| state.hosts[side as usize].announce_hordes(side, observer));
        }
        if state.days_of_peace == self.hunt_after {
            observer.see(|| Event::Hunt {});
        }
    }

    fn end_day(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        let is_large = state.is_large();
        let [orcs, elves, _] = &mut state.hosts;
        both(is_large, || orcs.tidy(chance.day, &state.grid), || elves.tidy(chance.day, &state.grid));
        state.note_occupants();
        state.status.by_chance |= chance.was_asked();
        state.status.judge(Side::BOTH.map(|side| !state.hosts[side as usize].members.is_empty()), observer);
        if state.status.rounds >= self.days {
            state.status.end(Ending::Limit, observer);
        }
    }
}

impl Host {
    fn tidy(&mut self, day: u32, grid: &Grid) {
        let needs_sorting = self.members.len() >= WORTH_SORTING && day.is_multiple_of(DAYS_BETWEEN_SORTS);
        let (members, mut kept) = (&mut self.members[..], 0);
        for at in 0..members.len() {
            let member = members[at];
            members[kept] = Member { at: grid.cell(member.cell), ..member };
            kept += usize::from(member.is_alive());
        }
        self.members.truncate(kept);
        if needs_sorting {
            self.members.sort_unstable_by_key(|member| member.cell);
        }
    }
}
