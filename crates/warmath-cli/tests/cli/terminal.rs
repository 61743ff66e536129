//! Colour, pipes and users' text.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let folder = Folder::new();
        let mut command = folder.command("fight Knight Warrior");
        Ran::of(command.envs(variables.iter().map(|name| (name, "1")))).text().contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    for arguments in [["fight", "9000 Knight", "9000 Knight", "--blows"], ["dice", "d6", "--roll", "900000"]]
    {
        let mut child = Command::new(PROGRAM)
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0));
        assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
    }
}

#[test]
fn control_codes_in_a_file_do_not_reach_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "bell.toml",
        "game = 'world'\n[creatures.\"imp\\u0007\\u001b]0;x\"]\nbase = 'orc'\ncount = 60",
    );
    folder.write("bell.txt", "elf\nimp\u{7}\u{1b}]0;x");
    for arguments in ["run bell.toml --blows", "rules bell.toml", "club bell.txt"] {
        let ran = Ran::of(folder.command(arguments).env("CLICOLOR_FORCE", "1"));
        let shown = ran.stdout + &ran.stderr;
        assert!(
            shown.contains("imp") && !shown.contains('\u{7}') && !shown.contains("\u{1b}]"),
            "{arguments}"
        );
    }
}

#[test]
fn a_spreadsheet_that_is_written_out_holds_no_formula() {
    let sheet = run("rules --csv --set \"units.Knight.about='=1+1'\" --set units.Knight.attack=-d6+9").text();
    assert_mentions(&sheet, &["'=1+1", "'-d6+9"]);
}
