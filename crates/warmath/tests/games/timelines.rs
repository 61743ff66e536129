//! The timeline of one battle, held against the board and the result.

use warmath::{Board, Event, Example, Pack, Points, Replay, Scenario, ScenarioBuilder, Side, TimelineRow};

use crate::support::*;

fn rows(replay: &Replay) -> Vec<TimelineRow> {
    replay.timeline().unwrap().rows
}

fn world() -> Scenario {
    Scenario::load("middle-earth").unwrap()
}

#[test]
fn every_round_of_every_game_is_as_the_board_has_it() {
    let examples = Example::all().iter().map(Example::name);
    for name in examples.chain(Pack::all().iter().map(Pack::name)) {
        let replay = Replay::new(&Scenario::load(name).unwrap(), 3);
        let rows = rows(&replay);
        let (mut rounds, mut board) = (rows.chunk_by(|one, next| one.round == next.round), Board::default());
        let mut compare = |board: &Board| {
            let rows = rounds.next().unwrap();
            let living = || board.pieces().iter().filter(|piece| piece.is_alive);
            assert_eq!(rows.iter().map(|row| row.alive).sum::<u64>(), living().count() as u64, "{name}");
            for row in rows {
                let own = || living().filter(|piece| piece.side == row.side && piece.name == row.kind);
                let health = own().fold(Points::ZERO, |sum, piece| sum + piece.health);
                assert_eq!((row.round, row.alive, row.health), (board.round(), own().count() as u64, health));
            }
        };
        let result = replay.play(|event| {
            if matches!(event, Event::Round { .. }) {
                compare(&board);
            }
            board.apply(event);
        });
        compare(&board);
        assert_eq!(rounds.next(), None, "{name}");
        let result = result.unwrap();
        for side in Side::BOTH {
            let last = rows.iter().filter(|row| row.round == result.rounds && row.side == Some(side));
            assert_eq!(last.map(|row| row.alive).sum::<u64>(), result.sides[side].alive, "{name}");
        }
    }
}

#[test]
fn a_worked_battle_has_these_rows() {
    let scenario = build(armies("Ram(attack=60)", "2 Post", "rounds = 3"));
    let expected = "round,side,kind,alive,health,hordes\n\
        0,a,Ram,1,100,\n0,b,Post,2,200,\n1,a,Ram,1,100,\n1,b,Post,2,140,\n\
        2,a,Ram,1,100,\n2,b,Post,1,100,\n3,a,Ram,1,100,\n3,b,Post,1,40,\n";
    assert_eq!(Replay::new(&scenario, 1).timeline().unwrap().to_csv(), expected);
}

#[test]
fn a_horde_counts_once_for_its_commonest_kind() {
    let place = |creature: &str, x: u32| format!("{{ creature = {creature:?}, at = [{x}, 0], speed = 0 }}");
    let places = [("orc", 0), ("imp", 1), ("imp", 2), ("orc", 20), ("orc", 21), ("orc", 40), ("elf", 90)];
    let scenario = build(ScenarioBuilder::toml(format!(
        "game = 'world'\ndays = 1\nplace = [{}]\n[creatures]\norc.count = 0\nelf.count = 0\ntroll.count = 0\n\
         imp = {{ base = 'orc', count = 0 }}",
        places.map(|(creature, x)| place(creature, x)).join(", ")
    )));
    let rows = rows(&Replay::new(&scenario, 1));
    let day =
        |day| Vec::from_iter(rows.iter().filter(|row| row.round == day).map(|row| (&*row.kind, row.hordes)));
    assert_eq!(day(0), [("imp", Some(0)), ("orc", Some(0)), ("elf", Some(0))]);
    assert_eq!(day(1), [("imp", Some(1)), ("orc", Some(1)), ("elf", Some(0))]);
}

#[test]
fn a_saved_battle_has_the_same_timeline_and_a_coarse_one_has_some_of_its_rows() {
    for scenario in [world(), Scenario::load("summoner").unwrap(), Scenario::load("fight-club").unwrap()] {
        let live = Replay::new(&scenario, 2);
        let saved = |replay: Replay| Replay::from_bytes(replay.to_bytes().unwrap()).unwrap();
        let all = rows(&live);
        assert_eq!(rows(&saved(live.clone())), all);
        let once_in = |every| {
            let is_kept =
                |row: &&TimelineRow| row.round.is_multiple_of(every) || row.round == all[all.len() - 1].round;
            Vec::from_iter(all.iter().filter(is_kept).cloned())
        };
        assert_eq!(rows(&live.clone().every(4)), once_in(4));
        let coarse = saved(live.every(4));
        for (replay, every) in [(coarse.clone(), 4), (coarse.every(6), 8)] {
            let mut expected = once_in(every);
            expected.iter_mut().for_each(|row| row.hordes = None);
            assert_eq!((replay.timeline().unwrap().every, rows(&replay)), (every, expected));
        }
    }
}

#[test]
fn a_long_battle_is_counted_less_often() {
    let scenario = build(armies("Ram(attack=1)", "Post(health=1000000)", "rounds = 600001"));
    let timeline = Replay::new(&scenario, 1).timeline().unwrap();
    assert_eq!((timeline.every, timeline.rows.len()), (2, 2 * 300_002));
    let mut posts = timeline.rows.iter().filter(|row| row.kind == "Post");
    assert!(posts.clone().all(|row| row.health == 1_000_000 - row.round as i64));
    assert_eq!(posts.next_back().unwrap().round, 600_001);
}
