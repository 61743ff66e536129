//! Painting a field and a world.

use serde_json::json;

use crate::*;

fn draw(text: &str, stroke: Json) -> String {
    edited(text, json!({ "do": "draw", "stroke": stroke }))
}

fn cells(text: &str, name: &str) -> Vec<(usize, usize)> {
    parts(text).board.unwrap().inks.into_iter().find(|ink| ink.name == name).unwrap().cells
}

#[test]
fn a_stroke_changes_its_cells_and_nothing_else() {
    let bridge = example("bridge");
    let walled = draw(
        bridge,
        json!({ "to": "paint", "kind": "terrain", "key": "#", "cells": [[0, 0], [1, 0], [99, 0]] }),
    );
    assert_eq!(walled, bridge.replacen("..ff...~~~", "##ff...~~~", 1));
    assert_eq!(cells(&walled, "wall"), [(0, 0), (1, 0)]);
    assert_eq!(draw(&walled, json!({ "to": "erase", "cells": [[0, 0], [1, 0]] })), bridge);
}

#[test]
fn a_battle_moves_onto_a_map_with_room_for_it_and_gains_terrains_as_they_are_used() {
    for room in [1, 11, 300] {
        let text =
            draw(&format!("a = \"{room} Knight\"\nb = \"Knight\"\n"), json!({ "to": "begin", "room": room }));
        assert!(cells(&text, "Army a").len() >= room && cells(&text, "Army b").len() >= room);
        let painted = ["f", "~", "h"].into_iter().zip(0..).fold(text, |text, (key, x)| {
            draw(&text, json!({ "to": "paint", "kind": "terrain", "key": key, "cells": [[x, 0]] }))
        });
        assert_eq!(rules(&painted)["field"]["terrain"]["~"], json!({ "name": "water", "cost": false }));
        assert_eq!(cells(&painted, "hill"), [(2, 0)]);
    }
}

#[test]
fn a_map_is_resized_within_its_limits() {
    let board =
        parts(&draw(example("bridge"), json!({ "to": "resize", "width": 30, "height": 8 }))).board.unwrap();
    assert_eq!((board.width, board.height), (30, 8));
    assert!(
        try_edit(
            example("bridge"),
            json!({ "do": "draw", "stroke": { "to": "resize", "width": 999, "height": 999 } })
        )
        .is_err()
    );
}

#[test]
fn creatures_are_placed_erased_and_given_an_area() {
    for world in ["middle-earth", "goblin-raid"].map(example) {
        let placed = draw(
            world,
            json!({ "to": "paint", "kind": "creature", "key": "orc", "cells": [[1, 2], [3, 4], [1, 2]] }),
        );
        let placed =
            draw(&placed, json!({ "to": "paint", "kind": "item", "key": "amulet", "cells": [[5, 5]] }));
        assert_eq!((cells(&placed, "orc"), cells(&placed, "amulet")), (vec![(1, 2), (3, 4)], vec![(5, 5)]));
        let erased = draw(&placed, json!({ "to": "erase", "cells": [[1, 2], [5, 5]] }));
        assert_eq!(
            rules(&erased)["place"].as_array().unwrap().last(),
            Some(&json!({ "creature": "orc", "at": [3, 4] }))
        );
        let fence =
            |text: &str, corners| draw(text, json!({ "to": "fence", "creature": "elf", "corners": corners }));
        let fenced = fence(&fence(&erased, json!([[0, 0], [9, 9]])), json!([[30, 20], [10, 0]]));
        assert_eq!(rules(&fenced)["creatures"]["elf"]["area"], json!({ "x": [10, 30], "y": [0, 20] }));
        assert_eq!(rules(&fence(&fenced, json!(null))), rules(&erased));
    }
}

#[test]
fn a_listed_map_keeps_its_comments_and_a_terrain_has_one_letter() {
    let text = "mode = 'field'\na = 'Knight'\nb = 'Knight'\n[field]\nmap = [\n    \"af\", # north\n    \"fb\",\n]\nterrain.f = {}\n";
    let taller = draw(text, json!({ "to": "resize", "width": 2, "height": 3 }));
    assert_eq!(taller, text.replace("\"fb\",\n", "\"fb\",\n    \"..\",\n"));
    assert_eq!(draw(&taller, json!({ "to": "resize", "width": 2, "height": 2 })), text);
    let rename = |to| {
        try_edit(text, json!({ "do": "rename_row", "section": ["field", "terrain"], "name": "f", "to": to }))
    };
    assert_eq!(cells(&rename("w").unwrap(), "w"), [(1, 0), (0, 1)]);
    assert!(rename("wood").is_err() && rename("A").is_err());
}

#[test]
fn coordinates_are_read_by_their_names() {
    assert_eq!(
        cells("game = 'world'\nplace = [{ creature = 'orc', at = { y = 1, x = 5 } }]", "orc"),
        [(5, 1)]
    );
}
