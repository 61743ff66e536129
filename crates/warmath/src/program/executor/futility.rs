//! Tells from their figures that units cannot hurt each other.

use super::{Executor, Id};
use crate::model::Side;
use crate::program::ability_set::Bit;
use crate::program::{HitEffect, Variant};
use crate::rules::{ATTACK, DEFENSE, Style, Trigger};

impl<V: Variant> Executor<'_, V> {
    /// Whether no ordinary strike can pass a defense, and no ability can do harm unless one does.
    /// False where that cannot be told so simply.
    #[inline(never)]
    pub fn are_strikes_in_vain(&self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let weakest = self.state.living(side.other()).map(|unit| unit.stats[DEFENSE]).min();
            let is_unhurt = self.state.living(side).all(|unit| unit.wounds() == 0);
            let is_harmless =
                |id| self.greatest_attack(id) <= weakest.unwrap_or(0).into() && self.is_inert(id, is_unhurt);
            self.state.ids(side).all(is_harmless)
        })
    }

    fn greatest_attack(&self, id: Id) -> i64 {
        let unit = self.unit(id);
        let bonus = i64::from(unit.stats[ATTACK]);
        match (i32::from(unit.style), &self.template(id).dice) {
            (Style::NEVER, _) => 0,
            (Style::DICE, Some(dice)) => dice.greatest().saturating_add(bonus),
            _ => bonus,
        }
    }

    /// Healing is no harm, but it is a change, for as long as anybody of the side is wounded.
    fn is_inert(&self, id: Id, is_unhurt: bool) -> bool {
        let needs_harm = |bit: Bit| {
            let ability = self.in_play.ability(bit);
            match &ability.facts.on_hit {
                Some(on_hit) if on_hit.effect == HitEffect::Splash => {
                    on_hit.size(self.in_row(id, ability.column).into(), 0) <= 0
                }
                Some(_) => is_unhurt,
                None => matches!(ability.facts.trigger, Trigger::Damage | Trigger::Hurt | Trigger::Death),
            }
        };
        V::members(self.held(id)).all(needs_harm)
    }
}
