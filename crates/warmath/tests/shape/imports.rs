//! Holds the source to the direction of imports that `docs/architecture.md` gives.

use std::fs;
use std::path::Path;

/// Lowest first. A module may import only from those in earlier layers.
const LAYERS: [&[&str]; 14] = [
    &["limits", "stamp"],
    &["text", "cursor"],
    &["diagnostic"],
    &["document", "random"],
    &["dice"],
    &["model"],
    &["rules", "map"],
    &["program"],
    &["armies", "world", "club"],
    &["scenario"],
    &["record", "lab"],
    &["pages", "roster"],
    &["bench", "studio"],
    &["lib"],
];

/// Folders that only gather modules, each of which has a layer of its own.
const GROUPS: [&str; 2] = ["input", "games"];

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` has no layer"))
}

fn check(module: &str, path: &Path) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(module, &entry.unwrap().path()));
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return;
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim().starts_with("//"));
    for after in code.flat_map(|line| line.split("crate::").skip(1)) {
        let mut path_parts = after.split(|letter: char| !letter.is_alphanumeric());
        let imported = path_parts.find(|part| !part.is_empty() && !GROUPS.contains(part)).unwrap();
        assert!(
            imported == module || layer(imported) < layer(module),
            "{} imports `{imported}`",
            path.display()
        );
    }
}

fn check_modules_in(folder: &Path) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        match path.file_stem().unwrap().to_str().unwrap() {
            "mod" => {}
            group if GROUPS.contains(&group) => check_modules_in(&path),
            module => check(module, &path),
        }
    }
}

#[test]
fn imports_point_one_way() {
    check_modules_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}
