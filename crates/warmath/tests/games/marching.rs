//! How the world's creatures gather and move, held against a plain reading of the rules.

use std::collections::HashMap;

use warmath::{Event, Scenario};

use crate::support::*;
use crate::world::{hordes, marched, orc_cells, steps, world};

type Cell = [i64; 2];

fn distance_squared(from: Cell, to: Cell) -> i64 {
    (from[0] - to[0]).pow(2) + (from[1] - to[1]).pow(2)
}

/// By id.
fn birthplaces(record: &[Event]) -> Vec<Cell> {
    let cell = |event: &Event| if let Event::Joined { at, .. } = event { *at } else { None };
    record.iter().filter_map(cell).map(|at| at.map(i64::from)).collect()
}

/// The linked groups of two or more, found by measuring every pair.
fn linked_groups(cells: &[Cell], distance: i64) -> Vec<Vec<u32>> {
    let (mut groups, mut rest) = (Vec::new(), Vec::from_iter(0..cells.len()));
    while let Some(first) = rest.pop() {
        let (mut group, mut unasked) = (Vec::new(), vec![first]);
        while let Some(member) = unasked.pop() {
            let is_linked =
                |other: &mut usize| distance_squared(cells[member], cells[*other]) <= distance.pow(2);
            unasked.extend(rest.extract_if(.., is_linked));
            group.push(member as u32);
        }
        group.sort();
        groups.extend(Some(group).filter(|group| group.len() > 1));
    }
    groups.sort();
    groups
}

#[test]
fn hordes_are_the_linked_groups_on_any_grid_at_any_distance() {
    for (size, orcs, distance) in [
        ([30, 30], 300, 1),
        ([120, 120], 300, 5),
        ([40, 40], 200, 2),
        ([120, 120], 300, 6),
        ([1500, 3], 300, 5),
        ([2, 900], 200, 5),
        ([200, 200], 300, 8),
        ([3000, 3], 300, 12),
        ([6000, 4], 300, 25),
        ([500, 500], 300, 20),
        ([200, 200], 40, 20),
    ] {
        let crowd = || {
            world(1, &["elf 0 0"])
                .set(format!("size={size:?}"))
                .set(format!("creatures.orc.count={orcs}"))
                .set(format!("hordes.distance={distance}"))
        };
        let mut expected = linked_groups(&birthplaces(&events(&build(crowd()), 1))[1..], distance);
        expected.iter_mut().flatten().for_each(|id| *id += 1);
        let mut found = hordes(crowd());
        found.sort();
        assert!(expected.len() > 1 && found == expected, "{size:?} at {distance}");
    }
}

/// The cells that one may claim on the way to `goal`: the free neighbours nearest it, or else its own.
fn claims(from: Cell, goal: Cell, is_free: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let neighbours = (0..9).map(|number| [from[0] + number % 3 - 1, from[1] + number / 3 - 1]);
    let nearer = |&cell: &Cell| is_free(cell) && distance_squared(cell, goal) < distance_squared(from, goal);
    let best = nearest(goal, &Vec::from_iter(neighbours.filter(nearer)));
    if best.is_empty() { vec![from] } else { best }
}

fn nearest(to: Cell, cells: &[Cell]) -> Vec<Cell> {
    let least = cells.iter().map(|&cell| distance_squared(cell, to)).min();
    cells.iter().copied().filter(|&cell| Some(distance_squared(cell, to)) == least).collect()
}

