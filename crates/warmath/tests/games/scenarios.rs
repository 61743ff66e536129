//! Layers, settings and examples.

use warmath::lab::{Basis, Lab, Method};
use warmath::{Example, Scenario, ScenarioBuilder};

use crate::support::*;

#[test]
fn each_layer_overrides_those_before_it_key_by_key() {
    let layer = |health, units: &[&str]| {
        units.iter().map(|unit| format!("units.{unit}.health = {health}\n")).collect::<String>()
    };
    let all = ["Warrior", "Knight", "Lancer", "Vampire", "Defender"];
    let scenario = format!(
        "rules = ['lib/one.toml', 'lib/two.json']\na = 'Healer, {}'\nb = 'Healer'\nrounds = 0\n",
        all.join(",")
    );
    let folder = folder(&[
        ("lib/one.toml", &layer(1, &all)),
        ("lib/two.json", r#"{"units": {"Knight": {"health": 2}, "Lancer": {"health": 2}}}"#),
        ("scenario.toml", &(scenario + &layer(3, &all[2..]))),
        ("over.toml", &layer(4, &all[3..])),
    ]);
    let builder = ScenarioBuilder::file(folder.path().join("scenario.toml"))
        .set("units.Defender.health=5")
        .rules(folder.path().join("over.toml"));
    assert_eq!(healths(&play(builder)), "60 1 2 3 4 5 | 60");
}

#[test]
fn a_unit_follows_changes_to_its_base() {
    let rules = "units.Squire = { base = 'Knight', health = 20 }\nunits.Knight.attack = 9";
    assert_eq!(after_with(rules, 1, "Squire", "Post"), "20 | 91");
}

#[test]
fn the_ends_of_a_range_are_keys() {
    let settings = ["days=0", "creatures.orc.strength.max=50"];
    let result = Scenario::load("middle-earth").unwrap().with(settings).unwrap().play(1).unwrap();
    assert!(result.sides[0].survivors.iter().all(|orc| orc.strength == Some(50)));
}

#[test]
fn every_example_is_free_of_warnings_and_survives_being_written_out() {
    for example in Example::all() {
        let scenario = ScenarioBuilder::file(example.name()).check().unwrap();
        assert_eq!(warnings(&scenario), "", "{}", example.name());
        for copy in [ScenarioBuilder::toml(scenario.to_toml()), ScenarioBuilder::json(scenario.to_json())] {
            assert_eq!(events(&build(copy), 3), events(&scenario, 3), "{}", example.name());
        }
    }
}

#[test]
fn the_examples_are_close_battles() {
    for name in ["skirmish", "mechanics", "summoner", "fight-club", "goblin-raid", "bridge", "siege"] {
        let odds = Lab::new(1).method(Method::Runs(300)).odds(&Scenario::load(name).unwrap()).unwrap();
        assert!((0.3..0.7).contains(&odds.score.value), "{name}: {}", odds.score.value);
    }
}

#[test]
fn a_battle_without_chance_is_played_once_and_called_exact() {
    let odds = Lab::new(1).method(Method::Runs(500)).odds(&build(armies("Ram", "Knight", ""))).unwrap();
    assert_eq!((odds.method, odds.runs, odds.outcomes.sides[0].low), (Basis::Exact, 1, 1.0));
}

#[test]
fn sampled_odds_find_a_known_chance_with_a_wilson_interval() {
    let scenario = build(armies("Ram(health=1)", "Ram(health=1, dodge=30)", ""));
    let won = Lab::new(1).method(Method::Runs(5000)).odds(&scenario).unwrap().outcomes.sides[0];
    assert_share((won.p * 5000.0).round() as usize, 5000, 0.7);
    for end in [won.low, won.high] {
        let z = (won.p - end).abs() / (end * (1.0 - end) / 5000.0).sqrt();
        assert!((z - 1.96).abs() < 0.001, "{z}");
    }
}

#[test]
fn an_exported_club_reads_back_with_braces_in_its_attacker_file() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("attackers.txt");
    std::fs::write(&path, "elf # {note}\nwizard").unwrap();
    let original = ScenarioBuilder::club(path).build().unwrap();
    let copy = ScenarioBuilder::json(original.to_json()).build().unwrap();
    assert_eq!(copy.play(1).unwrap(), original.play(1).unwrap());
}
