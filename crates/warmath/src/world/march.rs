//! One tick of movement: everybody claims a cell, and then all step at once.

use rayon::prelude::*;

use super::World;
use super::fate::{Fate, Purpose};
use super::grid::{CLAIMED, CONTESTED, Cell, Grid, STEPS, stepped};
use super::state::{Creature, State, Team};
use crate::engine::{Event, Observer};

#[derive(Debug, Clone, Copy)]
pub(super) enum Way {
    /// A goal, which may lie outside the grid.
    To([i32; 2]),
    /// A position in `STEPS`.
    Heading(u8),
}

/// A creature that still has steps to take today.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mover {
    index: u32,
    id: u32,
    at: Cell,
    pace: u16,
    way: Way,
    /// Whether it has drawn a new heading at a wall today.
    has_turned: bool,
    /// Its claim in this tick; `[0, 0]` for none.
    step: [i8; 2],
}

impl Mover {
    #[inline]
    pub fn new(index: usize, creature: &Creature, pace: u16, way: Way) -> Self {
        Self {
            index: index as u32,
            id: creature.id,
            at: creature.at,
            pace,
            way,
            has_turned: false,
            step: [0; 2],
        }
    }

    #[inline(always)]
    fn choose_step(&mut self, team: Team, grid: &Grid, fate: &Fate, tick: u32) {
        let here = grid.index(self.at);
        let step = match self.way {
            _ if grid.is_near(here, team.enemy_flag()) => None,
            Way::To(goal) => self.toward(goal, here, grid, fate, tick),
            Way::Heading(heading) => self.onward(heading, here, grid, fate, tick),
        };
        self.step = step.unwrap_or([0; 2]).map(|axis| axis as i8);
    }

    #[inline(always)]
    fn toward(&self, goal: [i32; 2], here: usize, grid: &Grid, fate: &Fate, tick: u32) -> Option<[i32; 2]> {
        let offset = [0, 1].map(|axis| goal[axis] - i32::from(self.at[axis]));
        let is_free = |step: [i32; 2]| grid.flags[grid.beside(here, step)] == 0;
        let direct = offset.map(i32::signum);
        if is_free(direct) {
            return Some(direct);
        }
        // By how much a step shortens the squared distance.
        let gains = STEPS.map(|step| {
            if is_free(step) {
                (0..2).map(|axis| step[axis] * (2 * offset[axis] - step[axis])).sum()
            } else {
                0
            }
        });
        let most: i32 = gains.into_iter().max().filter(|&most| most > 0)?;
        draw_step(|number| gains[number] == most, fate, Purpose::Step, self.id, tick)
            .map(|number| STEPS[number])
    }

    #[inline(always)]
    fn onward(
        &mut self,
        mut heading: u8,
        here: usize,
        grid: &Grid,
        fate: &Fate,
        tick: u32,
    ) -> Option<[i32; 2]> {
        let is_inside = |number: usize| !grid.is_wall(grid.beside(here, STEPS[number]));
        if !is_inside(heading.into()) {
            heading = draw_step(is_inside, fate, Purpose::Wall, self.id, tick)? as u8;
            (self.way, self.has_turned) = (Way::Heading(heading), true);
        }
        Some(STEPS[usize::from(heading)]).filter(|&step| grid.flags[grid.beside(here, step)] == 0)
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
    fate: &Fate,
    purpose: Purpose,
    id: u32,
    tick: u32,
) -> Option<usize> {
    let allowed = || (0..STEPS.len()).filter(|&number| is_allowed(number));
    allowed().nth(fate.choose(allowed().count() as u64, purpose, id, tick) as usize)
}

impl World {
    /// `tick` counts from 0.
    pub(super) fn march(&self, state: &mut State, fate: &Fate, tick: u32, observer: &mut impl Observer) {
        let is_large = state.is_large();
        let State { grid, hosts, .. } = state;
        for (team, host) in Team::ALL.into_iter().zip(hosts.iter_mut()) {
            let choose = |movers: &mut [Mover]| {
                movers.iter_mut().for_each(|mover| mover.choose_step(team, grid, fate, tick))
            };
            if is_large {
                host.movers.par_chunks_mut(4096).for_each(choose)
            } else {
                choose(&mut host.movers)
            }
        }
        for mover in hosts.iter().flat_map(|host| &host.movers) {
            if let Some(cell) = mover.claim(grid) {
                grid.flags[cell] = if grid.flags[cell] == 0 { CLAIMED } else { CONTESTED };
            }
        }
        let mut contests = Vec::new();
        for (team, host) in Team::ALL.into_iter().zip(hosts.iter_mut()) {
            for (at, mover) in host.movers.iter_mut().enumerate() {
                match mover.claim(grid) {
                    Some(cell) if grid.flags[cell] == CLAIMED => mover.take_step(cell, team, grid, observer),
                    Some(cell) => contests.push((cell, fate.hash(Purpose::Claim, mover.id, tick), team, at)),
                    None => {}
                }
            }
        }
        contests.sort_unstable_by_key(|&(cell, luck, ..)| (cell, luck));
        for claimants in contests.chunk_by(|first, second| first.0 == second.0) {
            let (cell, _, team, at) = claimants[0];
            hosts[team as usize].movers[at].take_step(cell, team, grid, observer);
        }
        let heading_until = self.heading_stretch(fate.day).1;
        for host in hosts {
            // Without a branch: who has steps left cannot be foreseen.
            let mut kept = 0;
            for at in 0..host.movers.len() {
                let mover = host.movers[at];
                let creature = &mut host.creatures[mover.index as usize];
                creature.at = mover.at;
                if mover.has_turned
                    && let Way::Heading(heading) = mover.way
                {
                    (creature.heading, creature.heading_until) = (heading, heading_until);
                }
                host.movers[kept] = mover;
                kept += usize::from(u32::from(mover.pace) > tick + 1);
            }
            host.movers.truncate(kept);
        }
    }
}
