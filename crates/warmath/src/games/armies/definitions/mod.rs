//! The checked rules of a scenario: unit types, weapons, abilities and formations.

mod compiled;
mod field;
mod flow;
mod formation;
mod lint;
mod one_way;
mod symmetry;
mod tactics;
mod unit;
mod weapon;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

pub(super) use self::compiled::CompiledRules;
use self::field::FieldRules;
use self::flow::{FlowReader, WrittenFlow};
pub(super) use self::formation::Formation;
pub(super) use self::lint::warn_of_percent_sign;
pub(crate) use self::symmetry::Symmetry;
pub(crate) use self::tactics::{Targets, stance_word};
pub(crate) use self::unit::{Figures, UnitType};
pub(crate) use self::weapon::Weapon;
use super::Mode;
use super::form::KEYS;
use super::lineup::{Allowance, Lineup, Profile, Recruit};
use crate::input::diagnostic::Findings;
use crate::input::document::{Family, Node, families};
use crate::program::{Layout, Queries};
use crate::rules::{Ability, AbilityReader, Measure, Vocabulary};
use crate::text::fold;

/// Definitions in file order, by folded name.
pub(crate) type Named<T> = IndexMap<String, T>;

#[derive(Debug)]
pub(crate) struct Rules {
    pub vocabulary: Vocabulary,
    pub units: Named<UnitType>,
    pub weapons: Named<Weapon>,
    pub formations: Vec<Formation>,
    /// In firing order; and the `do` of each phase.
    pub abilities: Vec<Ability>,
    pub flow: WrittenFlow,
    pub field: FieldRules,
    pub measures: Vec<Measure>,
    rounds: Option<u64>,
    /// What the flow asks about units.
    queries: Queries,
    pub layout: Layout,
    /// What each `summon` brings. From `first_copy` on, if any effect is a `copy`: one unit of each type.
    pub summonings: Vec<Lineup>,
    first_copy: usize,
    compiled: OnceLock<CompiledRules>,
    compiled_for_map: OnceLock<Arc<CompiledRules>>,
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
        let written_flow = root.get("flow");
        let phase_families =
            written_flow.map_or(Vec::new(), |flow| families(flow, "phases", "phase", findings));
        let is_in_phases = !phase_families.is_empty() || Mode::of(root).is_some_and(Mode::has_phases);
        let vocabulary = Vocabulary::new(root, KEYS, is_in_phases, findings);
        let ability_families = families(root, "abilities", "ability", findings);
        let mut reader = AbilityReader { vocabulary: &vocabulary, summonings: Vec::new(), findings };
        let bases: HashSet<&str> =
            ability_families.iter().filter_map(|family| Some(&*family.lineage.get(1)?.key)).collect();
        let read = |family| reader.ability(family, bases.contains(&*Family::own(family).key));
        let mut abilities: Vec<Ability> = ability_families.iter().filter_map(read).collect();
        abilities.sort_by_key(|ability| ability.order);
        let mut queries = Queries::default();
        let mut flow_reader =
            FlowReader { abilities: &mut reader, queries: &mut queries, actions: Vec::new() };
        let flow = written_flow.map(|flow| flow_reader.read(flow, &phase_families)).unwrap_or_default();
        abilities.extend(flow_reader.actions);
        let summon_texts = reader.summonings;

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
            measures: Measure::read_all(root, ["a", "b"], Some(&vocabulary), findings),
            field: FieldRules::read(root, &vocabulary, findings),
            vocabulary,
            units,
            weapons,
            formations,
            abilities,
            flow,
            rounds: root.whole("rounds").map(|rounds| rounds as u64),
            queries,
            layout,
            first_copy: summon_texts.len(),
            summonings: Vec::new(),
            compiled: OnceLock::new(),
            compiled_for_map: OnceLock::new(),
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
        if rules.abilities.iter().any(Ability::copies) {
            let copies: Vec<Lineup> =
                (0..rules.units.len()).map(|unit| rules.lone(unit).unwrap_or_default()).collect();
            rules.summonings.extend(copies);
        }
        rules
    }

    /// A limit that is part of the game, as it is where the rules have phases of their own.
    pub fn rounds(&self) -> Option<u64> {
        self.rounds.filter(|_| self.flow.has_phases())
    }

    /// An army of one unit of a type, unless that is dead before the battle.
    pub fn lone(&self, unit: usize) -> Option<Lineup> {
        let profile = Profile::new(self, Recruit::plain(self, unit), &mut Findings::default());
        (profile.template.health > 0).then(|| Lineup::of(&[Arc::new(profile)], &[0]))
    }

    /// Leaving out those of `copy`, which bring no type that is not in the battle already.
    pub fn listed_summonings(&self) -> &[Lineup] {
        &self.summonings[..self.first_copy]
    }
}
