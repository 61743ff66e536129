//! `fight`, `world`, `club`, `run`, `odds` and `dice`.

use serde_json::json;

use crate::support::*;

#[test]
fn a_fight_gives_an_account_and_a_table_and_quiet_leaves_out_the_account() {
    let told = run("fight Knight Vampire").text();
    assert_mentions(
        &told,
        &["hits Vampire b1 for 7", "vampirism", "Dealt", "Taken", "Healed", "Army a wins"],
    );
    let quiet = run("fight Knight Vampire --quiet").text();
    assert!(told.ends_with(&quiet) && !quiet.contains("hits"));
}

#[test]
fn a_summary_names_no_round_of_which_it_tells_nothing() {
    let told = run("run bridge --seed 1").text();
    let lines: Vec<&str> = told.lines().collect();
    assert!(lines[0].starts_with("Round ") && lines[0] != "Round 1", "{told}");
    assert!(lines.windows(2).all(|pair| !pair.iter().all(|line| line.starts_with("Round"))), "{told}");
}

#[test]
fn a_result_in_json_has_its_fixed_fields() {
    let result = run("fight '3 Knight' Warrior --mode straight --seed 7 --json").json();
    let fields = ["format", "version", "game", "seed", "winner", "ending", "rounds"].map(|key| &result[key]);
    assert_eq!(json!(fields), json!([1, env!("CARGO_PKG_VERSION"), "armies", 7, "a", "victory", 8]));
    let survivors =
        json!([{"unit": "Knight", "health": 15, "count": 1}, {"unit": "Knight", "health": 50, "count": 2}]);
    let side = &result["sides"]["a"];
    assert_eq!(json!([side["started"], side["alive"], side["survivors"]]), json!([3, 3, survivors]));
}

#[test]
fn several_dice_are_compared_unless_they_are_one_expression() {
    let both = run("dice 2d2 d4 --json").json();
    assert_eq!(both["distributions"][1], run("dice d4 --json").json());
    assert_eq!(both["beats"], json!([[0.3125, 0.5], [0.25, 0.375]]));
    assert_eq!(run("dice d2 'd2 + 1' --csv").text(), "value,d2,d2 + 1\n1,0.5,0.0\n2,0.5,0.5\n3,0.0,0.5\n");
    assert_mentions(
        &run("dice 2d2 d4").text(),
        &["2d2 rolls higher than d4 50.0% of the time, the same 25.0%"],
    );
    assert_eq!(run("dice 2d6 + 3 --json").json()["max"], 15);
    for (command, fault) in [
        ("2d6 3", "expected `+`"),
        ("d6 d8 --roll", "one expression"),
        ("d6 d0", "d0"),
        ("d2 d3 d4 d5 d6 d7 d8", "limit of 6"),
    ] {
        assert_mentions(&run(&format!("dice {command}")).refusal(), &[fault]);
    }
}

#[test]
fn a_draw_has_no_winner_and_is_no_failure() {
    let result = run("fight Healer Healer --json").json();
    assert_eq!(json!([result["winner"], result["ending"]]), json!([null, "stalemate"]));
}

#[test]
fn a_long_battle_is_summarised_unless_every_blow_is_asked_for() {
    let summary = run("fight '300 Knight' '300 Warrior'").text();
    assert!(summary.lines().count() < 150 && summary.contains("--blows"), "{summary}");
    assert_eq!(
        run("fight '300 Knight' '300 Warrior' --blows").text().matches("hits Warrior").count(),
        300 * 8
    );
}

#[test]
fn a_seed_is_chosen_and_shown_and_plays_the_battle_again() {
    let first = run("run skirmish --json").json();
    assert_eq!(run(&format!("run skirmish --json --seed {}", first["seed"])).json(), first);
    assert_mentions(&run("run skirmish --quiet").text(), &["--seed"]);
    assert_eq!(run("run skirmish --set seed=4 --seed 5 --json").json()["seed"], 5);
    run("run skirmish --seed 9007199254740992").refusal();
}

