//! Kinds of creature and of item.

use super::Area;
use crate::games::world::state::Team;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Family, Node, Value};
use crate::model::Name;
use crate::text::{closest, fold, suggest};

const SIDES: [&str; 2] = ["orcs", "elves"];
pub(super) const TRAITS: [&str; 4] = ["strength", "magic", "health", "speed"];

/// The ranges that strength, magic, health and speed are drawn from. Both ends are included.
pub(in crate::games::world) type Traits = [[i64; 2]; 4];

#[derive(Debug)]
pub(in crate::games::world) struct Kind {
    pub name: Name,
    pub team: Team,
    pub count: u64,
    pub area: Area,
    pub traits: Traits,
    pub joins_hordes: bool,
    /// The damage of a point of strength and of magic, in the steps of `Points`.
    pub blow: [i64; 2],
    pub rest: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::games::world) struct Bonus {
    pub strength: i64,
    pub magic: i64,
    pub health: i64,
    pub speed: i64,
    pub heal: i64,
}

#[derive(Debug)]
pub(in crate::games::world) struct ItemKind {
    pub name: Name,
    pub count: u64,
    /// By creature kind. Without one, that kind leaves the item.
    pub bonuses: Vec<Option<Bonus>>,
}

/// Two numbers, or one that stands for both.
pub(super) fn pair(node: &Node) -> Option<[i64; 2]> {
    Some([node.items().first()?.as_whole()?, node.items().last()?.as_whole()?])
}

/// A `pair` with its lower end first. `key` is for the message.
pub(super) fn range(key: &str, given: &Node) -> Result<Option<[i64; 2]>, Diagnostic> {
    match pair(given) {
        Some([first, last]) if first > last => Err(given
            .place
            .error(format!("`{key}` goes from {first} down to {last}"), "put the lower end first")),
        ends => Ok(ends),
    }
}

pub(super) fn traits(node: &Node, mut traits: Traits) -> Result<Traits, Diagnostic> {
    for (key, ends) in TRAITS.iter().zip(&mut traits) {
        let Some(given) = node.get(key) else { continue };
        *ends = range(key, given)?.unwrap_or(*ends);
    }
    Ok(traits)
}

pub(super) fn joins_hordes(node: &Node, inherited: bool) -> bool {
    if node.get("joins_hordes").is_some() { node.flag("joins_hordes") } else { inherited }
}

/// The key of an item that speaks of a kind of creature: its own name, else a base's, else its side's.
pub(super) fn taker_key<'a>(item: &'a Node, creature: &Family, kind: &Kind) -> Option<&'a Entry> {
    let lineage = creature.lineage.iter().map(|entry| entry.key.as_str());
    lineage.chain(SIDES.get(kind.team as usize).copied()).find_map(|name| item.entry(name))
}

pub(super) fn kind(family: &Family, root: &Node, size: [u16; 2], findings: &mut Findings) -> Kind {
    let (own, node) = (family.own(), &family.merged);
    let team = Team::ALL[SIDES.iter().position(|side| node.text("side") == Some(side)).unwrap_or(2)];
    let lacking = ["side", "health"]
        .into_iter()
        .take(if team == Team::Trolls { 1 } else { 2 })
        .find(|key| node.get(key).is_none());
    if let Some(key) = lacking.filter(|_| family.is_whole) {
        let others =
            root.section("creatures").map(|entry| entry.key.as_str()).filter(|name| *name != own.key);
        let plural = crate::text::singulars(&fold(&own.key))
            .find(|single| root.get("creatures").is_some_and(|all| all.get(single).is_some()));
        let help = match plural.as_deref().or(closest(&own.key, others)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("give it `{key}`, or a `base` such as \"orc\" or \"elf\""),
        };
        findings.add(own.place.error(format!("the creature `{}` has no {key}", own.key), help));
    }
    let hundredths = |key: &str, default: f64| {
        (node.get(key).and_then(Node::as_number).unwrap_or(default) * 100.0).round() as i64
    };
    let blow = |stat: &str| {
        hundredths(&format!("{stat}_multiplier"), 1.0) * hundredths(&format!("{stat}_weight"), 0.5)
    };
    let plain = [[0, 0], [0, 0], [1, 1], [1, 1]];
    Kind {
        name: own.key.as_str().into(),
        team,
        count: own.node.whole("count").unwrap_or(0) as u64,
        area: findings.keep(Area::of(node, size)).unwrap_or(Area::whole(size)),
        traits: findings.keep(traits(node, plain)).unwrap_or(plain),
        joins_hordes: joins_hordes(node, true),
        blow: [blow("strength"), blow("magic")],
        rest: node.whole("rest").unwrap_or(0) as u32,
    }
}

pub(super) fn item_kind(
    item: &Family,
    creatures: &[Family],
    kinds: &[Kind],
    findings: &mut Findings,
) -> ItemKind {
    let (own, node) = (item.own(), &item.merged);
    let takers = || {
        SIDES.into_iter().chain(kinds.iter().filter(|kind| kind.team != Team::Trolls).map(|kind| &*kind.name))
    };
    let entries =
        || node.entries().filter(|entry| !["about", "base", "count"].contains(&fold(&entry.key).as_str()));
    for entry in entries()
        .filter(|entry| !entry.node.is_faulty() && !takers().any(|taker| fold(taker) == fold(&entry.key)))
    {
        findings.add(
            entry
                .place
                .error(format!("`{}` is nobody who takes items", entry.key), suggest(&entry.key, takers())),
        );
    }
    if item.is_whole && entries().next().is_none() {
        let help = "say what it does, as in `orcs = { strength = 30 }`";
        findings.add(own.place.error(format!("nobody can take the item `{}`", own.key), help));
    }
    let bonus = |(family, kind): (&Family, &Kind)| {
        let table = Some(&taker_key(node, family, kind)?.node)
            .filter(|table| matches!(table.value, Value::Table(_)))?;
        let [strength, magic, health, speed, heal] =
            ["strength", "magic", "health", "speed", "heal"].map(|key| table.whole(key).unwrap_or(0));
        Some(Bonus { strength, magic, health, speed, heal })
    };
    ItemKind {
        name: own.key.as_str().into(),
        count: own.node.whole("count").unwrap_or(0) as u64,
        bonuses: creatures.iter().zip(kinds).map(bonus).collect(),
    }
}
