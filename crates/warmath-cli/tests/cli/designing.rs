//! `new`, `check`, `rules`, `examples`, `packs`, `schema` and `completions`.

use std::fs;

use serde_json::json;

use crate::support::*;

const GAMES: [&str; 3] = ["armies", "world", "club"];

#[test]
fn each_starter_is_sound_and_a_close_battle() {
    let folder = Folder::new();
    for game in GAMES {
        folder.run(&format!("new mine-{game} --game {game}")).text();
        let report = folder.run(&format!("check mine-{game}.toml --json")).json();
        assert_eq!(json!([report["ok"], report["diagnostics"]]), json!([true, []]));
        let odds = folder.run(&format!("odds mine-{game}.toml --runs 300 --seed 1 --json")).json();
        assert_eq!(odds["game"], game);
        assert!((0.3..0.7).contains(&odds["score"]["value"].as_f64().unwrap()), "{game}: {}", odds["score"]);
    }
}

#[test]
fn new_never_overwrites_a_file() {
    let folder = Folder::new();
    assert_mentions(&folder.write("scenario.toml", "# mine").run("new").refusal(), &["exists already"]);
    assert_eq!(fs::read_to_string(folder.path("scenario.toml")).unwrap(), "# mine");
}

#[test]
fn check_shows_each_fault_with_its_source_line_and_a_remedy() {
    let folder = Folder::new();
    let ran =
        folder.write("raid.toml", "a = '2 Lancr'\nb = 'Knight'\nmode = 'strait'").run("check raid.toml");
    assert_mentions(&ran.stdout, &["2 errors"]);
    assert_mentions(
        &ran.refusal(),
        &["raid.toml:1:8", "a = '2 Lancr'", "`Lancer`?", "raid.toml:3", "`straight`?"],
    );
}

#[test]
fn warnings_do_not_fail_a_check() {
    let ran = run("check 'Healer(crit=5)' Knight");
    assert_mentions(&ran.stderr, &["warning", "`crit`"]);
    assert_mentions(&ran.text(), &["1 warning"]);
}

#[test]
fn the_printed_rules_of_each_game_are_a_sound_rules_file() {
    let folder = Folder::new();
    for game in GAMES {
        folder.write("rules.toml", &run(&format!("rules {game}")).text());
        assert_mentions(&folder.run("check rules.toml").text(), &["No errors and 0 warnings", game]);
    }
}

#[test]
fn units_written_as_csv_can_be_edited_and_read_back() {
    let folder = Folder::new();
    let sheet = run("rules armies --csv").text();
    assert_eq!(folder.write("units.csv", &sheet).run("rules --csv --rules units.csv").text(), sheet);
    folder.write("units.csv", &sheet.replace("Warrior,50,5", "Warrior,50,50"));
    assert_eq!(folder.run("fight Knight Warrior --rules units.csv --json").json()["winner"], "b");
}

#[test]
fn packs_are_listed_with_a_battle_that_works_and_printed_as_they_are_written() {
    let (folder, list) = (Folder::new(), run("packs").text());
    let battles: Vec<&str> = list.lines().filter_map(|line| line.strip_prefix("  warmath ")).collect();
    assert_eq!(battles.len(), run("packs --json").json()["packs"].as_array().unwrap().len());
    for battle in battles {
        let (armies, pack) = battle.split_once(" --rules ").unwrap();
        let printed = run(&format!("rules armies --rules {pack}")).text();
        assert_eq!(printed, run(&format!("packs {pack}")).text());
        let odds = |rules| folder.run(&format!("{armies} --rules {rules} --runs 50 --seed 1 --json")).json();
        folder.write("copy.toml", &printed);
        assert_eq!(odds(pack), odds("copy.toml"));
    }
    assert_mentions(&run("fight Troop Troop --rules risk").refusal(), &["`std/risk`"]);
    assert_mentions(&run("fight Troop Troop --rules std/rsk").refusal(), &["`std/risk`"]);
    assert_mentions(&run("run std/risk --mode open").refusal(), &["phases of their own"]);
}

#[test]
fn a_local_file_wins_over_a_pack() {
    let folder = Folder::new();
    folder.write("std/risk", "units.Troop = { health = 9, attack = 9 }");
    assert_eq!(folder.run("fight Troop Knight --rules std/risk --json").json()["rounds"], 2);
}

#[test]
fn examples_are_listed_printed_and_run_by_name() {
    let (folder, list) = (Folder::new(), run("examples").text());
    for name in
        ["skirmish", "middle-earth", "fight-club", "as-written", "auto-battler", "summoner", "mechanics"]
    {
        assert_mentions(&list, &[name]);
        folder.write("copy.toml", &run(&format!("examples {name}")).text());
        assert_eq!(
            folder.run("run copy.toml --seed 1 --json").json(),
            run(&format!("run {name} --seed 1 --json")).json()
        );
    }
}

#[test]
fn the_schema_knows_every_top_level_key_of_the_rules_and_no_others() {
    for game in GAMES {
        let (schema, rules) =
            (run(&format!("schema {game}")).json(), run(&format!("rules {game} --json")).json());
        assert_eq!(schema["additionalProperties"], false);
        for key in rules.as_object().unwrap().keys() {
            assert!(schema["properties"][key]["description"].is_string(), "{game}: {key}");
        }
    }
    assert_eq!(run("schema").json()["allOf"].as_array().unwrap().len(), GAMES.len());
}

#[test]
fn completions_name_the_commands_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(&run(&format!("completions {shell}")).text(), &["warmath", "fight", "odds"]);
    }
}
