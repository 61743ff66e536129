//! Holds the executor to the battles of release 1.0.0, and its variants and savings to each other.
//!
//! `tests/recorded` has 400 random scenarios. With each is the number of the events that 1.0.0 gave for it, and the
//! FNV-1a hash of their JSON.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::atomic::AtomicBool;

use flate2::read::GzDecoder;
use serde::Deserialize;

use super::batch::{Batch, Build};
use crate::games::armies::Matchup;
use crate::games::armies::flow::{Course, State};
use crate::model::{Game, Summary, Watcher};
use crate::program::{Large, Small, Variant};
use crate::random::battle_seed;
use crate::scenario::{Scenario, ScenarioBuilder};

const SEED: u64 = 7;

#[derive(Deserialize)]
struct Recorded {
    events: usize,
    hash: String,
    scenario: serde_json::Value,
}

fn recorded() -> Vec<(Recorded, Scenario)> {
    let file =
        File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recorded/battles-1.0.0.jsonl.gz")).unwrap();
    let read = |line: String| {
        let recorded: Recorded = serde_json::from_str(&line).unwrap();
        let scenario = ScenarioBuilder::json(recorded.scenario.to_string()).build().unwrap();
        (recorded, scenario)
    };
    BufReader::new(GzDecoder::new(file)).lines().map(|line| read(line.unwrap())).collect()
}

fn matchup(toml: &str) -> Matchup {
    ScenarioBuilder::toml(toml).build().unwrap().setup().unwrap().matchup().unwrap()
}

/// As many of the battles as this variant can hold.
fn sampled_on(mut course: Course<impl Variant>, game: &Matchup, battles: u64) -> Vec<Summary> {
    let mut summaries = Vec::new();
    let report = &mut |_, summary: &Summary, _: &dyn crate::model::Aftermath| summaries.push(*summary);
    let mut batch = Batch { game, seed: SEED, battles: 0..battles, stop: &AtomicBool::new(false), report };
    // A fault ends the list, as it does in `watched`.
    _ = batch.play_on(&mut course);
    summaries
}

fn sampled(game: &Matchup, battles: u64) -> Vec<Summary> {
    let mut summaries = Vec::new();
    let mut report = |_, summary: &Summary, _: &dyn crate::model::Aftermath| summaries.push(*summary);
    game.play_each(&mut State::default(), SEED, 0..battles, &AtomicBool::new(false), &mut report).unwrap();
    summaries
}

/// A watched battle has every bonus worked out holder by holder, and every `turn` ability fired.
fn watched(game: &Matchup, battles: u64) -> Vec<Summary> {
    let play = |battle| {
        let mut state = State::default();
        game.play(&mut state, battle_seed(SEED, battle), &AtomicBool::new(false), &mut Watcher(&mut |_| {}));
        game.summary(&state).ok()
    };
    (0..battles).map_while(play).collect()
}

#[test]
fn recorded_battles_have_the_events_that_they_had() {
    for (recorded, scenario) in recorded() {
        let mut battle = scenario.battle(scenario.seed().unwrap()).unwrap();
        let mut events = Vec::new();
        while battle.step(|event| events.push(serde_json::to_string(event).unwrap())) {}
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = events.concat().bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
        assert_eq!(
            (events.len(), format!("{hash:016x}")),
            (recorded.events, recorded.hash),
            "{}",
            recorded.scenario
        );
    }
}

#[test]
fn every_variant_samples_what_is_watched() {
    const BATTLES: u64 = 4;
    let mut played_on_small = 0;
    for (recorded, scenario) in recorded() {
        let game = scenario.setup().unwrap().matchup().unwrap();
        let expected = watched(&game, BATTLES);
        assert_eq!(
            sampled_on(Course::of(&game, &mut State::default(), None, None), &game, BATTLES),
            expected,
            "{}",
            recorded.scenario
        );
        assert_eq!(
            sampled_on(Course::<Large>::lean(&game), &game, BATTLES),
            expected,
            "{}",
            recorded.scenario
        );
        if Build::of(&game) == Build::Small {
            let small = sampled_on(Course::<Small>::lean(&game), &game, BATTLES);
            assert_eq!(small, expected[..small.len()], "{}", recorded.scenario);
            played_on_small += small.len();
        }
    }
    assert!(played_on_small > 1_200, "{played_on_small}");
}

