//! What holds of every battle of every game.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warmath::lab::{Lab, Method};
use warmath::{BattleResult, Board, Ending, Event, GameKind, Points, Scenario, ScenarioBuilder, Side};

use crate::support::*;

/// Plays one battle and checks it throughout. Fails only as the battle itself does.
pub fn assert_sound(scenario: &Scenario, seed: u64) -> Result<BattleResult, warmath::Error> {
    let unwatched = Lab::new(seed).method(Method::Runs(1)).odds(scenario)?;
    let seed = unwatched.outcomes.named().iter().find_map(|(_, outcome)| outcome.example_seed).unwrap();
    let (mut battle, mut board, mut endings) = (scenario.battle(seed)?, Board::default(), 0);
    let mut is_running = true;
    while is_running {
        is_running = battle.step(|event| {
            assert_eq!(endings, 0, "{event:?} comes after the end");
            endings += u32::from(matches!(event, Event::Ended { .. }));
            board.apply(event);
        });
        assert_in_bounds(&board);
    }
    let result = battle.finish().expect("it played unwatched");
    assert_eq!((endings, board.round()), (1, result.rounds));
    assert_eq!(result.winner.is_some(), result.ending == Ending::Victory);
    assert_eq!(unwatched.rounds.unwrap().mean, result.rounds as f64);
    for side in Side::BOTH {
        assert_rebuilt(&board, &result, side);
        let survivors = result.sides[side].survivors.iter();
        let health: f64 = survivors.map(|entry| entry.health.to_f64() * entry.count as f64).sum();
        assert!((unwatched.health_left[side] - health).abs() < 1e-6);
        assert_eq!(unwatched.outcomes.sides[side].p == 1.0, result.winner == Some(side));
    }
    Ok(result)
}

fn assert_in_bounds(board: &Board) {
    let mut cells = HashSet::new();
    for piece in board.pieces() {
        assert!(Points::ZERO <= piece.health && piece.health <= piece.full_health, "{piece:?}");
        assert!(piece.side.is_none() || piece.is_alive == (piece.health > Points::ZERO), "{piece:?}");
        if let Some((at, size)) = piece.at.zip(board.size()).filter(|_| piece.is_alive) {
            assert!(at[0] < size[0] && at[1] < size[1] && cells.insert(at), "{piece:?}");
        }
    }
}

fn assert_rebuilt(board: &Board, result: &BattleResult, side: Side) {
    let is_on_map = result.game == GameKind::Armies && board.size().is_some();
    let ids: Vec<u32> = match result.game {
        GameKind::Armies if !is_on_map => board.line(side).collect(),
        _ => (0..board.pieces().len() as u32).collect(),
    };
    let pieces = ids.iter().map(|&id| &board.pieces()[id as usize]);
    let living = pieces.filter(|piece| piece.is_alive && piece.side == Some(side));
    let mut rebuilt: Vec<_> =
        living.map(|piece| (&*piece.name, piece.health, piece.at.filter(|_| !is_on_map))).collect();
    let survivors = result.sides[side].survivors.iter();
    let mut reported: Vec<_> = survivors
        .flat_map(|entry| vec![(&*entry.unit, entry.health, entry.at); entry.count as usize])
        .collect();
    if is_on_map || (result.game == GameKind::Club && side == Side::B) {
        rebuilt.sort();
        reported.sort();
    }
    assert_eq!(rebuilt, reported);
    assert_eq!(result.sides[side].alive, reported.len() as u64);
}

pub fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split('|').collect::<Vec<_>>())
}

fn army() -> impl Strategy<Value = String> {
    let unit = one_of("Warrior|Knight|Defender|Vampire|Lancer|Healer|Warlord|Wizard");
    let figure = one_of("wounds=0|wounds=7|attack=d10|attack=2d4-3|defense=3");
    let ability = one_of(
        "dodge=30|crit=40|thorns=2|barrier=2|first_strike=1|strikes=2|range=3|regeneration=2|poison=3|stun=30|\
         enrage=1|execute=20|aura=2|taunt=1|cleave=50|reborn=9|splash=90|heal_power=4",
    );
    let weapon = one_of("||| + Sword| + Shield| + GreatAxe| + Katana| + MagicWand");
    let entry = (1..4, unit, figure, ability, weapon).prop_map(|(count, unit, figure, ability, weapon)| {
        format!("{count} {unit}({figure}, {ability}){weapon}")
    });
    vec(entry, 1..6).prop_map(|entries| entries.join(", "))
}

fn armies_game() -> impl Strategy<Value = String> {
    (army(), army(), one_of("column|straight|open|alternating|clash|volley|rotation|field"))
        .prop_map(|(a, b, mode)| format!("a = '{a}'\nb = '{b}'\nmode = '{mode}'"))
}

fn world_game() -> impl Strategy<Value = String> {
    (8..40, 8..25, [0..25, 0..25, 0..4], 0..7).prop_map(|(width, height, [orcs, elves, trolls], distance)| {
        format!(
            "size = [{width}, {height}]\nhordes.distance = {distance}\ndays = 400\n\
             creatures = {{ orc.count = {orcs}, elf.count = {elves}, troll.count = {trolls} }}"
        )
    })
}

fn club_game() -> impl Strategy<Value = String> {
    let attacker =
        (one_of("warrior|wizard|archer|elf|dragonborn"), 1..70, one_of("3|d6|2d8|b3d12|d20-5"), 0..5)
            .prop_map(|(class, health, attack, recovery)| format!("{class} {health} {attack} {recovery}"));
    (vec(attacker, 1..25), 1..12, 0..90, 0..90).prop_map(|(attackers, ratio, miss, swap)| {
        format!(
            "attackers = {attackers:?}\nattackers_per_defender = {ratio}\nmiss = {miss}\nswap_below = {swap}"
        )
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_battle_ends_in_bounds_as_its_events_tell_and_as_it_does_unwatched(
        toml in prop_oneof![armies_game(), world_game(), club_game()],
        seed in 0..1_000_000_u64,
    ) {
        let result = assert_sound(&build(ScenarioBuilder::toml(toml)), seed).unwrap();
        prop_assert!(result.ending != Ending::Limit || result.game == GameKind::World);
    }
}
