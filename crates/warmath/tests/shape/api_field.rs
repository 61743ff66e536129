//! The public items of battles on a map, which release 1.0.0 did not have, with their types.

use warmath::roster::Mode;
use warmath::{Event, Name};

const _: Mode = Mode::Field;

#[test]
fn a_battle_on_a_map_tells_its_terrain() {
    let mut terrains = Vec::<(char, Name, Option<u32>, usize)>::new();
    let mut battle = warmath::Scenario::load("bridge").unwrap().battle(1).unwrap();
    battle.step(|event| {
        if let Event::Terrain { letter, name, cost, cells, .. } = event.clone() {
            let cells: Vec<[u32; 2]> = cells;
            terrains.push((letter, name, cost, cells.len()));
        }
    });
    assert_eq!(terrains[1], ('=', "bridge".into(), Some(1), 4));
}