#[test]
fn a_battle_that_outgrows_the_small_variant_is_played_on_the_large() {
    let game = matchup(
        "a = 'Warrior(attack=d10, brood=1)'\nb = 'Knight(attack=d12, health=80)'\n\
         abilities.brood = { on = 'turn', do = { summon = '7 Healer(health=1)' } }",
    );
    assert_eq!(Build::of(&game), Build::Small);
    assert!(sampled_on(Course::<Small>::lean(&game), &game, 40).len() < 40);
    assert_eq!(sampled(&game, 40), watched(&game, 40));
}

#[test]
fn abilities_past_the_sixty_fourth_fire_like_the_first() {
    let with_fillers = |fillers: usize| {
        let filler =
            |number| format!("abilities.f{number} = {{ on = 'start', order = -99, do = {{ heal = 1 }} }}\n");
        let held: String = (0..fillers).map(|number| format!(", f{number}=1")).collect();
        matchup(&format!(
            "a = 'Knight(attack=d8, poison=2, crit=30{held}), Warrior(range=2, aura=1), Healer'\n\
             b = 'Vampire(attack=d8, reborn=9, dodge=20), Defender(taunt=1, thorns=1), Wizard'\n{}",
            (0..fillers).map(filler).collect::<String>()
        ))
    };
    let wide = with_fillers(110);
    assert_eq!(Build::of(&wide), Build::Full);
    assert_eq!(sampled(&wide, 30), sampled(&with_fillers(0), 30));
}

/// The second effect of each of these does nothing, but leaves the ability without its facts.
#[test]
fn setting_idle_holders_aside_changes_nothing() {
    const DISGUISED: &str = "
        abilities.heal_power.do = [{ heal = 'value', target = 'self.ahead' }, { heal = 0 }]
        abilities.regeneration.do = [{ heal = 'value' }, { heal = 0 }]
        abilities.range = { if = 'min(self.place, 999) <= value', do = [{ set = { amount = 1 } }, { heal = 0 }] }";
    const RULES: &str = "
        abilities.lob = { on = 'hit', by = 'self', do = { damage = 'value', target = 'enemies', pick = 'random' } }
        abilities.brood = { on = 'death', to = 'self', do = { summon = 'Healer(range=20, attack=2)' } }
        abilities.inch = { on = 'end', do = { add = { range = 1 } } }";
    let armies = [
        "12 (Knight(attack=d8, lob=9), Healer, Warrior(range=11), Vampire(regeneration=2, brood=1))",
        "Warlord, 9 (Lancer(attack=d6+2, range=3), Healer, Defender(regeneration=1, wounds=9), Warrior(inch=1))",
        "20 (Healer(attack=d4, health=20, lob=7), Warrior(range=14, health=9, cleave=200))",
    ];
    for mode in ["column", "straight"] {
        for [a, b] in [[0, 1], [1, 2], [2, 0]].map(|pair| pair.map(|army| armies[army])) {
            let battle = format!("mode = '{mode}'\na = '{a}'\nb = '{b}'\n{RULES}");
            let [plain, disguised] = [battle.clone(), battle + DISGUISED].map(|toml| matchup(&toml));
            let idlers =
                |game: &Matchup| game.in_play.abilities().filter(|ability| ability.facts.may_idle()).count();
            assert_eq!(idlers(&plain) - idlers(&disguised), 3);
            assert_eq!(sampled(&plain, 5), sampled(&disguised, 5), "{a} against {b}, {mode}");
        }
    }
}

/// The fault, if any, of a duel that may take `steps` more than its rounds allow. `churn` takes `times` a turn.
/// It starts near the limit on work, which would take too long to reach.
fn fault(times: u32, steps: u64) -> Option<String> {
    let game = matchup(&format!(
        "a = 'Knight(churn=1)'\nb = 'Warrior(reborn=1)'\n\
         abilities.churn = {{ on = 'turn', do = [{{ heal = 0, times = {times} }}] }}"
    ));
    let mut course = Course::<Large>::lean(&game);
    course.deploy();
    course.executor.note_work(crate::limits::ABILITY_WORK - steps);
    course.play(&AtomicBool::new(false));
    course.executor.state.status.fault.as_ref().map(|fault| fault.message().to_owned())
}

#[test]
fn each_round_brings_an_allowance_of_its_own() {
    assert_eq!(fault(50, 0), None);
    assert!(fault(70, 0).is_some());
    assert_eq!(fault(70, 1_000), None);
}

#[test]
fn past_the_limit_the_abilities_at_work_are_named() {
    let message = "abilities take more than the limit of 200,000,000 steps in one battle: `churn`";
    assert_eq!(fault(1_000, 0).as_deref(), Some(message));
}
