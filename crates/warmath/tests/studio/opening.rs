//! Files that are dropped on the studio.

use serde_json::json;
use warmath::internal::studio::{Offer, Opened, gallery, open, record};
use warmath::{Replay, Scenario};

use crate::*;

fn opened(files: &[(&str, &[u8])], current: &str) -> Result<Opened, warmath::Error> {
    open(files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect(), current)
}

fn offers(name: &str, content: impl AsRef<[u8]>, current: &str) -> Vec<Offer> {
    opened(&[(name, content.as_ref())], example(current)).unwrap().offers
}

#[test]
fn a_scenario_opens_as_it_is_even_with_a_fault() {
    let offers = offers("raid.toml", "\u{feff}# Mine\r\na = \"Knigt\"\r\n", "skirmish");
    assert_eq!((&*offers[0].text, offers[0].is_new_work), ("# Mine\na = \"Knigt\"\n", true));
}

#[test]
fn json_and_replays_become_short_toml_that_plays_the_same_battle() {
    for game in gallery() {
        let scenario = ScenarioBuilder::toml(game.text).build().unwrap();
        let text = offers("game.json", scenario.to_json(), "skirmish").remove(0).text;
        assert_eq!(ScenarioBuilder::toml(&text).build().unwrap().play(3).unwrap(), scenario.play(3).unwrap());
        assert!(!text.contains("battle_order"), "{} repeats the built-in rules", game.title);
    }
    let replay = opened(&[("old.replay", &record(example("bridge"), 5).unwrap())], "").unwrap();
    assert!(replay.page.unwrap().contains("warmath replay old.replay"));
    let again = Replay::from_bytes(record(&replay.offers[0].text, 5).unwrap()).unwrap().play(|_| {}).unwrap();
    assert_eq!(again, Scenario::load("bridge").unwrap().play(5).unwrap());
}

#[test]
fn the_files_that_a_scenario_names_are_worked_in() {
    let scenario = b"# Mine\nrules = [\"data/Units.csv\"]\nmode = \"field\"\na = \"Imp\"\nb = \"Knight\"\nfield.map = \"pass.txt\"\n";
    let files: [(&str, &[u8]); 3] =
        [("units.csv", b"name,health,attack\nImp,5,d4\n"), ("raid.toml", scenario), ("pass.txt", b"a..b\n")];
    let text = opened(&files, "").unwrap().offers.remove(0).text;
    assert!(text.starts_with("# Mine\n"), "{text}");
    assert_eq!([&rules(&text)["units"]["Imp"]["attack"], &rules(&text)["field"]["map"]], ["d4", "a..b\n"]);
    let alone = opened(&files[1..2], "").unwrap().offers.remove(0).text;
    assert!(studio::outline(&alone).faults[0].message.contains("`data/Units.csv` is not here"));
    assert!(opened(&[files[0], files[2]], "").unwrap_err().to_string().contains("do not belong together"));
}

#[test]
fn a_table_joins_the_game_or_starts_one() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [["Monster", "HP", "Damage", "Cost"], ["Imp", "7", "d4", "2"], ["Big, Bad", "59", "13", "9"]];
    workbook.add_worksheet().write_row_matrix(1, 0, rows).unwrap();
    let csv = b"Bestiary\r\n\r\nMonster;HP;Damage;Cost\r\nImp;7;d4;2\r\nBig, Bad;59;13;9\r\n".to_vec();
    for (name, bytes) in [("all.xlsx", workbook.save_to_buffer().unwrap()), ("all.CSV", csv)] {
        let [joined, new] = &offers(name, bytes, "skirmish")[..] else { panic!("{name}") };
        assert!(joined.text.starts_with(example("skirmish")) && !joined.is_new_work && new.is_new_work);
        assert!(joined.notes[0].contains("attack from `Damage`"));
        assert_eq!(rules(&joined.text)["units"]["Imp"], json!({ "health": 7, "attack": "d4", "cost": 2 }));
        assert_eq!(parts(&new.text).sheets[0].rows.len(), 2);
        assert_eq!(rules(&new.text)["b"], "\"Big, Bad\"");
    }
    let world = offers("kinds.csv", "name,base,count,strength\ngoblin,orc,9,1..3\n", "middle-earth");
    assert_eq!(rules(&world[0].text)["creatures"]["goblin"]["strength"], json!([1, 3]));
}

#[test]
fn a_downloaded_table_reads_back_as_no_change() {
    for game in gallery().into_iter().filter(|game| game.title != "Club") {
        let table = studio::table(game.text, "units").unwrap();
        let joined = opened(&[("units.csv", table.as_bytes())], game.text).unwrap().offers.remove(0);
        let play = |text: &str| ScenarioBuilder::toml(text).build().unwrap().play(1).unwrap();
        assert_eq!(play(&joined.text), play(game.text), "{}", game.title);
    }
}

#[test]
fn attackers_and_maps_are_told_from_tables() {
    for (name, file) in [
        ("foes.txt", "Foes\r\n2 elf 30 2d8 2\r\nwizard\r\n"),
        ("foes.csv", "class,hp,attack,recovery\nelf,30,2d8,2\nelf,9,d4,1\nwizard,9,d4,1\n"),
    ] {
        let offers = offers(name, file, "fight-club");
        assert_eq!(offers.iter().map(|offer| offer.is_new_work).collect::<Vec<_>>(), [false, true]);
        assert!(offers.iter().all(|offer| parts(&offer.text).forces[0].size == Some(3)), "{name}");
    }
    assert_eq!(parts(&offers("pass.txt", "a.#.\r\n...b\r\n", "dice-duel")[0].text).board.unwrap().height, 2);
}

#[test]
fn a_bad_file_gets_a_message_without_flags() {
    for (name, content, told) in [
        ("notes.txt", &b"Dear diary"[..], "no file that Warmath knows"),
        ("foes.txt", b"elf\nwizzard 9 d4 1", "foes.txt:2"),
        ("empty.csv", b"", "empty.csv"),
        ("odd.csv", b"Nom,PV\nImp,5\n", "head its columns"),
        ("cut.xlsx", b"PK\x03\x04", "cut.xlsx"),
        ("cut.replay", b"\x1f\x8b\x08", "cut.replay"),
        ("cut.json", b"{\"a\": ", "cut.json"),
        ("photo.png", b"\x89PNG\xff", "no file that Warmath knows"),
    ] {
        let message = opened(&[(name, content)], example("skirmish")).unwrap_err().to_string();
        assert!(message.contains(told) && !message.contains("`--"), "{message}");
    }
}

#[test]
fn a_scenario_keeps_its_comments_beside_its_rules_and_its_own_fault_is_told() {
    let scenario = "# Mine\nrules = ['x.toml']\na = 'Imp'\nb = 'Orc'\nunits.Imp.health = 1\n";
    let with = |scenario: &str| {
        opened(&[("s.toml", scenario.as_bytes()), ("x.toml", b"# used by s.toml\nunits.Orc.health = 2")], "")
    };
    assert!(with(scenario).unwrap().offers[0].text.starts_with("# Mine\na = 'Imp'"));
    assert!(with(&scenario.replace("'Orc'", "'Orcc'")).unwrap_err().to_string().contains("s.toml:4"));
}