#[test]
fn warnings_go_to_standard_error() {
    let ran = run("fight '2 Wizard' Knight --json");
    assert_mentions(&ran.stderr, &["warning", "Wizard dropped"]);
    assert_eq!(ran.json()["sides"]["a"]["started"], 1);
}

#[test]
fn bad_input_exits_with_2_and_prints_no_result() {
    for arguments in
        ["fight '3 Knigt' Knight", "run nowhere.toml", "club nowhere.txt", "dice d0", "world --size 2"]
    {
        let ran = run(arguments);
        assert_eq!(ran.stdout, "");
        assert_mentions(&ran.refusal(), &["error", "help"]);
    }
}

#[test]
fn the_world_takes_its_numbers_as_flags_and_prints_a_chronicle_and_a_map() {
    let result = run("world --orcs 3 --elves 4 --trolls 0 --size 9x2 --days 0 --json").json();
    assert_eq!(json!([result["sides"]["orcs"]["started"], result["sides"]["elves"]["alive"]]), json!([3, 4]));
    let orc = result["sides"]["orcs"]["survivors"][0].as_object().unwrap();
    assert!(["id", "at", "strength", "magic"].iter().all(|key| orc.contains_key(*key)));
    assert_mentions(&run("world --seed 1").text(), &["Day ", "At the start", "T troll"]);
    assert_mentions(&run("world --seed 2").text(), &["Day 1: a horde of ", "Destroyed", "Meals"]);
    assert_mentions(&run("world --orcs 300 --elves 300 --seed 1").text(), &["left; the largest horde has "]);
}

#[test]
fn the_club_reads_standard_input_and_comments_on_every_round_unless_quiet() {
    let club = |flags: &str| {
        let arguments = format!("club - --set miss=0 --set weapons.bow.attack=2 {flags}");
        Ran::of(Folder::new().command(&arguments).write_stdin("archer 2000 1 0")).text()
    };
    let told = club("");
    assert_mentions(
        &told,
        &["Attacker challenges archer", "Attacker: 1998hp Archer 25hp", "1,000 rounds", "won"],
    );
    assert_eq!(told.matches("Archer strikes and takes 2 hp").count(), 1000);
    assert!(!club("--quiet").contains("strikes"));
}

#[test]
fn paths_in_a_scenario_are_relative_to_it() {
    let folder = Folder::new();
    folder.write("club/night.toml", "attackers = 'queue.txt'").write("club/queue.txt", "elf\nelf");
    assert_eq!(folder.run("run club/night.toml --json").json()["sides"]["attackers"]["started"], 2);
}

#[test]
fn odds_are_the_same_at_any_thread_count() {
    for scenario in ["skirmish --runs 3000", "middle-earth --runs 150", "fight-club --precision 0.02"] {
        let odds = |threads: u32| run(&format!("odds {scenario} --seed 2 --json --threads {threads}")).json();
        assert_eq!([odds(2), odds(7)], [odds(1), odds(1)], "{scenario}");
    }
}

#[test]
fn an_example_seed_plays_its_outcome_again() {
    let odds = run("odds skirmish --runs 200 --seed 1 --json").json();
    for side in ["a", "b"] {
        let seed = &odds["outcomes"][side]["example_seed"];
        assert_eq!(run(&format!("run skirmish --seed {seed} --json")).json()["winner"], side);
    }
}

#[test]
fn two_armies_stand_in_for_a_scenario() {
    let odds = run("odds Warrior '2 Knight' --json").json();
    assert_eq!(json!([odds["method"], odds["outcomes"]["b"]["p"]]), json!(["exact", 1.0]));
}

#[test]
fn dice_give_a_histogram_a_distribution_or_rolls() {
    assert_mentions(&run("dice 2d4 + 1").text(), &["25.00%", "█", "from 3 to 9, mean 6"]);
    let coin = run("dice d2 --json").json();
    assert_eq!(
        json!([coin["min"], coin["max"], coin["mean"], coin["sd"], coin["pmf"]]),
        json!([1, 2, 1.5, 0.5, {"1": 0.5, "2": 0.5}])
    );
    assert_eq!(run("dice 3d1 --roll 2 --json").json()["rolls"], json!([3, 3]));
}
