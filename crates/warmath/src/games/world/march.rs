//! One tick of movement: everybody claims a cell, and then all step at once.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::World;
use super::grid::{Grid, Offset, STEPS};
use super::hashed_chance::{HashedChance, Purpose};
use super::state::{Host, Member, State, Team};
use crate::model::{Event, Observer};

/// A wanderer's goal lies this many steps along its heading, which is farther than any day's walk.
const HORIZON: i32 = 2 * crate::limits::SPEED as i32;
/// So many choose their steps together, which keeps their cells in the cache until they claim them.
const CHOOSERS: usize = 256;

/// A creature that still has steps to take today.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mover {
    /// Its position in its host.
    index: u32,
    /// The index of the cell that it claims in this tick. Without a claim, and between ticks, that is its own.
    claim: u32,
    /// To its goal, once it has taken that step. The goal may lie outside the grid.
    offset: Offset,
    pace: u16,
    gait: Gait,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Gait {
    Purposeful,
    /// With a goal for wanderers too, a free way needs no telling apart.
    Wandering,
    /// It wanders, and has drawn this heading at a wall today.
    Turned(u8),
}

/// The offset to the goal of a wanderer whose heading is this position in `STEPS`.
#[inline(always)]
pub(super) fn horizon(heading: u8) -> Offset {
    Offset::new([0, 1].map(|axis| HORIZON * STEPS[usize::from(heading) % STEPS.len()][axis]))
}

impl Mover {
    #[inline(always)]
    pub fn new(index: u32, member: &Member, pace: u16, offset: Offset, is_wandering: bool) -> Self {
        let gait = if is_wandering { Gait::Wandering } else { Gait::Purposeful };
        Self { index, claim: member.cell, offset, pace, gait }
    }

    #[inline(always)]
    pub fn walks_in(&self, tick: u32) -> bool {
        u32::from(self.pace) > tick
    }

    #[inline(always)]
    fn aim(&mut self, step: [i32; 2], grid: &Grid) {
        self.claim = grid.beside(self.claim as usize, step) as u32;
        self.offset = self.offset.less(Offset::new(step));
    }

    /// Takes back a claim that another has won.
    fn give_way(&mut self, member: &Member, grid: &Grid) {
        let [from, to] = [self.claim, member.cell].map(|index| grid.cell(index).map(i32::from));
        self.aim([to[0] - from[0], to[1] - from[1]], grid);
    }

    #[inline(always)]
    fn take_step<O: Observer>(&self, team: Team, member: &mut Member, grid: &mut Grid, observer: &mut O) {
        let from = std::mem::replace(&mut member.cell, self.claim);
        grid.vacate(from as usize);
        grid.put(self.claim as usize, team, self.index);
        if O::IS_WATCHING && from != self.claim {
            observer.see(|| Event::Moved { unit: member.id, to: grid.cell(self.claim).map(u32::from) });
        }
    }
}

/// What the movers of one team go by in one tick.
struct Tick<'a> {
    number: u32,
    team: Team,
    members: &'a [Member],
    chance: &'a HashedChance,
}

