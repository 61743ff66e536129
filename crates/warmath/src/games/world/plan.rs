//! Gives each creature its goal or heading, and its pace, for the day.

use std::hint::select_unpredictable;

use super::World;
use super::grid::{Cell, STEPS, distance_squared};
use super::hashed_chance::{HashedChance, Purpose};
use super::march::{Mover, horizon};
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
        let wanted = positions(&self.band_of, |&band| !is_choosy || self.bands[band as usize].heads == 1);
        self.quarry.fill(
            wanted
                .into_iter()
                .map(|index| &self.creatures[index as usize])
                .map(|creature| (creature.id, creature.at)),
        );
    }

    /// Fills `movers`, for orcs or elves.
    pub(super) fn plan(&mut self, world: &World, quarry: &Finder, is_hunt: bool, chance: &HashedChance) {
        let mut orders: Vec<Orders> =
            self.bands.iter().map(|band| Orders { pace: band.pace(), ..Orders::default() }).collect();
        for horde in positions(&self.bands, |band| band.heads > 1).into_iter().filter(|_| !is_hunt) {
            let (band, orders) = (&self.bands[horde as usize], &mut orders[horde as usize]);
            if orders.pace > 0 {
                orders.centroid = band.centroid(chance);
                orders.target = quarry.nearest(orders.centroid, band.first_id, chance);
            }
        }
        for (creature, &band) in self.creatures.iter().zip(&self.band_of) {
            let orders = &mut orders[band as usize];
            orders.spread = orders.spread.max(distance_squared(creature.at, orders.centroid));
        }
        let (headings, mut wanders) =
            (chance.earlier(world.heading_stretch(chance.day).0, Purpose::Heading), false);
        self.movers.clear();
        for (index, creature) in self.creatures.iter().enumerate() {
            let Orders { centroid, target, spread, pace } = orders[self.band_of[index] as usize];
            if pace == 0 {
                continue;
            }
            let is_wandering = !is_hunt && self.is_alone(index);
            wanders |= is_wandering;
            // All three are worked out, since which one is wanted cannot be foreseen.
            let in_formation = [0, 1].map(|axis| {
                i32::from(creature.at[axis]) + i32::from(target[axis]) - i32::from(centroid[axis])
            });
            let in_horde = select_unpredictable(
                distance_squared(target, centroid) <= spread,
                target.map(i32::from),
                in_formation,
            );
            let planned =
                select_unpredictable(is_wandering, creature.wandering_goal(chance.day, &headings), in_horde);
            let goal = if is_hunt {
                quarry.nearest(creature.at, creature.id, chance).map(i32::from)
            } else {
                planned
            };
            self.movers.push(Mover::new(index, creature, pace, goal, is_wandering));
        }
        chance.note_use(wanders);
    }

    /// Fills `movers`, for trolls.
    pub(super) fn plan_wandering(&mut self, world: &World, chance: &HashedChance) {
        let headings = chance.earlier(world.heading_stretch(chance.day).0, Purpose::Heading);
        let awake = self
            .creatures
            .iter()
            .enumerate()
            .filter(|(_, troll)| troll.rests_until < chance.day && troll.speed > 0);
        self.movers.clear();
        self.movers.extend(awake.map(|(index, troll)| {
            Mover::new(index, troll, troll.speed, troll.wandering_goal(chance.day, &headings), true)
        }));
        chance.note_use(!self.movers.is_empty());
    }
}

/// The positions of the items that pass a test, found without a branch for each.
pub(super) fn positions<T>(items: &[T], test: impl Fn(&T) -> bool) -> Vec<u32> {
    let (mut found, mut count) = (vec![0; items.len()], 0);
    for (position, item) in (0..).zip(items) {
        found[count] = position;
        count += usize::from(test(item));
    }
    found.truncate(count);
    found
}

impl Band {
    fn pace(&self) -> u16 {
        (self.speed_sum / u64::from(self.heads)) as u16
    }

    fn centroid(&self, chance: &HashedChance) -> Cell {
        let heads = u64::from(self.heads);
        [0, 1].map(|axis| {
            let (floor, twice_rest) = (self.position_sum[axis] / heads, self.position_sum[axis] % heads * 2);
            let half_way = || chance.choose(2, Purpose::Centroid, self.first_id, axis as u32);
            (floor + if twice_rest == heads { half_way() } else { (twice_rest > heads).into() }) as u16
        })
    }
}

impl Creature {
    #[inline(always)]
    fn wandering_goal(&self, day: u32, headings: &impl Fn(u32, u32) -> u64) -> [i32; 2] {
        let drawn = scale(headings(self.id, 0), STEPS.len() as u64) as u8;
        horizon(self.at, if self.heading_until >= day { self.heading } else { drawn })
    }
}

impl World {
    /// The first and the last day of the stretch in which `day` lies, for which headings are drawn.
    pub(super) fn heading_stretch(&self, day: u32) -> (u32, u32) {
        let first = day - (day - 1) % self.heading_days;
        (first, first + self.heading_days - 1)
    }
}
