//! The world game.

use std::collections::{BTreeSet, HashSet};

use warmath::lab::{Lab, Method};
use warmath::{
    BattleResult, Commentary, Detail, Ending, Event, GameKind, Replay, Scenario, ScenarioBuilder, Side,
};

use crate::support::*;

/// Nobody moves or is born at random. An orc's blow is 213 and an elf's 170.
const STILL: &str = "
creatures.orc = { count = 0, strength = 100, magic = 10, health = 1000, speed = 0 }
creatures.elf = { count = 0, strength = 50, magic = 100, health = 1000, speed = 0 }
creatures.troll = { count = 0, speed = 0 }
items = { weapon.count = 0, amulet.count = 0, healer.count = 0 }";

/// A piece is written as `orc 3 4`, and then any other keys.
pub fn world(days: u32, pieces: &[&str]) -> ScenarioBuilder {
    let table = |piece: &&str| {
        let words: Vec<&str> = piece.split(' ').collect();
        let key =
            if ["weapon", "amulet", "healer", "boots"].contains(&words[0]) { "item" } else { "creature" };
        let others: String = words[3..].iter().map(|key| format!(", {key}")).collect();
        format!("{{ {key} = '{}', at = [{}, {}]{others} }}", words[0], words[1], words[2])
    };
    let place = pieces.iter().map(table).collect::<Vec<_>>().join(", ");
    ScenarioBuilder::toml(format!("game = 'world'\ndays = {days}\nplace = [{place}]{STILL}"))
}

pub fn outcome(days: u32, pieces: &[&str]) -> String {
    healths(&play(world(days, pieces)))
}

/// Where the orcs stand at the end.
pub fn orc_cells(scenario: &Scenario, seed: u64) -> Vec<[u32; 2]> {
    scenario.play(seed).unwrap().sides[0].survivors.iter().map(|orc| orc.at.unwrap()).collect()
}

pub fn marched(days: u32, pieces: &[&str]) -> Vec<[u32; 2]> {
    orc_cells(&build(world(days, pieces)), 1)
}

pub fn hordes(builder: ScenarioBuilder) -> Vec<Vec<u32>> {
    let members = |event| if let Event::Horde { members, .. } = event { Some(members) } else { None };
    events(&build(builder), 1).into_iter().filter_map(members).collect()
}

/// The steps of the creature with id 0, each with its day.
pub fn steps(scenario: &Scenario, seed: u64, mut at: [u32; 2]) -> Vec<(u64, [i32; 2])> {
    let (mut day, mut steps) = (0, Vec::new());
    for event in events(scenario, seed) {
        match event {
            Event::Round { number, .. } => day = number,
            Event::Moved { unit: 0, to, .. } => {
                steps.push((day, [0, 1].map(|axis| to[axis] as i32 - at[axis] as i32)));
                at = to;
            }
            _ => {}
        }
    }
    steps
}

fn strength_and_magic(result: &BattleResult, side: Side) -> Vec<(i64, i64)> {
    result.sides[side].survivors.iter().map(|one| (one.strength.unwrap(), one.magic.unwrap())).collect()
}

#[test]
fn the_default_world_has_its_creatures_and_items() {
    let board = board_after(&events(&build(ScenarioBuilder::file("middle-earth").set("days=0")), 1));
    let creatures =
        ["orc", "elf", "troll"].map(|name| board.pieces().iter().filter(|one| one.name == name).count());
    let items = ["weapon", "amulet", "healer"]
        .map(|name| board.items().iter().filter(|one| one.name == name).count());
    assert_eq!((board.size(), creatures, items), (Some([100, 100]), [50, 50, 2], [4, 4, 4]));
}

