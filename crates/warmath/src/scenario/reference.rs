//! Holds `docs/keys.md` to the shapes. `UPDATE_DOCS=1 cargo test` writes it anew.

use std::fmt::Write;

use super::{GameKind, form};
use crate::input::document::{Key, Shape};

fn rows(page: &mut String, prefix: &str, keys: &[Key]) {
    for key in keys {
        let path = format!("{prefix}{}", key.name);
        writeln!(page, "| `{path}` | {} | {} |", key.shape.describe(), key.about).unwrap();
        nested(page, &format!("{path}."), &key.shape);
    }
}

fn nested(page: &mut String, prefix: &str, shape: &Shape) {
    rows(page, prefix, shape.keys());
    match shape {
        Shape::Open(_, rest) => rows(page, prefix, std::slice::from_ref(rest)),
        Shape::List(item) => nested(page, &format!("{prefix}N."), item),
        Shape::Either(shapes) => shapes.iter().for_each(|shape| nested(page, prefix, shape)),
        _ => {}
    }
}

#[test]
fn the_key_reference_is_current() {
    let mut page = "# Every key\n\nWords in capitals stand for names that you choose, and `N` for a position in a list, \
        counted from 0.\nA list of one may be written as its item alone. `warmath rules GAME` shows the defaults.\n"
        .to_owned();
    let games = GameKind::ALL.map(|game| (format!("`game = \"{game}\"`"), game.keys()));
    for (title, keys) in [("Any game".to_owned(), form::COMMON)].into_iter().chain(games) {
        write!(page, "\n## {title}\n\n| Key | Value | Meaning |\n|---|---|---|\n").unwrap();
        rows(&mut page, "", keys);
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/keys.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), page);
}
