//! One tick of movement: everybody claims a cell, and then all step at once.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::World;
use super::grid::{CLAIMED, CONTESTED, Cell, Grid, STEPS, stepped};
use super::hashed_chance::{HashedChance, Purpose};
use super::state::{Creature, Host, State, Team, both};
use crate::model::{Event, Observer};

/// A wanderer's goal lies this many steps along its heading, which is farther than any day's walk.
const HORIZON: i32 = 2 * crate::limits::SPEED as i32;

/// A creature that still has steps to take today.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mover {
    index: u32,
    id: u32,
    /// It may lie outside the grid. With a goal for wanderers too, a free way ahead needs no telling apart.
    goal: [i32; 2],
    at: Cell,
    pace: u16,
    is_wandering: bool,
    /// The heading that it has drawn at a wall today, as a position in `STEPS`.
    new_heading: Option<u8>,
    /// Its claim in this tick; `[0, 0]` for none.
    step: [i8; 2],
}

/// The goal of a wanderer whose heading is this position in `STEPS`.
#[inline]
pub(super) fn horizon(from: Cell, heading: u8) -> [i32; 2] {
    [0, 1].map(|axis| i32::from(from[axis]) + HORIZON * STEPS[usize::from(heading) % STEPS.len()][axis])
}

impl Mover {
    #[inline]
    pub fn new(index: usize, creature: &Creature, pace: u16, goal: [i32; 2], is_wandering: bool) -> Self {
        Self {
            index: index as u32,
            id: creature.id,
            goal,
            at: creature.at,
            pace,
            is_wandering,
            new_heading: None,
            step: [0; 2],
        }
    }

    #[inline(always)]
    fn choose_step(&mut self, team: Team, grid: &Grid, chance: &HashedChance, tick: u32) {
        let here = grid.index(self.at);
        let offset = [0, 1].map(|axis| self.goal[axis] - i32::from(self.at[axis]));
        let direct = offset.map(i32::signum);
        let step = match grid.flags[grid.beside(here, direct)] {
            _ if grid.is_near(here, team.enemy_flag()) => None,
            0 => Some(direct),
            _ if self.is_wandering => self.turn_at_wall(direct, here, grid, chance, tick),
            _ => self.detour(offset, here, grid, chance, tick),
        };
        self.step = step.unwrap_or([0; 2]).map(|axis| axis as i8);
    }

    /// The free step that gets nearest the goal, if any gets nearer.
    fn detour(
        &self,
        offset: [i32; 2],
        here: usize,
        grid: &Grid,
        chance: &HashedChance,
        tick: u32,
    ) -> Option<[i32; 2]> {
        let gains = STEPS.map(|step| {
            let gain: i32 = (0..2).map(|axis| step[axis] * (2 * offset[axis] - step[axis])).sum();
            gain * i32::from(grid.flags[grid.beside(here, step)] == 0)
        });
        let most = gains.into_iter().max().filter(|&most| most > 0)?;
        draw_step(|number| gains[number] == most, chance, Purpose::Step, self.id, tick)
            .map(|number| STEPS[number])
    }

    fn turn_at_wall(
        &mut self,
        blocked: [i32; 2],
        here: usize,
        grid: &Grid,
        chance: &HashedChance,
        tick: u32,
    ) -> Option<[i32; 2]> {
        if !grid.is_wall(grid.beside(here, blocked)) {
            return None;
        }
        let heading = draw_step(
            |number| !grid.is_wall(grid.beside(here, STEPS[number])),
            chance,
            Purpose::Wall,
            self.id,
            tick,
        )?;
        (self.goal, self.new_heading) = (horizon(self.at, heading as u8), Some(heading as u8));
        Some(STEPS[heading]).filter(|&step| grid.flags[grid.beside(here, step)] == 0)
    }

    #[inline(always)]
    fn claim(&self, grid: &Grid) -> Option<usize> {
        (self.step != [0; 2]).then(|| grid.beside(grid.index(self.at), self.step.map(i32::from)))
    }

    #[inline(always)]
    fn take_step(&mut self, to: usize, team: Team, grid: &mut Grid, observer: &mut impl Observer) {
        grid.vacate(self.at);
        grid.put(to, team, self.index);
        self.at = stepped(self.at, self.step.map(i32::from));
        observer.see(|| Event::Moved { unit: self.id, to: self.at.map(u32::from) });
    }
}

/// One of the allowed steps, each as likely as any other.
fn draw_step(
    is_allowed: impl Fn(usize) -> bool,
    chance: &HashedChance,
    purpose: Purpose,
    id: u32,
    tick: u32,
) -> Option<usize> {
    let allowed =
        (0..STEPS.len()).fold(0u32, |allowed, number| allowed | u32::from(is_allowed(number)) << number);
    let passed_over = chance.choose(allowed.count_ones().into(), purpose, id, tick);
    (allowed != 0)
        .then(|| (0..passed_over).fold(allowed, |rest, _| rest & (rest - 1)).trailing_zeros() as usize)
}

impl World {
    /// `tick` counts from 0.
    pub(super) fn march(
        &self,
        state: &mut State,
        chance: &HashedChance,
        tick: u32,
        observer: &mut impl Observer,
    ) {
        let is_large = state.is_large();
        let State { grid, hosts, .. } = state;
        for (team, host) in Team::ALL.into_iter().zip(hosts.iter_mut()) {
            let choose = |movers: &mut [Mover]| {
                movers.iter_mut().for_each(|mover| mover.choose_step(team, grid, chance, tick))
            };
            if is_large {
                host.movers.par_chunks_mut(4096).for_each(choose)
            } else {
                choose(&mut host.movers)
            }
        }
        for mover in hosts.iter().flat_map(|host| &host.movers) {
            if let Some(cell) = mover.claim(grid) {
                grid.flags[cell] = select_unpredictable(grid.flags[cell] == 0, CLAIMED, CONTESTED);
            }
        }
        let mut contests = Vec::new();
        for (team, host) in Team::ALL.into_iter().zip(hosts.iter_mut()) {
            for (at, mover) in host.movers.iter_mut().enumerate() {
                match mover.claim(grid) {
                    Some(cell) if grid.flags[cell] == CLAIMED => mover.take_step(cell, team, grid, observer),
                    Some(cell) => {
                        contests.push((cell, chance.hash(Purpose::Claim, mover.id, tick), team, at))
                    }
                    None => {}
                }
            }
        }
        contests.sort_unstable_by_key(|&(cell, luck, ..)| (cell, luck));
        for claimants in contests.chunk_by(|first, second| first.0 == second.0) {
            let (cell, _, team, at) = claimants[0];
            hosts[team as usize].movers[at].take_step(cell, team, grid, observer);
        }
        let ([orcs, elves, trolls], heading_until) = (hosts, self.heading_stretch(chance.day).1);
        both(is_large, || orcs.end_tick(tick, heading_until), || elves.end_tick(tick, heading_until));
        trolls.end_tick(tick, heading_until);
    }
}

impl Host {
    /// Tells the creatures where they stand, and keeps the movers that have steps left.
    fn end_tick(&mut self, tick: u32, heading_until: u32) {
        let mut kept = 0;
        for at in 0..self.movers.len() {
            let mover = self.movers[at];
            let creature = &mut self.creatures[mover.index as usize];
            creature.at = mover.at;
            if let Some(heading) = mover.new_heading {
                (creature.heading, creature.heading_until) = (heading, heading_until);
            }
            // Without a branch: who has steps left cannot be foreseen.
            self.movers[kept] = mover;
            kept += usize::from(u32::from(mover.pace) > tick + 1);
        }
        self.movers.truncate(kept);
    }
}