#[test]
fn births_cover_each_range_and_the_grid_evenly() {
    let settings = ["days=0", "size=[400, 200]", "creatures.orc.count=15000", "creatures.elf.count=15000"];
    let board = board_after(&events(&Scenario::load("middle-earth").unwrap().with(settings).unwrap(), 1));
    let range = |kind: &str, stat: &str| {
        let values = board.pieces().iter().filter(|one| one.name == kind).map(|one| {
            one.stats.iter().find(|own| own.name == stat).map_or(one.health, |own| own.value).to_f64() as i64
        });
        let values: BTreeSet<i64> = values.collect();
        [*values.first().unwrap(), *values.last().unwrap()]
    };
    let ranges = |kind| ["strength", "magic", "health", "speed"].map(|stat| range(kind, stat));
    assert_eq!(ranges("orc"), [[50, 140], [1, 10], [1000, 2500], [1, 3]]);
    assert_eq!(ranges("elf"), [[20, 50], [60, 120], [1500, 2000], [1, 3]]);
    let in_corner = board.pieces().iter().filter(|one| matches!(one.at, Some([300..400, 100..200]))).count();
    assert_share(in_corner, board.pieces().len(), 0.125);
}

#[test]
fn a_duel_is_fought_to_its_end_in_a_day_with_weighted_blows() {
    let result = play(world(9, &["orc 0 0", "elf 1 1"]));
    assert_eq!((result.winner, result.rounds, &*healths(&result)), (Some(Side::A), 1, "150 | -"));
    assert_eq!(outcome(1, &["orc 0 0 health=171", "elf 1 0"]), "- | 574");
}

#[test]
fn damage_is_exact_to_its_decimals() {
    assert_eq!(outcome(1, &["orc 0 0 health=1 strength=51 magic=1", "elf 0 1"]), "- | 892.6");
}

#[test]
fn blows_are_simultaneous_so_both_can_die() {
    let result = play(world(9, &["orc 0 0 health=850", "elf 1 1"]));
    assert_eq!((result.ending, result.winner), (Ending::BothFell, None));
}

#[test]
fn two_who_do_no_damage_part_unhurt_until_the_days_run_out() {
    let result = play(world(7, &["orc 0 0 strength=0 magic=0", "elf 1 1 strength=0 magic=0"]));
    assert_eq!((result.ending, result.rounds, &*healths(&result)), (Ending::Limit, 7, "1000 | 1000"));
}

#[test]
fn enemies_two_cells_apart_do_not_fight() {
    assert_eq!(outcome(1, &["orc 0 0", "elf 2 0"]), "1000 | 1000");
}

#[test]
fn a_side_outnumbered_by_two_dies_and_the_larger_is_unhurt() {
    assert_eq!(outcome(1, &["orc 0 0 health=9000", "elf 1 0", "elf 6 0", "elf 11 0"]), "- | 1000 1000 1000");
}

#[test]
fn a_side_outnumbered_by_one_loses_its_weakest_and_the_healthiest_duel() {
    let pieces = ["orc 0 0 health=900", "orc 0 2 health=2000", "elf 1 0", "elf 4 0 health=1065", "elf 4 2"];
    assert_eq!(outcome(1, &pieces), "1150 | 1000 1000");
}

#[test]
fn the_lead_that_overwhelms_can_be_changed_or_turned_off() {
    let pieces = ["orc 0 0 health=9000", "orc 0 2 health=1", "elf 1 0", "elf 6 0", "elf 11 0", "elf 16 0"];
    let with = |lead: &str| world(1, &pieces).set(format!("hordes.overwhelm={lead}"));
    for (lead, left, story) in [
        ("2", "- | 1000 1000 1000 1000", "overwhelms"),
        ("3", "8150 | 1000 1000 1000", "kills the weakest"),
        ("false", "8150 | 787 1000 1000", "orcs and a horde of 4 elves duel"),
    ] {
        let result = healths(&play(with(lead)));
        let sorted = |text: &str| text.split(' ').map(str::to_owned).collect::<BTreeSet<_>>();
        assert_eq!((sorted(&result), result.len()), (sorted(left), left.len()), "{result}");
        let saved = Replay::new(&build(with(lead)), 1).to_bytes().unwrap();
        let (mut commentary, mut told) = (Commentary::new(GameKind::World), String::new());
        let tell = |event: &Event| commentary.tell(event, Detail::Highlights, |remark| told += &remark.text);
        Replay::from_bytes(saved).unwrap().play(tell).unwrap();
        assert_mentions(&told, &[story]);
    }
    let one_ahead = world(1, &["orc 0 0", "orc 0 2", "elf 1 0", "elf 4 0", "elf 4 2"]);
    assert_eq!(healths(&play(one_ahead.set("hordes.overwhelm=1"))), "- | 1000 1000 1000");
}

