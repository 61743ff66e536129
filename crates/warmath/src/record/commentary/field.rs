//! Where the world's creatures stand and which hordes they are in, rebuilt from events.

use std::collections::HashMap;

use crate::games::world::Finder;
use crate::model::{Event, Points, Side};

#[derive(Debug, Clone, Copy)]
struct Creature {
    side: Option<Side>,
    is_alive: bool,
    at: [u16; 2],
    speed: u16,
    /// A position in the hordes of today or, until `form_hordes` is called, of yesterday.
    horde: Option<u32>,
}

/// A horde of one day.
#[derive(Debug, Clone)]
pub(super) struct Horde {
    pub side: Side,
    pub members: Vec<u32>,
    pub alive: usize,
    /// The positions among yesterday's hordes of those that gave it two members or more, the most first.
    pub origins: Vec<usize>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Field {
    creatures: Vec<Creature>,
    /// The ids of those who were alive when hordes last formed.
    living: Vec<u32>,
    pub hordes: Vec<Horde>,
    /// Today's hordes, until they have formed.
    announced: Vec<Horde>,
    is_hunt: bool,
    /// From a cell to the position of the horde on it. It is filled for the day's first battle.
    horde_cells: Option<HashMap<[u16; 2], usize>>,
}

fn cell(at: [u32; 2]) -> [u16; 2] {
    at.map(|along| along.min(crate::limits::GRID_SIDE as u32) as u16)
}

fn whole(points: Points) -> u16 {
    points.to_f64() as u16
}

impl Field {
    /// If so it is followed no further, and has no hordes.
    #[inline(always)]
    pub fn is_too_large(&self) -> bool {
        self.creatures.len() > crate::limits::CREATURES_WITH_HORDES_TOLD
    }

    pub fn follow(&mut self, event: &Event) {
        match *event {
            Event::Joined { side, at: Some(at), ref stats, .. } => {
                let speed =
                    stats.iter().find(|stat| stat.name == "speed").map_or(0, |stat| whole(stat.value));
                self.living.push(self.creatures.len() as u32);
                self.creatures.push(Creature { side, is_alive: true, at: cell(at), speed, horde: None });
            }
            Event::Horde { side, ref members } => self.announce(side, members),
            Event::Moved { unit, to } => self.edit(unit, |creature| creature.at = cell(to)),
            Event::Changed { unit, ref stat, value, .. } if *stat == "speed" => {
                self.edit(unit, |creature| creature.speed = whole(value))
            }
            Event::Died { unit, .. } => {
                if let Some(horde) = self.horde_of(unit) {
                    self.hordes[horde].alive = self.hordes[horde].alive.saturating_sub(1);
                }
                self.edit(unit, |creature| creature.is_alive = false);
            }
            Event::Hunt {} => self.is_hunt = true,
            Event::Clash { .. } => self.is_hunt = false,
            _ => {}
        }
    }

    fn edit(&mut self, unit: u32, change: impl FnOnce(&mut Creature)) {
        self.creatures.get_mut(unit as usize).map(change);
    }

    fn announce(&mut self, side: Side, members: &[u32]) {
        // A damaged replay may name anybody.
        let members: Vec<u32> =
            members.iter().copied().filter(|&id| (id as usize) < self.creatures.len()).collect();
        let mut yesterday: Vec<usize> = members.iter().filter_map(|&id| self.horde_of(id)).collect();
        yesterday.sort_unstable();
        let mut shares: Vec<&[usize]> =
            yesterday.chunk_by(usize::eq).filter(|share| share.len() > 1).collect();
        shares.sort_by_key(|share| std::cmp::Reverse(share.len()));
        let origins = shares.iter().map(|share| share[0]).collect();
        if !members.is_empty() {
            self.announced.push(Horde { side, alive: members.len(), members, origins });
        }
    }

    /// Puts the hordes that have been announced in the place of yesterday's.
    pub fn form_hordes(&mut self) {
        for &id in self.hordes.iter().flat_map(|horde| &horde.members) {
            self.creatures[id as usize].horde = None;
        }
        self.hordes = std::mem::take(&mut self.announced);
        for (position, horde) in (0..).zip(&self.hordes) {
            horde.members.iter().for_each(|&id| self.creatures[id as usize].horde = Some(position));
        }
        self.living.retain(|&id| self.creatures[id as usize].is_alive);
        self.horde_cells = None;
    }

    pub fn horde_of(&self, unit: u32) -> Option<usize> {
        Some(self.creatures.get(unit as usize)?.horde? as usize)
    }

    fn members<'a>(&'a self, horde: &'a Horde) -> impl Iterator<Item = &'a Creature> {
        horde.members.iter().map(|&id| &self.creatures[id as usize])
    }

    /// The nearest cell to a horde's centre on each axis, rounded down and up where it is half way.
    pub fn centre(&self, horde: &Horde) -> [[u16; 2]; 2] {
        let heads = horde.members.len() as u64;
        [0, 1].map(|axis| {
            let sum: u64 = self.members(horde).map(|member| u64::from(member.at[axis])).sum();
            [heads - 1, heads].map(|half| ((2 * sum + half) / (2 * heads)) as u16)
        })
    }

    /// Those of a side whom enemy hordes make for: the lone creatures, if there are any.
    pub fn exposed(&self, side: Side) -> Finder {
        let all = self.living.iter().map(|&id| (id, self.creatures[id as usize]));
        let own = all.filter(|(_, creature)| creature.side == Some(side));
        let has_lone = own.clone().any(|(_, creature)| creature.horde.is_none());
        let wanted = own.filter(|(_, creature)| !has_lone || creature.horde.is_none());
        let mut finder = Finder::default();
        finder.fill(wanted.map(|(id, creature)| (id, creature.at)));
        finder
    }

    /// Whom a horde may be making for: one enemy for each cell that the seed may take as its centre, or
    /// `None` where the seed breaks a tie. It is empty if the horde makes for nobody.
    pub fn targets(&self, horde: &Horde, enemies: &Finder) -> Vec<Option<u32>> {
        let speed: usize = self.members(horde).map(|member| usize::from(member.speed)).sum();
        if self.is_hunt || speed < horde.members.len() {
            return Vec::new();
        }
        let [[west, east], [north, south]] = self.centre(horde);
        let centres = (west..=east).flat_map(|x| (north..=south).map(move |y| [x, y]));
        centres.map(|centre| enemies.sole_nearest(centre)).collect()
    }

    /// For each side of a battle, whether its heads are one horde and nobody else.
    pub fn are_hordes(&mut self, heads: [u32; 2], at: [u32; 2]) -> [bool; 2] {
        let cells = self.horde_cells.get_or_insert_with(|| {
            let living = self.living.iter().map(|&id| self.creatures[id as usize]).filter(|one| one.is_alive);
            living.filter_map(|creature| Some((creature.at, creature.horde? as usize))).collect()
        });
        // The cell is an orc's, and every elf beside it is in the battle.
        let [x, y] = cell(at);
        let around =
            (x.saturating_sub(1)..=x + 1).flat_map(|x| (y.saturating_sub(1)..=y + 1).map(move |y| [x, y]));
        let horde_on = |cell: [u16; 2], side: Side| {
            Some(&self.hordes[*cells.get(&cell)?]).filter(|horde| horde.side == side)
        };
        let found = [horde_on([x, y], Side::A), around.into_iter().find_map(|cell| horde_on(cell, Side::B))];
        Side::BOTH.map(|side| {
            found[side].is_some_and(|horde| horde.alive > 1 && horde.alive == heads[side] as usize)
        })
    }
}
