//! What a viewer shows of a unit, and no event tells. These change the state, so they are asked of a copy.

use super::{Executor, Id};
use crate::model::{Name, Side};
use crate::program::Variant;
use crate::rules::{ATTACK, Style, Trigger};

/// What one holder of an ability on `aura` adds to one unit.
pub(crate) struct AuraShare {
    pub holder: Id,
    pub ability: Name,
    pub unit: Id,
    pub stat: Name,
    pub change: i64,
}

impl<V: Variant> Executor<'_, V> {
    pub fn everybody_alive(&self) -> Vec<Id> {
        Side::BOTH.into_iter().flat_map(|side| self.state.ids(side)).filter(|&id| self.is_alive(id)).collect()
    }

    /// Tells the watcher each bonus that `always` abilities give a unit.
    pub fn tell_bonuses(&mut self, id: Id) {
        let is_unarmed = i32::from(self.unit(id).style) == Style::NEVER;
        for column in 0..self.in_play.program.column_names.len() {
            if self.in_play.abilities.boosters.get(column).all != 0 && !(column == ATTACK && is_unarmed) {
                self.shown_stat(id, column);
            }
        }
    }

    pub fn aura_shares(&mut self, holder: Id) -> Vec<AuraShare> {
        let program = &self.in_play.program;
        let (columns, mut shares) = (&program.layout.auras, Vec::new());
        for bit in V::members(self.held(holder) & self.on(Trigger::Aura)) {
            self.clear_aura_sums();
            self.fire(bit, &mut self.own_context(holder, 0));
            for (at, &change) in self.state.aura_sums.iter().enumerate().filter(|sum| *sum.1 != 0) {
                shares.push(AuraShare {
                    holder,
                    ability: self.in_play.ability(bit).name.clone(),
                    unit: (at / columns.len()) as Id,
                    stat: program.column_names[columns[at % columns.len()].column].clone(),
                    change,
                });
            }
        }
        shares
    }

    /// Each of its abilities that has `uses`, with how many are left.
    pub fn uses_left(&mut self, id: Id) -> Vec<(Name, i64)> {
        let (in_play, code) = (self.in_play, self.code);
        let left = |bit| {
            let ability = in_play.ability(bit);
            let uses = code.of_bit(in_play, bit).uses.as_ref()?;
            let spent = self.in_row(id, in_play.program.layout.uses[ability.column]?);
            let mut context = self.own_context(id, 0);
            (context.ability, context.value) = (bit, self.stat(id, ability.column));
            let is_held = context.value != 0;
            is_held.then(|| (ability.name.clone(), (uses.get(self, &mut context) - i64::from(spent)).max(0)))
        };
        (0..in_play.ability_count() as u8).filter_map(left).collect()
    }
}
