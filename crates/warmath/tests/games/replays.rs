//! Replay files, coarse records and films.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use warmath::internal::{Film, Playhead};
use warmath::{BattleResult, Board, Error, Event, Example, Pages, Replay, Scenario, ScenarioBuilder, Side};

fn scenarios() -> impl Iterator<Item = Scenario> {
    Example::all().iter().map(|example| Scenario::load(example.name()).unwrap()).filter(Scenario::is_playable)
}

fn played(replay: &Replay) -> Result<(Vec<Event>, BattleResult), Error> {
    let mut events = Vec::new();
    let result = replay.play(|event| events.push(event.clone()))?;
    Ok((events, result))
}

fn last_board(events: &[Event]) -> Board {
    let mut board = Board::default();
    events.iter().for_each(|event| board.apply(event));
    // A coarse record has no hordes, and they last only until the next day.
    board.apply(
        &serde_json::from_value(serde_json::json!({ "event": "round", "number": board.round() })).unwrap(),
    );
    board
}

fn duel() -> Vec<u8> {
    Replay::new(&ScenarioBuilder::armies("Knight", "Warrior").build().unwrap(), 1).to_bytes().unwrap()
}

fn edited(file: &[u8], edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let (mut text, mut packer) = (String::new(), GzEncoder::new(Vec::new(), Compression::fast()));
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    packer.write_all(edit(text).as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn refusal(file: Vec<u8>) -> String {
    Replay::from_bytes(file).and_then(|replay| played(&replay)).unwrap_err().to_string()
}

#[test]
fn a_saved_battle_has_the_same_events_result_and_page() {
    for scenario in scenarios() {
        let live = Replay::new(&scenario, 3);
        let stored = Replay::from_bytes(live.to_bytes().unwrap()).unwrap();
        assert_eq!(played(&stored).unwrap(), played(&live).unwrap());
        assert_eq!(stored.scenario_json(), scenario.to_json());
        assert!(Pages::new().replay(&stored).unwrap() == Pages::new().replay(&live).unwrap());
    }
}

#[test]
fn a_replay_past_a_limit_is_refused() {
    let padded = |line: &str| {
        edited(&duel(), |text| text.replacen(line, &format!("{line}\"x\":[{}0],", "0,".repeat(3_000_000)), 1))
    };
    assert!(refusal(padded(r#""seed":1,"#)).contains("limit of 3,000,000 keys and values"));
    assert!(refusal(padded(r#""event":"round","#)).contains("limit of 3,000,000 keys and values"));
    let renamed = |name: String| edited(&duel(), |text| text.replace("Knight", &name));
    assert!(refusal(renamed("é".repeat(101))).contains("a name is too long"));
    assert!(played(&Replay::from_bytes(renamed("é".repeat(100))).unwrap()).is_ok());
}

#[test]
fn a_page_does_not_play_out_a_scenario_that_is_not_its_battles() {
    let scenario = ScenarioBuilder::armies("Knight(attack=d2)", "Knight(attack=d2)").build().unwrap();
    let file = Replay::new(&scenario, 1).to_bytes().unwrap();
    for army in ["Knight(attack=d2, health=1000000000)", "10000000 Knight(attack=d2)"] {
        let replay =
            Replay::from_bytes(edited(&file, |text| text.replace("Knight(attack=d2)", army))).unwrap();
        assert!(Pages::new().replay(&replay).unwrap().contains("That was not measured"));
    }
}

#[test]
fn a_coarse_record_is_shorter_and_ends_on_the_same_board() {
    for (scenario, every) in
        scenarios().flat_map(|scenario| [1, 7, u64::MAX].map(|every| (scenario.clone(), every)))
    {
        let replay = Replay::new(&scenario, 5);
        let (full, _) = played(&replay).unwrap();
        let (coarse, _) =
            played(&Replay::from_bytes(replay.every(every).to_bytes().unwrap()).unwrap()).unwrap();
        assert!(coarse.len() < full.len() || every == 1);
        assert_eq!(last_board(&coarse), last_board(&full));
    }
}

#[test]
fn a_film_ends_at_the_result_and_seeks_both_ways() {
    let crowd = Scenario::load("middle-earth").unwrap().with([
        "creatures.orc.count=900",
        "creatures.elf.count=900",
        "size=300",
    ]);
    for scenario in scenarios().chain([crowd.unwrap()]) {
        let film = Film::for_viewer(&Replay::new(&scenario, 2)).unwrap();
        let (mut straight, mut wandering) = (Playhead::new(&film), Playhead::new(&film));
        wandering.seek(usize::MAX);
        assert_eq!(wandering.frame().alive, Side::BOTH.map(|side| film.result.sides[side].alive));
        for index in (0..film.frames.len()).step_by(film.frames.len() / 9 + 1) {
            straight.seek(index);
            [usize::MAX, index].into_iter().for_each(|to| wandering.seek(to));
            assert!(wandering.board() == straight.board(), "frame {index}");
        }
    }
}

#[test]
fn a_replay_is_not_simulated_again() {
    let file = edited(&duel(), |text| text.replacen("\"a\":\"Knight\"", "\"a\":\"Nobody\"", 1));
    let replay = Replay::from_bytes(file).unwrap();
    assert!(replay.scenario_json().contains("Nobody"));
    assert_eq!(played(&replay).unwrap().1.rounds, 8);
}

#[test]
fn every_cut_and_every_flipped_byte_is_refused() {
    let file = duel();
    for at in (10..file.len()).step_by(23).chain([file.len() - 1]) {
        assert!(refusal(file[..at].to_vec()).contains("cut short"), "cut at {at}");
        let mut damaged = file.clone();
        damaged[at] ^= 0x55;
        assert!(Replay::from_bytes(damaged).is_err(), "flipped at {at}");
    }
}

#[test]
fn a_file_that_was_unzipped_is_named_so_and_may_be_packed_again() {
    let mut unzipped = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&duel()[..]), &mut unzipped).unwrap();
    assert!(refusal(unzipped).contains("has been unzipped"));
    let repacked = edited(&duel(), |text| text.replace('\n', "\r\n"));
    let page = |file| Pages::new().replay(&Replay::from_bytes(file).unwrap()).unwrap();
    assert_eq!(page(repacked), page(duel()));
}

#[test]
fn a_file_that_makes_no_sense_is_refused_with_its_line() {
    for (from, to, message) in [
        ("\"format\":1", "\"format\":3", "a replay of format 3"),
        ("\"replay\"", "\"other\"", "not a Warmath replay"),
        ("\"victim\":1", "\"victim\":9", "line 6: no such fighter"),
        ("\"engaged\"", "\"married\"", "line 5: unknown variant"),
        ("\"rounds\":8", "\"rounds\":9", "the result is not that of the events"),
    ] {
        let found = refusal(edited(&duel(), |text| text.replacen(from, to, 1)));
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn only_a_battle_in_phases_needs_format_2_whose_reader_passes_over_unknown_events() {
    let file = Replay::new(&Scenario::load("std/risk").unwrap(), 1).to_bytes().unwrap();
    let with = |line: &str| {
        edited(&file, |text| {
            assert!(text.starts_with(r#"{"warmath":"replay","format":2,"#));
            text.replacen(r#"{"event":"round""#, &format!("{line}\n{{\"event\":\"round\""), 1)
        })
    };
    let read = |file| played(&Replay::from_bytes(file).unwrap()).unwrap();
    assert_eq!(read(with(r#"{"event":"married","unit":0}"#)), read(file.clone()));
    assert!(refusal(with(r#"{"event":"rolled","unit":0}"#)).contains("missing field"));
    assert!(refusal(with(r#"{"event":"ended","ending":"married"}"#)).contains("unknown variant"));
}

#[test]
fn a_file_that_unpacks_past_the_limit_is_refused() {
    let mebibyte = edited(&duel(), |_| " ".repeat(1 << 20));
    assert!(refusal([duel(), mebibyte.repeat(129)].concat()).contains("too large"));
}

#[test]
fn luck_is_not_judged_by_rules_that_play_another_battle() {
    let file = Replay::new(&Scenario::load("dice-duel").unwrap(), 1).to_bytes().unwrap();
    let page = |file: Vec<u8>| Pages::new().replay(&Replay::from_bytes(file).unwrap()).unwrap();
    assert!(
        page(edited(&file, |text| text.replacen("\"health\":13", "\"health\":99", 1)))
            .contains("not measured")
    );
    assert!(page(file).contains("of such battles"));
}
