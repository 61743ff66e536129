//! Warmath's half of `benches/compare.py`: `cargo bench --bench speed -- CASE...` prints each case's rate.

mod by_hand;
mod club_by_hand;

use std::hint::black_box;
use std::time::Instant;

use warmath::internal::{battle_seed, line_up, play_batch};
use warmath::lab::{Lab, Method};
use warmath::{Dice, Event, GameKind, Scenario, ScenarioBuilder};

const COLUMN: [&str; 2] = [
    "4 Lancer, 3 Vampire, Knight, Healer, 4 Warrior, 3 Defender, 4 Warrior",
    "4 Warrior, 4 Defender, Healer, 6 Vampire, 5 Lancer, Knight",
];
const DICE: [(&str, &str); 5] =
    [("Warrior", "d6+2"), ("Knight", "d6+4"), ("Defender", "d6"), ("Vampire", "d6+1"), ("Lancer", "d6+3")];
const RENAMED: [&str; 4] = [
    "abilities.thirst={ on = 'hit', by = 'self', do = { heal = 'amount * value / 100' } }",
    "abilities.pierce={ on = 'hit', by = 'self', do = { damage = 'amount * value / 100', target = 'victim.behind' } }",
    "units.Vampire={ vampirism = false, thirst = 50 }",
    "units.Lancer={ splash = false, pierce = 50 }",
];

fn main() {
    // `cargo bench` passes `--bench`.
    for case in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        match case.strip_prefix("line-ups=").and_then(|counts| counts.split_once(',')) {
            Some((count, battles)) => make_line_ups(count.parse().unwrap(), battles.parse().unwrap()),
            None => println!("{case} {}", measure(&case)),
        }
    }
}

/// For `benches/instructions.py`, which measures from outside.
fn make_line_ups(count: u64, battles: u64) {
    let scenario = Scenario::load("auto-battler").unwrap();
    (0..count).for_each(|_| line_up(&scenario, battles).unwrap());
}

/// Units of work a second: strikes, creature-days, battles or answers.
fn measure(case: &str) -> f64 {
    let example = |name| Scenario::load(name).unwrap();
    match case {
        "by-hand" => by_hand::strikes_a_second(),
        "column" => odds(&column(), 600_000, 1),
        "column-2" => odds(&column(), 1_200_000, 2),
        "renamed" => odds(&column().with(RENAMED).unwrap(), 600_000, 1),
        "auto-battler" => odds(&example("auto-battler"), 40_000, 1),
        "no-chance" => batch(&no_chance(), 100_000, true),
        "no-chance-plain" => batch(&no_chance(), 10_000, false),
        "world-1k" => odds(&world(1_000, 158), 200, 1),
        "world-100k" => odds(&world(100_000, 1581), 2, 1),
        "world-1m" => odds(&world(1_000_000, 5000), 1, 1),
        "world-1m-2" => odds(&world(1_000_000, 5000), 1, 2),
        "club" => odds(&club(), 500, 1),
        "club-by-hand" => club_by_hand::strikes_a_second(&attackers(), work_in_a_battle(&club(), 100)),
        "field-10" => battles(&field(10, ""), 10_000),
        "field-500" => battles(&field(500, &plain()), 3),
        "bridge" | "siege" => battles(&example(case), 2_000),
        "exact-13" => exact_duel([13, 15], ["d10", "d10"]),
        "exact-100" => exact_duel([100, 100], ["d10", "d10"]),
        "exact-200" => exact_duel([200, 200], ["2d6+3", "3d6"]),
        dice => rate(|| drop(black_box(dice.parse::<Dice>().unwrap().distribution().unwrap()))),
    }
}

/// Calls a second, over at least a third of one.
fn rate(mut work: impl FnMut()) -> f64 {
    let (began, mut calls) = (Instant::now(), 0.0);
    while began.elapsed().as_secs_f64() < 0.33 {
        work();
        calls += 1.0;
    }
    calls / began.elapsed().as_secs_f64()
}

