//! The grid, and the text that it changes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use warmath::internal::studio::{gallery, outline};

use crate::*;

const RAID: &str = r#"# A raid.
a = "2 Orc, Orc Chief" # the raiders
b = "3 Orcs + Sword, Knight"
pool = ["Orc", "Knight"]

[units.Orc]
health = 30 # tough
attack = "d6"
defence = 1

[units."Orc Chief"]
base = "Orc"
attack = 9
"#;

fn set(text: &str, key: &str, typed: &str) -> String {
    edited(text, json!({ "do": "set", "path": key.split('.').collect::<Vec<_>>(), "text": typed }))
}

/// Its text, and whether it is the row's own.
fn cell(text: &str, row: &str, column: &str) -> Option<(String, bool)> {
    let sheet = parts(text).sheets.remove(0);
    let at = sheet.columns.iter().position(|own| own.path.join(".") == column)?;
    let cell = sheet.rows.into_iter().find(|own| own.name == row)?.cells.remove(at)?;
    Some((cell.text, cell.is_own))
}

fn paste(text: &str, rows: &[&str], columns: &[&[&str]], pasted: &str) -> Result<String, warmath::Error> {
    try_edit(
        text,
        json!({ "do": "paste", "section": ["units"], "rows": rows, "columns": columns, "text": pasted }),
    )
}

#[test]
fn a_cell_shows_what_is_in_force_and_whether_it_is_inherited() {
    assert_eq!(cell(RAID, "Orc", "health"), Some(("30".into(), true)));
    assert_eq!(cell(RAID, "Orc Chief", "health"), Some(("30".into(), false)));
    assert_eq!(cell(RAID, "Knight", "attack"), Some(("7".into(), false)));
    assert_eq!(cell(example("goblin-raid"), "goblin", "strength"), Some(("30..70".into(), true)));
    let rows = parts(RAID).sheets.remove(0).rows;
    assert_eq!(
        rows.iter().filter(|row| !row.is_spare).map(|row| &*row.name).collect::<Vec<_>>(),
        ["Orc", "Orc Chief", "Knight"]
    );
}

#[test]
fn a_cell_changes_only_its_own_value() {
    assert_eq!(set(RAID, "units.Orc.health", " 1 200 "), RAID.replace("= 30", "= 1200"));
    assert_eq!(set(RAID, "units.Orc.attack", "2d4+1"), RAID.replace("d6", "2d4+1"));
    assert_eq!(set(RAID, "units.Orc.defense", "none"), RAID.replace("defence = 1", "defence = false"));
    assert_eq!(set(RAID, "units.Orc.defense", ""), RAID.replace("defence = 1\n", ""));
    assert_eq!(set(RAID, "units.Knight.cost", "3"), format!("{RAID}\n[units.Knight]\ncost = 3\n"));
}

#[test]
fn what_is_typed_takes_the_type_of_its_key() {
    for (game, key, typed, value) in [
        ("middle-earth", "creatures.orc.strength", "10 - 20", json!([10, 20])),
        ("middle-earth", "creatures.orc.joins_hordes", "No", json!(false)),
        ("middle-earth", "creatures.orc.magic_weight", "0,25", json!(0.25)),
        ("middle-earth", "size", "60 x 40", json!([60, 40])),
        ("middle-earth", "items.weapon.orcs.speed", "2", json!(2)),
        ("fight-club", "classes.elf.weapons", "bow, fire", json!(["bow", "fire"])),
        ("skirmish", "units.Knight.about", "12", json!("12")),
        ("skirmish", "a", "Knight, Healer", json!("Knight, Healer")),
    ] {
        let rules = rules(&set(example(game), key, typed));
        assert_eq!(rules.pointer(&format!("/{}", key.replace('.', "/"))), Some(&value), "{key}");
    }
}

