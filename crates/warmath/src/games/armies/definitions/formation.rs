//! The order in which a commander arranges his line.

use std::collections::HashSet;

use super::{Named, UnitType};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Entry, Node};
use crate::model::Name;
use crate::rules::{Expr, Kind, Scope, Vocabulary};
use crate::text::{fold, suggest};

const OTHERS: &str = "others";

#[derive(Debug)]
pub(crate) struct Formation {
    pub name: Name,
    pub place: Place,
    pub groups: usize,
    /// By unit type. Groups stand in the order of their numbers.
    pub group_of: Vec<usize>,
    /// The group that the lead is taken from, and what he must fulfil.
    pub lead: Vec<(usize, Option<Expr>)>,
}

impl Formation {
    pub(super) fn compile(
        entry: &Entry,
        units: &Named<UnitType>,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Self {
        let order = entry.node.list("order");
        let mut names: Vec<&str> = order.iter().map(|group| group.as_text().unwrap_or("")).collect();
        let others = names.iter().position(|name| fold(name) == OTHERS).unwrap_or_else(|| {
            names.push(OTHERS);
            names.len() - 1
        });
        let mut kind = |group: &Node| {
            let name = group.as_text().filter(|name| fold(name) != OTHERS)?;
            let unknown = |help| group.place.error(format!("no unit is named or tagged `{name}`"), help);
            findings.keep(vocabulary.kind(name).map_err(unknown))
        };
        let kinds: Vec<Option<Kind>> = order.iter().map(&mut kind).collect();
        let group_of = |unit: &UnitType| {
            unit.kinds.iter().find_map(|own| kinds.iter().position(|kind| *kind == Some(*own)))
        };
        // A formation refuses dice, so there are none to warn of.
        let (warnings, locals) = &Default::default();
        let scope =
            Scope { vocabulary, ability: None, has_candidate: true, warnings, locals, final_words: None };
        let rules = entry.node.list("lead").iter().filter(|rule| !rule.is_faulty());
        warn_of_unused_parts(&entry.node, findings);
        Self {
            name: entry.key.as_str().into(),
            place: entry.place.clone(),
            groups: names.len(),
            group_of: units.values().map(|unit| group_of(unit).unwrap_or(others)).collect(),
            lead: rules.filter_map(|rule| findings.keep(lead_rule(rule, &names, scope))).collect(),
        }
    }
}

fn warn_of_unused_parts(formation: &Node, findings: &mut Findings) {
    let mut listed = HashSet::new();
    for group in formation.list("order") {
        if let Some(name) = group.as_text().filter(|name| !listed.insert(fold(name))) {
            let help = "a group stands in one place; `lead` brings one of its units to the front";
            findings.add(group.place.warning(format!("the second `{name}` in `order` is ignored"), help));
        }
    }
    let mut taken_whole = HashSet::new();
    for rule in formation.list("lead").iter().filter(|rule| !rule.is_faulty()) {
        let name = rule.text("from").unwrap_or(OTHERS);
        if taken_whole.contains(&fold(name)) {
            let message = format!("this rule is never used: an earlier one takes any unit from `{name}`");
            findings.add(rule.place.warning(message, "put the rules that have a `where` first"));
        } else if rule.get("where").is_none() {
            taken_whole.insert(fold(name));
        }
    }
}

fn lead_rule(rule: &Node, groups: &[&str], scope: Scope) -> Result<(usize, Option<Expr>), Diagnostic> {
    let name = rule.text("from").unwrap_or(OTHERS);
    let group = groups.iter().position(|group| fold(group) == fold(name)).ok_or_else(|| {
        rule.place.error(
            format!("`{name}` is not a group of this formation"),
            suggest(name, groups.iter().copied()),
        )
    })?;
    let test = rule.get("where").map(|test| scope.condition(test)).transpose()?;
    if test.as_ref().is_some_and(Expr::involves_chance) {
        return Err(rule.place.error("a formation cannot roll dice", "test stats instead"));
    }
    Ok((group, test))
}
