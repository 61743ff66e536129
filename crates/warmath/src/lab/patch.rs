//! Writes settings into TOML text, and keeps its comments and layout.

use std::ops::Range;

use toml_edit::{Array, Document, Item, Table, Value};

use super::Settings;
use crate::input::diagnostic::Error;
use crate::input::document::end_of_pair;
use crate::scenario::key_parts;
use crate::text::fold;

/// With `own_defence`, the rules have a `defence` that is not another spelling of `defense`.
pub(super) fn patched(toml: &str, settings: &Settings, own_defence: bool) -> Result<String, Error> {
    let (mark, body) = toml.split_at(toml.len() - toml.trim_start_matches('\u{feff}').len());
    let not_toml = |error: toml_edit::TomlError| {
        Error::new(format!("this is not TOML: {}", error.message()), "only TOML scenarios can be written to")
    };
    let mut document = Document::parse(body.to_owned()).map_err(not_toml)?;
    for (key, value) in settings.iter() {
        let (mut parts, value) = (key_parts(key), value.parse().unwrap_or_else(|_| Value::from(value)));
        refuse_row_of_table(document.as_item(), key)?;
        if let Some(respelled) = with_other_defence(&parts).filter(|_| !own_defence)
            && span_of(document.as_item(), &respelled).is_some()
        {
            parts = respelled;
        }
        let mut text = document.raw().to_owned();
        // Printing a document gathers its dotted keys, so a value that is there is replaced in the text.
        if let Some(span) = span_of(document.as_item(), &parts) {
            text.replace_range(span, &value.to_string());
        } else {
            let unreachable =
                || Error::new(format!("`{key}` cannot be written into this file"), "apply the patch by hand");
            let mut edited = document.into_mut();
            write(edited.as_item_mut(), &parts, value).ok_or_else(unreachable)?;
            text = edited.to_string();
            if toml.contains("\r\n") {
                text = text.replace("\r\n", "\n").replace('\n', "\r\n");
            }
        }
        document = Document::parse(text).map_err(not_toml)?;
    }
    Ok(mark.to_owned() + document.raw())
}

/// A file that has `units = "FILE"` cannot hold keys under `units` too.
fn refuse_row_of_table(root: &Item, key: &str) -> Result<(), Error> {
    let section = root.as_table_like().and_then(|root| root.iter().find(|(name, _)| fold(name) == "units"));
    match section.and_then(|(_, units)| units.as_str()).filter(|_| fold(key_parts(key)[0]) == "units") {
        Some(table) => Err(Error::new(
            format!("`{key}` cannot be written into this file, whose units are in `{table}`"),
            "change the figure in that table, or save the patch as a file and name it in the scenario's `rules`",
        )),
        None => Ok(()),
    }
}

/// The same key in the other spelling, if it is the defense of a unit or a weapon.
fn with_other_defence<'a>(parts: &[&'a str]) -> Option<Vec<&'a str>> {
    let [section, _, .., stat] = parts else { return None };
    let other = match (fold(section).as_str(), fold(stat).as_str()) {
        ("units" | "weapons", "defense") => "defence",
        ("units" | "weapons", "defence") => "defense",
        _ => return None,
    };
    Some([&parts[..parts.len() - 1], &[other]].concat())
}

pub(super) fn has_key(toml: &str, key: &str) -> bool {
    Document::parse(toml).is_ok_and(|document| span_of(document.as_item(), &key_parts(key)).is_some())
}

fn span_of(item: &Item, parts: &[&str]) -> Option<Range<usize>> {
    let [part, rest @ ..] = parts else { return item.as_value()?.span() };
    match item.as_table_like() {
        Some(table) => span_of(table.iter().find(|(key, _)| fold(key) == fold(part))?.1, rest),
        None => span_of(item.get(position(part)?)?, rest),
    }
}

fn position(part: &str) -> Option<usize> {
    end_of_pair(&fold(part)).or(part.parse().ok())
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
        let position = position(part)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    fn with(toml: &str, key: &str) -> String {
        patched(toml, &Settings(vec![(key.to_owned(), "7".to_owned())]), false).unwrap()
    }

    #[test]
    fn only_the_value_changes_however_its_table_is_written() {
        for (toml, key) in [
            ("\u{feff}# é\r\n[units.Ogre]\r\nhealth  = @ # tough\r\n", "units.ogre.health"),
            ("units.'Élan vital'.health = @\nb = 'x'\n", "units.élan_vital.health"),
            ("units = { Ogre = { health = @, attack = 0x10 } }\n", "units.Ogre.health"),
            ("[units]\nOgre = {\n  health = @, # tough\n}\n", "units.Ogre.health"),
            ("[[x.do]]\nheal = 1\n\n[y]\n\n[[x.do]]\nheal = @\n", "x.do.1.heal"),
            ("strength = [ 1, @ ] # range\n", "strength.max"),
            ("[units.\"St. Ives\"]\nhealth = @\n", "units.\"St. Ives\".health"),
            ("about = \"\"\"\r\none\r\ntwo\"\"\"\r\nrounds = @\r\n", "rounds"),
            ("units.A.health = @\n# cheap\nvars.n = 1\nunits.B.health = 2\n", "units.A.health"),
            ("rounds = @", "rounds"),
        ] {
            assert_eq!(with(&toml.replace('@', "3"), key), toml.replace('@', "7"));
        }
    }

    #[test]
    fn one_number_for_a_range_becomes_a_pair_and_line_ends_are_kept() {
        assert_eq!(
            with("# é\r\nstrength = 3 # fixed\r\n", "strength.max"),
            "# é\r\nstrength = [3, 7] # fixed\r\n"
        );
    }

    #[test]
    fn a_new_key_lands_in_its_own_table() {
        for toml in ["", "# only this", "units = {}", "units.Elf.health = 1", "[units.Ogre]\n[vars]\nn = 1"] {
            let written: toml::Table = with(toml, "units.Ogre.health").parse().unwrap();
            assert_eq!(written["units"]["Ogre"]["health"].as_integer(), Some(7), "{toml}");
        }
    }
}