#[test]
fn a_fault_is_marked_in_its_cell_and_in_the_text() {
    let text = set(&RAID.replace("A raid", "Ünë 🐉"), "units.Orc.attack", "2d");
    let outline = outline(&text);
    let (start, _) = outline.faults[0].span.unwrap();
    assert_eq!(
        String::from_utf16_lossy(&text.encode_utf16().take(start).collect::<Vec<_>>()).lines().count(),
        8
    );
    let rows = outline.parts.unwrap().sheets.remove(0).rows;
    assert_eq!(
        rows.iter().flat_map(|row| &row.cells).flatten().filter(|cell| cell.fault.is_some()).count(),
        1
    );
    assert!(try_edit("a = [", json!({ "do": "add_row", "section": ["units"] })).is_err());
}

#[test]
fn a_new_name_is_followed_wherever_the_old_one_was_used() {
    let rename = |name, to| {
        try_edit(RAID, json!({ "do": "rename_row", "section": ["units"], "name": name, "to": to }))
    };
    let expected = RAID
        .replace("Orc Chief", "@")
        .replace("Orcs", "Orc")
        .replace("Orc", "Troll")
        .replace('@', "Orc Chief");
    assert_eq!(rename("Orc", "Troll").unwrap(), expected);
    assert_eq!(
        rules(&rename("Orc", "7, \"the\" best").unwrap())["units"]["Orc Chief"]["base"],
        "7, \"the\" best"
    );
    assert!(
        rename("Knight", "Sir").is_err() && rename("Orc", "knight").is_err() && rename("Orc", " ").is_err()
    );
}

#[test]
fn a_new_row_is_sound_in_every_sheet_of_every_game_and_can_be_removed() {
    for game in gallery() {
        for sheet in parts(game.text).sheets {
            let grown = edited(game.text, json!({ "do": "add_row", "section": sheet.section }));
            let rows = parts(&grown).sheets.into_iter().find(|own| own.title == sheet.title).unwrap().rows;
            let new = rows.iter().find(|row| sheet.rows.iter().all(|old| old.name != row.name)).unwrap();
            assert!(new.is_own && rules(&grown) != rules(game.text));
            let shrunk =
                edited(&grown, json!({ "do": "remove_row", "section": sheet.section, "name": new.name }));
            let rows_in = |text| {
                rules(text).pointer(&format!("/{}", sheet.section.join("/"))).cloned().unwrap_or(json!({}))
            };
            assert_eq!(rows_in(&shrunk), rows_in(game.text), "{} {}", game.title, sheet.title);
        }
    }
}

#[test]
fn the_pool_follows_the_rows() {
    let grown = edited(RAID, json!({ "do": "add_row", "section": ["units"] }));
    assert_eq!(rules(&grown)["pool"], json!(["Orc", "Knight", "Unit 1"]));
    assert_eq!(edited(&grown, json!({ "do": "remove_row", "section": ["units"], "name": "Unit 1" })), RAID);
}

#[test]
fn a_block_fills_cells_and_a_table_with_a_header_fits_anywhere() {
    let block =
        paste(RAID, &["Orc", "Orc Chief"], &[&["health"], &["attack"]], "31\td8\r\n\t10\r\n").unwrap();
    assert_eq!(block, RAID.replace("30", "31").replace("d6", "d8").replace("= 9", "= 10"));
    let named = paste(RAID, &["Orc"], &[&[], &["health"]], "Imp\t5\nOrc\t6").unwrap();
    assert_eq!([&rules(&named)["units"]["Imp"]["health"], &rules(&named)["units"]["Orc"]["health"]], [5, 6]);
    let table =
        paste(RAID, &["Orc"], &[&["attack"]], "Name\tHP\tATK\tCost\tDodge\nImp\t5\td4\t2\t10%\n").unwrap();
    assert_eq!(rules(&table)["units"]["Imp"], json!({ "health": 5, "attack": "d4", "cost": 2, "dodge": 10 }));
    assert!(paste(RAID, &["Orc"], &[&["attack"]], "1\n2").unwrap_err().to_string().contains("does not fit"));
}

