//! Where the world's creatures start.

use std::collections::HashSet;

use warmath::{Event, ScenarioBuilder};

use crate::support::*;

fn world(keys: &str) -> ScenarioBuilder {
    ScenarioBuilder::toml(format!("game = 'world'\ndays = 0\n{keys}"))
}

fn cells(keys: &str, seed: u64, kind: &str) -> HashSet<[u32; 2]> {
    let cell = |event| match event {
        Event::Joined { name, at, .. } if name == kind => at,
        _ => None,
    };
    events(&build(world(keys)), seed).into_iter().filter_map(cell).collect()
}

#[test]
fn a_kind_starts_anywhere_in_its_area_and_nowhere_else() {
    let keys =
        "creatures.orc = { count = 3, area = { x = [10, 12], y = [98, 99] } }\ncreatures.elf.area.x = 7";
    let used: HashSet<_> = (0..20).flat_map(|seed| cells(keys, seed, "orc")).collect();
    assert_eq!(used, (10..=12).flat_map(|x| [[x, 98], [x, 99]]).collect());
    let elves = cells(keys, 1, "elf");
    assert!(elves.len() == 50 && elves.iter().all(|cell| cell[0] == 7));
}

#[test]
fn the_whole_grid_as_an_area_changes_nothing() {
    let whole = build(world("creatures.elf.area = { x = [0, 99], y = [0, 99] }"));
    assert_eq!(events(&whole, 1), events(&build(world("")), 1));
}

#[test]
fn a_small_area_is_not_crowded_out_by_an_earlier_kind() {
    let keys = "size = 10\ncreatures = { orc.count = 48, elf.area.x = [0, 4] }";
    assert!((0..10).all(|seed| cells(keys, seed, "orc").iter().all(|cell| cell[0] > 4)));
}

#[test]
fn an_area_is_inherited() {
    let keys = "creatures = { orc.area.y = [0, 3], imp = { base = 'orc', count = 9, area.x = [0, 5] } }";
    assert!(cells(keys, 1, "imp").iter().all(|cell| cell[0] <= 5 && cell[1] <= 3));
}

#[test]
fn a_faulty_area_is_refused_and_an_idle_one_warned_of() {
    for (keys, parts) in [
        ("creatures.orc.area.x = [90, 100]", ["outside the grid", "0 to 99"]),
        ("creatures.orc.area.y = [9, 1]", ["from 9 down to 1", "scenario:3"]),
        ("creatures.orc.area = { x = [0, 6], y = [0, 6] }", ["50 of `orc`", "49 cells"]),
        ("creatures = { orc.area.x = 0, elf = { count = 51, area.x = 0 } }", ["`elf`", "50 of other kinds"]),
    ] {
        assert_mentions(&refusal(world(keys)), &parts);
    }
    let placed = "creatures.orc = { count = 0, area.x = 3 }\nplace = [{ creature = 'orc', at = [1, 1] }]";
    assert_mentions(&warnings(&build(world(placed))), &["`creatures.orc.area` does nothing"]);
}
