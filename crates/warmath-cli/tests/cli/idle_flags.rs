//! A flag that does nothing says so.

use crate::support::*;

#[test]
fn a_flag_that_does_nothing_gives_a_warning_and_the_same_result() {
    let folder = Folder::new();
    folder.run("run skirmish --seed 1 --every 10 --save coarse.replay").text();
    for (command, flag, warning) in [
        ("run skirmish --seed 1 --csv", "--every 5", "--every does nothing"),
        ("run skirmish --seed 1 --json", "--every 5", "--every does nothing"),
        ("run skirmish --seed 1 --quiet", "--every 5", "--every does nothing"),
        ("replay coarse.replay --quiet --save again.replay", "--every 5", "once in 10"),
        ("dice d6", "--seed 1", "--roll"),
        ("fight Knight Warrior --seed 1 --set rounds=2", "--rounds 1", "--rounds does nothing"),
        ("fight Knight Warrior --seed 1 --set mode=duel", "--mode straight", "--mode does nothing"),
        ("run skirmish --seed 1 --set mode=column", "--mode straight", "--mode does nothing"),
        ("world --seed 1 --days 1 -q --set creatures.Orc.count=2", "--orcs 9", "--orcs does nothing"),
    ] {
        let [without, with] = [command, &format!("{command} {flag}")].map(|command| folder.run(command));
        assert!(!without.stderr.contains("warning"), "{command}: {}", without.stderr);
        assert_mentions(&with.stderr, &["warning", warning]);
        assert_eq!(with.text(), without.text());
    }
    assert_mentions(&folder.run("replay coarse.replay --blows").stderr, &["--blows", "once in 10"]);
}

#[test]
fn a_flag_that_does_something_gives_none() {
    for command in [
        "run skirmish --seed 1 --every 5",
        "run skirmish --seed 1 --every 5 --csv --save b.replay",
        "fight Knight Warrior --rounds 1 --set mode=duel",
        "dice d6 --roll --seed 1",
    ] {
        let ran = run(command);
        assert!(ran.code == Some(0) && !ran.stderr.contains("warning"), "{command}: {}", ran.stderr);
    }
}

#[test]
fn doubtful_dice_are_warned_of_on_standard_error() {
    for flags in ["--json", "--json --roll --seed 1"] {
        let ran = run(&format!("dice 2d6!kh1 {flags}"));
        assert_mentions(&ran.stderr, &["warning", "`x`", "`!!`"]);
        assert_eq!(ran.json()["dice"], "2d6!kh1");
    }
}