#[test]
fn a_paste_says_what_it_left_out_and_keeps_to_its_sheet() {
    let pasted = |section: &str, columns: Json, text: &str| {
        let edit =
            json!({ "do": "paste", "section": [section], "rows": ["Orc"], "columns": columns, "text": text });
        studio::edit(RAID, &serde_json::from_value(edit).unwrap())
    };
    let table =
        pasted("units", json!([]), "Name\tHP\tATK\tDefense\tLore\nOrc\t9\t2\t3\tx\nImp\t\t1\t\t\n").unwrap();
    assert!(
        ["without health (`Imp`)", "`Lore`"].iter().all(|told| table.notes.concat().contains(told)),
        "{:?}",
        table.notes
    );
    assert_eq!(rules(&table.text)["units"]["Orc"]["defense"], 3);
    let weapons = pasted("weapons", json!([]), "Name\tATK\tCost\nAxe\t3\t4\n").unwrap();
    assert_eq!(rules(&weapons.text)["weapons"]["Axe"], json!({ "attack": 3, "cost": 4 }));
    assert!(
        pasted("weapons", json!([]), "Name\tLore\nAxe\told\n").unwrap_err().to_string().contains("`Lore`")
    );
    let quoted = pasted("units", json!([["about"], ["health"]]), "\"big\nand slow\"\t7\n").unwrap();
    assert_eq!(rules(&quoted.text)["units"]["Orc"]["about"], "big\nand slow");
    assert_eq!(parts(&pasted("units", json!([[]]), "Imp\nElf\n").unwrap().text).sheets[0].rows.len(), 12);
}

#[test]
fn a_new_name_leaves_names_that_only_look_like_the_old() {
    let text = r#"a = "{orcs} @ + Orc Axe, 2x (@(orc=1), Axe Man + %)"
b = "Orc horde"
vars.orcs = 2
armies."Orc horde" = "@"
stats.orc = {}
units = { @ = { health = 5 }, "Axe Man" = { health = 5 } }
weapons = { % = { attack = 1 }, "Orc Axe" = { attack = 1 } }
"#;
    let with = |unit, weapon| text.replace('@', unit).replace('%', weapon);
    let rename = |section, name| {
        edited(
            &with("Orc", "Axe"),
            json!({ "do": "rename_row", "section": [section], "name": name, "to": "New" }),
        )
    };
    assert_eq!([rename("units", "Orc"), rename("weapons", "Axe")], [with("New", "Axe"), with("Orc", "New")]);
    let world = edited(
        example("goblin-raid"),
        json!({ "do": "rename_row", "section": ["creatures"], "name": "ent", "to": "oak" }),
    );
    assert_eq!(rules(&world)["items"]["boots"]["oak"], false);
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_leave_toml_with_all_its_comments(
        game in 0..gallery().len(),
        steps in prop::collection::vec((0..7_usize, 0..40_usize, 0..40_usize, "[0-9d+, a-z\"'.é{}\\\\-]{0,6}"), 1..6),
    ) {
        let first = gallery()[game].text;
        let mut text = first.to_owned();
        for (kind, one, other, typed) in steps {
            let parts = parts(&text);
            let (sheet, force) = (&parts.sheets[0], one % 2);
            let Some(name) = sheet.rows.get(one % sheet.rows.len().max(1)).map(|row| &row.name) else { break };
            let path = [&sheet.section[..], std::slice::from_ref(name), &sheet.columns[other % sheet.columns.len()].path].concat();
            let label = parts.forces[force].squads.first().map_or("", |squad| &squad.label);
            let edit = match kind {
                0 | 1 => json!({ "do": "set", "path": path, "text": typed }),
                2 => json!({ "do": "rename_row", "section": sheet.section, "name": name, "to": typed }),
                3 => json!({ "do": "remove_row", "section": sheet.section, "name": name }),
                4 => json!({ "do": "recruit", "force": force, "name": name }),
                5 => json!({ "do": "command", "force": force, "at": 0, "label": label, "order": { "to": "number", "count": other % 3 } }),
                _ => json!({ "do": "add_row", "section": sheet.section }),
            };
            text = try_edit(&text, edit).unwrap_or(text);
        }
        prop_assert!(outline(&text).parts.is_some());
        prop_assert!(first.lines().filter(|line| line.trim().starts_with("# ")).all(|comment| text.contains(comment.trim())), "{text}");
    }
}
