//! Reads `[field]`.

use super::unit::stat_column;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Node, Value};
use crate::limits;
use crate::map::{Drawing, Neighbours, RESERVED_LETTERS, Terrain};
use crate::program::Manner;
use crate::rules::{Ability, Action, Effect, Expr, Field, Operation, Slot, Target, Trigger, Vocabulary};
use crate::text::{brief, fold};

#[derive(Debug)]
pub(crate) struct FieldRules {
    /// Without one, each matchup has open ground of its own size.
    pub drawing: Option<Drawing>,
    pub neighbours: Neighbours,
    pub manner: Manner,
    /// What terrains grant, each as an `always` ability that every unit has.
    pub grants: Vec<Ability>,
}

impl FieldRules {
    pub(super) fn read(root: &Node, vocabulary: &Vocabulary, findings: &mut Findings) -> Self {
        let get = |key: &str| root.get("field")?.get(key);
        let neighbours = get("neighbours").and_then(|node| findings.keep(neighbours(node)));
        let manner = Manner {
            draws_ties: get("order").and_then(Node::as_text) != Some("reading"),
            closes_up: !get("close_up").is_some_and(|node| matches!(node.value, Value::Bool(false))),
        };
        let mut rules =
            Self { drawing: None, neighbours: neighbours.unwrap_or_default(), manner, grants: Vec::new() };
        let mut terrains = Vec::new();
        for (at, entry) in get("terrain").into_iter().flat_map(Node::entries).enumerate() {
            let Some(terrain) = findings.keep(terrain(entry, &terrains)) else { return rules };
            terrains.push(terrain);
            rules.grants.extend(grants(at, entry, vocabulary, findings));
        }
        let map = get("map").filter(|map| !map.is_faulty() && !matches!(map.value, Value::Null));
        rules.drawing = map.and_then(|map| findings.keep(Drawing::read(map, &terrains, rules.neighbours)));
        rules
    }
}

fn neighbours(node: &Node) -> Result<Neighbours, Diagnostic> {
    match node.as_whole() {
        Some(4) => Ok(Neighbours::Four),
        Some(8) | None => Ok(Neighbours::Eight),
        Some(count) => {
            Err(node.place.error(format!("a cell cannot have {count} neighbours"), "give 8, or 4"))
        }
    }
}

fn terrain(entry: &Entry, earlier: &[Terrain]) -> Result<Terrain, Diagnostic> {
    let Entry { key, place, node } = entry;
    if earlier.len() == limits::TERRAINS {
        return Err(
            place.error(format!("this is past the limit of {} terrains", limits::TERRAINS), "define fewer")
        );
    }
    let [letter] = fold(key).chars().collect::<Vec<_>>()[..] else {
        let help = match earlier.iter().find(|terrain| fold(&terrain.name) == fold(key)) {
            Some(named) => format!("write `terrain.{}`", named.letter),
            None => "write `terrain.f = { name = \"forest\" }`".to_owned(),
        };
        return Err(place
            .error(format!("a terrain goes by its letter on the map, and `{key}` is more than one"), help));
    };
    if RESERVED_LETTERS.contains(&letter) {
        return Err(place.error(format!("`{key}` has a meaning on every map"), "choose another letter"));
    }
    let name = node.text("name").unwrap_or(key);
    if name.chars().nth(limits::NAME_CHARS).is_some() {
        let message =
            format!("the name `{}` is past the limit of {} characters", brief(name), limits::NAME_CHARS);
        return Err(place.error(message, "shorten it"));
    }
    let is_closed = node.get("cost").is_some_and(|cost| matches!(cost.value, Value::Null));
    Ok(Terrain {
        letter,
        name: name.into(),
        cost: (!is_closed).then(|| node.whole("cost").unwrap_or(1) as u32),
        reach: node.get("grants").and_then(|grants| grants.whole("reach")).unwrap_or(0) as i32,
    })
}

fn grants(at: usize, terrain: &Entry, vocabulary: &Vocabulary, findings: &mut Findings) -> Option<Ability> {
    let change = |entry: &Entry| {
        let column = match fold(&entry.key).as_str() {
            "health" => {
                Err(entry.place.error("a terrain cannot grant `health`", "grant `regeneration` or `defense`"))
            }
            _ => stat_column(
                &Entry { key: vocabulary.respelt(&entry.key).into(), ..entry.clone() },
                vocabulary,
                [],
            ),
        };
        Some((Slot::Stat(findings.keep(column)?), Expr::Number(entry.node.as_whole()?)))
    };
    let changes: Vec<_> = terrain.node.section("grants").filter_map(change).collect();
    (!changes.is_empty()).then(|| Ability {
        condition: Some(Expr::Field(Target::HOLDER, Field::In(1 << at))),
        effects: vec![Effect::plain(Action::Change(Operation::Add, changes))],
        ..Ability::unwritten(vocabulary, vocabulary.first_terrain + at, Trigger::Always, &terrain.place)
    })
}
