//! Holds every fast path equal to the executor, on seeded random battles.

use super::{FastPath, Table, lanes};
use crate::games::armies::Matchup;
use crate::games::armies::flow::State;
use crate::model::{Aftermath, Ending, Game, Living, Side, Summary};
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
    game.play_each(
        &mut Default::default(),
        7,
        0..battles,
        &false.into(),
        &mut |battle, summary: &Summary, _: &dyn Aftermath| all.push((battle, *summary)),
    )
    .unwrap();
    all
}

fn each_living(aftermath: &dyn Aftermath) -> Vec<(Side, u32, i32)> {
    let mut list = Vec::new();
    aftermath.list_living(&mut list);
    let units = |alike: &Living| vec![(alike.side, alike.template, alike.health); alike.count as usize];
    let mut units: Vec<_> = list.iter().flat_map(units).collect();
    units.sort();
    units
}

const PLAIN_UNITS: [&str; 6] = ["Warrior", "Knight", "Defender", "Vampire", "Lancer", "Healer"];

#[test]
fn strides_equal_the_executor() {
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
        let summary = FastPath::of(&game).unwrap().stride(&game).0;
        assert_eq!(summary, plainly(&game, 1)[0].1);
        endings.insert(summary.ending);
    }
    assert_eq!(endings, [Ending::Victory, Ending::Stalemate, Ending::Limit].into());
}

#[test]
fn lanes_equal_the_executor_with_and_without_vector_instructions() {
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
            (Table::new(&FastPath::of(&game).unwrap(), &game).unwrap(), plainly(&game, 40));
        for play in [lanes::play, lanes::play_portably] {
            let mut seen = Vec::new();
            let unfinished = play(&table, 7, 0..40, &mut |battle, summary, _| seen.push((battle, *summary)));
            (finished, left) = (finished + seen.len(), left + unfinished.len());
            seen.extend(unfinished.into_iter().map(|battle| expected[battle as usize]));
            seen.sort_by_key(|&(battle, _)| battle);
            assert_eq!(seen, expected);
        }
    }
    assert!(finished > left && left > 0, "{finished} finished, {left} left to the executor");
}

#[test]
fn a_batch_has_the_same_results_whichever_way_it_is_played() {
    let overrides = ["", "attack=d10", "attack=d10", "tend=3", "sip=2", "wounds=5", "thorns=3"];
    let mut stream = Stream::new(3, 0);
    let mut taken = std::collections::HashSet::new();
    for _ in 0..300 {
        let game = matchup(&mut stream, &PLAIN_UNITS, &overrides);
        let [quick, plain] = [true, false].map(|fast_paths| {
            let mut seen = Vec::new();
            let mut report = |battle, summary: &Summary, aftermath: &dyn Aftermath| {
                seen.push((battle, *summary, each_living(aftermath)))
            };
            let played = match fast_paths {
                true => game.play_many(&mut State::default(), 7, 0..5, &false.into(), &mut report),
                false => game.play_each(&mut State::default(), 7, 0..5, &false.into(), &mut report),
            };
            played.unwrap();
            seen.sort_by_key(|battle| battle.0);
            seen
        });
        assert_eq!(quick, plain);
        taken.extend(game.explain().sampled_by);
    }
    assert_eq!(taken, ["arithmetic", "vector", "executor"].into());
}
