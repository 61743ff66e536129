//! The rules as the executor runs them.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Figures, Rules, Targets};
use crate::games::armies::lineup::Profile;
use crate::program::{Program, Queries, Summoning};
use crate::rules::{Ability, Expr};

#[derive(Debug)]
pub(crate) struct CompiledRules {
    pub program: Arc<Program>,
    /// By formation and `lead` rule: its `where`, as a position in the program's queries.
    pub lead_tests: Vec<Vec<Option<usize>>>,
    /// On a map: the same for each `targets`, by its text. The first is the default.
    picks: IndexMap<Arc<str>, usize>,
}

impl CompiledRules {
    pub fn pick_of(&self, figures: &Figures) -> usize {
        figures.targets.as_ref().map_or(self.picks[0], |targets| self.picks[&targets.text])
    }
}

impl Rules {
    /// They are compiled when the first battle needs them, and then serve every line-up.
    pub fn compiled(&self) -> &CompiledRules {
        self.compiled.get_or_init(|| {
            let mut queries = self.queries.clone();
            let mut add_test = |test: &Expr| queries.add_number(test.clone(), false);
            let lead_tests = self
                .formations
                .iter()
                .map(|formation| {
                    formation.lead.iter().map(|(_, test)| test.as_ref().map(&mut add_test)).collect()
                })
                .collect();
            let program = self.program(&self.abilities, queries, false);
            CompiledRules { program, lead_tests, picks: IndexMap::new() }
        })
    }

    /// Likewise for a map; but army text can give a unit `targets` that no type has, which need their own.
    pub fn compiled_for_map(&self, profiles: &[Arc<Profile>]) -> Arc<CompiledRules> {
        let usual = self.compiled_for_map.get_or_init(|| self.compile_for_map(&[]));
        let is_known = |targets: &Targets| usual.picks.contains_key(&targets.text);
        match profiles.iter().filter_map(|profile| profile.recruit.figures.targets.as_ref()).all(is_known) {
            true => usual.clone(),
            false => self.compile_for_map(profiles),
        }
    }

    fn compile_for_map(&self, profiles: &[Arc<Profile>]) -> Arc<CompiledRules> {
        let profiles = profiles.iter().chain(self.summonings.iter().flat_map(|lineup| &lineup.profiles));
        let of_types = self.units.values().map(|unit| &unit.figures);
        let figures = of_types.chain(profiles.map(|profile| &profile.recruit.figures));
        let (mut queries, mut picks, usual) = (self.queries.clone(), IndexMap::new(), Targets::usual());
        for targets in [&usual].into_iter().chain(figures.filter_map(|figures| figures.targets.as_ref())) {
            let add = || queries.add_pick(targets.pick(self.field.manner.draws_ties));
            picks.entry(targets.text.clone()).or_insert_with(add);
        }
        let program = self.program(&[&self.abilities[..], &self.field.grants].concat(), queries, true);
        Arc::new(CompiledRules { program, lead_tests: Vec::new(), picks })
    }

    fn program(&self, abilities: &[Ability], queries: Queries, is_on_map: bool) -> Arc<Program> {
        let summonings = self.summonings.iter().map(|lineup| Summoning {
            templates: lineup.profiles.iter().map(|profile| profile.template.clone()).collect(),
            runs: lineup.runs.clone(),
        });
        let Self { vocabulary, layout, first_copy, .. } = self;
        Arc::new(Program::compile(
            vocabulary,
            abilities,
            layout,
            summonings.collect(),
            *first_copy,
            queries,
            is_on_map,
        ))
    }
}
