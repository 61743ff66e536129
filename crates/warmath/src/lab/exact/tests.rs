//! Holds the shortcuts of exact odds to the plain method, which runs every branch of every strike.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Explorer, Solution, solve_with};
use crate::input::diagnostic::Error;
use crate::lab::Lab;
use crate::lab::monitor::Monitor;
use crate::lab::reader::{Focus, Reader};
use crate::limits;
use crate::scenario::{Scenario, ScenarioBuilder};

fn figures(solution: &Solution) -> Vec<f64> {
    let alive =
        solution.alive.iter().flat_map(|side| (0..8).map(|count| side.get(&count).copied().unwrap_or(0.0)));
    let tallies = solution.tallies.iter().map(|sums| sums.moments().mean);
    let rounds =
        solution.length.iter().map(|length| length.mean.value).filter(|_| solution.endings[2] == 0.0);
    let figures = [&solution.outcomes[..], &solution.endings, &solution.health].concat();
    figures.into_iter().chain(alive).chain(tallies).chain(rounds).collect()
}

fn solved_in(lab: &Lab, scenario: &Scenario, shortcuts: bool) -> Result<Solution, Error> {
    let game = scenario.setup().unwrap().matchup().unwrap();
    let reader = Reader::new(scenario.compiled().unwrap(), Focus::Everything);
    let monitor = Monitor::new(lab);
    solve_with(Explorer::new(&game, &reader, &monitor, shortcuts), &game, &reader, &monitor)
        .map(Option::unwrap)
}

fn solved(scenario: &Scenario, shortcuts: bool) -> Solution {
    solved_in(&Lab::new(0), scenario, shortcuts).unwrap()
}

/// `None` if the plain method takes too long for a test.
fn solved_plainly_soon(scenario: &Scenario) -> Option<Solution> {
    let spent = limits::QUICK_WORK - 3_000_000;
    solved_in(&Lab { quick_work: Some(Arc::new(spent.into())), ..Lab::new(0) }, scenario, false).ok()
}

#[track_caller]
fn assert_close(one: &[f64], other: &[f64]) {
    let is_close = one.iter().zip(other).all(|(one, other)| (one - other).abs() < 1e-10);
    assert!(is_close && one.len() == other.len(), "{one:?}\n{other:?}");
}

#[track_caller]
fn assert_same_both_ways(builder: ScenarioBuilder) {
    let scenario = builder.build().unwrap_or_else(|error| panic!("{error}"));
    let [short, plain] = [true, false].map(|shortcuts| figures(&solved(&scenario, shortcuts)));
    assert_close(&short, &plain);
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
         sides = 'alternate'\nwho = 'front'|order = 'random'|order = 'random'\nstrikes = 'skill'||strikes = 'health'|\
         order = 'highest d2'\nkeep_order = true|order = 'highest d2, last'\nkeep_order = true\nstrikes = 'skill'",
    );
    let victim = one_of(
        "||victim = 'random'|victim = 'random'|victim = 'highest health, last'|victim = 'lowest health, random'|\
         victim_where = 'skill <= self.skill'",
    );
    let limit = one_of("||rounds = 2");
    (limit, course, victim, prop_oneof![1 => Just(String::new()), 3 => actions]).prop_map(|(limit, course, victim, action)| {
        format!("{limit}\nstats.skill = {{ default = 1, max = 2 }}\n[flow.phases.p]\n{course}\n{victim}\n{action}")
    })
}

