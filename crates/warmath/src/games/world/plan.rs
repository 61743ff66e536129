//! Gives each creature its goal or heading, and its pace, for the day.

use std::hint::select_unpredictable;

use super::World;
use super::grid::{Cell, Offset, STEPS, distance_squared};
use super::hashed_chance::{HashedChance, Purpose};
use super::march::{Mover, horizon};
use super::nearest::Point;
use super::quarry::Quarry;
use super::state::{Band, Creature, Host, find_all};
use crate::random::scale;

/// What a band has decided.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Orders {
    centroid: Cell,
    target: Cell,
    /// The squared distance between the two.
    gap: u32,
    pace: u16,
    is_alone: bool,
    /// Whether the target is no farther from the centroid than some member is. Then all make straight for it.
    closes_in: bool,
}

impl Host {
    /// Notes whom enemy hordes make for: the lone creatures if there are any, and in a hunt everybody.
    #[inline(never)]
    pub(super) fn expose(&mut self, world: &World, is_hunt: bool) {
        find_all(&self.bands, &mut self.found, |band| band.heads == 1);
        if is_hunt || self.found.is_empty() {
            let points = self.members.iter().map(|member| Point { at: member.at, id: member.id });
            return self.quarry.fill(world.size, points);
        }
        let lone = self.found.iter().map(|&band| &self.bands[band as usize]);
        let point =
            |band: &Band| Point { at: band.position_sum.map(|along| along as u16), id: band.first_id };
        self.quarry.fill(world.size, lone.map(point));
    }

    /// They hold for a stretch of days, unless a wall turns them.
    pub(super) fn draw_headings(&mut self, chance: &HashedChance) {
        let hash = chance.hasher(Purpose::Heading);
        for member in &mut self.members {
            member.heading = scale(hash(member.id, 0), STEPS.len() as u64) as u8;
        }
    }

    /// Fills `movers`, for orcs or elves.
    #[inline(never)]
    pub(super) fn plan(&mut self, quarry: &mut Quarry, is_hunt: bool, chance: &HashedChance) {
        self.give_orders(quarry, is_hunt, chance);
        self.movers.clear();
        let members = (0..).zip(&self.members).zip(&self.band_of);
        let members = members.map(|((index, member), &band)| (index, member, self.orders[band as usize]));
        if is_hunt {
            return self.movers.extend(members.filter(|(.., orders)| orders.pace > 0).map(
                |(index, member, orders)| {
                    let prey = quarry.nearest(member.at, member.id, chance);
                    Mover::new(index, member, orders.pace, Offset::between(member.at, prey), false)
                },
            ));
        }
        self.movers.extend(members.map(
            |(index, member, Orders { centroid, target, pace, is_alone, closes_in, .. })| {
                // All are worked out, since which one is wanted cannot be foreseen.
                let in_horde = Offset::between(select_unpredictable(closes_in, member.at, centroid), target);
                Mover::new(
                    index,
                    member,
                    pace,
                    select_unpredictable(is_alone, horizon(member.heading), in_horde),
                    is_alone,
                )
            },
        ));
        if self.orders.iter().fold(false, |any, orders| any | (orders.pace == 0)) {
            self.movers.retain(|mover| mover.walks_in(0));
        }
        chance.note_use(self.orders.iter().any(|orders| orders.is_alone && orders.pace > 0));
    }

    #[inline(never)]
    fn give_orders(&mut self, quarry: &mut Quarry, is_hunt: bool, chance: &HashedChance) {
        let alone = |band: &Band| Orders { pace: band.speed_sum as u16, is_alone: true, ..Orders::default() };
        self.orders.clear();
        self.orders.extend(self.bands.iter().map(alone));
        find_all(&self.bands, &mut self.found, |band| band.heads > 1);
        let half_way = chance.hasher(Purpose::Centroid);
        for &horde in &self.found {
            let (band, orders) = (&self.bands[horde as usize], &mut self.orders[horde as usize]);
            *orders = Orders { pace: (band.speed_sum / band.heads) as u16, ..Orders::default() };
            if orders.pace > 0 && !is_hunt {
                orders.centroid = band.centroid(&half_way, chance);
            }
        }
        for &horde in self.found.iter().filter(|_| !is_hunt) {
            let orders = &mut self.orders[horde as usize];
            if orders.pace > 0 {
                orders.target = quarry.nearest(orders.centroid, self.bands[horde as usize].first_id, chance);
                orders.gap = distance_squared(orders.target, orders.centroid);
            }
        }
        for (member, &band) in self.members.iter().zip(&self.band_of) {
            let orders = &mut self.orders[band as usize];
            orders.closes_in |= distance_squared(member.at, orders.centroid) >= orders.gap;
        }
    }

    /// Fills `movers`, for trolls.
    pub(super) fn plan_wandering(&mut self, creatures: &[Creature], chance: &HashedChance) {
        let awake = (0..)
            .zip(&self.members)
            .filter(|(_, troll)| creatures[troll.id as usize].rests_until < chance.day && troll.speed > 0);
        self.movers.clear();
        self.movers.extend(
            awake.map(|(index, troll)| Mover::new(index, troll, troll.speed, horizon(troll.heading), true)),
        );
        chance.note_use(!self.movers.is_empty());
    }
}

impl Band {
    /// The nearest cell to the mean. Half way between two, it is drawn.
    #[inline(always)]
    fn centroid(&self, half_way: &impl Fn(u32, u32) -> u64, chance: &HashedChance) -> Cell {
        let heads = u64::from(self.heads);
        [0, 1].map(|axis| {
            let (floor, twice_rest) = (self.position_sum[axis] / heads, self.position_sum[axis] % heads * 2);
            chance.note_use(twice_rest == heads);
            let drawn = scale(half_way(self.first_id, axis as u32), 2);
            (floor + u64::from(twice_rest + drawn > heads)) as u16
        })
    }
}