#[test]
fn strength_decides_once_heads_do_not_count() {
    let giants = ["creatures.orc.health=1000000000", "creatures.elf.count=65", "hordes.overwhelm=false"];
    let scenario = Scenario::load("middle-earth").unwrap().with(giants).unwrap();
    assert!((0..20).all(|seed| scenario.play(seed).unwrap().winner == Some(Side::A)));
}

#[test]
fn equal_sides_pair_off_in_order_of_health() {
    let pieces = ["orc 0 0", "orc 0 2 health=3000", "elf 1 0 health=2130", "elf 4 0 health=213"];
    assert_eq!(outcome(1, &pieces), "830 1300 | -");
}

#[test]
fn groups_joined_through_any_adjacent_enemies_fight_one_battle_and_count_once() {
    // Two lone orcs touch either end of a horde of three, and one of them touches two of its members.
    let pieces =
        ["orc 0 1 health=5000", "orc 7 0", "elf 1 0 health=213", "elf 1 1 health=1", "elf 6 0 health=2"];
    assert_eq!(outcome(1, &pieces), "4830 | 1 2");
}

#[test]
fn allies_within_a_euclidean_distance_of_five_link_into_a_horde() {
    let pieces = ["orc 0 0", "orc 3 4", "orc 8 4", "orc 12 8", "elf 50 50"];
    assert_eq!(hordes(world(1, &pieces)), [[0, 1, 2]]);
    assert_eq!(hordes(world(1, &pieces).set("hordes.distance=6")), [[0, 1, 2, 3]]);
}

#[test]
fn a_horde_keeps_its_formation_at_the_floor_of_its_mean_speed() {
    assert_eq!(marched(2, &["orc 10 10 speed=1", "orc 10 12 speed=4", "elf 60 11"]), [[14, 10], [14, 12]]);
}

#[test]
fn a_horde_makes_for_the_nearest_lone_enemy_before_a_nearer_horde() {
    let horde = ["orc 50 10 speed=1", "orc 50 12 speed=1", "elf 40 11", "elf 39 11"];
    assert_eq!(marched(1, &horde), [[49, 10], [49, 12]]);
    assert_eq!(marched(1, &[&horde[..], &["elf 80 11", "elf 50 70"]].concat()), [[51, 10], [51, 12]]);
}

#[test]
fn a_horde_closes_on_a_target_within_its_reach() {
    assert_eq!(
        marched(1, &["orc 10 5 speed=1", "orc 10 10 speed=1", "orc 10 15 speed=1", "elf 14 10"]),
        [[11, 6], [11, 10], [11, 14]]
    );
}

#[test]
fn a_creature_that_has_met_an_enemy_stays() {
    let pieces = ["orc 10 10 speed=9", "orc 8 10 speed=9", "elf 13 10"];
    assert_eq!(marched(1, &pieces)[0], [12, 10]);
}

#[test]
fn a_wanderer_draws_one_of_eight_headings_every_five_days() {
    let scenario = build(world(10, &["orc 50 50 speed=2", "elf 0 0"]));
    let walks: Vec<_> = (0..200).map(|seed| steps(&scenario, seed, [50, 50])).collect();
    for walk in &walks {
        assert_eq!(walk.len(), 20);
        assert!(walk.chunks(10).all(|leg| leg.iter().all(|step| step.1 == leg[0].1)), "{walk:?}");
    }
    assert_eq!(walks.iter().map(|walk| walk[0].1).collect::<HashSet<_>>().len(), 8);
    assert_share(walks.iter().filter(|walk| walk[9].1 != walk[10].1).count(), 200, 0.875);
}

