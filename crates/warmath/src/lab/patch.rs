//! Writes settings into TOML text, and keeps its comments and layout.

use toml_edit::{Item, Value};

use super::Settings;
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Rewrite};
use crate::scenario::key_parts;
use crate::text::fold;

/// With `own_defence`, the rules have a `defence` that is not another spelling of `defense`.
pub(super) fn patched(toml: &str, settings: &Settings, own_defence: bool) -> Result<String, Error> {
    let rewrite = Rewrite::of(toml)?;
    let placed = |(key, value): (&str, &str)| -> Result<(KeyPath, Value), Error> {
        refuse_row_of_table(&rewrite, key)?;
        let parts = key_parts(key);
        let respelled = with_other_defence(&parts).filter(|other| !own_defence && has_value(&rewrite, other));
        let path = respelled.unwrap_or(parts).into_iter().map(str::to_owned).collect();
        Ok((path, value.parse().unwrap_or_else(|_| Value::from(value))))
    };
    let values = settings.iter().map(placed).collect::<Result<Vec<_>, _>>()?;
    Ok(rewrite.set(values)?.text())
}

/// A file that has `units = "FILE"` cannot hold keys under `units` too.
fn refuse_row_of_table(rewrite: &Rewrite, key: &str) -> Result<(), Error> {
    match rewrite.get(&["units"]).and_then(Item::as_str).filter(|_| fold(key_parts(key)[0]) == "units") {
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
    Rewrite::of(toml).is_ok_and(|rewrite| has_value(&rewrite, &key_parts(key)))
}

fn has_value(rewrite: &Rewrite, parts: &[&str]) -> bool {
    rewrite.get(parts).is_some_and(Item::is_value)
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
