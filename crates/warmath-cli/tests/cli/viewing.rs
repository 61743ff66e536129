//! Saving, replaying and exporting.

use std::fs;

use crate::support::*;

#[test]
fn a_replay_prints_what_the_battle_printed() {
    for scenario in ["skirmish", "middle-earth", "fight-club"] {
        let folder = Folder::new();
        let told = folder.run(&format!("run {scenario} --seed 4 --save battle.replay")).text();
        assert_eq!(folder.run("replay battle.replay").text(), told);
        let result = folder.run(&format!("run {scenario} --seed 4 --json")).json();
        assert_eq!(folder.run("replay battle.replay --json").json(), result);
    }
}

#[test]
fn a_page_names_the_seed_that_was_chosen() {
    let folder = Folder::new();
    let seed = folder.run("fight '2 Knight' Warrior --html=page.html --json").json()["seed"].clone();
    let page = fs::read_to_string(folder.path("page.html")).unwrap();
    assert!(page.contains(&format!(">warmath fight '2 Knight' Warrior --seed {seed}<")));
}

#[test]
fn a_page_shows_no_command_that_needs_standard_input() {
    let folder = Folder::new();
    let page = || fs::read_to_string(folder.path("page.html")).unwrap();
    Ran::of(folder.command("odds - --html page.html").write_stdin("a = 'Knight'\nb = 'Warrior'")).text();
    assert!(!page().contains("warmath odds"));
    folder.run("dice d6 - 1 --html page.html").text();
    assert!(page().contains(">warmath dice d6 - 1<"));
}

#[test]
fn a_page_names_the_scenario_and_its_armies() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "about = 'The gate.'\na = ['{n} Knight + Sword', 'Healer']\nb = 'Warrior'\nvars.n = 2",
    );
    for command in ["run", "odds"] {
        folder.run(&format!("{command} s.toml --html page.html")).text();
        let page = fs::read_to_string(folder.path("page.html")).unwrap();
        assert!(page.contains(">The gate: 2 Knight + Sword, Healer against Warrior<"), "{command}");
    }
}

#[test]
fn an_unwritable_path_is_found_before_the_work() {
    for command in
        ["run skirmish --save", "world --html", "odds middle-earth --runs 1e11 --html", "dice d6 --html"]
    {
        assert_mentions(&run(&format!("{command} nowhere/file")).refusal(), &["cannot write `nowhere/file`"]);
    }
}

#[test]
fn a_battle_too_large_for_a_page_leaves_the_old_one_and_offers_a_coarser_record() {
    let folder = Folder::new();
    let command = "fight 'Knight(health=2000000)' 'Knight(health=2000000)' -q --html page.html";
    assert_mentions(&folder.write("page.html", "old").run(command).refusal(), &["500,000", "--every 10"]);
    assert_eq!(fs::read_to_string(folder.path("page.html")).unwrap(), "old");
    folder.run(&format!("{command} --every 100")).text();
    assert!(fs::read_to_string(folder.path("page.html")).unwrap().contains("once in 100 rounds"));
}

#[test]
fn watching_needs_a_terminal_and_a_replay_needs_a_replay() {
    assert_mentions(&run("run skirmish --watch").refusal(), &["needs a terminal", "--html"]);
    assert_mentions(
        &Folder::new().write("a.toml", "a = 1").run("replay a.toml").refusal(),
        &["not a Warmath replay"],
    );
}
