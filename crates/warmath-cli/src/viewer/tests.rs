//! Snapshots of stored battles, which no change to the rules can move.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use warmath::internal::Film;
use warmath::{Replay, ScenarioBuilder};

use super::screen;
use super::show::Show;

const GAMES: [&str; 4] = ["armies", "world", "club", "siege"];

fn film(game: &str) -> Film {
    let format = if game == "siege" { 2 } else { 1 };
    let path = format!("{}/tests/format-{format}/replays/{game}.replay", env!("CARGO_MANIFEST_DIR"));
    Film::for_viewer(&Replay::open(path).unwrap()).unwrap()
}

fn press(show: &mut Show, keys: &str) {
    for key in keys.chars() {
        let arrow = [('<', KeyCode::Left), ('>', KeyCode::Right), ('$', KeyCode::End)]
            .into_iter()
            .find(|arrow| arrow.0 == key);
        show.press(arrow.map_or(KeyCode::Char(key), |arrow| arrow.1).into());
    }
}

fn picture(show: &Show, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(show, frame)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn each_game_looks_as_it_did() {
    for game in GAMES {
        let film = film(game);
        let mut show = Show::new(&film);
        press(&mut show, "2d");
        let (usual, narrow) = (picture(&show, 80, 24), picture(&show, 50, 24));
        press(&mut show, "$");
        let pictures = [usual, narrow, picture(&show, 110, 30)].join("\n");
        insta::with_settings!({ snapshot_path => "../../tests/snapshots", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(game, pictures);
        });
    }
}

#[test]
fn a_terminal_of_any_size_gets_the_battle_or_a_plea_for_room() {
    for film in GAMES.map(film) {
        let mut show = Show::new(&film);
        press(&mut show, "3");
        for (width, height) in [1, 43, 44, 75, 76, 79, 300]
            .into_iter()
            .flat_map(|width| [0, 1, 11, 12, 13, 120].map(|height| (width, height)))
        {
            assert_eq!(picture(&show, width, height).contains("commentary"), width >= 44 && height >= 12);
        }
    }
}

#[test]
fn keys_and_time_move_the_show() {
    let film = film("armies");
    let mut show = Show::new(&film);
    press(&mut show, "++");
    assert!(show.pass(Duration::from_millis(200)));
    assert_eq!(show.playhead.index(), 2);
    press(&mut show, ">><");
    assert!(!show.pass(Duration::from_secs(9)));
    assert_eq!(show.playhead.index(), 3);
    press(&mut show, "ddD");
    assert_eq!(film.frames.iter().position(|frame| frame.has_death), Some(show.playhead.index()));
    press(&mut show, "$> q");
    assert_eq!((show.playhead.index(), show.is_paused, show.is_closed), (0, false, true));
}

#[test]
fn escape_codes_in_a_name_stay_text() {
    let scenario =
        r#"{"game": "club", "attackers": ["elf"], "classes": {"\u001b[2J": {"weapons": ["bow"]}}}"#;
    let film = Film::for_viewer(&Replay::new(&ScenarioBuilder::json(scenario).build().unwrap(), 1)).unwrap();
    assert!(picture(&Show::new(&film), 80, 24).contains(r"\u{1b}[2J"));
}
