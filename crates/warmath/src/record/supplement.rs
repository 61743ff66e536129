//! The tallies that a replay's stored result may lack, and that its events give even in a coarse record.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::BattleResult;
use super::finds::Finds;
use crate::model::{Event, Name, Points, Side};
use crate::scenario::GameKind;

/// What all creatures of one kind with no side did.
///
/// ```
/// let result = warmath::Scenario::load("middle-earth")?.play(1)?;
/// let trolls = &result.trolls.unwrap()[0];
/// assert!(trolls.unit == "troll" && trolls.fielded == 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrollTally {
    /// The creature kind.
    pub unit: Name,
    /// How many there are.
    pub fielded: u64,
    /// How many creatures they ate.
    pub meals: u64,
}

/// What one side made of one kind of item.
///
/// ```
/// let result = warmath::Scenario::load("middle-earth")?.play(1)?;
/// let orcs_items = result.sides[warmath::Side::A].items.as_ref().unwrap();
/// assert!(orcs_items.iter().any(|tally| tally.item == "amulet" && tally.destroyed == tally.found));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemTally {
    /// Its name.
    pub item: Name,
    /// How many the side took.
    pub found: u64,
    /// How many of those did nothing for their finder.
    pub destroyed: u64,
    /// The health that they restored.
    pub healed: Points,
}

#[derive(Debug, Default)]
pub(super) struct Supplement {
    /// By unit id.
    sides: Vec<Option<Side>>,
    trolls: IndexMap<Name, TrollTally>,
    /// From a troll's id to its position in `trolls`.
    troll_kinds: HashMap<u32, usize>,
    finds: Finds,
    items: [IndexMap<Name, ItemTally>; 2],
    counter_changes: [HashMap<Name, u64>; 2],
}

impl Supplement {
    #[inline(always)]
    pub fn count(&mut self, event: &Event) {
        // These are nearly all of a large battle's events.
        if self.finds.is_pending() || !matches!(event, Event::Moved { .. } | Event::Damaged { .. }) {
            self.count_rare(event);
        }
    }

    #[inline(never)]
    fn count_rare(&mut self, event: &Event) {
        if let Some(find) = self.finds.settled_by(event)
            && let Some(side) = self.side(find.unit)
        {
            let none = ItemTally { item: find.item.clone(), found: 0, destroyed: 0, healed: Points::ZERO };
            let tally = self.items[side].entry(find.item).or_insert(none);
            tally.found += 1;
            tally.destroyed += u64::from(find.is_destroyed);
        }
        self.finds.follow(event);
        match event {
            Event::Joined { side: side @ Some(_), .. } => self.sides.push(*side),
            Event::Joined { unit, name, .. } => {
                self.sides.push(None);
                let kind = self.trolls.entry(name.clone());
                self.troll_kinds.insert(*unit, kind.index());
                kind.or_insert(TrollTally { unit: name.clone(), fielded: 0, meals: 0 }).fielded += 1;
            }
            Event::Died { killer: Some(killer), .. } => {
                if let Some(&kind) = self.troll_kinds.get(killer) {
                    self.trolls[kind].meals += 1;
                }
            }
            Event::Healed { unit, amount, ability: Some(item), .. } => {
                if let Some(tally) = self.side(*unit).and_then(|side| self.items[side].get_mut(item)) {
                    tally.healed += *amount;
                }
            }
            Event::Changed { source, unit, stat, ability, .. } if source == unit && stat == ability => {
                if let Some(side) = self.side(*source) {
                    *self.counter_changes[side].entry(ability.clone()).or_insert(0) += 1;
                }
            }
            _ => {}
        }
    }

    fn side(&self, unit: u32) -> Option<Side> {
        *self.sides.get(unit as usize)?
    }

    pub fn add_to(&self, result: &mut BattleResult) {
        let is_world = result.game == GameKind::World;
        result.trolls = is_world.then(|| self.trolls.values().cloned().collect());
        for side in Side::BOTH {
            let own = &mut result.sides[side];
            own.items = is_world.then(|| self.items[side].values().cloned().collect());
            for tally in own.abilities.iter_mut().filter(|_| !is_world) {
                tally.counter_changes = self.counter_changes[side].get(&tally.ability).copied();
            }
        }
    }
}