#[test]
fn each_hunter_in_a_crowd_takes_the_free_step_nearest_its_nearest_enemy() {
    const ORCS: usize = 500;
    for (side, elves) in [(40, 30), (100, 150)] {
        let crowd = world(1, &[])
            .set(format!("size={side}"))
            .set("hunt_after=0")
            .set(format!("creatures.orc={{ count = {ORCS}, speed = 1 }}"))
            .set(format!("creatures.elf.count={elves}"));
        let record = events(&build(crowd), 1);
        let cells = birthplaces(&record);
        let moves = record.iter().filter_map(|event| match event {
            Event::Moved { unit, to, .. } => Some((*unit as usize, to.map(i64::from))),
            _ => None,
        });
        let moves: HashMap<usize, Cell> = moves.collect();
        let is_free = |cell: Cell| cell.iter().all(|at| (0..side).contains(at)) && !cells.contains(&cell);
        for (orc, &from) in cells[..ORCS].iter().enumerate() {
            let enemies = nearest(from, &cells[ORCS..]);
            let allowed: Vec<Cell> = match distance_squared(from, enemies[0]) {
                ..=2 => vec![from],
                _ => enemies.iter().flat_map(|&enemy| claims(from, enemy, is_free)).collect(),
            };
            let was_beaten = !moves.contains_key(&orc) && moves.values().any(|won| allowed.contains(won));
            assert!(was_beaten || allowed.contains(moves.get(&orc).unwrap_or(&from)), "the orc at {from:?}");
        }
    }
}

/// Of 400 seeds, those in which the orcs end on cells that pass a test.
fn seeds_with(scenario: &Scenario, test: impl Fn(&[[u32; 2]]) -> bool) -> usize {
    (0..400).filter(|&seed| test(&orc_cells(scenario, seed))).count()
}

#[test]
fn of_two_enemies_equally_near_each_is_hunted_as_often() {
    let hunt = build(world(1, &["orc 10 10 speed=1", "elf 5 10", "elf 15 10"]).set("hunt_after=0"));
    assert_share(seeds_with(&hunt, |orcs| orcs == [[9, 10]]), 400, 0.5);
}

#[test]
fn of_two_ways_round_an_obstacle_each_is_taken_as_often() {
    let pieces = ["orc 10 10 speed=1", "orc 11 10", "elf 20 10"];
    let hunt = build(world(1, &pieces).set("hunt_after=0").set("hordes.distance=0"));
    assert_share(seeds_with(&hunt, |orcs| orcs[0] == [11, 9]), 400, 0.5);
}

#[test]
fn a_centroid_is_rounded_to_the_nearest_cell() {
    let march = |middle: &str, elf| marched(1, &["orc 10 9 speed=1", middle, "orc 10 12 speed=1", elf]);
    assert_eq!(march("orc 10 11 speed=1", "elf 60 11"), [[11, 9], [11, 11], [11, 12]]);
    assert_eq!(march("orc 10 10 speed=1", "elf 60 10"), [[11, 9], [11, 10], [11, 12]]);
}

#[test]
fn each_horde_draws_for_itself() {
    let pieces =
        ["orc 10 10 speed=1", "orc 10 11 speed=1", "orc 90 10 speed=1", "orc 90 11 speed=1", "elf 50 10"];
    assert_share(seeds_with(&build(world(1, &pieces)), |orcs| orcs[0][1] == orcs[2][1]), 400, 0.5);
}

#[test]
fn a_wanderer_in_a_corner_takes_each_way_out_as_often() {
    let corner = build(world(1, &["orc 0 0 speed=1", "elf 50 50"]));
    for way_out in [[0, 1], [1, 0], [1, 1]] {
        assert_share(seeds_with(&corner, |orcs| orcs == [way_out]), 400, 1.0 / 3.0);
    }
}

#[test]
fn a_heading_drawn_at_a_wall_holds_until_the_next_day_for_drawing() {
    let corner = build(world(6, &["orc 0 0 speed=1", "elf 50 50"]));
    let walks = (0..300).map(|seed| steps(&corner, seed, [0, 0]));
    let diagonal: Vec<_> = walks.filter(|walk| walk[0].1 == [1, 1]).collect();
    assert!(diagonal.iter().all(|walk| walk[..5].iter().all(|step| step.1 == [1, 1])));
    assert_share(diagonal.iter().filter(|walk| walk[5].1 != [1, 1]).count(), diagonal.len(), 0.875);
}

#[test]
fn a_wanderer_whose_way_is_blocked_waits() {
    let pieces = ["orc 5 5 speed=1", "orc 6 5", "elf 50 50"];
    let blocked = build(world(1, &pieces).set("hordes.distance=0"));
    assert_share(seeds_with(&blocked, |orcs| orcs[0] == [5, 5]), 400, 0.125);
}
