//! Holds the shortcuts of exact odds to the plain method, which runs every branch of every strike.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Explorer, Solution, solve_with};
use crate::lab::Lab;
use crate::lab::monitor::Monitor;
use crate::lab::reader::{Focus, Reader};
use crate::scenario::ScenarioBuilder;

fn figures(solution: &Solution) -> Vec<f64> {
    let alive =
        solution.alive.iter().flat_map(|side| (0..8).map(|count| side.get(&count).copied().unwrap_or(0.0)));
    let tallies = solution.tallies.iter().map(|sums| sums.moments().mean);
    let rounds =
        solution.length.iter().map(|length| length.mean.value).filter(|_| solution.endings[2] == 0.0);
    let figures = [&solution.outcomes[..], &solution.endings, &solution.health].concat();
    figures.into_iter().chain(alive).chain(tallies).chain(rounds).collect()
}

#[track_caller]
fn assert_same_both_ways(builder: ScenarioBuilder) {
    let scenario = builder.build().unwrap_or_else(|error| panic!("{error}"));
    let game = scenario.setup().unwrap().matchup().unwrap();
    let reader = Reader::new(scenario.compiled().unwrap(), Focus::Everything);
    let lab = Lab::new(0);
    let monitor = Monitor::new(&lab);
    let [short, plain] = [true, false].map(|shortcuts| {
        let explorer = Explorer::new(&game, &reader, &monitor, shortcuts);
        figures(&solve_with(explorer, &game, &reader, &monitor).unwrap().unwrap())
    });
    assert!(
        short.iter().zip(&plain).all(|(short, plain)| (short - plain).abs() < 1e-10),
        "{short:?}\n{plain:?}"
    );
}

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split('|').collect::<Vec<_>>())
}

/// The first few of each kind let fire go one way, and the rest do not.
fn effect() -> impl Strategy<Value = String> {
    let number = || {
        one_of(
            "1|die|d2|self.skill|victim.health - 1|count(army, skill > 1)|nth(pool(self.skill, d3), 2)|self.roll|\
             self.place|if(die > 1, victim.skill, self.skill)|\
             self.health|count(enemies)|count(enemies, health >= die)|sum(army, d2) / 2|victim.place",
        )
    };
    let action = one_of(
        "damage = 'N', target = 'victim'|damage = 'N', target = 'victim'|\
         damage = 1, times = 'N', target = 'enemies', pick = 'lowest health'|\
         damage = 1, target = 'enemies', where = 'health <= N', pick = 'random'|\
         target = 'enemies', pick = 'last', do = { if = 'health > die', damage = 'N' }|\
         heal = 'N'|by = 'victim', damage = 'N - 1', target = 'source'|set = { skill = 'N' }",
    );
    let condition = one_of("||if = 'die > 1', |if = 'd3 <= N', |chance = 30, |if = 'die == 1 and N > 1', ");
    (action, number(), condition, number()).prop_map(|(action, number, condition, threshold)| {
        format!("{{ {}{} }}", condition.replace('N', threshold), action.replace('N', number))
    })
}

fn rules() -> impl Strategy<Value = String> {
    let actions = vec(effect(), 1..3)
        .prop_map(|effects| format!("do = [{{ let = {{ die = 'd3' }} }}, {}]", effects.join(", ")));
    let course = one_of(
        "deaths = 'after'|deaths = 'after'|deaths = 'after'\nstrikes = 'skill'|deaths = 'after'\norder = 'lowest skill'|\
         sides = 'alternate'\nwho = 'front'|order = 'random'",
    );
    let victim =
        one_of("||victim = 'random'|victim = 'highest health, last'|victim_where = 'skill <= self.skill'");
    let limit = one_of("||rounds = 2");
    (limit, course, victim, prop_oneof![1 => Just(String::new()), 4 => actions]).prop_map(|(limit, course, victim, action)| {
        format!("{limit}\nstats.skill = {{ default = 1, max = 2 }}\n[flow.phases.p]\n{course}\n{victim}\n{action}")
    })
}

fn army() -> impl Strategy<Value = String> {
    let unit = one_of(
        "Knight(health=1, attack=d2)|Knight(health=2, attack=d2, skill=2)|Warrior(health=3, attack=d3-1)|\
         Knight(health=1, attack=1)|Knight(health=2, attack=d2, wounds=1)|Defender(health=1, defense=1, attack=d3)",
    );
    vec(unit, 1..4).prop_map(|units| units.join(", "))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_rules_have_the_same_odds_both_ways(rules in rules(), a in army(), b in army()) {
        assert_same_both_ways(ScenarioBuilder::toml(format!("a = '{a}'\nb = '{b}'\n{rules}")));
    }
}

#[test]
fn so_do_the_packs() {
    for (pack, a, b) in [
        ("risk", "3 Troop, Troop(bonus=1)", "Troop(bonus=2), 3 Troop"),
        ("axis-allies", "2 Infantry, Artillery, Fighter, Bomber", "AAGun, 2 Infantry, Tank"),
        (
            "axis-allies",
            "Submarine, Destroyer, Fighter, Battleship",
            "2 Submarine, Carrier, Fighter, Transport",
        ),
        ("twilight-imperium", "Destroyer, Dreadnought, WarSun", "3 Fighter, Flagship"),
        (
            "warhammer",
            "2 Marine(attack=d2, sustained=1, reroll_hits=1)",
            "Ork, Terminator(feel_no_pain=6), Ork",
        ),
        ("wesnoth", "Ghost(wounds=4)", "Shaman(wounds=17, berserk=2)"),
        ("d20", "Goblin(focus=1), Commoner", "Guard(advantage=-1)"),
    ] {
        assert_same_both_ways(ScenarioBuilder::armies(a, b).rules(format!("std/{pack}")));
    }
}
