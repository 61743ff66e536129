//! Runs the manual. Each page has a folder of its own, and its fenced blocks are taken in order.
//!
//! - A block marked `toml file=NAME` (or `csv`, `json`, `text`) is written to NAME.
//! - In a `console` block each line `$ warmath ...` is run. The lines below it must match its standard
//!   output followed by its standard error, where `...` stands for any lines. With none, it must succeed.
//!   A closing `> NAME` saves standard output, as in a shell.
//! - Other blocks are left alone.
//!
//! `UPDATE_DOCS=1 cargo test` rewrites the output in console blocks that have no `...`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::Folder;

const PROMPT: &str = "$ warmath ";
const FENCE: &str = "```";
const GAP: &str = "...";

struct Page {
    folder: Folder,
    is_updating: bool,
    /// The page as it should be.
    lines: Vec<String>,
    faults: Vec<String>,
}

impl Page {
    fn follow(text: &str, is_updating: bool) -> Self {
        let mut page = Self { folder: Folder::new(), is_updating, lines: Vec::new(), faults: Vec::new() };
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            page.lines.push(line.to_owned());
            if let Some(info) = line.strip_prefix(FENCE) {
                page.block(info, &lines.by_ref().take_while(|line| *line != FENCE).collect::<Vec<_>>());
                page.lines.push(FENCE.to_owned());
            }
        }
        page
    }

    fn block(&mut self, info: &str, body: &[&str]) {
        if info == "console" {
            let may_rewrite = self.is_updating && !body.contains(&GAP);
            for exchange in body.chunk_by(|_, next| !next.starts_with("$ ")) {
                self.exchange(exchange[0], &exchange[1..], may_rewrite);
            }
            return;
        }
        if let Some((_, name)) = info.split_once(" file=") {
            self.folder.write(name, &(body.join("\n") + "\n"));
        }
        self.lines.extend(body.iter().map(|line| line.to_string()));
    }

    fn exchange(&mut self, command: &str, below: &[&str], may_rewrite: bool) {
        let (expected, blanks) =
            below.split_at(below.iter().rposition(|line| !line.is_empty()).map_or(0, |at| at + 1));
        let Some(arguments) = command.strip_prefix(PROMPT) else {
            self.faults.push(format!("`{command}` is no warmath command; put it in an `sh` block"));
            return self.lines.extend([command].iter().chain(below).map(|line| line.to_string()));
        };
        let (succeeded, output) = self.run(arguments);
        let actual: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
        let is_rewritten = may_rewrite && !expected.is_empty();
        if !is_rewritten && !(if expected.is_empty() { succeeded } else { matches(expected, &actual) }) {
            self.faults.push(format!("{command}\n{output}"));
        }
        let shown = if is_rewritten { &actual } else { expected };
        self.lines.extend([command].iter().chain(shown).chain(blanks).map(|line| line.to_string()));
    }

    fn run(&self, arguments: &str) -> (bool, String) {
        let redirection = arguments.rsplit_once(" > ").filter(|(_, name)| !name.contains([' ', '"', '\'']));
        let mut ran = self.folder.run(redirection.map_or(arguments, |(arguments, _)| arguments));
        if let Some((_, name)) = redirection {
            self.folder.write(name, &std::mem::take(&mut ran.stdout));
        }
        (ran.code == Some(0), ran.stdout + &ran.stderr)
    }
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        [GAP, rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(&line.trim_end()) && matches(rest, &actual[1..]),
    }
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let is_page =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|extension| extension == "md");
    manual.chain([root.join("README.md")]).filter(is_page).collect()
}

#[test]
fn the_files_and_commands_of_the_manual_work_as_shown() {
    let (is_updating, mut faults) = (env::var_os("UPDATE_DOCS").is_some(), Vec::new());
    for path in pages() {
        let page = Page::follow(&fs::read_to_string(&path).unwrap(), is_updating);
        if is_updating {
            fs::write(&path, page.lines.join("\n") + "\n").unwrap();
        }
        faults.extend(
            page.faults.iter().map(|fault| format!("{}: {fault}", path.file_name().unwrap().display())),
        );
    }
    assert!(faults.is_empty(), "the manual shows something else for these:\n\n{}", faults.join("\n"));
}

#[test]
fn a_page_that_is_wrong_is_caught_and_can_be_rewritten() {
    let page = |body: &str, is_updating| Page::follow(&format!("```console\n{body}\n```"), is_updating);
    assert!(
        page("$ warmath dice d2\n...\nd2: from 1 to 2, mean 1.5, standard deviation 0.5.", false)
            .faults
            .is_empty()
    );
    for wrong in
        ["$ warmath dice d0", "$ warmath dice d2\n...\nd2: a coin.", "$ warmath dice d2\nold", "$ ls"]
    {
        assert_eq!(page(wrong, false).faults.len(), 1, "{wrong}");
    }
    assert!(page("$ warmath dice d2 --quiet\nold", true).lines[2].starts_with("d2: from 1"));
}
