//! The checked rules of a scenario: unit types, weapons, abilities and formations.

mod formation;
mod lint;
mod unit;
mod weapon;

use indexmap::IndexMap;

pub(super) use self::formation::Formation;
pub(super) use self::lint::warn_of_percent_sign;
pub(crate) use self::unit::{Figures, UnitType};
pub(crate) use self::weapon::Weapon;
use super::form::KEYS;
use super::muster::{Allowance, Lineup};
use crate::diagnostic::Findings;
use crate::document::{Family, Node, families};
use crate::rules::{Ability, Action, Column, Vocabulary, compile_ability};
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
    /// By column.
    pub ledgers: Vec<Ledger>,
    /// How many numbers a unit has: the named columns, then the ledgers'.
    pub row_length: usize,
    /// What each `summon` brings.
    pub summonings: Vec<Lineup>,
}

/// Where a unit's row keeps the book on one ability.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ledger {
    /// How often it has fired, if it has `uses`.
    pub used: Option<Column>,
    /// Present if something grants it for some turns.
    pub lease: Option<Lease>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lease {
    /// 0 without a lease; otherwise one more than the turns still to begin.
    pub timer: Column,
    /// The value to go back to.
    pub saved: Column,
    pub granter: Column,
}

impl Rules {
    pub fn unit_named(&self, name: &str) -> Result<usize, crate::diagnostic::Diagnostic> {
        self.units.get_index_of(&fold(name)).ok_or_else(|| {
            let help = crate::text::suggest(name, self.units.values().map(|unit| &*unit.name));
            crate::diagnostic::Diagnostic::error(format!("unknown unit `{name}`"), help)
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

        let (ledgers, row_length) = lay_out_ledgers(&abilities, vocabulary.len());
        let mut rules = Self {
            vocabulary,
            units,
            weapons,
            formations,
            abilities,
            ledgers,
            row_length,
            summonings: Vec::new(),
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

fn lay_out_ledgers(abilities: &[Ability], named_columns: usize) -> (Vec<Ledger>, usize) {
    let mut ledgers = vec![Ledger::default(); named_columns];
    let mut length = named_columns;
    let mut next = || {
        length += 1;
        length - 1
    };
    for ability in abilities {
        ledgers[ability.column].used = ability.uses.as_ref().map(|_| next());
        let leases = ability
            .effects
            .iter()
            .filter(|effect| matches!(effect.action, Action::Grant { turns: Some(_), .. }));
        for column in leases.flat_map(|effect| effect.columns()) {
            ledgers[column].lease.get_or_insert_with(|| Lease {
                timer: next(),
                saved: next(),
                granter: next(),
            });
        }
    }
    (ledgers, length)
}
