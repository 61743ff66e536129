//! How many of each kind live, from events alone. It is what a timeline needs of a `Board`, kept as sums.

use indexmap::IndexMap;

use super::{Event, Name, Points, Side, push_sparingly};

/// A side, or none for a troll, and a unit type, class or creature kind.
pub(crate) type Kind = (Option<Side>, Name);

/// The living of one kind.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Heads {
    pub alive: u64,
    pub health: Points,
    /// The hordes in which this is the commonest kind, so that a side's kinds add up to its hordes.
    pub hordes: u64,
}

struct Fighter {
    kind: u32,
    is_alive: bool,
    health: Points,
}

#[derive(Default)]
pub(crate) struct Headcount {
    kinds: IndexMap<Kind, Heads>,
    fighters: Vec<Fighter>,
    /// The members of today's hordes.
    hordes: Vec<Vec<u32>>,
}

impl Headcount {
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Joined { side, ref name, health, .. } => {
                let entry = self.kinds.entry((side, name.clone()));
                let kind = entry.index() as u32;
                let heads = entry.or_default();
                heads.alive += 1;
                heads.health += health;
                push_sparingly(&mut self.fighters, Fighter { kind, is_alive: true, health });
            }
            Event::Damaged { victim: unit, health, .. } | Event::Healed { unit, health, .. } => {
                self.set(unit, None, health)
            }
            Event::Changed { unit, ref stat, value, .. }
            | Event::Granted { unit, granted: ref stat, value, .. }
            | Event::Expired { unit, granted: ref stat, value }
                if *stat == "health" =>
            {
                self.set(unit, None, value)
            }
            Event::Died { unit, .. } => self.set(unit, Some(false), Points::ZERO),
            Event::Revived { unit, health, .. } => self.set(unit, Some(true), health),
            Event::Round { .. } => self.hordes.clear(),
            Event::Horde { ref members, .. } => self.hordes.push(members.clone()),
            _ => {}
        }
    }

    fn set(&mut self, unit: u32, is_alive: Option<bool>, health: Points) {
        let Some(fighter) = self.fighters.get_mut(unit as usize) else { return };
        let heads = &mut self.kinds[fighter.kind as usize];
        if fighter.is_alive {
            heads.alive -= 1;
            heads.health = heads.health - fighter.health;
        }
        fighter.is_alive = is_alive.unwrap_or(fighter.is_alive);
        fighter.health = health;
        if fighter.is_alive {
            heads.alive += 1;
            heads.health += health;
        }
    }

    /// In the order in which they took the field.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &Kind> {
        self.kinds.keys()
    }

    /// In the order of `kinds`. A horde counts while two of its members live.
    pub fn heads(&self) -> Vec<Heads> {
        let mut heads: Vec<Heads> = self.kinds.values().copied().collect();
        for members in &self.hordes {
            let fighters = members.iter().filter_map(|&unit| self.fighters.get(unit as usize));
            let mut kinds: Vec<u32> = fighters.filter(|one| one.is_alive).map(|one| one.kind).collect();
            kinds.sort_unstable();
            let commonest = kinds.chunk_by(u32::eq).rev().max_by_key(|alike| alike.len());
            if let Some(alike) = commonest.filter(|_| kinds.len() > 1) {
                heads[alike[0] as usize].hordes += 1;
            }
        }
        heads
    }
}
