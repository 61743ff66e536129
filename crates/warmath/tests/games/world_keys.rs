//! No key of the world is accepted and ignored without a word.

use serde_json::{Value, json};
use warmath::{Event, Example, GameKind, Scenario, ScenarioBuilder};

use crate::support::*;
use crate::world::{hordes, marched, world};

/// Small and crowded, so that in some seed everybody duels and finds items. It has kinds that are
/// counted, placed, only inherited from and absent, on a side and on none.
const BUSY: &str = "
game = 'world'
size = 14
days = 30
hunt_after = 3
hordes.distance = 1
place = [
    { creature = 'ent', at = [0, 0], wounds = 100 },
    { creature = 'troll', at = [7, 7] },
    { creature = 'imp', at = [13, 13], strength = 90, health = 1700 },
    { item = 'club', at = [1, 1] },
]

[creatures]
orc.count = 6
elf.count = 6
troll.count = 1
ogre = { base = 'troll', count = 1 }
fiend = { base = 'orc' }
imp = { base = 'fiend' }
ent = { side = 'elves', health = 1800, strength = 200, magic_weight = 0 }
ghost = { base = 'elf', count = 0 }

[items]
healer.count = 20
club = { count = 6, elves = { strength = 5 } }
relic = { base = 'amulet', count = 0 }";

const SEEDS: u64 = 500;

fn busy(settings: &[&str]) -> ScenarioBuilder {
    settings.iter().fold(ScenarioBuilder::toml(BUSY), |builder, setting| builder.set(*setting))
}

/// What happens. A stat that is only announced does not make another battle.
fn course(scenario: &Scenario, seed: u64) -> Vec<Event> {
    let is_announcement = |event: &Event| matches!(event, Event::Joined { .. } | Event::Changed { .. });
    events(scenario, seed).into_iter().filter(|event| !is_announcement(event)).collect()
}

/// A setting for each key that the schema has under `path`, with each name that users could put there.
fn settings(path: &str, schema: &Value, found: &mut Vec<Vec<String>>) {
    let last = path.rsplit('.').next().unwrap();
    let under = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    let table = [schema].into_iter().chain(schema["anyOf"].as_array().into_iter().flatten());
    let table =
        table.into_iter().find(|shape| shape["type"] == "object" && shape["properties"]["min"].is_null());
    let names: &[&str] = match path.split('.').collect::<Vec<_>>()[..] {
        ["creatures"] => &["orc", "elf", "troll", "ogre", "fiend", "imp", "ent", "ghost"],
        ["items"] => &["weapon", "club", "relic"],
        ["items", _] => &["orcs", "elves", "orc", "ent", "ghost"],
        _ => &[],
    };
    let values = match last {
        // These name the game, a file, a piece or a number, or are for people and editors.
        "$schema" | "format" | "game" | "about" | "seed" | "rules" | "vars" | "base" | "creature"
        | "item" => return,
        "place" => {
            return (0..3).for_each(|at| settings(&under(&at.to_string()), &schema_of_piece(schema), found));
        }
        "size" => json!([15, 20]),
        "at" => json!([[10, 9], [13, 2]]),
        "side" => json!(["none", "orcs", "elves"]),
        "joins_hordes" => json!([false, true]),
        "health" | "strength" | "magic" | "wounds" => json!([777, 200]),
        _ if table.is_none() => json!([2, 9]),
        _ => Value::Null,
    };
    if let Some(values) = values.as_array() {
        return found.push(values.iter().map(|value| format!("{path}={value}")).collect());
    }
    let table = table.unwrap();
    for (key, shape) in table["properties"].as_object().into_iter().flatten() {
        settings(&under(key), shape, found);
    }
    names.iter().for_each(|name| settings(&under(name), &table["additionalProperties"], found));
}

fn schema_of_piece(list: &Value) -> Value {
    let shapes = [list].into_iter().chain(list["anyOf"].as_array().into_iter().flatten());
    shapes.into_iter().find_map(|shape| shape.get("items")).unwrap().clone()
}

#[test]
fn every_key_makes_another_battle_or_gets_a_warning() {
    let mut keys = Vec::new();
    settings("", &warmath::schema(Some(GameKind::World)).parse().unwrap(), &mut keys);
    assert!(keys.len() > 190, "only {} keys", keys.len());
    assert_eq!(warnings(&build(busy(&[]))), "");
    let (mut silent, mut falsely_warned) = (Vec::new(), Vec::new());
    for values in &keys {
        let variants: Vec<Scenario> =
            values.iter().filter_map(|setting| busy(&[setting]).build().ok()).collect();
        // A key that is refused is not ignored either.
        let [first, .., last] = &variants[..] else { continue };
        let differ = |seeds: u64| (0..seeds).any(|seed| course(first, seed) != course(last, seed));
        let idle = format!("`{}` does nothing", values[0].split('=').next().unwrap());
        if variants.iter().all(|variant| variant.warnings().is_empty()) {
            silent.extend((!differ(SEEDS)).then_some(&values[0]));
        } else if variants.iter().all(|variant| warnings(variant).contains(&idle)) {
            falsely_warned.extend(differ(3).then_some(&values[0]));
        }
    }
    assert_eq!((silent, falsely_warned), (vec![], vec![]));
}

