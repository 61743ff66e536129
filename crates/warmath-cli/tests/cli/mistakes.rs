//! Slips that would cost a file, or give an answer to another question.

use std::fs;

use crate::support::*;

const KEEP: &str = "rules = ['units.csv']\na = '3 Ogre'\nb = 'Imp'\n";
const UNITS: &str = "name,health,attack,cost\nOgre,30,d6,5\nImp,20,d6,1\n";

fn keep() -> Folder {
    let folder = Folder::new();
    folder.write("keep.toml", KEEP).write("units.csv", UNITS).write("queue.txt", "elf\n");
    folder
}

#[test]
fn typed_armies_outrank_those_of_a_rules_file() {
    let result = keep().run("fight Imp '2 Imp' --rules keep.toml --json").json();
    assert_eq!([&result["sides"]["a"]["started"], &result["sides"]["b"]["started"]], [1, 2]);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = keep();
    folder.run("run keep.toml --save old.replay").text();
    for command in [
        "odds keep.toml --html ./keep.toml",
        "run keep.toml --save units.csv",
        "fight Imp Imp --rules units.csv --html units.csv",
        "club queue.txt --save queue.txt",
        "replay old.replay --every 5 --save old.replay",
    ] {
        assert_mentions(&folder.run(command).refusal(), &["this command reads it"]);
    }
    assert_eq!(
        ["keep.toml", "units.csv"].map(|name| fs::read_to_string(folder.path(name)).unwrap()),
        [KEEP, UNITS]
    );
    assert_mentions(&folder.run("run keep.toml --save -").refusal(), &["names no file"]);
}

#[test]
fn a_misspelt_unit_is_not_varied_or_set_in_silence() {
    for command in ["sweep keep.toml --vary", "balance keep.toml --tune"] {
        assert_mentions(&keep().run(&format!("{command} units.Ogrr.health=5..9")).refusal(), &["`Ogre`?"]);
    }
    let warnings = |flags: &str| keep().run(&format!("check keep.toml {flags}")).stderr;
    assert_mentions(&warnings("--set units.Ogr.health=9"), &["warning", "`Ogre`?"]);
    assert_mentions(&warnings("--set weapons.Swrod.attack=9"), &["warning", "`Sword`?"]);
    assert_eq!(warnings("--set units.Ogre2.base=Ogre --set a=Ogre2"), "");
    assert_eq!(warnings("--set units.Knight.health=9"), "");
}

#[test]
fn write_keeps_to_what_changes_and_says_what_it_rests_on() {
    let folder = keep();
    let ran = folder.run(
        "balance keep.toml --set a=Ogre --tune units.Ogre.health=15..30 --tune units.Imp.cost=1..2 --exact --write",
    );
    assert_mentions(&ran.stderr, &["--set or --rules, which were not written", "units.csv"]);
    let written = fs::read_to_string(folder.path("keep.toml")).unwrap();
    assert!(written.contains("health") && !written.contains("cost"), "{written}");
}

#[test]
fn a_file_in_the_wrong_place_is_pointed_to_the_right_one() {
    let folder = keep();
    folder.run("run keep.toml --save old.replay").text();
    for (command, remedy) in [
        ("run keep.toml Imp", "--rules FILE"),
        ("run old.replay", "warmath replay"),
        ("world keep.toml", "warmath run keep.toml"),
        ("club fight-club", "warmath run fight-club"),
    ] {
        assert_mentions(&folder.run(command).refusal(), &[remedy]);
    }
}

#[test]
fn typed_armies_and_flags_mean_the_same_in_every_command() {
    assert_eq!(
        run("matrix Knight '2 Warrior' --json").json()["scores"],
        serde_json::json!([[0.5, 0.0], [1.0, 0.5]])
    );
    assert_mentions(&run("meta Knight Warrior --budget 20").stderr, &["no part"]);
    assert_mentions(&run("odds '2 Knight' Warrior --mode duel").refusal(), &["a duel takes one unit"]);
    assert_eq!(
        run("run world --seed 1 --json").json(),
        run("world --seed 1 --orcs 5e1 --days 10,000 --json").json()
    );
    assert_mentions(&run("odds dice-duel --runs 1,5").refusal(), &["whole number"]);
    assert_mentions(&run("odds dice-duel --max-runs 100").stderr, &["stopped the work at 100"]);
    assert_eq!(
        run("fight Knight Warrior --rounds 2 --csv").text(),
        "side,unit,fielded,alive,dealt,taken,healed,won\na,Knight,1,1,14,10,0,false\nb,Warrior,1,1,10,14,0,false\n"
    );
}
