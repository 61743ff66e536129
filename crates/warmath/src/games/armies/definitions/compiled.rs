//! The rules as the executor runs them.

use std::sync::Arc;

use super::Rules;
use crate::program::{Program, Summoning};
use crate::rules::Expr;

#[derive(Debug)]
pub(crate) struct CompiledRules {
    pub program: Arc<Program>,
    /// By formation and `lead` rule: its `where`, as a position in the program's queries.
    pub lead_tests: Vec<Vec<Option<usize>>>,
}

impl Rules {
    /// They are compiled when the first battle needs them, and then serve every line-up.
    pub fn compiled(&self) -> &CompiledRules {
        self.compiled.get_or_init(|| {
            let summonings = self.summonings.iter().map(|lineup| Summoning {
                templates: lineup.profiles.iter().map(|profile| profile.template.clone()).collect(),
                runs: lineup.runs.clone(),
            });
            let mut queries = self.queries.clone();
            let mut add_test = |test: &Expr| queries.add_number(test.clone(), false);
            let lead_tests = self
                .formations
                .iter()
                .map(|formation| {
                    formation.lead.iter().map(|(_, test)| test.as_ref().map(&mut add_test)).collect()
                })
                .collect();
            let program = Program::compile(
                &self.vocabulary,
                &self.abilities,
                &self.layout,
                summonings.collect(),
                self.first_copy,
                queries,
            );
            CompiledRules { program: Arc::new(program), lead_tests }
        })
    }
}