impl Tick<'_> {
    #[inline(never)]
    fn choose_steps(&self, movers: &mut [Mover], grid: &Grid) {
        let enemy = self.team.enemy_flag();
        for mover in movers.iter_mut().filter(|mover| !grid.is_near(mover.claim as usize, enemy)) {
            let direct = mover.offset.parts().map(i32::signum);
            match mover.gait {
                _ if grid.is_free(grid.beside(mover.claim as usize, direct)) => mover.aim(direct, grid),
                Gait::Purposeful => self.detour(mover, grid),
                _ => self.turn_at_wall(mover, direct, grid),
            }
        }
    }

    /// Takes the free step that gets nearest the goal, if any gets nearer. No more than two can be tied.
    #[cold]
    #[inline(never)]
    fn detour(&self, mover: &mut Mover, grid: &Grid) {
        let (around, offset) = (grid.surroundings(mover.claim as usize), mover.offset.parts());
        let (mut first, mut last) = (0, 0);
        for (number, step) in (0..).zip(STEPS) {
            let gain: i32 = (0..2).map(|axis| step[axis] * (2 * offset[axis] - step[axis])).sum();
            let merit = select_unpredictable(around.is_free(step), gain << 3, 0);
            (first, last) = (first.max(merit | (7 - number)), last.max(merit | number));
        }
        if first >> 3 > 0 {
            let tied = [7 - (first & 7), last & 7];
            let id = self.members[mover.index as usize].id;
            let drawn = self.chance.choose(1 + u64::from(tied[0] != tied[1]), Purpose::Step, id, self.number);
            mover.aim(STEPS[tied[drawn as usize] as usize], grid);
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_at_wall(&self, mover: &mut Mover, blocked: [i32; 2], grid: &Grid) {
        let here = mover.claim as usize;
        if !grid.is_wall(grid.beside(here, blocked)) {
            return;
        }
        let open = || (0..STEPS.len()).filter(|&number| !grid.is_wall(grid.beside(here, STEPS[number])));
        let id = self.members[mover.index as usize].id;
        let drawn = self.chance.choose(open().count() as u64, Purpose::Wall, id, self.number);
        let Some(heading) = open().nth(drawn as usize) else { return };
        (mover.offset, mover.gait) = (horizon(heading as u8), Gait::Turned(heading as u8));
        if grid.is_free(grid.beside(here, STEPS[heading])) {
            mover.aim(STEPS[heading], grid);
        }
    }
}

/// A mover whose cell others claim too.
struct Claimant {
    team: Team,
    mover: Mover,
    /// Where it is kept for the next tick, if it has steps left.
    position: u32,
}

impl World {
    /// `number` counts from 0.
    pub(super) fn march(
        &self,
        state: &mut State,
        chance: &HashedChance,
        number: u32,
        observer: &mut impl Observer,
    ) {
        let is_large = state.is_large();
        let State { grid, hosts, .. } = state;
        choose_and_claim(hosts, grid, is_large, number, chance);
        let mut claimants = Vec::with_capacity(hosts[0].movers.len() / 8);
        for (team, host) in Team::ALL.into_iter().zip(hosts.iter_mut()) {
            let kept = take_steps(
                (team, number),
                &mut host.movers,
                &mut host.members,
                grid,
                &mut claimants,
                observer,
            );
            host.movers.truncate(kept);
        }
        settle_contests(&claimants, state, chance, number, observer);
    }
}

/// Large hosts are in the order of the grid. They take turns, so that each part of it is fetched only once.
fn choose_and_claim(
    hosts: &mut [Host; 3],
    grid: &mut Grid,
    is_large: bool,
    number: u32,
    chance: &HashedChance,
) {
    let turns = hosts.iter().map(|host| host.movers.len().div_ceil(CHOOSERS)).max().unwrap_or(0).max(1);
    let mut teams = Team::ALL.into_iter();
    let mut parts = hosts.each_mut().map(|Host { movers, members, .. }| {
        let tick = Tick { number, team: teams.next().expect("each host has one"), members, chance };
        if is_large {
            movers
                .par_chunks_mut(CHOOSERS)
                .with_min_len(16)
                .for_each(|movers| tick.choose_steps(movers, grid));
        }
        let size = movers.len().div_ceil(turns).max(1);
        (tick, movers.chunks_mut(size))
    });
    for _ in 0..turns {
        for (tick, movers) in parts.iter_mut().filter_map(|(tick, chunks)| Some((tick, chunks.next()?))) {
            if !is_large {
                tick.choose_steps(movers, grid);
            }
            grid.claim(movers.iter().map(|mover| mover.claim as usize));
        }
    }
}

/// Moves those whom nobody contests. Brings the movers that have steps left to the front, and counts them.
#[inline(never)]
fn take_steps(
    (team, tick): (Team, u32),
    movers: &mut [Mover],
    members: &mut [Member],
    grid: &mut Grid,
    claimants: &mut Vec<Claimant>,
    observer: &mut impl Observer,
) -> usize {
    let mut kept = 0;
    for at in 0..movers.len() {
        let mover = movers[at];
        let member = &mut members[mover.index as usize];
        if let Gait::Turned(heading) = mover.gait {
            std::hint::cold_path();
            member.heading = heading;
        }
        if grid.is_contested(mover.claim as usize) {
            std::hint::cold_path();
            claimants.push(Claimant { team, mover, position: kept as u32 });
        } else {
            mover.take_step(team, member, grid, observer);
        }
        // Without a branch: who has steps left cannot be foreseen.
        movers[kept] = mover;
        kept += usize::from(mover.walks_in(tick + 1));
    }
    kept
}

#[inline(never)]
fn settle_contests(
    claimants: &[Claimant],
    state: &mut State,
    chance: &HashedChance,
    tick: u32,
    observer: &mut impl Observer,
) {
    let mut by_cell: Vec<u64> =
        (0..).zip(claimants).map(|(at, own)| u64::from(own.mover.claim) << 32 | at).collect();
    by_cell.sort_unstable();
    chance.note_use(!claimants.is_empty());
    let (hash, claimant) = (chance.hasher(Purpose::Claim), |key: &u64| &claimants[*key as u32 as usize]);
    for rivals in by_cell.chunk_by(|first, second| first >> 32 == second >> 32) {
        let luck =
            |key: &&u64| hash(state.member(claimant(key).team, claimant(key).mover.index as usize).id, tick);
        let winner = *rivals.iter().min_by_key(luck).expect("a contest has rivals");
        for key in rivals {
            let &Claimant { team, ref mover, position } = claimant(key);
            let host = &mut state.hosts[team as usize];
            let member = &mut host.members[mover.index as usize];
            if *key == winner {
                mover.take_step(team, member, &mut state.grid, observer);
            } else if mover.walks_in(tick + 1) {
                host.movers[position as usize].give_way(member, &state.grid);
            }
        }
    }
}
