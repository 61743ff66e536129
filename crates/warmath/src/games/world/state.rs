//! Everything that changes in a world.

use super::grid::{Cell, Grid};
use super::march::Mover;
use super::nearest::Finder;
use crate::model::{Event, Observer, Side, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Team {
    Orcs,
    Elves,
    /// Every creature of no side.
    Trolls,
}

impl Team {
    pub const ALL: [Self; 3] = [Self::Orcs, Self::Elves, Self::Trolls];

    pub fn of(side: Side) -> Self {
        Self::ALL[side as usize]
    }

    pub fn side(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Creature {
    /// In the steps of `Points`. At 0 it is dead, and is removed when the day ends.
    pub health: i64,
    pub full_health: i32,
    pub id: u32,
    pub at: Cell,
    pub strength: i32,
    pub magic: i32,
    pub speed: u16,
    pub kind: u16,
    pub joins_hordes: bool,
    /// A heading drawn at a wall holds up to this day. A troll's rest does too.
    pub heading_until: u32,
    pub heading: u8,
    pub rests_until: u32,
}

/// The creatures of one team, with their plans for the day. Their order decides nothing.
#[derive(Debug, Clone, Default)]
pub(super) struct Host {
    pub creatures: Vec<Creature>,
    /// By creature: its position in `bands`.
    pub band_of: Vec<u32>,
    /// The hordes, and a band of one for each lone creature.
    pub bands: Vec<Band>,
    /// Those of this team whom the enemy makes for.
    pub quarry: Finder,
    pub movers: Vec<Mover>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Band {
    pub heads: u32,
    /// Its lowest id, which names it in draws.
    pub first_id: u32,
    pub position_sum: [u64; 2],
    pub speed_sum: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Item {
    pub id: u32,
    pub kind: u16,
    pub at: Cell,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub(super) status: Status,
    pub(super) key: u64,
    pub(super) grid: Grid,
    /// By team.
    pub(super) hosts: [Host; 3],
    pub(super) items: Vec<Item>,
    pub(super) days_of_peace: u32,
}

impl State {
    pub(super) fn creature(&mut self, team: Team, index: usize) -> &mut Creature {
        &mut self.hosts[team as usize].creatures[index]
    }

    pub(super) fn kill(
        &mut self,
        team: Team,
        index: usize,
        killer: Option<u32>,
        cause: &str,
        observer: &mut impl Observer,
    ) {
        let creature = self.creature(team, index);
        creature.health = 0;
        let (unit, at) = (creature.id, creature.at);
        self.grid.vacate(at);
        observer.see(|| Event::Died { unit, killer, cause: Some(cause.into()) });
    }

    /// Whether there is enough work in a day to share among threads.
    pub(super) fn is_large(&self) -> bool {
        self.hosts.iter().map(|host| host.creatures.len()).sum::<usize>() >= 20_000
            && rayon::current_num_threads() > 1
    }
}

/// Does two jobs, on two threads if that pays.
pub(super) fn both(in_parallel: bool, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    if in_parallel {
        rayon::join(first, second);
    } else {
        first();
        second();
    }
}
