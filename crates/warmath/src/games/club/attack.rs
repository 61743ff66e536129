//! What a fighter's blows do.

use std::sync::{Arc, OnceLock};

use crate::dice::{AliasSlot, Dice};
use crate::limits;
use crate::model::{Chance, Side};

#[derive(Debug)]
pub(super) struct Attack {
    pub dice: Dice,
    /// Those of the dice's table, if every roll is a damage as it stands. They are found when first needed.
    slots: OnceLock<Arc<[AliasSlot]>>,
}

/// An attack with all that a roll needs at hand.
#[derive(Clone, Copy)]
pub(super) struct Wielded<'a> {
    pub dice: &'a Dice,
    slots: &'a [AliasSlot],
}

impl Attack {
    pub fn new(dice: Dice) -> Self {
        Self { dice, slots: OnceLock::new() }
    }

    #[inline(always)]
    pub fn wield(&self) -> Wielded<'_> {
        let find = || {
            let is_damage = |slot: &AliasSlot| slot.values.iter().all(|&value| value >= 0);
            let table = self.dice.fixed().is_none().then(|| self.dice.table()).flatten();
            table
                .filter(|table| table.slots.iter().all(is_damage))
                .map_or(Arc::default(), |table| table.slots.clone())
        };
        Wielded { dice: &self.dice, slots: self.slots.get_or_init(find) }
    }
}

impl Wielded<'_> {
    /// Whether a blow is a miss, as `miss` in 100 are, and its roll. A miss rolls too: that keeps a side's rolls
    /// in step when only `miss` differs between two scenarios.
    #[inline(always)]
    pub fn roll(self, miss: u32, side: Side, by_chance: &mut bool, chance: &mut impl Chance) -> (bool, i32) {
        let may_miss = (1..100).contains(&miss);
        if may_miss && !self.slots.is_empty() {
            *by_chance = true;
            return (chance.percent(side, miss), chance.roll_by_table(side, self.dice, self.slots));
        }
        std::hint::cold_path();
        *by_chance |= may_miss || (miss == 0 && self.dice.fixed().is_none());
        let is_miss = if may_miss { chance.percent(side, miss) } else { miss == 100 };
        let roll = self.dice.fixed().unwrap_or_else(|| chance.roll(side, self.dice));
        (is_miss, roll.clamp(0, limits::STAT) as i32)
    }
}
