//! How the executor treats each ability in play, for `check --explain`.

use serde::Serialize;

use super::ability_set::Bit;
use super::facts::{Holder, Idle};
use super::{Full, InPlay, Variant};
use crate::model::Name;
use crate::rules::Trigger;

/// How one ability is run.
#[derive(Debug, Clone, Serialize)]
pub struct AbilityNote {
    /// The ability.
    pub name: Name,
    /// Its event.
    pub on: &'static str,
    /// For people.
    pub how: &'static str,
}

impl InPlay {
    /// In firing order.
    pub fn ability_notes(&self) -> Vec<AbilityNote> {
        let note = |bit| {
            let ability = self.ability(bit);
            AbilityNote {
                name: ability.name.clone(),
                on: ability.facts.trigger.word(),
                how: self.handling(bit),
            }
        };
        Full::members(self.abilities.sets.all).map(note).collect()
    }

    fn handling(&self, bit: Bit) -> &'static str {
        let sets = &self.abilities.sets;
        let is_in = |set| set & Full::only(bit) != 0;
        let facts = &self.ability(bit).facts;
        match facts.trigger {
            Trigger::Act => return "what each actor of the phase does",
            Trigger::Aura => {
                return "worked out for every unit that has it, whenever one joins, leaves or moves";
            }
            _ => {}
        }
        if facts.bonus.is_some() {
            return match () {
                _ if is_in(sets.summed) => "added up once for each side",
                _ if is_in(sets.far_reaching) => {
                    "worked out for every unit that has it, whenever anybody's stat is read"
                }
                _ => "worked out whenever the unit's own stat is read",
            };
        }
        if facts.only_counts_strikes {
            return "worked out once for each kind of unit and place";
        }
        if is_in(sets.lent) {
            return "tried on every unit, since an `always` ability can switch it on";
        }
        match (facts.holder, facts.idle) {
            (Holder::Listener { .. }, None) => "tried on every unit that has it",
            (Holder::Listener { .. }, Some(Idle::WhileUnhurt(_))) => "tried on those with somebody to heal",
            (Holder::Listener { .. }, Some(Idle::WhileFarBack(_))) => {
                "tried on those near enough to the front"
            }
            _ => "tried when the unit takes part in the event",
        }
    }
}
