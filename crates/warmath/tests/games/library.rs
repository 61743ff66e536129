//! The abilities that ship with Warmath.

use warmath::{Event, GameKind, ScenarioBuilder};

use crate::support::*;

const STRAIGHT: &str = "mode = 'straight'";

/// The health that `b` loses in 2,000 rounds.
fn long_run_loss(a: &str, b: &str) -> usize {
    play(armies(a, b, "rounds = 2000")).sides[1].units[0].taken.to_f64() as usize
}

#[test]
fn dodge_makes_its_share_of_strikes_miss_and_set_nothing_off() {
    assert_share(long_run_loss("Ram", "Post(health=90000, dodge=30)") / 10, 2000, 0.7);
    let attacker = "Ram(wounds=9, splash=50, poison=3), Healer";
    assert_eq!(after(1, attacker, "Post(dodge=100, thorns=5), Post"), "91 60 | 100 100");
}

#[test]
fn crit_doubles_its_share_of_attacks_before_defense() {
    assert_eq!(after(1, "Ram(crit=100)", "Post(defense=3)"), "100 | 83");
    assert_share(long_run_loss("Ram(crit=25)", "Post(health=90000)") / 10 - 2000, 2000, 0.25);
}

#[test]
fn thorns_hurt_whoever_hits_even_with_no_damage_or_a_killing_blow() {
    assert_eq!(after(1, "Ram(defense=1)", "Post(thorns=4)"), "97 | 90");
    assert_eq!(after(1, "Ram", "Post(thorns=4, defense=20)"), "96 | 100");
    assert_eq!(after(1, "Ram", "Post(thorns=4, health=1)"), "96 | -");
}

#[test]
fn thorns_against_thorns_ends() {
    assert_eq!(after(1, "Ram(thorns=3)", "Post(thorns=4)"), "96 | 90");
}

#[test]
fn barrier_stops_the_first_strikes() {
    assert_eq!(after(5, "Ram", "Post(barrier=2)"), "100 | 70");
}

#[test]
fn the_higher_first_strike_opens_and_a_tie_goes_to_a() {
    let duel = |a: u32, b: u32| {
        healths(&fight(
            &format!("Ram(health=5, first_strike={a})"),
            &format!("Ram(health=5, first_strike={b})"),
        ))
    };
    assert_eq!([duel(0, 1), duel(1, 2), duel(2, 2), duel(3, 2)], ["- | 5", "- | 5", "5 | -", "5 | -"]);
}

#[test]
fn strikes_repeat_until_a_front_unit_dies() {
    assert_eq!(after(1, "Ram(strikes=3)", "Post"), "100 | 70");
    assert_eq!(after(1, "Ram(strikes=3)", "Post(health=10), Post"), "100 | 100");
    assert_eq!(after(1, "Ram(strikes=3)", "Post(health=10, reborn=10)"), "100 | 10");
}

#[test]
fn range_strikes_from_within_the_first_places_after_those_ahead() {
    assert_eq!(after(1, "Ram(range=2), Knight(range=2), Warrior(range=2)", "Post"), "100 50 50 | 83");
    assert_eq!(
        after(1, "Ram, Ram(range=2, vampirism=100, wounds=50)", "Post(health=10), Post"),
        "100 50 | 100"
    );
}

#[test]
fn regeneration_heals_at_the_start_of_its_sides_turn_wherever_it_stands() {
    assert_eq!(after(2, "Ram", "Post(regeneration=3), Post(regeneration=4, wounds=20)"), "100 | 86 88");
}

#[test]
fn poison_lasts_three_turns_and_meets_defense() {
    assert_eq!(after(9, "Ram(health=1, poison=4), Post", "Post(thorns=1)"), "100 | 78");
    assert_eq!(after(9, "Ram(health=1, poison=4), Post", "Post(thorns=1, defense=1)"), "100 | 82");
}

#[test]
fn a_new_hit_renews_poison_and_does_not_stack() {
    assert_eq!(after(5, "Ram(poison=4)", "Post"), "100 | 30");
    assert_eq!(after(9, "Ram(health=2, poison=4), Post", "Post(thorns=1)"), "100 | 64");
}

#[test]
fn stun_costs_the_victim_its_next_turn_only() {
    assert_eq!(after(3, "Ram(stun=100)", "Ram"), "100 | 70");
    assert_eq!(after(3, "Ram(stun=100, health=1), Post", "Ram(thorns=1)"), "90 | 90");
    let taken = play(armies("Ram(stun=40, health=90000)", "Ram(health=90000)", "rounds = 2000"));
    assert_share(taken.sides[0].units[0].taken.to_f64() as usize / 10, 2000, 0.6);
}

