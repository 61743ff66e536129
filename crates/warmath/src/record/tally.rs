//! Counts who dealt, took and healed what.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::supplement::Supplement;
use crate::model::{Event, Name, Points, Side, push_sparingly};

/// What all units of one type did and suffered.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("3 Knight", "Warrior").build()?.play(1)?;
/// let knights = &result.sides[warmath::Side::A].units[0];
/// assert!(knights.fielded == 3 && knights.dealt == 56 && knights.taken == 35);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnitTally {
    /// The unit type, class or creature kind.
    pub unit: Name,
    /// How many took the field, summoned ones included.
    pub fielded: u64,
    /// How many are left.
    pub alive: u64,
    /// Damage dealt, after defense. A killing blow counts in full.
    pub dealt: Points,
    /// Damage taken.
    pub taken: Points,
    /// Health that they restored, to themselves or to others.
    pub healed: Points,
}

/// What one ability did.
///
/// ```
/// let result = warmath::ScenarioBuilder::armies("Knight(thorns=1)", "Warrior").build()?.play(1)?;
/// let thorns = &result.sides[warmath::Side::A].abilities[0];
/// assert!(thorns.ability == "thorns" && thorns.effects == 6 && thorns.dealt == 6);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AbilityTally {
    /// Its name.
    pub ability: Name,
    /// How many times it changed something.
    pub effects: u64,
    /// How many of `effects` changed only its holder's number for it, as when a raising uses up one of
    /// `powers`; `None` if there were none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counter_changes: Option<u64>,
    /// The damage that it dealt.
    pub dealt: Points,
    /// The health that it restored.
    pub healed: Points,
}

#[derive(Debug, Default)]
pub(crate) struct Tally {
    types: IndexMap<(Option<Side>, Name), UnitTally>,
    /// By unit id: a position in `types`.
    type_of: Vec<u32>,
    /// There are few, so a search beats a hash.
    abilities: Vec<(Option<Side>, AbilityTally)>,
    deaths: BTreeMap<(Option<Side>, Option<Name>), u64>,
    pub(super) supplement: Supplement,
}

impl Tally {
    pub fn count(&mut self, event: &Event) {
        self.supplement.count(event);
        let zero = Points::ZERO;
        match event {
            Event::Joined { side, name, .. } => {
                let entry = self.types.entry((*side, name.clone()));
                push_sparingly(&mut self.type_of, entry.index() as u32);
                let tally = entry.or_insert_with(|| UnitTally {
                    unit: name.clone(),
                    fielded: 0,
                    alive: 0,
                    dealt: zero,
                    taken: zero,
                    healed: zero,
                });
                (tally.fielded, tally.alive) = (tally.fielded + 1, tally.alive + 1);
            }
            Event::Damaged { source, victim, amount, ability, .. } => {
                self.of(*source).dealt += *amount;
                self.of(*victim).taken += *amount;
                self.credit(*source, ability.as_ref(), *amount, zero);
            }
            Event::Healed { source, amount, ability, .. } => {
                self.of(*source).healed += *amount;
                self.credit(*source, ability.as_ref(), zero, *amount);
            }
            Event::Died { unit, cause, .. } => {
                self.of(*unit).alive -= 1;
                *self.deaths.entry((self.side(*unit), cause.clone())).or_insert(0) += 1;
            }
            Event::Revived { source, unit, ability, .. } => {
                self.of(*unit).alive += 1;
                self.credit(*source, Some(ability), zero, zero);
            }
            Event::Missed { holder: Some(source), ability: Some(ability), .. }
            | Event::Aimed { holder: source, ability, .. }
            | Event::Summoned { source, ability, .. }
            | Event::Changed { source, ability, .. }
            | Event::Adjusted { source, ability, .. }
            | Event::Granted { source, ability, .. } => self.credit(*source, Some(ability), zero, zero),
            _ => {}
        }
    }

    fn of(&mut self, unit: u32) -> &mut UnitTally {
        &mut self.types[self.type_of[unit as usize] as usize]
    }

    fn side(&self, unit: u32) -> Option<Side> {
        self.types.get_index(self.type_of[unit as usize] as usize).and_then(|(key, _)| key.0)
    }

    fn credit(&mut self, holder: u32, ability: Option<&Name>, dealt: Points, healed: Points) {
        let (side, Some(ability)) = (self.side(holder), ability) else { return };
        match self.abilities.iter_mut().find(|known| known.0 == side && known.1.ability == *ability) {
            Some((_, tally)) => {
                (tally.effects, tally.dealt, tally.healed) =
                    (tally.effects + 1, tally.dealt + dealt, tally.healed + healed)
            }
            None => self.abilities.push((
                side,
                AbilityTally { ability: ability.clone(), effects: 1, counter_changes: None, dealt, healed },
            )),
        }
    }

    pub fn units(&self, side: Side) -> Vec<UnitTally> {
        self.types.iter().filter(|(key, _)| key.0 == Some(side)).map(|(_, tally)| tally.clone()).collect()
    }

    pub fn abilities(&self, side: Side) -> Vec<AbilityTally> {
        self.abilities.iter().filter(|known| known.0 == Some(side)).map(|known| known.1.clone()).collect()
    }

    pub fn deaths(&self, side: Side) -> BTreeMap<Name, u64> {
        let mut deaths = BTreeMap::new();
        for ((_, cause), count) in self.deaths.iter().filter(|(key, _)| key.0 == Some(side)) {
            *deaths.entry(cause.clone().unwrap_or_else(|| "strike".into())).or_insert(0) += count;
        }
        deaths
    }
}
