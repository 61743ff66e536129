//! Writes settings into TOML text, and keeps its comments and layout.

use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::Settings;
use crate::diagnostic::Error;
use crate::document::end_of_pair;
use crate::scenario::key_parts;
use crate::text::fold;

pub(super) fn patched(toml: &str, settings: &Settings) -> Result<String, Error> {
    let (mark, body) = toml.split_at(toml.len() - toml.trim_start_matches('\u{feff}').len());
    let not_toml = |error: toml_edit::TomlError| {
        Error::new(format!("this is not TOML: {}", error.message()), "only TOML scenarios can be written to")
    };
    let mut document: DocumentMut = body.parse().map_err(not_toml)?;
    for (key, value) in settings.iter() {
        let value = value.parse().unwrap_or_else(|_| Value::from(value));
        let unreachable =
            || Error::new(format!("`{key}` cannot be written into this file"), "apply the patch by hand");
        write(document.as_item_mut(), &key_parts(key), value).ok_or_else(unreachable)?;
    }
    let text = document.to_string();
    Ok(mark.to_owned()
        + &if toml.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
}

fn write(item: &mut Item, parts: &[&str], mut value: Value) -> Option<()> {
    let [part, rest @ ..] = parts else {
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        return Some(());
    };
    let is_inline = item.is_inline_table();
    let Some(table) = item.as_table_like_mut() else {
        let position = end_of_pair(&fold(part)).or(part.parse().ok())?;
        if let Some(single) = item.as_value().filter(|value| !value.is_array()) {
            let both = Array::from_iter([0, 1].map(|_| single.clone().decorated("", "")));
            write(item, &[], format_array(both))?;
        }
        return write(item.get_mut(position)?, rest, value);
    };
    let key = table.iter().map(|(key, _)| key).find(|key| fold(key) == fold(part)).unwrap_or(part).to_owned();
    if !table.contains_key(&key) && !rest.is_empty() {
        let mut inner = Table::new();
        inner.set_implicit(true);
        inner.set_dotted(table.is_dotted() || end_of_pair(&fold(rest[0])).is_some());
        table.insert(
            &key,
            if is_inline { Item::Value(inner.into_inline_table().into()) } else { Item::Table(inner) },
        );
    }
    write(table.entry(&key).or_insert(Item::None), rest, value)
}

fn format_array(mut array: Array) -> Value {
    array.fmt();
    array.into()
}
