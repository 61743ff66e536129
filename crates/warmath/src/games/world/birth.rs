//! Sets creatures and items on the grid.

use super::grid::{Cell, Grid};
use super::hashed_chance::{HashedChance, Purpose};
use super::lookout::Lookout;
use super::rules::{Area, Kind, Placed, World};
use super::state::{Creature, Item, Member, State, Team, Temper};
use crate::model::{Event, Name, Observer, Points, Stat};

impl World {
    #[inline(never)]
    pub(super) fn populate(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        self.clear(state);
        observer.see(|| Event::Grid { width: self.size[0].into(), height: self.size[1].into() });
        let names = std::cell::LazyCell::new(|| ["strength", "magic", "speed"].map(Name::from));
        let mut id = 0;
        let mut bear = |state: &mut State, placed: &Placed, id: &mut u32| {
            let ((creature, member), kind) =
                (newborn(placed, *id, &state.grid, chance), &self.kinds[placed.kind]);
            state.grid.put(member.cell as usize, kind.team, 0);
            state.hosts[kind.team as usize].members.push(member);
            state.creatures.push(creature);
            observer.see(|| {
                let stats = names.iter().zip([creature.strength, creature.magic, member.speed.into()]);
                let stats = stats.skip(if kind.team == Team::Trolls { 2 } else { 0 });
                Event::Joined {
                    unit: member.id,
                    side: kind.team.side(),
                    name: kind.name.clone(),
                    health: Points::from_steps(creature.health),
                    full_health: creature.full_health.into(),
                    stats: stats.map(|(name, value)| Stat::flat(name, value)).collect(),
                    at: Some(member.at.map(u32::from)),
                }
            });
            *id += 1;
        };
        self.placed.iter().for_each(|placed| bear(state, placed, &mut id));
        let cells = self.take_cells(&mut state.grid, id, chance);
        for (kind, (rules, cells)) in self.kinds.iter().zip(cells).enumerate() {
            state.hosts[rules.team as usize].members.reserve(cells.len());
            state.creatures.reserve(cells.len());
            let Kind { traits, joins_hordes, .. } = *rules;
            for at in cells {
                bear(state, &Placed { kind, at, traits, wounds: 0, joins_hordes }, &mut id);
            }
        }
        self.scatter_items(state, chance, observer);
    }

    /// By kind, the cells of those whom its `count` brings. Their ids follow on from `first_id`, kind by kind.
    fn take_cells(&self, grid: &mut Grid, first_id: u32, chance: &HashedChance) -> Vec<Vec<Cell>> {
        let counts = self.kinds.iter().map(|kind| kind.count as u32);
        let first_ids: Vec<u32> =
            counts.scan(first_id, |next, count| Some(std::mem::replace(next, *next + count))).collect();
        let mut cells = vec![Vec::new(); self.kinds.len()];
        for kind in self.by_area() {
            let Kind { area, team, count, .. } = self.kinds[kind];
            let take_cell = |id| {
                let mut tries = (0..).map(|attempt| random_cell(area, chance, Purpose::Cell, id, attempt));
                let at = tries.find(|&cell| grid.is_free(grid.index(cell))).expect("there is room for all");
                grid.put(grid.index(at), team, 0);
                at
            };
            cells[kind] = (first_ids[kind]..first_ids[kind] + count as u32).map(take_cell).collect();
        }
        cells
    }

    /// Clearing only the occupied cells keeps a big, empty grid cheap to use again.
    fn clear(&self, state: &mut State) {
        for host in &mut state.hosts {
            host.members.drain(..).for_each(|member| state.grid.vacate(member.cell as usize));
        }
        state.grid.forget_items();
        if (state.grid.size, state.grid.reach) != (self.size, self.horde_distance) {
            state.grid = Grid::new(self.size, self.horde_distance);
            state.hosts[..2].iter_mut().for_each(|host| host.lookout = Lookout::new(&state.grid));
        }
        state.creatures.clear();
        state.items.clear();
    }

    fn scatter_items(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        let placed = self.placed_items.iter().map(|&(kind, at)| (kind, Some(at)));
        let counted = self
            .item_kinds
            .iter()
            .enumerate()
            .flat_map(|(kind, rules)| (0..rules.count).map(move |_| (kind, None)));
        for (id, (kind, at)) in (0..).zip(placed.chain(counted)) {
            let at =
                at.unwrap_or_else(|| random_cell(Area::whole(self.size), chance, Purpose::ItemCell, id, 0));
            state.grid.mark_item(at);
            state.items.push(Item { id, kind: kind as u16, at });
            observer.see(|| Event::Dropped {
                item: id,
                name: self.item_kinds[kind].name.clone(),
                at: at.map(u32::from),
            });
        }
        state.items.sort_unstable_by_key(|item| (item.at[1], item.at[0]));
    }
}

fn random_cell(area: Area, chance: &HashedChance, purpose: Purpose, id: u32, attempt: u32) -> Cell {
    area.cell(chance.choose(area.cells(), purpose, id, attempt))
}

fn newborn(placed: &Placed, id: u32, grid: &Grid, chance: &HashedChance) -> (Creature, Member) {
    let [strength, magic, health, speed] = std::array::from_fn(|index| {
        let [low, high] = placed.traits[index];
        low + chance.choose((high - low + 1) as u64, Purpose::Trait, id, index as u32) as i64
    });
    let creature = Creature {
        health: (health - placed.wounds) * Points::STEPS,
        full_health: health as i32,
        strength: strength as i32,
        magic: magic as i32,
        kind: placed.kind as u16,
        rests_until: 0,
    };
    let (at, temper) = (placed.at, if placed.joins_hordes { Temper::Sociable } else { Temper::Solitary });
    (creature, Member { id, cell: grid.index(at) as u32, at, speed: speed as u16, heading: 0, temper })
}
