//! Output files: their links and owners, and what a failed or interrupted write leaves.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::*;

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn two_outputs_cannot_be_one_file_by_any_name() {
    let folder = Folder::new();
    folder.write("sub/other", "");
    symlink("o.x", folder.path("link")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    for page in ["o.x", "./o.x", "sub/../o.x", "link", "here/o.x"] {
        let ran = folder.run(&format!("fight Knight Warrior --save o.x --html {page}"));
        assert_mentions(&ran.refusal(), &["the same file"]);
    }
    assert!(!folder.path("o.x").exists());
}

#[test]
fn a_link_to_nothing_is_written_through() {
    let folder = Folder::new();
    folder.write("sub/other", "");
    symlink("sub/second", folder.path("first")).unwrap();
    symlink("gone.html", folder.path("sub/second")).unwrap();
    symlink("loop", folder.path("loop")).unwrap();
    folder.run("dice d6 --html first").text();
    assert!(folder.path("first").is_symlink() && folder.path("sub/gone.html").is_file());
    assert_mentions(&folder.run("dice d6 --html loop").refusal(), &["cannot write `loop`"]);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_permissions_and_tells_of_hard_links() {
    let folder = Folder::new();
    let page = folder.write("page.html", "old").path("page.html");
    fs::set_permissions(&page, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anybody else it stays their own.
    let _ = chown(&page, Some(1234), Some(5678));
    fs::hard_link(&page, folder.path("twin.html")).unwrap();
    let access = || page.metadata().map(|found| (found.uid(), found.gid(), found.mode())).unwrap();
    let before = access();
    assert_mentions(&folder.run("dice d6 --html page.html").stderr, &["hard links"]);
    assert_eq!(access(), before);
    assert_ne!(fs::read_to_string(&page).unwrap(), "old");
}

#[test]
fn a_starter_that_cannot_be_written_leaves_no_file() {
    let folder = Folder::new();
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(folder.path("")).args(["-c", "ulimit -f 0; exec \"$0\" new n.toml", PROGRAM]);
    let ran = Ran::of(&mut shell);
    assert_mentions(&ran.stderr, &["cannot write `n.toml`"]);
    assert_eq!((ran.code, names(&folder)), (Some(1), vec![]));
    folder.run("new n.toml").text();
}

#[test]
fn a_signal_after_a_write_still_ends_the_program() {
    let folder = Folder::new();
    let mut child = Command::new(PROGRAM)
        .current_dir(folder.path(""))
        .args(["fight", "900 Knight", "900 Knight", "--blows", "--save", "b.replay"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // Nobody reads the commentary, so the program cannot end by itself. The signal comes during or after the write.
    while !folder.path("b.replay").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(names(&folder), ["b.replay"]);
}
