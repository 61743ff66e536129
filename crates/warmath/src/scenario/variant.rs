//! A scenario with something more laid over it.

use super::{Scenario, defence, flatten};
use crate::input::diagnostic::{Error, Findings, Place, Source};
use crate::input::document::{Node, Value, parse_assignment};
use crate::rules::Measure;

impl Scenario {
    /// A variant with some keys set, each written as `units.Knight.attack=8`.
    pub fn with(&self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let parse = |assignment: &str| parse_assignment(Source::new("setting", assignment), &mut findings);
        let assignments = Vec::from_iter(assignments);
        let trees = assignments.iter().map(AsRef::as_ref).map(parse).collect::<Result<_, _>>()?;
        self.with_trees(trees, findings)
    }

    pub(super) fn with_trees(&self, trees: Vec<Node>, mut findings: Findings) -> Result<Self, Error> {
        let mut root = self.0.written.clone();
        for mut tree in trees {
            let fixed = ["rules", "game", "columns", flatten::BUILT_IN, flatten::BUILT_IN_UNITS];
            let table_of_units = tree.entry("units").filter(|units| units.node.as_text().is_some());
            if let Some(entry) = fixed.iter().find_map(|key| tree.entry(key)).or(table_of_units) {
                let message = format!("`{}` cannot be varied", entry.key);
                return Err(entry.place.error(message, "load another scenario").into());
            }
            if self.takes_defence() && !defence::is_declared(&tree) {
                defence::respell(&mut tree, &mut findings);
            }
            root.merge(tree);
        }
        Self::compile(self.game(), root, self.0.files.clone(), false, findings)
    }

    /// A scenario in which `text` is a measure, and its position among them. It is a name, or an expression.
    pub(crate) fn with_measure(&self, text: &str) -> Result<(Self, usize), Error> {
        let place = Place::whole(Source::new("--measure", text));
        self.with_measure_of(Node { value: Value::Text(text.to_owned()), place })
    }

    pub(super) fn with_measure_of(&self, text: Node) -> Result<(Self, usize), Error> {
        let position = |scenario: &Self, name: &str| {
            scenario.0.checked.section("measures").position(|entry| entry.key.eq_ignore_ascii_case(name))
        };
        if let Some(named) = text.as_text().and_then(|name| position(self, name.trim())) {
            return Ok((self.clone(), named));
        }
        let place = text.place.clone();
        let tree = text.under(Measure::UNNAMED, &place).under("measures", &place);
        let variant = self.with_trees(vec![tree], Findings::default())?;
        let at = position(&variant, Measure::UNNAMED).expect("it has just been added");
        Ok((variant, at))
    }
}
