//! Battles on a map: moves, sight, stances and endings. `field_model.rs` tries the same on random maps.

use warmath::lab::{Lab, Method};
use warmath::roster::{Mode, Rules};
use warmath::{Ending, Event, ScenarioBuilder, Side};

use crate::support::*;

/// In reading order, unless `rules` say otherwise. `/` parts the rows.
pub fn on_map(map: &str, a: &str, b: &str, rules: &str) -> ScenarioBuilder {
    let order = if rules.contains("order") { "" } else { "field.order = 'reading'" };
    let rows: Vec<&str> = map.split('/').collect();
    armies(a, b, &format!("mode = 'field'\nfield.map = {rows:?}\n{order}\n{rules}"))
}

/// The map after some rounds, with only its walls and its living.
#[track_caller]
pub fn picture(builder: ScenarioBuilder, rounds: u32) -> String {
    let events = events(&build(builder.set(format!("rounds={rounds}"))), 1);
    let board = board_after(&events);
    let [width, height] = board.size().unwrap().map(|length| length as usize);
    let mut rows = vec![vec!['.'; width]; height];
    for event in &events {
        if let Event::Terrain { letter: '#', cells, .. } = event {
            cells.iter().for_each(|&[x, y]| rows[y as usize][x as usize] = '#');
        }
    }
    for piece in board.pieces().iter().filter(|piece| piece.is_alive) {
        let [x, y] = piece.at.unwrap();
        rows[y as usize][x as usize] = ['a', 'b'][piece.side.unwrap()];
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[track_caller]
pub fn healths_after(builder: ScenarioBuilder, rounds: u32) -> String {
    healths(&play(builder.set(format!("rounds={rounds}"))))
}

const STILL: &str = "Post(move=0)";

#[test]
fn a_unit_walks_as_far_as_its_move_pays_and_strikes_in_the_same_turn() {
    assert_eq!(picture(on_map("a......b", "Ram(move=3)", STILL, ""), 1), "...a...b");
    assert_eq!(healths_after(on_map("a......b", "Ram(move=3)", STILL, ""), 2), "100 | 90");
}

#[test]
fn the_first_step_is_allowed_whatever_it_costs() {
    let marsh = || on_map("amm..b", "Ram(move=2)", STILL, "field.terrain.m.cost = 3");
    assert_eq!([1, 2, 3].map(|rounds| picture(marsh(), rounds)), [".a...b", "..a..b", "....ab"]);
}

#[test]
fn a_river_can_be_shot_across_but_not_entered() {
    let river = |a| on_map("a.~.b", a, STILL, "field.terrain.'~'.cost = false");
    assert_eq!(play(river("Ram")).ending, Ending::Stalemate);
    assert_eq!(picture(river("Ram(reach=3)"), 5), ".a..b");
    assert_eq!(healths_after(river("Ram(reach=3)"), 2), "100 | 80");
}

#[test]
fn a_post_is_judged_by_the_reach_that_a_unit_has_there() {
    let terrains = "field.terrain = { '~'.cost = false, h.grants.reach = 2, g.grants.reach = -3 }";
    assert_eq!(healths_after(on_map("a.h~~~~b", "Ram(reach=3)", STILL, terrains), 2), "100 | 90");
    assert_eq!(picture(on_map("ag...b", "Ram", STILL, terrains), 9), "....ab");
}

#[test]
fn walls_block_sight_and_units_do_not() {
    let shot = |map| healths_after(on_map(map, "2 Ram(reach=9, move=0)", STILL, ""), 1);
    assert_eq!(shot("aa..b"), "100 100 | 80");
    assert_eq!(shot("aa#.b"), "100 100 | 100");
    assert_eq!(shot("a#./#b./#.a"), "100 100 | 80");
    assert_eq!(shot("a#../#.../..b./..#a"), "100 100 | 90");
}

#[test]
fn a_unit_that_is_blocked_closes_up_unless_that_is_turned_off() {
    let queue = |rules| picture(on_map("a...ab", "2 Ram", STILL, rules), 5);
    assert_eq!([queue(""), queue("field.close_up = false")], ["...aab", "a...ab"]);
}

#[test]
fn a_unit_can_hold_or_keep_away() {
    assert_eq!(picture(on_map("a...b", "Ram(stance=hold)", STILL, ""), 3), "a...b");
    let archer = "Ram(stance=keep_away, reach=3, move=2)";
    assert_eq!(picture(on_map("....ab", archer, STILL, ""), 1), "..a..b");
    assert_eq!(picture(on_map("a......b", archer, STILL, ""), 5), "....a..b");
}

#[test]
fn targets_is_any_pick_among_those_in_reach() {
    let victims = |archer| {
        healths_after(
            on_map("a.bbb", archer, "Post(move=0), Post(move=0, wounds=5), Post(move=0, wounds=9)", ""),
            1,
        )
    };
    assert_eq!(victims("Ram(reach=3)"), "100 | 100 85 91");
    assert_eq!(victims("Ram(reach=4)"), "100 | 100 95 81");
    assert_eq!(victims("Ram(reach=4, targets=lowest distance)"), "100 | 90 95 91");
    assert_eq!(victims("Ram(reach=4, targets='highest attack, last')"), "100 | 100 95 81");
}

#[test]
fn armies_that_cannot_meet_end_in_the_first_round_in_which_nobody_moves() {
    for order in ["field.order = 'reading'", "field.order = 'shuffled'"] {
        let result = play(on_map("a.#.b/a.#.b", "2 Knight(attack=d6)", "2 Knight", order));
        assert_eq!((result.ending, result.rounds), (Ending::Stalemate, 1));
        let result = play(on_map("a....b", "Post", "Post", order));
        assert_eq!((result.ending, result.rounds), (Ending::Stalemate, 3));
    }
}

#[test]
fn a_march_of_over_a_thousand_rounds_is_no_stalemate() {
    let [open, wall] = [".", "#"].map(|letter| letter.repeat(699));
    let result = play(on_map(&format!("a{open}/{wall}./b{open}"), "Ram", STILL, ""));
    assert_eq!((result.winner, result.rounds), (Some(Side::A), 1406));
}

#[test]
fn without_a_map_equal_armies_mirror_each_other() {
    for size in [1, 2, 7, 10, 33] {
        let army = format!("{size} Ram");
        let drawn = picture(armies(&army, &army, "mode = 'field'"), 0);
        assert_eq!(drawn.matches('a').count(), size);
        for row in drawn.split('/') {
            assert_eq!(
                row.chars().rev().collect::<String>().replace('a', "B").replace('b', "a").to_lowercase(),
                row
            );
        }
    }
}

#[test]
fn shuffled_turns_and_ties_favour_no_side() {
    let duel = "2 Knight(health=2, attack=1)";
    for map in ["a.b/a.b", "aa/../bb"] {
        let scenario = build(on_map(map, duel, duel, "field.order = 'shuffled'"));
        let exact = Lab::new(1).method(Method::Exact).odds(&scenario).unwrap();
        assert!((exact.score.value - 0.5).abs() < 1e-9);
    }
}

#[test]
fn exact_odds_are_those_that_sampling_finds() {
    let scenario = build(on_map(
        "a.f./..bb",
        "Knight(health=5, attack=d2, reach=2)",
        "2 Knight(health=2, attack=d3-1)",
        "field.order = 'shuffled'\nfield.terrain.f = { cost = 2, grants.dodge = 50 }",
    ));
    let [exact, sampled] = [Method::Exact, Method::Runs(20_000)]
        .map(|method| Lab::new(1).method(method).odds(&scenario).unwrap());
    assert!((0.2..0.9).contains(&exact.score.value));
    assert_share((sampled.score.value * 20_000.0) as usize, 20_000, exact.score.value);
}

#[test]
fn armies_built_in_code_can_meet_on_a_map() {
    let rules = Rules::built_in();
    let archers = rules.army("3 Warrior(reach=8, stance=hold, targets='lowest distance, last')").unwrap();
    assert_eq!(rules.army(&archers.to_string()).unwrap().to_string(), archers.to_string());
    let knights = rules.army("3 Knight").unwrap();
    let winners =
        [Mode::Column, Mode::Field].map(|mode| archers.fight(&knights, mode, 1).unwrap().result().winner);
    assert_eq!(winners, [Some(Side::B), Some(Side::A)]);
    assert!(rules.unit("Knight(reach=2)").unwrap().stats().iter().any(|stat| stat.name == "reach"));
}

#[test]
fn lanchesters_laws_hold() {
    let odds =
        Lab::new(1).method(Method::Runs(300)).odds(&warmath::Scenario::load("lanchester").unwrap()).unwrap();
    let json = serde_json::json!(odds);
    let mean = |at: usize| json["measures"][at]["mean"]["value"].as_f64().unwrap();
    // A wounded survivor counts as a whole one.
    assert!((4.0..5.0).contains(&mean(0)) && (80_f64.sqrt()..9.5).contains(&mean(1)));
}
