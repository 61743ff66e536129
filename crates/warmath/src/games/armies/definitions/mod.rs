//! The checked rules of a scenario: unit types, weapons, abilities and formations.

mod compiled;
mod formation;
mod lint;
mod unit;
mod weapon;

use std::sync::OnceLock;

use indexmap::IndexMap;

use self::compiled::CompiledRules;
pub(super) use self::formation::Formation;
pub(super) use self::lint::warn_of_percent_sign;
pub(crate) use self::unit::{Figures, UnitType};
pub(crate) use self::weapon::Weapon;
use super::form::KEYS;
use super::lineup::{Allowance, Lineup};
use crate::input::diagnostic::Findings;
use crate::input::document::{Family, Node, families};
use crate::program::Layout;
use crate::rules::{Ability, Vocabulary, compile_ability};
use crate::text::fold;

/// Definitions in file order, by folded name.
pub(crate) type Named<T> = IndexMap<String, T>;

#[derive(Debug)]
pub(crate) struct Rules {
    pub vocabulary: Vocabulary,
    pub units: Named<UnitType>,
    pub weapons: Named<Weapon>,
    pub formations: Vec<Formation>,
    /// In firing order.
    pub abilities: Vec<Ability>,
    pub layout: Layout,
    /// What each `summon` brings.
    pub summonings: Vec<Lineup>,
    compiled: OnceLock<CompiledRules>,
}

impl Rules {
    pub fn unit_named(&self, name: &str) -> Result<usize, crate::input::diagnostic::Diagnostic> {
        self.units.get_index_of(&fold(name)).ok_or_else(|| {
            let help = crate::text::suggest(name, self.units.values().map(|unit| &*unit.name));
            crate::input::diagnostic::Diagnostic::error(format!("unknown unit `{name}`"), help)
        })
    }

    /// With errors in `findings`, the result serves only to find more of them.
    pub fn compile(root: &Node, findings: &mut Findings) -> Self {
        let vocabulary = Vocabulary::new(root, KEYS, findings);
        let mut summon_texts = Vec::new();
        let ability_families = families(root, "abilities", "ability", findings);
        let compile = |family| compile_ability(family, &vocabulary, &mut summon_texts, findings);
        let mut abilities: Vec<Ability> = ability_families.iter().filter_map(compile).collect();
        abilities.sort_by_key(|ability| ability.order);

        let key = |family: &Family| fold(&family.own().key);
        let weapon_families = families(root, "weapons", "weapon", findings);
        let weapons = weapon_families
            .iter()
            .map(|family| (key(family), Weapon::compile(family, &vocabulary, findings)))
            .collect();
        let unit_families = families(root, "units", "unit", findings);
        let unit = |family| (key(family), UnitType::compile(family, root, &vocabulary, &weapons, findings));
        let units = unit_families.iter().map(unit).collect();
        let formations = root
            .section("formations")
            .map(|entry| Formation::compile(entry, &units, &vocabulary, findings))
            .collect();

        let layout = Layout::new(&abilities, vocabulary.len());
        let mut rules = Self {
            vocabulary,
            units,
            weapons,
            formations,
            abilities,
            layout,
            summonings: Vec::new(),
            compiled: OnceLock::new(),
        };
        for family in ability_families.iter().chain(&weapon_families).chain(&unit_families) {
            lint::warn_of_hidden_base(family, findings);
        }
        for family in weapon_families.iter().chain(&unit_families) {
            lint::warn_of_percent_cells(&rules, &family.own().node, findings);
        }
        let mut allowance = Allowance::default();
        rules.summonings = summon_texts
            .iter()
            .map(|text| Lineup::read(&rules, text, &mut allowance, findings).unwrap_or_default())
            .collect();
        rules
    }
}
