//! A weapon: changes to its holder's numbers.

use super::unit::stat_column;
use crate::dice::Dice;
use crate::input::diagnostic::{Findings, Place};
use crate::input::document::{Entry, Family, Node};
use crate::model::Name;
use crate::rules::{Column, Vocabulary};
use crate::text::fold;

const KEYS: [&str; 6] = ["about", "base", "health", "attack", "cost", "grants"];

#[derive(Debug)]
pub(crate) struct Weapon {
    pub name: Name,
    pub place: Place,
    pub health: i64,
    pub attack: Option<Dice>,
    pub cost: Option<i64>,
    /// Added to stats that the holder has.
    pub modifiers: Vec<(Column, i64)>,
    /// Added whether or not the holder has them.
    pub grants: Vec<(Column, i64)>,
}

impl Weapon {
    pub(super) fn compile(family: &Family, vocabulary: &Vocabulary, findings: &mut Findings) -> Self {
        let own = family.own();
        Self::of(&own.key, &own.place, &family.merged, vocabulary, findings)
    }

    /// `node` is a validated table.
    pub fn of(
        name: &str,
        place: &Place,
        node: &Node,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Self {
        let attack = node.get("attack").map_or(Ok(None), |attack| Dice::of_node(attack, findings));
        let attack = findings.keep(attack).flatten();
        let mut number =
            |entry: &Entry| findings.keep(stat_column(entry, vocabulary, KEYS)).zip(entry.node.as_whole());
        let modifiers = node.entries().filter(|entry| !KEYS.contains(&fold(&entry.key).as_str()));
        let modifiers = modifiers.filter_map(&mut number).collect();
        let (own_stats, grants): (Vec<_>, Vec<_>) = node
            .section("grants")
            .partition(|entry| ["health", "attack"].contains(&fold(&entry.key).as_str()));
        let grants = grants.into_iter().filter_map(&mut number).collect();
        for entry in own_stats {
            let help = format!("write `{}` directly under the weapon", entry.key);
            findings.add(entry.place.error(format!("`{}` cannot be granted", entry.key), help));
        }
        Self {
            name: name.into(),
            place: place.clone(),
            health: node.whole("health").unwrap_or(0),
            attack: attack.filter(|attack| attack.fixed() != Some(0)),
            cost: node.whole("cost"),
            modifiers,
            grants,
        }
    }
}
