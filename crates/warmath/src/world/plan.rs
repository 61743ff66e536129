//! Gives each creature its goal or heading, and its pace, for the day.

use super::World;
use super::fate::{Fate, Purpose};
use super::grid::{Cell, STEPS, distance_squared};
use super::march::{Mover, Way};
use super::nearest::Finder;
use super::state::{Band, Creature, Host};
use crate::random::scale;

/// What a horde has decided.
#[derive(Clone, Copy, Default)]
struct Orders {
    centroid: Cell,
    target: Cell,
    /// The squared distance from the centroid to the farthest member.
    spread: u32,
    pace: u16,
}

impl Host {
    /// Notes whom enemy hordes make for: the lone creatures if there are any, and in a hunt everybody.
    pub(super) fn expose(&mut self, is_hunt: bool) {
        let is_choosy = !is_hunt && self.bands.iter().any(|band| band.heads == 1);
        let mut quarry = std::mem::take(&mut self.quarry);
        let wanted =
            self.creatures.iter().enumerate().filter(|&(index, _)| !is_choosy || self.is_alone(index));
        quarry.fill(wanted.map(|(_, creature)| (creature.id, creature.at)));
        self.quarry = quarry;
    }

    /// Fills `movers`, for orcs or elves.
    pub(super) fn plan(&mut self, world: &World, quarry: &Finder, is_hunt: bool, fate: &Fate) {
        let mut orders: Vec<Orders> =
            self.bands.iter().map(|band| band.orders(quarry, is_hunt, fate)).collect();
        for (creature, &band) in self.creatures.iter().zip(&self.band_of) {
            let orders = &mut orders[band as usize];
            orders.spread = orders.spread.max(distance_squared(creature.at, orders.centroid));
        }
        self.movers.clear();
        for (index, creature) in self.creatures.iter().enumerate() {
            let Orders { centroid, target, spread, pace } = orders[self.band_of[index] as usize];
            let way = match pace {
                0 => continue,
                _ if is_hunt => Way::To(quarry.nearest(creature.at, creature.id, fate).map(i32::from)),
                _ if self.is_alone(index) => Way::Heading(world.heading(creature, fate)),
                _ if distance_squared(target, centroid) <= spread => Way::To(target.map(i32::from)),
                _ => Way::To([0, 1].map(|axis| {
                    i32::from(creature.at[axis]) + i32::from(target[axis]) - i32::from(centroid[axis])
                })),
            };
            self.movers.push(Mover::new(index, creature, pace, way));
        }
    }

    /// Fills `movers`, for trolls.
    pub(super) fn plan_wandering(&mut self, world: &World, fate: &Fate) {
        let awake = self
            .creatures
            .iter()
            .enumerate()
            .filter(|(_, troll)| troll.rests_until < fate.day && troll.speed > 0);
        self.movers.clear();
        self.movers.extend(awake.map(|(index, troll)| {
            Mover::new(index, troll, troll.speed, Way::Heading(world.heading(troll, fate)))
        }));
    }
}

impl Band {
    fn orders(&self, quarry: &Finder, is_hunt: bool, fate: &Fate) -> Orders {
        if self.heads == 1 {
            return Orders { pace: self.speed_sum as u16, ..Orders::default() };
        }
        let heads = u64::from(self.heads);
        let pace = (self.speed_sum / heads) as u16;
        if is_hunt || pace == 0 {
            return Orders { pace, ..Orders::default() };
        }
        let centroid = [0, 1].map(|axis| {
            let (floor, twice_rest) = (self.position_sum[axis] / heads, self.position_sum[axis] % heads * 2);
            let half_way = || fate.choose(2, Purpose::Centroid, self.first_id, axis as u32);
            (floor + if twice_rest == heads { half_way() } else { (twice_rest > heads).into() }) as u16
        });
        Orders { centroid, target: quarry.nearest(centroid, self.first_id, fate), spread: 0, pace }
    }
}

impl World {
    /// The first and the last day of the stretch in which `day` lies, for which headings are drawn.
    pub(super) fn heading_stretch(&self, day: u32) -> (u32, u32) {
        let first = day - (day - 1) % self.heading_days;
        (first, first + self.heading_days - 1)
    }

    fn heading(&self, creature: &Creature, fate: &Fate) -> u8 {
        if creature.heading_until >= fate.day {
            return creature.heading;
        }
        scale(
            fate.hash_on(self.heading_stretch(fate.day).0, Purpose::Heading, creature.id, 0),
            STEPS.len() as u64,
        ) as u8
    }
}
