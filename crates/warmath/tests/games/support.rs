//! Short ways to set up a battle and to read its outcome.

use std::fs;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use warmath::{BattleResult, Board, Diagnostic, Event, Scenario, ScenarioBuilder, SideResult};

#[track_caller]
pub fn build(builder: ScenarioBuilder) -> Scenario {
    builder.build().unwrap_or_else(|error| panic!("{error}"))
}

/// Adds two units with round figures: a `Post` has 100 health and never strikes, a `Ram` strikes for 10.
pub fn armies(a: &str, b: &str, rules: &str) -> ScenarioBuilder {
    ScenarioBuilder::toml(format!("a = {a:?}\nb = {b:?}\n{rules}"))
        .set("units.Post.health=100")
        .set("units.Ram={ health = 100, attack = 10 }")
}

#[track_caller]
pub fn play(builder: ScenarioBuilder) -> BattleResult {
    build(builder).play(1).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn fight(a: &str, b: &str) -> BattleResult {
    play(armies(a, b, ""))
}

/// Everybody's health after some rounds.
#[track_caller]
pub fn after(rounds: u32, a: &str, b: &str) -> String {
    after_with("", rounds, a, b)
}

#[track_caller]
pub fn after_with(rules: &str, rounds: u32, a: &str, b: &str) -> String {
    healths(&play(armies(a, b, rules).set(format!("rounds={rounds}"))))
}

/// The survivors' health, as `90 100 | 45`. A side with nobody left is `-`.
pub fn healths(result: &BattleResult) -> String {
    let side = |side: &SideResult| {
        let each =
            side.survivors.iter().flat_map(|entry| vec![entry.health.to_string(); entry.count as usize]);
        if side.alive == 0 { "-".to_owned() } else { each.collect::<Vec<_>>().join(" ") }
    };
    result.sides.each_ref().map(side).join(" | ")
}

/// The survivors' names, front first.
pub fn names(side: &SideResult) -> String {
    let each = side.survivors.iter().flat_map(|entry| vec![&*entry.unit; entry.count as usize]);
    each.collect::<Vec<_>>().join(" ")
}

pub fn events(scenario: &Scenario, seed: u64) -> Vec<Event> {
    let (mut battle, mut events) = (scenario.battle(seed).unwrap(), Vec::new());
    while battle.step(|event| events.push(event.clone())) {}
    events
}

pub fn board_after(events: &[Event]) -> Board {
    let mut board = Board::default();
    events.iter().for_each(|event| board.apply(event));
    board
}

/// The error of reading it, or else of playing it, as a user sees it.
#[track_caller]
pub fn refusal(builder: ScenarioBuilder) -> String {
    builder.build().and_then(|scenario| scenario.play(1)).expect_err("it should be refused").to_string()
}

pub fn warnings(scenario: &Scenario) -> String {
    scenario.warnings().iter().map(Diagnostic::message).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

/// Allows five standard errors.
#[track_caller]
pub fn assert_share(count: usize, total: usize, expected: f64) {
    let (share, error) = (count as f64 / total as f64, (expected * (1.0 - expected) / total as f64).sqrt());
    assert!((share - expected).abs() <= 5.0 * error, "{count} of {total}, where {expected} was expected");
}

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}
