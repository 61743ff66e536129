//! `--timeline`.

use std::fs;

use crate::support::*;

/// Runs a command with the flag, and reads the file.
fn timeline(folder: &Folder, command: &str) -> String {
    folder.run(&format!("{command} --timeline t.csv")).text();
    fs::read_to_string(folder.path("t.csv")).unwrap()
}

#[test]
fn every_command_that_plays_writes_one_and_prints_the_same() {
    let folder = Folder::new();
    folder.write("attackers.txt", "elf\nwarrior\n");
    for (command, first_row) in [
        ("fight '2 Knight' Warrior", "0,a,Knight,2,100,"),
        ("run dice-duel", "0,a,Rogue,1,"),
        ("club attackers.txt", "0,attackers,elf,1,"),
        ("world --days 30", "0,orcs,orc,50,"),
    ] {
        let command = format!("{command} --seed 1 --json --save battle.replay");
        let csv = timeline(&folder, &command);
        assert!(csv.starts_with(&format!("round,side,kind,alive,health,hordes\n{first_row}")), "{csv}");
        assert_eq!(timeline(&folder, "replay battle.replay"), csv);
        assert_eq!(folder.run(&format!("{command} --timeline t.csv")).text(), folder.run(&command).text());
    }
}

#[test]
fn that_of_odds_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for scenario in ["summoner --runs 700", "middle-earth --runs 40"] {
        let [one, three] =
            [1, 3].map(|threads| timeline(&folder, &format!("odds {scenario} --seed 1 --threads {threads}")));
        assert!(one.starts_with("round,side,kind,alive,alive_low,alive_high,health,") && one == three);
    }
}

#[test]
fn every_thins_it_without_a_warning() {
    let folder = Folder::new();
    let ran = folder.run("fight Knight Warrior -q --every 5 --timeline t.csv");
    assert_eq!(ran.stderr, "");
    let csv = fs::read_to_string(folder.path("t.csv")).unwrap();
    assert_eq!(csv.lines().skip(1).map(|line| &line[..1]).collect::<String>(), "005588");
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.write("duel.toml", "a = 'Knight'\nb = 'Warrior(attack=d9)'");
    for command in ["run duel.toml", "odds duel.toml --runs 1000000000000"] {
        for (flags, reason) in [
            ("--timeline duel.toml", "this command reads it"),
            ("--timeline nowhere/t.csv", "does not exist"),
            ("--timeline t --html ./t", "--html and --timeline name the same file"),
        ] {
            assert_mentions(&folder.run(&format!("{command} {flags}")).refusal(), &[reason]);
        }
    }
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    folder.write("club.toml", "game = 'club'\nattackers = ['elf']\n[classes.'=1+1,x']\nweapons = ['bow']");
    for command in ["run club.toml", "odds club.toml --runs 5"] {
        assert_mentions(&timeline(&folder, command), &["0,defenders,\"'=1+1,x\","]);
    }
}
