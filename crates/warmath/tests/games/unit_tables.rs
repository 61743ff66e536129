//! A table as the whole roster.

use proptest::prelude::*;
use rust_xlsxwriter::Workbook;
use warmath::{GameKind, Scenario, ScenarioBuilder};

use crate::support::*;

const PLAIN: &str = "name,health,attack,defense\nImp,12,5,0\nOgre,40,7,1\n";

fn table(name: &str, content: impl AsRef<[u8]>) -> ScenarioBuilder {
    ScenarioBuilder::game(GameKind::Armies).units_from(name, content)
}

#[track_caller]
fn units(builder: ScenarioBuilder) -> String {
    build(builder).units_csv().unwrap()
}

#[track_caller]
fn note(builder: ScenarioBuilder) -> String {
    build(builder).notes().concat()
}

fn fault(builder: ScenarioBuilder) -> String {
    builder.build().expect_err("it should be refused").to_string()
}

#[test]
fn every_layout_of_one_table_gives_the_same_units() {
    for sheet in [
        PLAIN,
        "#,Monster,Total,Hit Points,Sp. Atk,DMG,AC,Armour\n1,Imp,9,12,30,5,13,0\n2,Ogre,9,40,1,7,11,1\n",
        "Bestiary, by creature;;;\r\n;;;\r\nUnit name;MAX_HP;atk;Defence\r\nImp;12,0;5;0\r\n\r\nOgre;40;7;1\r\n",
        "Creature\tLife\tDamage\tDEF\trange\tcost\n# in metres\nImp\t12\t5\t0\t0.8\t{}\nOgre\t40\t7\t1\nSum\t52\n",
        "name,hp,atk,def\nImp,12,5,0\ndef,atk,name,hp\n1,7,Ogre,40\n,6,Average,26\n",
    ] {
        assert_eq!(units(table("units.csv", sheet)), PLAIN, "{sheet}");
    }
    let (imp, ogre) = (r#""hp": 12, "atk": 5, "def": 0"#, r#""def": 1, "HP": 40.00000000000001, "atk": "7""#);
    let list = format!(r#"[{{"name": "Imp", {imp}, "tags": [1, {{}}]}}, {{"name": "Ogre", {ogre}}}]"#);
    for records in [
        format!(r#"{{"count": 2, "results": {list}}}"#),
        format!(r#"{{"Imp": {{{imp}}}, "Ogre": {{{ogre}}}}}"#),
        format!(
            r#"[{{"name": "Imp", "base": {{{imp}, "Sp. Atk": 9}}}}, {{"name": "Ogre", "base": {{{ogre}}}}}]"#
        ),
        list,
    ] {
        assert_eq!(units(table("units.json", &records)), PLAIN, "{records}");
    }
}

#[test]
fn a_workbook_gives_the_units_of_every_sheet_that_has_the_columns() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["Unit", "Average of damage"]).unwrap();
    for (name, figures) in [("Imp", [12, 5, 0]), ("Ogre", [40, 7, 1])] {
        let sheet = workbook.add_worksheet().write_row(1, 0, ["name", "hp", "damage", "armor"]).unwrap();
        sheet.write(2, 0, name).unwrap().write_row(2, 1, figures).unwrap();
    }
    let builder = table("book.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(units(builder.clone()), PLAIN);
    assert_mentions(&note(builder), &["1 sheet", "book.xlsx[Sheet1]"]);
}

#[test]
fn columns_can_be_chosen_for_any_stat_or_left_out() {
    let foreign = table("u.csv", "nom;Attack;coup;Armor;prix\nImp;12;5;cuir;3\n");
    let choices =
        [("name", "NOM"), ("health", "attack"), ("attack", "coup"), ("defense", "none"), ("cost", "prix")];
    let chosen = choices.iter().fold(foreign, |builder, (stat, header)| builder.column(*stat, *header));
    assert_eq!(units(chosen.clone()), "name,health,attack,cost\nImp,12,5,3\n");
    assert_mentions(&fault(chosen.clone().column("cost", "pris")), &["no column `pris`", "`prix`?"]);
    assert_mentions(&fault(chosen.column("thorn", "prix")), &["--column", "`thorns`?"]);
    let nested =
        table("u.json", r#"[{"name": {"en": "Imp"}, "min": {"hp": 1}, "max": {"hp": 9}, "atk": 2}]"#);
    let named = nested.column("name", "name.en");
    assert_mentions(&fault(named.clone()), &["`min.hp` and `max.hp`", "--column health="]);
    assert_eq!(units(named.column("health", "max.hp")), "name,health,attack\nImp,9,2\n");
}

#[test]
fn cells_are_read_as_stat_blocks_write_them() {
    for (cell, health, attack) in [
        ("7 (2d6)", 7, "2d6"),
        ("2d8 + 2 (12)", 12, "2d8 + 2"),
        ("2D3+1", 5, "2D3+1"),
        ("3d8", 13, "3d8"),
        ("33d20+330", 676, "33d20+330"),
        ("50/90/162", 50, "50"),
        ("5 / 9 / 16", 5, "5"),
        ("d6/2", 1, "d6/2"),
        ("3-8", 5, "d6+2"),
        ("12.6", 13, "13"),
        ("１２", 12, "12"),
        ("9 (when hungry)", 9, "9"),
        ("5 (1d6 + 2) piercing damage", 5, "1d6 + 2"),
    ] {
        let read = units(table("u.csv", format!("name,hp,atk\nImp,{cell},{cell}")));
        assert_eq!(read, format!("name,health,attack\nImp,{health},{attack}\n"), "{cell}");
    }
    for (cell, part) in
        [("1/6/2026", "a date"), ("50%", "percentage"), ("0.5", "whole"), ("2 claws", "u.csv")]
    {
        assert_mentions(&fault(table("u.csv", format!("name,hp,atk\nImp,9,{cell}"))), &["u.csv:2:", part]);
    }
}

#[test]
fn of_slashed_attacks_the_first_is_read() {
    for (cell, attack) in [
        ("1-4/1-4/2-8", "d4"),
        ("1-6 / 1-6", "d6"),
        ("1d8/19-20", "1d8"),
        ("1d8+3/19-20", "1d8+3"),
        ("2-5/1", "d4+1"),
        ("1/1/1d4", "1"),
    ] {
        let builder = table("u.csv", format!("name,hp,atk\nImp,9,{cell}"));
        assert_eq!(units(builder.clone()), format!("name,health,attack\nImp,9,{attack}\n"));
        assert_mentions(&note(builder), &[&format!("attack `{cell}` as {attack}.")]);
    }
}

#[test]
fn another_table_after_a_blank_row_gives_no_units() {
    let (imp, ogre) = ("Name;HP;Damage;Def\nImp;12;5;0\n", "Ogre;40;7;1\n");
    let weapons = "Weapon;Cost;Weight\nAxe;30;400\n";
    for sheet in [
        format!("{imp}{ogre};;\n{weapons}"),
        format!("{imp}{ogre}\nArms\n{weapons}").replace('\n', "\r\n"),
        format!("{imp}{ogre}\nName;Cost;Damage\nAxe;30;400\n"),
        format!("{imp}\n{weapons}\n{imp}{ogre}"),
    ] {
        assert_eq!(units(table("u.csv", &sheet)), PLAIN, "{sheet}");
        assert_mentions(&note(table("u.csv", &sheet)), &["1 other table after a blank row"]);
    }
    for between in ["\nName;HP;Damage;Def\n", "Mist;varies;none\r\n", "\nMist;n/a;-\n"] {
        assert_eq!(units(table("u.csv", format!("{imp}{between}{ogre}"))), PLAIN, "{between}");
    }
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, line) in (0..).zip(format!("{imp}{ogre}\n{weapons}").lines()) {
        sheet.write_row(row, 0, line.split(';')).unwrap();
    }
    assert_eq!(units(table("book.xlsx", workbook.save_to_buffer().unwrap())), PLAIN);
}

#[test]
fn a_nested_min_and_max_are_a_range_and_other_nested_values_are_refused() {
    let imp = |damage: &str| format!(r#"{{"name": "Imp", "hp": 5, "damage": {damage}}}"#);
    let with_bat = |damage: &str| {
        table("u.json", format!(r#"[{}, {{"name": "Bat", "hp": 5, "damage": 2}}]"#, imp(damage)))
    };
    let range = r#"{"min": 1, "max": 3}"#;
    assert_eq!(units(with_bat(range)), "name,health,attack\nImp,5,d3\nBat,5,2\n");
    assert!(note(with_bat(range)).ends_with("attack `1-3` as d3."));
    let alone = table("u.json", format!("[{}]", imp(range)));
    assert_eq!(units(alone.clone()), "name,health,attack\nImp,5,d3\n");
    assert_eq!(units(alone.column("attack", "damage.max")), "name,health,attack\nImp,5,3\n");
    for (damage, what) in [
        (r#"{"dice": "d6"}"#, "an object"),
        (r#"{"min": 3, "max": 1}"#, "an object"),
        (r#"{"min": 1, "max": 3, "bonus": 2}"#, "an object"),
        ("[1, 3]", "a list"),
    ] {
        assert_mentions(&fault(with_bat(damage)), &["u.json:1:37", what, "--column attack="]);
    }
}

#[test]
fn a_name_that_needs_quotes_is_suggested_with_them() {
    let sheet = "name,hp,atk\nGoblin,7,2\n\"Dragon, Young\",70,9\nDire Wolf,20,4\n";
    let hint = |army: &str| fault(table("u.csv", sheet).set(format!("a={army}")).set("b=Goblin"));
    assert_mentions(&hint("Dragon, Young"), &["did you mean `\"Dragon, Young\"`?"]);
    assert_mentions(&hint("Ogre"), &["choose from Goblin, \"Dragon, Young\", Dire Wolf"]);
    assert_mentions(&hint("Gobln"), &["did you mean `Goblin`?"]);
}

#[test]
fn unreadable_health_is_told_what_a_cell_may_hold() {
    for cell in ["1.5k", "3+1"] {
        let fault = fault(table("u.csv", format!("name,hp,atk\nImp,{cell},2")));
        assert_mentions(&fault, &["u.csv:2:5", cell, "a health cell holds", "`3-8`"]);
    }
}

#[test]
fn one_note_tells_all_that_was_mapped_converted_and_skipped() {
    let sheet = "Name,Damage,HP,Attack,Type\nImp,1,7 (2d6),5,a\nImp,2,7 (2d6),5,b\nimp,3,9,5,\nImp 2,4,8,-,\n\
        Flag,,,,\nMist,,varies,,\nWisp,,0,,\n,5,9,9,\nTotal,,40,,\n";
    let scenario = build(table("u.csv", sheet));
    assert_eq!(scenario.units_csv().unwrap(), "name,health,attack\nImp,7,5\nimp 3,9,5\nImp 2,8,\n");
    let expected = "3 units in `u.csv`: name from `Name`, health from `HP`, attack from `Attack` (not `Damage`), \
        no defense.\nRead health `7 (2d6)` as 7, and 1 more like it; 1 repeated name with a number (`imp 3`); \
        1 blank attack as never striking (`Imp 2`).\nSkipped 1 repeated row (`Imp`); 3 rows without health \
        (`Flag`, `Mist`, `Wisp`); 1 row without a name (`5`); 1 row of totals or comments (`Total`); \
        2 columns (`Damage`, `Type`).";
    assert_eq!((scenario.notes(), warnings(&scenario)), (&[expected.to_owned()][..], String::new()));
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_what_it_has() {
    for (name, content, parts) in [
        ("u.csv", "Name,AC,HP,Actions\nImp,13,10,Sting\n", ["for attack", "`Actions`"]),
        ("u.csv", "Imp,12,5\nOgre,40,7\n", ["header row", "`Imp`"]),
        ("u.csv", "name,hp,atk\nImp,,5\n", ["no row", "health"]),
        ("u.csv", "name,hp,atk\nImp,1,200,5\n", [":2:11", "shifted"]),
        ("u.csv", "name,hp,atk,HP\nImp,1,2,5\n", [":1:13", "both"]),
        ("u.csv", "\n", ["u.csv", "empty"]),
        ("u.json", "[]", ["u.json", "empty"]),
        ("u.json", "[3]", ["u.json:1:2", "a row"]),
        ("u.json", "[{", ["u.json", "not JSON"]),
        ("u.json", "[{\"hp\": NaN}]", ["NaN", "write null"]),
        ("u.toml", "a = 1", ["no table", "--rules"]),
    ] {
        assert_mentions(&fault(table(name, content)), &parts);
    }
    assert_mentions(&fault(ScenarioBuilder::game(GameKind::World).units_from("u.csv", PLAIN)), &["no units"]);
    assert_mentions(&fault(ScenarioBuilder::toml("columns.health = 'pv'")), &["no table"]);
}

#[test]
fn rows_inherit_nothing_and_an_export_has_the_same_roster() {
    let sheet = "name,health,attack\nvampire,30,d6\nWarlord,30,6\n";
    for builder in [table("u.csv", sheet), table("u.csv", sheet).rules("as-written")] {
        let scenario = build(builder.set("a=2 vampire").set("b=2 Warlord"));
        for copy in [ScenarioBuilder::json(scenario.to_json()), ScenarioBuilder::toml(scenario.to_toml())] {
            assert_eq!(units(copy.clone()), sheet);
            assert_eq!(events(&build(copy), 3), events(&scenario, 3));
        }
        assert_mentions(&scenario.with(["a=Knight"]).unwrap_err().to_string(), &["unknown unit `Knight`"]);
        assert_mentions(&scenario.with(["units=v.csv"]).unwrap_err().to_string(), &["cannot be varied"]);
    }
}

#[test]
fn a_scenario_names_its_table_and_rules_files_change_the_rows() {
    let folder = folder(&[
        ("in/raid.toml", "units = 'u.csv'\ncolumns.health = 'pv'\nrules = ['more.toml']"),
        ("in/more.toml", "units.Imp.thorns = 2"),
        ("in/u.csv", "name,pv,atk\nImp,12,5\n"),
    ]);
    let path = folder.path().join("in/raid.toml");
    assert_eq!(
        Scenario::load(&path).unwrap().units_csv().unwrap(),
        "name,health,attack,thorns\nImp,12,5,2\n"
    );
    let replaced = ScenarioBuilder::file(path).units_from("v.csv", PLAIN);
    assert_eq!(units(replaced.clone()), PLAIN);
    assert_mentions(&note(replaced), &["take the place", "more.toml"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_distinct_row_becomes_one_unit(rows in prop::collection::vec(("(Imp|imp|Ogre) ?[23]?", 1..4), 1..12)) {
        let lines: String = rows.iter().map(|(name, health)| format!("{name},{health},1\n")).collect();
        let distinct: std::collections::HashSet<_> =
            rows.iter().map(|(name, health)| (name.to_lowercase().replace(' ', ""), health)).collect();
        prop_assert_eq!(units(table("u.csv", format!("name,hp,atk\n{lines}"))).lines().count(), 1 + distinct.len());
    }

    #[test]
    fn any_cell_is_read_or_refused_at_its_place(cell in "[0-9d/() .%é+–-]{0,8}") {
        if let Err(error) = table("u.csv", format!("name,hp,atk\nOgre,9,9\nImp,{cell},{cell}")).build() {
            prop_assert_eq!(error.diagnostics()[0].line(), Some(3), "{}", error);
        }
    }
}
