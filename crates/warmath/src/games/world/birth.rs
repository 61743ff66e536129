//! Sets creatures and items on the grid.

use super::grid::{Cell, Grid};
use super::hashed_chance::{HashedChance, Purpose};
use super::rules::{Kind, Placed, World};
use super::state::{Creature, Item, State, Team};
use crate::model::{Event, Name, Observer, Points, Stat};

impl World {
    pub(super) fn populate(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        self.clear(state);
        observer.see(|| Event::Grid { width: self.size[0].into(), height: self.size[1].into() });
        let names = std::cell::LazyCell::new(|| ["strength", "magic", "speed"].map(Name::from));
        let mut id = 0;
        let mut bear = |state: &mut State, placed: &Placed, id: &mut u32| {
            let (creature, kind) = (newborn(placed, *id, chance), &self.kinds[placed.kind]);
            let creatures = &mut state.hosts[kind.team as usize].creatures;
            state.grid.put(state.grid.index(creature.at), kind.team, creatures.len() as u32);
            creatures.push(creature);
            observer.see(|| {
                let stats = names.iter().zip([creature.strength, creature.magic, creature.speed.into()]);
                let stats = stats.skip(if kind.team == Team::Trolls { 2 } else { 0 });
                Event::Joined {
                    unit: creature.id,
                    side: kind.team.side(),
                    name: kind.name.clone(),
                    health: Points::from_steps(creature.health),
                    full_health: creature.full_health.into(),
                    stats: stats.map(|(name, value)| Stat::flat(name, value)).collect(),
                    at: Some(creature.at.map(u32::from)),
                }
            });
            *id += 1;
        };
        self.placed.iter().for_each(|placed| bear(state, placed, &mut id));
        for (kind, rules) in self.kinds.iter().enumerate() {
            state.hosts[rules.team as usize].creatures.reserve(rules.count as usize);
            for _ in 0..rules.count {
                let mut cells = (0..).map(|attempt| self.random_cell(chance, Purpose::Cell, id, attempt));
                let at = cells
                    .find(|&cell| state.grid.flags[state.grid.index(cell)] == 0)
                    .expect("there is room for all");
                let Kind { traits, joins_hordes, .. } = *rules;
                bear(state, &Placed { kind, at, traits, wounds: 0, joins_hordes }, &mut id);
            }
        }
        self.scatter_items(state, chance, observer);
    }

    /// Clearing only the occupied cells keeps a big, empty grid cheap to use again.
    fn clear(&self, state: &mut State) {
        for host in &mut state.hosts {
            host.creatures.drain(..).for_each(|creature| state.grid.vacate(creature.at));
        }
        if (state.grid.size, state.grid.reach) != (self.size, self.horde_distance) {
            state.grid = Grid::new(self.size, self.horde_distance);
        }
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
            let at = at.unwrap_or_else(|| self.random_cell(chance, Purpose::ItemCell, id, 0));
            state.items.push(Item { id, kind: kind as u16, at });
            observer.see(|| Event::Dropped {
                item: id,
                name: self.item_kinds[kind].name.clone(),
                at: at.map(u32::from),
            });
        }
        state.items.sort_unstable_by_key(|item| (item.at[1], item.at[0]));
    }

    fn random_cell(&self, chance: &HashedChance, purpose: Purpose, id: u32, attempt: u32) -> Cell {
        let [width, height] = self.size.map(u32::from);
        let number = chance.choose((width * height).into(), purpose, id, attempt) as u32;
        [(number % width) as u16, (number / width) as u16]
    }
}

fn newborn(placed: &Placed, id: u32, chance: &HashedChance) -> Creature {
    let [strength, magic, health, speed] = std::array::from_fn(|index| {
        let [low, high] = placed.traits[index];
        low + chance.choose((high - low + 1) as u64, Purpose::Trait, id, index as u32) as i64
    });
    Creature {
        health: (health - placed.wounds) * Points::STEPS,
        full_health: health as i32,
        id,
        at: placed.at,
        strength: strength as i32,
        magic: magic as i32,
        speed: speed as u16,
        kind: placed.kind as u16,
        joins_hordes: placed.joins_hordes,
        heading_until: 0,
        heading: 0,
        rests_until: 0,
    }
}