#[test]
fn a_wanderer_turns_at_a_wall() {
    let scenario = build(world(1, &["orc 0 0 speed=1", "elf 50 50"]));
    let cells: BTreeSet<_> = (0..60).flat_map(|seed| orc_cells(&scenario, seed)).collect();
    assert_eq!(cells, [[0, 1], [1, 0], [1, 1]].into());
}

#[test]
fn the_hunt_begins_on_the_hundred_and_first_day_of_peace() {
    let scenario = build(world(900, &["orc 500 500 speed=1", "elf 900 500"]).set("size=1000"));
    let record = events(&scenario, 1);
    let hunt = record.iter().position(|event| matches!(event, Event::Hunt { .. })).unwrap();
    let board = board_after(&record[..hunt]);
    let distance = u64::from(900 - board.pieces()[0].at.unwrap()[0]);
    assert_eq!((board.round(), scenario.play(1).unwrap().rounds), (101, 100 + distance - 1));
}

#[test]
fn a_battle_ends_the_hunt() {
    let pieces = ["orc 10 10 speed=1 health=9000", "elf 20 10", "elf 90 90"];
    let record = events(&build(world(40, &pieces).set("hunt_after=2")), 1);
    assert_eq!(record.iter().filter(|event| matches!(event, Event::Hunt { .. })).count(), 2);
}

#[test]
fn one_claimant_gets_a_contested_cell_and_neither_is_favoured() {
    let pieces = ["orc 0 0 speed=1", "elf 2 0 speed=1 strength=0 magic=0 health=1"];
    let scenario = build(world(1, &pieces).set("size=[3, 1]"));
    let moved = (0..600).filter(|&seed| orc_cells(&scenario, seed) == [[1, 0]]).count();
    assert_share(moved, 600, 0.5);
}

#[test]
fn weapons_and_amulets_stack_and_an_orc_destroys_an_amulet() {
    let pieces = [
        "orc 5 5",
        "weapon 5 5",
        "weapon 6 6",
        "amulet 4 5",
        "weapon 7 5",
        "elf 50 50",
        "weapon 50 51",
        "amulet 49 49",
    ];
    let scenario = build(world(3, &pieces));
    let result = scenario.play(1).unwrap();
    assert_eq!(strength_and_magic(&result, Side::A), [(160, 10)]);
    assert_eq!(strength_and_magic(&result, Side::B), [(60, 140)]);
    let taken: Vec<bool> =
        board_after(&events(&scenario, 1)).items().iter().map(|item| item.is_taken).collect();
    assert_eq!(taken, [true, true, true, false, true, true]);
}

#[test]
fn multipliers_apply_after_item_bonuses() {
    assert_eq!(outcome(1, &["orc 5 5 health=1", "weapon 4 5", "elf 6 5"]), "- | 724");
}

#[test]
fn an_item_goes_to_the_nearest_who_can_take_it() {
    let result = play(world(1, &["orc 4 4", "orc 5 6", "weapon 5 5", "troll 20 20", "elf 50 50"]));
    assert_eq!(strength_and_magic(&result, Side::A), [(100, 10), (130, 10)]);
    assert_eq!(outcome(1, &["orc 5 5", "orc 6 6 wounds=700", "healer 5 5", "elf 50 50"]), "1000 800 | 1000");
}

#[test]
fn a_healer_stops_at_full_health_and_nothing_else_heals() {
    assert_eq!(outcome(30, &["orc 5 5 wounds=100", "healer 5 5", "elf 50 50 wounds=100"]), "1000 | 900");
}

