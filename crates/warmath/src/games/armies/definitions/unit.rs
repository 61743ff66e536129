//! A type of unit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tactics::read_stance;
use super::{Named, Targets, Weapon};
use crate::dice::{Dice, doubts};
use crate::games::armies::form::UNIT;
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Entry, Family, Node, Value};
use crate::model::Name;
use crate::program::Stance;
use crate::rules::{Column, FULL_HEALTH, Kind, StatRules, Vocabulary, split_tags};
use crate::text::{closest, fold, suggest};

/// Keys that belong to a type, and not to one unit of it.
const TYPE_KEYS: [&str; 6] = ["about", "base", "tags", "limit", "holds", "formation"];

/// A unit's numbers before weapons.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Figures {
    pub health: i64,
    pub wounds: i64,
    pub attack: Option<Dice>,
    pub cost: Option<i64>,
    /// Defense, abilities and stats: exactly those that it has, even at 0.
    pub stats: BTreeMap<Column, i64>,
    /// Those of them that are dice. In `stats` they are 0.
    pub rolled: BTreeMap<Column, Dice>,
    pub stance: Stance,
    pub targets: Option<Targets>,
}

impl Figures {
    /// Takes on one validated key of a unit.
    pub fn set(
        &mut self,
        entry: &Entry,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Result<(), Diagnostic> {
        let number = entry.node.as_whole();
        match fold(&entry.key).as_str() {
            "health" => self.health = number.unwrap_or(1),
            "wounds" => self.wounds = number.unwrap_or(0),
            "attack" => {
                self.attack = Dice::of_node(&entry.node, findings)?;
                let doubt = |attack| doubts::harmless_attack(attack, &entry.node.place);
                if let Some(warning) = self.attack.as_ref().and_then(doubt) {
                    findings.add(warning);
                }
            }
            "cost" => self.cost = number,
            // A stat of the rules' own may have either name.
            "stance" if vocabulary.column("stance").is_none() => self.stance = read_stance(entry, findings),
            "targets" if vocabulary.column("targets").is_none() => {
                self.targets = Targets::read(entry, vocabulary, findings)?;
            }
            key if TYPE_KEYS.contains(&key) => {
                let help = "define a unit with a `base` under `[units]`, and put it there";
                return Err(entry
                    .place
                    .error(format!("`{}` cannot be set for single units", entry.key), help));
            }
            _ => {
                let column = stat_column(entry, vocabulary, UNIT.keys().iter().map(|key| key.name))?;
                self.set_stat(column, entry, vocabulary.rules(column), findings)?;
            }
        }
        Ok(())
    }

    fn set_stat(
        &mut self,
        column: Column,
        entry: &Entry,
        rules: &StatRules,
        findings: &mut Findings,
    ) -> Result<(), Diagnostic> {
        let Entry { key, node, .. } = entry;
        self.stats.remove(&column);
        self.rolled.remove(&column);
        let number = match &node.value {
            Value::Text(_) if rules.may_be_dice => {
                self.rolled.extend(Dice::of_node(node, findings)?.map(|dice| (column, dice)));
                0
            }
            Value::Text(text) => {
                let mut help = format!("give {}, or false for none", rules.describe_range());
                if Dice::parse(text).is_ok() {
                    help += "; a stat can be dice if it has `dice = true` under `[stats]`";
                }
                return Err(node.place.error(format!("`{key}` cannot be {}", node.describe()), help));
            }
            Value::Whole(number) => *number,
            Value::Null if rules.least > 0 => 0,
            _ => return Ok(()),
        };
        if number < rules.least || (number > rules.most && !rules.is_capped) {
            let help = format!("give {}", rules.describe_range());
            return Err(node.place.error(format!("`{key}` is {number}, which is past its limit"), help));
        }
        self.stats.insert(column, number);
        Ok(())
    }
}

/// The column that a key of a unit or a weapon names. `keys` are the table's other keys.
pub(super) fn stat_column<'a>(
    entry: &Entry,
    vocabulary: &'a Vocabulary,
    keys: impl IntoIterator<Item = &'a str>,
) -> Result<Column, Diagnostic> {
    vocabulary.column(&entry.key).filter(|&column| column != FULL_HEALTH).ok_or_else(|| {
        let message = format!("`{}` is neither a stat nor an ability", entry.key);
        entry.place.error(message, vocabulary.suggest_stat(&entry.key, keys))
    })
}

#[derive(Debug)]
pub(crate) struct UnitType {
    pub name: Name,
    pub place: Place,
    /// Its own name, then its bases', then its tags.
    pub kinds: Arc<[Kind]>,
    pub figures: Figures,
    /// The most that an army keeps, and the type that set that limit for all based on it.
    pub limit: Option<(u64, Name)>,
    pub holds: Option<Vec<usize>>,
    pub formation: Option<usize>,
}

impl UnitType {
    pub(super) fn compile(
        family: &Family,
        root: &Node,
        vocabulary: &Vocabulary,
        weapons: &Named<Weapon>,
        findings: &mut Findings,
    ) -> Self {
        let (own, node) = (family.own(), &family.merged);
        let mut figures = Figures { health: 1, stats: vocabulary.defaults().collect(), ..Figures::default() };
        for entry in node.entries().filter(|entry| !TYPE_KEYS.contains(&fold(&entry.key).as_str())) {
            let outcome = figures.set(entry, vocabulary, findings);
            findings.keep(outcome);
        }
        if family.is_whole && node.get("health").is_none() {
            let others = root.section("units").map(|unit| unit.key.as_str()).filter(|name| *name != own.key);
            let help = closest(&own.key, others)
                .map_or("give it `health`, or a `base` to start from".to_owned(), |name| {
                    format!("did you mean `{name}`? A new unit needs `health` or a `base`")
                });
            findings.add(own.place.error(format!("the unit `{}` has no health", own.key), help));
        }
        let tags = family
            .lineage
            .iter()
            .flat_map(|entry| entry.node.list("tags"))
            .filter_map(Node::as_text)
            .flat_map(split_tags);
        let names = family.lineage.iter().map(|entry| entry.key.as_str()).chain(tags);
        let limiter = family.lineage.iter().find(|entry| entry.node.get("limit").is_some());
        let weapon_names = || weapons.values().map(|weapon| &*weapon.name);
        let holds = node.get("holds").filter(|holds| !matches!(holds.value, Value::Null));
        let formations = root.section("formations").map(|entry| entry.key.as_str());
        Self {
            name: own.key.as_str().into(),
            place: own.place.clone(),
            kinds: names.filter_map(|name| vocabulary.kind(name).ok()).collect(),
            figures,
            limit: limiter
                .and_then(|entry| Some((entry.node.whole("limit")? as u64, entry.key.as_str().into()))),
            holds: holds.map(|holds| {
                let names = holds
                    .items()
                    .iter()
                    .flat_map(|item| split_tags(item.as_text().unwrap_or("")).map(move |name| (item, name)));
                names
                    .filter_map(|(item, name)| findings.keep(position(item, name, "weapon", weapon_names())))
                    .collect()
            }),
            formation: node
                .get("formation")
                .and_then(|name| findings.keep(position(name, name.as_text()?, "formation", formations))),
        }
    }
}

fn position<'a>(
    node: &Node,
    name: &str,
    noun: &str,
    known: impl Iterator<Item = &'a str>,
) -> Result<usize, Diagnostic> {
    let known: Vec<&str> = known.collect();
    let found = known.iter().position(|known| fold(known) == fold(name));
    found.ok_or_else(|| node.place.error(format!("unknown {noun} `{name}`"), suggest(name, known)))
}
