//! Holds every shortcut equal to the engine, on seeded random battles.

use super::{Shortcut, Table, lanes};
use crate::armies::Matchup;
use crate::armies::stock::Stock;
use crate::engine::{Ending, Game, Summary};
use crate::random::Stream;
use crate::scenario::ScenarioBuilder;

const RULES: &str = r#"
[abilities.sip]
on = "hit"
by = "self"
if = "amount > 2 or value == 1"
do = { heal = "min(amount, value) + 1" }

[abilities.tend]
on = "hit"
by = "army"
do = { heal = "value * 2 - 3", target = "self.ahead" }
"#;

fn pick<'a>(stream: &mut Stream, choices: &[&'a str]) -> &'a str {
    choices[stream.below(choices.len() as u32) as usize]
}

fn matchup(stream: &mut Stream, units: &[&str], overrides: &[&str]) -> Matchup {
    let mut army = || {
        let entries = 1 + stream.below(6);
        let entry =
            |_| format!("{} {}({})", 1 + stream.below(3), pick(stream, units), pick(stream, overrides));
        (0..entries).map(entry).collect::<Vec<_>>().join(", ")
    };
    let (a, b) = (army(), army());
    let rounds = pick(stream, &["", "", "", "rounds = 1", "rounds = 25", "rounds = 3000"]);
    let scenario = ScenarioBuilder::toml(format!("a = '{a}'\nb = '{b}'\n{rounds}\n{RULES}")).build().unwrap();
    scenario.armies("").unwrap().matchup().unwrap()
}

fn plainly(game: &Matchup, battles: u64) -> Vec<(u64, Summary)> {
    let mut all = Vec::new();
    game.play_each(&mut Default::default(), 7, 0..battles, &false.into(), &mut |battle, summary| {
        all.push((battle, *summary))
    })
    .unwrap();
    all
}

const PLAIN_UNITS: [&str; 6] = ["Warrior", "Knight", "Defender", "Vampire", "Lancer", "Healer"];

#[test]
fn strides_equal_the_engine() {
    let overrides = [
        "",
        "",
        "sip=1",
        "sip=4",
        "tend=2",
        "health=7",
        "health=9000",
        "health=9000, attack=4",
        "attack=0",
        "splash=300",
        "defense=5",
        "heal_power=6",
    ];
    let (mut stream, mut endings) = (Stream::new(1, 0), std::collections::HashSet::new());
    for _ in 0..1500 {
        let game = matchup(&mut stream, &PLAIN_UNITS, &overrides);
        let summary = Shortcut::of(&game).unwrap().stride(&game);
        assert_eq!(summary, plainly(&game, 1)[0].1);
        endings.insert(summary.ending);
    }
    assert_eq!(endings, [Ending::Victory, Ending::Stalemate, Ending::Limit].into());
}

#[test]
fn lanes_equal_the_engine_with_and_without_vector_instructions() {
    let overrides = [
        "attack=d6+2",
        "attack=2d6",
        "attack=d4-2",
        "",
        "sip=3, attack=b3d10",
        "tend=3",
        "health=5",
        "attack=d8, splash=200",
        "defense=4",
    ];
    let (mut stream, mut finished, mut left) = (Stream::new(2, 0), 0, 0);
    for _ in 0..150 {
        let game = matchup(&mut stream, &PLAIN_UNITS, &overrides);
        let (table, expected) =
            (Table::new(&Shortcut::of(&game).unwrap(), &game).unwrap(), plainly(&game, 40));
        for play in [lanes::play, lanes::play_portably] {
            let mut seen = Vec::new();
            let unfinished = play(&table, 7, 0..40, &mut |battle, summary| seen.push((battle, *summary)));
            (finished, left) = (finished + seen.len(), left + unfinished.len());
            seen.extend(unfinished.into_iter().map(|battle| expected[battle as usize]));
            seen.sort_by_key(|&(battle, _)| battle);
            assert_eq!(seen, expected);
        }
    }
    assert!(finished > left && left > 0, "{finished} finished, {left} left to the engine");
}

#[test]
fn stock_battles_equal_the_engine() {
    let overrides = [
        "",
        "attack=d10",
        "attack=d4-2, range=4, stun=50",
        "wounds=5, regeneration=2, range=2",
        "range=9, reborn=4, health=12, strikes=2",
        "poison=3, attack=2d4",
        "stun=100, range=2",
        "aura=2, reborn=99",
        "aura=1, attack=0",
        "taunt=1, thorns=9",
        "taunt=1, health=9, reborn=3",
        "cleave=160, attack=9",
        "thorns=3, enrage=2",
        "dodge=25, crit=25, barrier=2",
        "first_strike=1, execute=45",
        "first_strike=2, crit=100",
        "heal_power=3, range=5, health=8",
        "poison=9, range=3, vampirism=70",
    ];
    let mut stream = Stream::new(4, 0);
    for _ in 0..1500 {
        let (game, mut seen) = (matchup(&mut stream, &PLAIN_UNITS, &overrides), Vec::new());
        let mut note = |battle, summary: &Summary| seen.push((battle, *summary));
        Stock::of(&game)
            .unwrap()
            .play_many(&game, &mut Default::default(), 7, 0..3, &false.into(), &mut note)
            .unwrap();
        assert_eq!(seen, plainly(&game, 3));
    }
}

#[test]
fn a_changed_library_ability_is_left_to_the_engine() {
    let is_stock = |setting: &str| {
        let scenario = ScenarioBuilder::armies("Knight(poison=1, spikes=2)", "Knight")
            .set("abilities.spikes.base=thorns")
            .set(setting);
        Stock::of(&scenario.build().unwrap().armies("").unwrap().matchup().unwrap()).is_some()
    };
    assert!(is_stock("abilities.spikes.about=Renamed"));
    assert!(!is_stock("abilities.spikes.order=1") && !is_stock("abilities.poisoned.chance=50"));
}

#[test]
fn any_battle_has_the_same_results_with_shortcuts_and_with_the_index_of_long_lines() {
    let units = [&PLAIN_UNITS[..], &["Warlord", "Wizard", "Healer"]].concat();
    let overrides = [
        "",
        "",
        "attack=d10",
        "wounds=5",
        "tend=3",
        "range=3",
        "regeneration=2",
        "poison=2",
        "stun=30",
        "aura=1",
        "taunt=1",
        "cleave=60",
        "thorns=3",
        "reborn=9",
        "dodge=25, crit=25",
        "strikes=2",
        "first_strike=1, execute=20",
        "barrier=2, enrage=1",
    ];
    let mut stream = Stream::new(3, 0);
    for _ in 0..400 {
        let mut game = matchup(&mut stream, &units, &overrides);
        let (expected, mut seen) = (plainly(&game, 5), Vec::new());
        game.play_many(&mut Default::default(), 7, 0..5, &false.into(), &mut |battle, summary| {
            seen.push((battle, *summary))
        })
        .unwrap();
        seen.sort_by_key(|&(battle, _)| battle);
        assert_eq!(seen, expected);
        game.short_line = 0;
        assert_eq!(plainly(&game, 5), expected);
    }
}