#[test]
fn a_troll_eats_one_neighbour_and_rests_for_ten_days() {
    let pieces = ["troll 5 5", "orc 4 5", "orc 6 5", "orc 5 6", "elf 50 50"];
    assert_eq!([1, 11, 12].map(|days| play(world(days, &pieces)).sides[0].alive), [2, 2, 1]);
}

#[test]
fn a_resting_troll_does_not_move() {
    let ring =
        [(4, 4), (4, 5), (4, 6), (5, 4), (5, 6), (6, 4), (6, 5), (6, 6)].map(|(x, y)| format!("orc {x} {y}"));
    let pieces = ["troll 5 5 speed=1", "elf 50 50"].into_iter().chain(ring.iter().map(String::as_str));
    let scenario = build(world(12, &pieces.collect::<Vec<_>>()));
    let days: BTreeSet<u64> =
        (0..80).flat_map(|seed| steps(&scenario, seed, [5, 5])).map(|step| step.0).collect();
    assert_eq!(days, [12].into());
}

#[test]
fn trolls_eat_before_battles_take_no_items_and_cannot_win() {
    assert_eq!(outcome(5, &["troll 0 0", "orc 1 0", "elf 2 0"]), "- | 1000");
    let scenario = build(world(5, &["troll 0 0", "elf 1 0", "troll 9 9", "orc 8 8", "weapon 10 10"]));
    assert_eq!(scenario.play(1).unwrap().ending, Ending::BothFell);
    assert!(!board_after(&events(&scenario, 1)).items()[0].is_taken);
}

#[test]
fn placed_creatures_take_the_first_ids_in_file_order() {
    let result = play(world(0, &["elf 1 2", "orc 30 40"]).set("creatures.orc.count=1"));
    let ids = |side: Side| result.sides[side].survivors.iter().map(|one| one.id.unwrap()).collect::<Vec<_>>();
    assert_eq!((ids(Side::A), ids(Side::B)), (vec![1, 2], vec![0]));
}

#[test]
fn new_kinds_and_items_join_either_side() {
    let scenario = world(1, &["ent 0 0", "boots 0 0", "orc 1 0 health=300"])
        .set("creatures.ent={ side = 'elves', health = 500, strength = 100, strength_weight = 1, speed = 0 }")
        .set("items.boots={ ent = { strength = 50, health = 100 } }");
    assert_eq!(healths(&play(scenario)), "- | 174");
}

#[test]
fn equal_sides_win_equally_often() {
    let twin = "creatures.twin={ base = 'orc', side = 'elves', count = 10 }";
    let settings = ["size=30", "creatures.orc.count=10", "creatures.elf.count=0", twin];
    let no_items = ["items.weapon.count=0", "items.amulet.count=0"];
    let scenario = Scenario::load("middle-earth").unwrap().with(settings.iter().chain(&no_items)).unwrap();
    let odds = Lab::new(1).method(Method::Runs(2000)).odds(&scenario).unwrap();
    assert_share((odds.score.value * 2000.0) as usize, 2000, 0.5);
}

#[test]
fn hunters_in_a_horde_keep_its_speed() {
    let pieces = ["orc 10 10 speed=1", "orc 10 14 speed=4", "elf 60 10", "elf 60 14"];
    assert_eq!(orc_cells(&build(world(1, &pieces).set("hunt_after=0")), 1), [[12, 10], [12, 14]]);
}

#[test]
fn a_centroid_half_way_between_cells_falls_either_way() {
    let scenario = build(world(1, &["orc 10 10 speed=1", "orc 10 11 speed=1", "elf 60 10"]));
    assert_share((0..400).filter(|&seed| orc_cells(&scenario, seed)[0] == [11, 9]).count(), 400, 0.5);
}

#[test]
fn nobody_steps_away_from_a_goal_or_into_a_cell_that_is_just_being_left() {
    let corridor = world(1, &["orc 1 0 speed=1", "orc 2 0 speed=1", "elf 20 0"]).set("size=[30, 1]");
    assert_eq!(orc_cells(&build(corridor), 1), [[1, 0], [3, 0]]);
}