#[test]
fn a_key_that_does_nothing_is_named_with_its_reason() {
    for (settings, words) in [
        (&["creatures.troll.health=500"][..], "`creatures.troll.health` does nothing: a creature of no side"),
        (&["creatures.troll.strength=5"], "strikes no blows"),
        (&["creatures.orc.rest=5"], "only a creature of no side eats"),
        (&["creatures.dwarf={ side = 'none', count = 9, health = 900 }"], "cannot be hurt or killed"),
        (&["creatures.dwarf={ base = 'elf', health = 900 }"], "there is no `dwarf` in this world"),
        (&["creatures.troll.count=0", "creatures.troll.rest=1"], "there is no `troll`"),
        (&["items.ring={ elves = { magic = 9 } }"], "there is no `ring`"),
        (&["items.ring={ count = 3, elves = false }"], "`items.ring.count` does nothing"),
        (&["items.weapon={ orc = {}, orcs = { strength = 9 } }"], "`items.weapon.orcs` does nothing"),
        (&["creatures.orc={ magic = 50, magic_weight = 0 }"], "magic adds nothing"),
        (&["creatures={ orc.speed = 0, elf.speed = 0 }", "hunt_after=5"], "`hunt_after` does nothing"),
        (&["creatures.troll.count=0", "hunt_after=0", "heading_days=2"], "nobody wanders"),
        (&["creatures={ orc.count = 1, elf.count = 1 }", "hordes.distance=9"], "no horde can form"),
    ] {
        let builder =
            settings.iter().fold(ScenarioBuilder::file("middle-earth"), |builder, set| builder.set(*set));
        assert_mentions(&warnings(&build(builder)), &[words]);
    }
}

#[test]
fn copies_of_the_rules_and_examples_give_no_warning_with_a_count_of_0() {
    let example = |name: &str| Example::find(name).unwrap().text();
    for text in [GameKind::World.built_in_rules(), example("middle-earth"), example("goblin-raid")] {
        for setting in ["days=9", "creatures.troll.count=0", "items.amulet.count=0"] {
            assert_eq!(warnings(&build(ScenarioBuilder::toml(text).set(setting))), "", "{setting}");
        }
    }
    let without_elves = ScenarioBuilder::toml(GameKind::World.built_in_rules()).set("creatures.elf.count=0");
    assert_eq!(warnings(&build(without_elves)), "");
    let without_ents = ScenarioBuilder::toml(example("goblin-raid")).set("creatures.ent.count=0");
    assert_eq!(warnings(&build(without_ents)), "");
}

#[test]
fn a_creature_of_speed_0_in_a_horde_gets_a_warning_until_its_part_is_chosen() {
    let warned = |more: &str| {
        let tower = format!("creatures.tower={{ side = 'elves', count = 9, speed = 0, health = 900{more} }}");
        build(ScenarioBuilder::file("middle-earth").set(tower)).warnings().to_vec()
    };
    assert_mentions(&warned("")[0].to_string(), &["`tower` has speed 0, yet walks", "joins_hordes = false"]);
    assert!(warned(", joins_hordes = false").is_empty() && warned(", joins_hordes = true").is_empty());
    let slow = build(world(1, &["orc 5 5", "orc 6 5 speed=1", "elf 50 5"]));
    assert_mentions(&warnings(&slow), &["`orc` has speed 0, and stops any horde"]);
}

#[test]
fn one_who_joins_no_horde_is_not_carried_and_links_nobody() {
    assert_eq!(marched(1, &["orc 5 5", "orc 5 7 speed=2", "elf 50 6"])[0], [6, 5]);
    assert_eq!(marched(1, &["orc 5 5 joins_hordes=false", "orc 5 7 speed=2", "elf 50 6"])[0], [5, 5]);
    let row = ["orc 1 5", "orc 5 5 joins_hordes=false", "orc 9 5", "orc 10 5", "elf 50 50"];
    assert_eq!(hordes(world(1, &row)), [[2, 3]]);
}

#[test]
fn hordes_are_the_linked_groups_of_those_who_join_them() {
    for (seed, distance) in (0..12).zip([1, 3, 5, 40].into_iter().cycle()) {
        let hermits = "creatures.hermit={ base = 'orc', count = 40, joins_hordes = false }";
        let builder = ScenarioBuilder::file("middle-earth").set(hermits).set("size=40").set("days=1");
        let record = events(&build(builder.set(format!("hordes.distance={distance}"))), seed);
        let first_tick = record.iter().position(|event| matches!(event, Event::Tick { .. })).unwrap();
        let board = board_after(&record[..first_tick]);
        let orcs: Vec<_> = (0..).zip(board.pieces()).filter(|(_, piece)| piece.name == "orc").collect();
        let mut lowest_linked: Vec<u32> = orcs.iter().map(|orc| orc.0).collect();
        let is_near = |first: usize, second: usize| {
            let [from, to] = [first, second].map(|orc| orcs[orc].1.at.unwrap());
            from[0].abs_diff(to[0]).pow(2) + from[1].abs_diff(to[1]).pow(2) <= distance * distance
        };
        let pairs = (0..orcs.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        for (first, second) in pairs.filter(|&(first, second)| is_near(first, second)) {
            let pair = [lowest_linked[first], lowest_linked[second]];
            lowest_linked.iter_mut().filter(|id| pair.contains(id)).for_each(|id| *id = pair[0].min(pair[1]));
        }
        assert_eq!(orcs.iter().map(|(id, orc)| orc.horde.unwrap_or(*id)).collect::<Vec<_>>(), lowest_linked);
        assert!(board.pieces().iter().all(|piece| piece.name != "hermit" || piece.horde.is_none()));
    }
}
