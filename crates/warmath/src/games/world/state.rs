//! Everything that changes in a world.

use super::grid::{Cell, Grid};
use super::lookout::Lookout;
use super::march::Mover;
use super::muster::Muster;
use super::plan::Orders;
use super::quarry::Quarry;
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

/// What a day seldom needs of a creature.
#[derive(Debug, Clone, Copy)]
pub(super) struct Creature {
    /// In the steps of `Points`.
    pub health: i64,
    pub full_health: i32,
    pub strength: i32,
    pub magic: i32,
    pub kind: u16,
    /// A troll rests up to this day.
    pub rests_until: u32,
}

/// What every day needs of it. It is small, since each is read several times a day.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub id: u32,
    /// Its cell's index.
    pub cell: u32,
    /// The same cell, as it was when the day began.
    pub at: Cell,
    pub speed: u16,
    /// Where it wanders, as a position in `STEPS`.
    pub heading: u8,
    pub temper: Temper,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Temper {
    /// It joins no horde.
    Solitary,
    Sociable,
    /// The dead are removed when the day ends.
    Dead,
}

impl Member {
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.temper != Temper::Dead
    }

    #[inline(always)]
    pub fn joins_hordes(&self) -> bool {
        self.temper == Temper::Sociable
    }
}

/// The creatures of one team, with their plans for the day. Their order decides nothing.
#[derive(Debug, Clone, Default)]
pub(super) struct Host {
    pub members: Vec<Member>,
    /// By member: its position in `bands`.
    pub band_of: Vec<u32>,
    /// The hordes, and a band of one for each lone creature.
    pub bands: Vec<Band>,
    /// Those of this team whom the enemy makes for.
    pub quarry: Quarry,
    pub movers: Vec<Mover>,
    pub lookout: Lookout,
    /// By band.
    pub orders: Vec<Orders>,
    /// Working memory: positions in one of these lists.
    pub found: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Band {
    pub heads: u32,
    pub speed_sum: u32,
    /// Its lowest id, which names it in draws.
    pub first_id: u32,
    pub position_sum: [u64; 2],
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
    /// By id.
    pub(super) creatures: Vec<Creature>,
    /// By team.
    pub(super) hosts: [Host; 3],
    pub(super) items: Vec<Item>,
    pub(super) days_of_peace: u32,
    pub(super) muster: Muster,
}

impl State {
    pub(super) fn member(&self, team: Team, index: usize) -> &Member {
        &self.hosts[team as usize].members[index]
    }

    pub(super) fn creature(&mut self, id: u32) -> &mut Creature {
        &mut self.creatures[id as usize]
    }

    pub(super) fn kill(
        &mut self,
        team: Team,
        index: usize,
        killer: Option<u32>,
        cause: &str,
        observer: &mut impl Observer,
    ) {
        let member = &mut self.hosts[team as usize].members[index];
        member.temper = Temper::Dead;
        let unit = member.id;
        self.grid.vacate(member.cell as usize);
        observer.see(|| Event::Died { unit, killer, cause: Some(cause.into()) });
    }

    /// Those of all orcs and elves.
    #[inline(never)]
    pub(super) fn note_occupants(&mut self) {
        self.hosts[..2].iter().for_each(|host| self.grid.note_occupants((0..).zip(&host.members)));
    }

    /// Whether there is enough work in a day to share among threads.
    pub(super) fn is_large(&self) -> bool {
        self.hosts.iter().map(|host| host.members.len()).sum::<usize>() >= 20_000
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

/// Fills `found` with the positions of the items that pass a test, without a branch for each.
#[inline(always)]
pub(super) fn find_all<T>(items: &[T], found: &mut Vec<u32>, test: impl Fn(&T) -> bool) {
    let mut count = 0;
    found.resize(items.len(), 0);
    for (position, item) in (0..).zip(items) {
        found[count] = position;
        count += usize::from(test(item));
    }
    found.truncate(count);
}