fn odds(scenario: &Scenario, runs: u64, threads: usize) -> f64 {
    battles_on(scenario, runs, threads) * work_in_a_battle(scenario, runs.min(500))
}

fn battles(scenario: &Scenario, runs: u64) -> f64 {
    battles_on(scenario, runs, 1)
}

fn battles_on(scenario: &Scenario, runs: u64, threads: usize) -> f64 {
    let (lab, pool) = (
        Lab::new(1).method(Method::Runs(runs)),
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
    );
    runs as f64 * pool.install(|| rate(|| drop(black_box(lab.odds(scenario).unwrap()))))
}

fn batch(scenario: &Scenario, runs: u64, fast_paths: bool) -> f64 {
    runs as f64 * rate(|| _ = black_box(play_batch(scenario, 1, runs, fast_paths).unwrap()))
}

/// The mean of strikes, or in the world of creature-days, counted from the events of the batch's first battles.
fn work_in_a_battle(scenario: &Scenario, battles: u64) -> f64 {
    let (mut work, is_world) = (0u64, scenario.game() == GameKind::World);
    for number in 0..battles {
        let (mut battle, mut alive) = (scenario.battle(battle_seed(1, number)).unwrap(), 0);
        while battle.step(|event| match event {
            Event::Joined { .. } => alive += 1,
            Event::Died { .. } if is_world => alive -= 1,
            Event::Round { .. } if is_world => work += alive,
            Event::Damaged { ability: None, .. } | Event::Missed { .. } if !is_world => work += 1,
            _ => {}
        }) {}
    }
    work as f64 / battles as f64
}

fn column() -> Scenario {
    let plain = ScenarioBuilder::armies(COLUMN[0], COLUMN[1]).build().unwrap();
    plain.with(DICE.map(|(unit, dice)| format!("units.{unit}.attack={dice}"))).unwrap()
}

fn no_chance() -> Scenario {
    ScenarioBuilder::armies(COLUMN[0], COLUMN[1]).build().unwrap()
}

fn world(creatures: u64, size: u64) -> Scenario {
    let counts = ["orc", "elf"].map(|kind| format!("creatures.{kind}.count={}", creatures / 2));
    Scenario::load("middle-earth")
        .unwrap()
        .with(counts.into_iter().chain([format!("size={size}"), "days=30".to_owned()]))
        .unwrap()
}

fn field(units: u32, more: &str) -> Scenario {
    ScenarioBuilder::toml(format!("mode = 'field'\na = '{units} Warrior'\nb = '{units} Warrior'\n{more}"))
        .build()
        .unwrap()
}

/// 100 by 60, with two blocks of 10 by 50 that are 70 apart.
fn plain() -> String {
    let row = |y: u32| match y {
        5..55 => [(".", 5), ("a", 10), (".", 70), ("b", 10), (".", 5)]
            .map(|(letter, count)| letter.repeat(count))
            .concat(),
        _ => ".".repeat(100),
    };
    format!("field.map = {:?}", (0..60).map(row).collect::<Vec<_>>())
}

/// By their classes.
fn attackers() -> Vec<usize> {
    (0..10_000).map(|number| (battle_seed(1, number) % 5) as usize).collect()
}

fn club() -> Scenario {
    let classes = ["warrior", "wizard", "archer", "elf", "dragonborn"];
    let attackers: Vec<&str> = attackers().into_iter().map(|class| classes[class]).collect();
    ScenarioBuilder::toml(format!("game = 'club'\nattackers = {attackers:?}")).build().unwrap()
}

fn exact_duel(health: [u32; 2], attack: [&str; 2]) -> f64 {
    let [a, b] = [0, 1].map(|side| format!("Warrior(health={}, attack={})", health[side], attack[side]));
    let scenario = ScenarioBuilder::armies(a, b).build().unwrap();
    rate(|| drop(black_box(Lab::new(1).method(Method::Exact).odds(&scenario).unwrap())))
}
