//! A map in a file of its own.

use std::path::PathBuf;

use crate::input::diagnostic::{Diagnostic, Folder, Place, Source};
use crate::input::document::{Node, Value};
use crate::limits;

const EXTENSIONS: [&str; 4] = [".txt", ".map", ".csv", ".tsv"];

/// The file that `field.map` names, unless it is a map itself. That can have a single row, such as `a..b`.
pub(super) fn path(folder: &Folder, text: &str) -> Option<PathBuf> {
    let is_like_a_path =
        || text.contains('/') || EXTENSIONS.iter().any(|extension| text.to_lowercase().ends_with(extension));
    let path = folder.path.join(text);
    (!text.contains('\n') && (is_like_a_path() || folder.storage.is_file(&path))).then_some(path)
}

/// Puts the text of a map's file in the place of its path, and gives the path.
pub(super) fn read_in(root: &mut Node) -> Result<Option<PathBuf>, Diagnostic> {
    let Some(map) = root.get_mut("field").and_then(|field| field.get_mut("map")) else { return Ok(None) };
    let Some(path) = map.as_text().and_then(|text| path(&map.place.source.folder, text)) else {
        return Ok(None);
    };
    map.value = Value::Faulty;
    let source = Source::read(&map.place.source.folder.storage, &path, limits::SCENARIO_BYTES)
        .map_err(|fault| fault.or_at(&map.place))?;
    // With a line end, it cannot be taken for a path again.
    *map = Node { value: Value::Text(format!("{}\n", source.text.trim_end())), place: Place::whole(source) };
    Ok(Some(path))
}