/// Of at most so many units, with like ones side by side.
fn army_of(unit: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = String> {
    vec((unit, 1..=2_usize), 1..=most).prop_map(move |runs| {
        let mut room = most;
        let run = |(unit, count): &(String, usize)| {
            let count = room.min(*count);
            room -= count;
            (count > 0).then(|| format!("{count} {unit}"))
        };
        runs.iter().filter_map(run).collect::<Vec<_>>().join(", ")
    })
}

fn army(most: usize) -> impl Strategy<Value = String> {
    let unit = one_of(
        "Knight(health=1, attack=d2)|Knight(health=2, attack=d2, skill=2)|Warrior(health=3, attack=d3-1)|\
         Knight(health=1, attack=1)|Knight(health=2, attack=d2, wounds=1)|Defender(health=1, defense=1, attack=d3)",
    );
    army_of(unit.prop_map(String::from), most)
}

/// The plain method tries every order of all the units, of which six have too many.
fn with_armies(rules: String) -> impl Strategy<Value = (String, String, String)> {
    let most = if rules.contains("order = 'random'") { 2 } else { 3 };
    (Just(rules), army(3), army(most))
}

/// The first few abilities are blind to the order of a line, and the rest are not.
fn army_with_abilities(figures: &'static str, most: usize) -> impl Strategy<Value = String> {
    let ability = one_of(
        "||||, crit=50|, dodge=25|, thorns=1|, barrier=1|, poison=1|, stun=50|, reborn=1|, strikes=2|, vampirism=50|\
         , splash=100|, taunt=1|, heal_power=1|, range=2",
    );
    army_of(
        (one_of(figures), ability).prop_map(|(figures, ability)| format!("Knight({figures}{ability})")),
        most,
    )
}

fn order() -> impl Strategy<Value = String> {
    let keys = one_of(
        "highest d3 + skill|lowest d2|highest skill, lowest d3|highest d2, highest skill|lowest d2 + health, highest d2|\
         highest self.roll|lowest if(skill > 1, d4, 2)|highest place, highest d2",
    );
    let rest =
        one_of("|keep_order = true|deaths = 'after'|victim = 'random'|victim = 'random'\nkeep_order = true");
    (keys, one_of("|, last|, random"), rest).prop_map(|(keys, ties, rest)| {
        format!("stats.skill.default = 1\n[flow.phases.p]\norder = '{keys}{ties}'\n{rest}")
    })
}

fn battle(a: &str, b: &str, rules: &str) -> ScenarioBuilder {
    ScenarioBuilder::toml(format!("a = '{a}'\nb = '{b}'\n{rules}"))
}

const FRAIL: &str = "health=1, attack=d2-1|health=2, attack=d2|health=2, attack=d3-1|health=3, attack=1";
const BUSY: &str = "health=9, attack=d4, strikes=3|health=7, attack=d5-2, range=3|health=12, attack=d6|\
                    health=5, attack=d4-2, defense=2, regeneration=3, strikes=3";

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_rules_have_the_same_odds_both_ways((rules, a, b) in rules().prop_flat_map(with_armies)) {
        let scenario = battle(&a, &b, &rules).build().unwrap();
        // Another case takes the place of one that has nothing to be held to.
        let plain = solved_plainly_soon(&scenario).ok_or(TestCaseError::reject("too many branches"))?;
        assert_close(&figures(&solved(&scenario, true)), &figures(&plain));
    }

    #[test]
    fn so_do_the_modes_in_phases(
        mode in one_of("open|open|volley|volley|rotation|alternating|clash"),
        limit in one_of("||rounds = 2"),
        a in army_with_abilities(FRAIL, 3),
        b in army_with_abilities(FRAIL, 2),
    ) {
        assert_same_both_ways(battle(&a, &b, &format!("mode = '{mode}'\n{limit}")));
    }

    #[test]
    fn so_do_battles_on_a_map(
        field in one_of("map = 'aa.bb'|map = ['ab', 'ab']|map = ['a#b', 'a.b'], order = 'reading'"),
        a in army_with_abilities(FRAIL, 2),
        b in army_with_abilities(FRAIL, 1),
    ) {
        assert_same_both_ways(battle(&a, &b, &format!("mode = 'field'\nfield = {{ {field} }}")));
    }

    #[test]
    fn so_do_duels_without_abilities(
        limit in one_of("||rounds = 3"),
        a in army(4),
        b in army_of(one_of("Knight(health=5, attack=d6-2)|Defender(health=3, attack=2d2)|Warrior(health=4, attack=1)").prop_map(String::from), 3),
    ) {
        assert_same_both_ways(battle(&a, &b, &format!("{limit}\nstats.skill.default = 1")));
    }

    #[test]
    fn so_do_orders_by_dice(rules in order(), a in army(2), b in army(2)) {
        assert_same_both_ways(battle(&a, &b, &rules));
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn so_do_duels_with_many_strikes(
        rules in one_of("|mode = 'straight'\nrounds = 6|rounds = 2"),
        a in army_of(one_of(BUSY).prop_map(|figures| format!("Knight({figures})")), 3),
        b in army_with_abilities("health=9, attack=d3|health=14, attack=d6-3", 2),
    ) {
        assert_same_both_ways(battle(&a, &b, rules));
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
        ("d20", "2 Commoner", "Goblin(health=3)"),
        ("d20", "Goblin(focus=1), Commoner", "Guard(advantage=-1)"),
    ] {
        assert_same_both_ways(ScenarioBuilder::armies(a, b).rules(format!("std/{pack}")));
    }
}

#[test]
fn so_do_phases_whose_first_branches_both_do_nothing() {
    let phase = |side: &str, need: u32| {
        let effect = format!("{{ if = 'd6 > {need}', damage = 'self.health', target = 'victim' }}");
        format!("[flow.phases.of_{side}]\nsides = '{side}'\ndo = [{effect}]\n")
    };
    assert_same_both_ways(battle("Knight(health=1)", "Knight(health=1)", &(phase("a", 2) + &phase("b", 4))));
}

#[test]
fn where_order_is_found_not_to_matter_it_does_not() {
    let courses = ["order = 'random'", "deaths = 'after'", "deaths = 'after'\norder = 'lowest skill'", ""];
    let victims = [
        "random",
        "first",
        "lowest skill",
        "lowest health",
        "highest health, random",
        "lowest self.skill * health, random",
    ];
    let actions = [
        "",
        "do = [{ if = 'd4 <= self.skill', damage = 1, target = 'victim' }]",
        "do = [{ if = 'd4 <= self.skill', damage = 'self.skill', target = 'victim' }]",
        "do = [{ if = 'd4 <= self.skill + victim.health - 1', damage = 1, target = 'victim' }]",
        "do = [{ if = 'd4 <= self.place', damage = 1, target = 'victim' }]",
        "do = [{ times = 'self.skill - d2', damage = 1, target = 'enemies', pick = 'highest health, lowest skill' }]",
        "do = [{ if = 'd4 <= self.skill', damage = 1, target = 'enemies', pick = 'first' }]",
    ];
    let units = [
        "Knight(health=1, attack=d2, skill=3)",
        "Knight(health=2, attack=d2-1, skill=1)",
        "Knight(health=2, attack=1, skill=2)",
    ];
    let mut found = 0;
    for (course, victim, action) in courses.iter().flat_map(|course| {
        victims.iter().flat_map(move |victim| actions.map(|action| (course, victim, action)))
    }) {
        let rules =
            format!("stats.skill.default = 2\n[flow.phases.p]\n{course}\nvictim = '{victim}'\n{action}");
        let [one, other] = [[0, 1, 2], [2, 0, 1]].map(|order| {
            let a = order.map(|at| units[at]).join(", ");
            battle(&a, "Warrior(health=3, attack=d2), Warrior(health=1, attack=d2, skill=3)", &rules)
                .build()
                .unwrap()
        });
        if one.setup().unwrap().matchup().unwrap().is_in_any_order() {
            found += 1;
            let [one, other] = [one, other].map(|scenario| figures(&solved(&scenario, false)));
            assert_close(&one, &other);
        }
    }
    assert!(found >= 40, "{found}");
}