#[test]
fn enrage_adds_attack_with_each_hit_taken() {
    assert_eq!(after(2, "Ram", "Ram(enrage=3)"), "71 | 80");
}

#[test]
fn execute_kills_at_the_threshold_and_not_above_it() {
    assert_eq!(after(1, "Ram(execute=25)", "Post(wounds=65, defense=0)"), "100 | -");
    assert_eq!(after(1, "Ram(execute=25)", "Post(wounds=64)"), "100 | 26");
}

#[test]
fn aura_helps_allies_and_not_itself_while_it_lives() {
    assert_eq!(after(1, "Ram(aura=1), Post(aura=2), Post(aura=4)", "Post"), "100 100 100 | 84");
    assert_eq!(after(2, "Ram, Post(aura=5, health=5)", "Ram(splash=50)"), "80 | 75");
}

#[test]
fn taunt_draws_strikes_to_the_foremost_who_has_it() {
    assert_eq!(after(1, "Ram", "Post, Post(taunt=1), Post(taunt=9)"), "100 | 100 90 100");
}

#[test]
fn cleave_reaches_both_neighbours_of_the_victim() {
    assert_eq!(
        after(1, "Ram(cleave=35)", "Post, Post(taunt=1), Post(defense=1), Post"),
        "100 | 97 90 98 100"
    );
}

#[test]
fn reborn_returns_once_in_place_and_before_the_wizard_raises() {
    assert_eq!(after(1, "Ram", "Post(health=10, reborn=7), Post"), "100 | 7 100");
    assert_eq!(after(2, "Ram", "Post(health=10, reborn=7), Post"), "100 | 100");
    assert_eq!(after(1, "Ram", "Post(health=10, reborn=7), Wizard(powers=2)"), "100 | 7 10");
    assert_eq!(after(2, "Ram", "Post(health=10, reborn=7), Wizard(powers=2)"), "100 | 10 10");
}

#[test]
fn in_a_straight_fight_only_always_abilities_reach_outside_the_pair() {
    assert_eq!(
        after_with(STRAIGHT, 1, "Ram(cleave=50), Ram(range=5)", "Post, Post(taunt=1)"),
        "100 100 | 90 100"
    );
    assert_eq!(after_with(STRAIGHT, 1, "Ram, Post(aura=3)", "Post"), "100 100 | 87");
}

/// Every built-in ability, with a value at which it matters in `brawl`.
const VALUES: [(&str, u32); 22] = [
    ("vampirism", 40),
    ("splash", 60),
    ("heal_power", 3),
    ("powers", 3),
    ("dodge", 30),
    ("barrier", 2),
    ("crit", 30),
    ("cleave", 40),
    ("execute", 45),
    ("poison", 2),
    ("poisoned", 2),
    ("stun", 30),
    ("stunned", 1),
    ("enrage", 1),
    ("thorns", 2),
    ("first_strike", 1),
    ("regeneration", 2),
    ("range", 2),
    ("strikes", 2),
    ("aura", 2),
    ("taunt", 1),
    ("reborn", 20),
];

fn brawl(ability: &str, value: u32, rules: &str) -> ScenarioBuilder {
    let b = format!("Knight, 2 Knight(attack=2d6, {ability}={value}), Lancer");
    armies("Vampire(attack=d12), 3 Lancer(thorns=1, dodge=10), Healer", &b, rules)
}

#[test]
fn a_renamed_copy_of_each_built_in_ability_gives_identical_battles() {
    let rules: toml::Table = GameKind::Armies.built_in_rules().parse().unwrap();
    let abilities = rules["abilities"].as_table().unwrap();
    assert_eq!(abilities.len(), VALUES.len());
    for (name, value) in VALUES {
        let copy = format!("abilities.twin = {}", abilities[name]);
        let record = |ability, value, seed| {
            let events: Vec<Event> = events(&build(brawl(ability, value, &copy)), seed);
            serde_json::to_string(&events).unwrap().replace("\"twin\"", &format!("\"{name}\""))
        };
        let blows = |record: String| record[record.find("\"round\"").unwrap()..].to_owned();
        for seed in 0..5 {
            assert_eq!(blows(record("twin", value, seed)), blows(record(name, value, seed)), "{name}");
        }
        assert_ne!(blows(record("twin", value, 0)), blows(record("twin", 0, 0)), "{name} had no say");
    }
}
