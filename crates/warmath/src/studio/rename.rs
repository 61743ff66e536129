//! Gives a row another name, wherever it is named.

use super::document::{Document, is_own, path};
use crate::games::armies::lineup::{Renaming, written_name};
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Node, Rewrite, Value};
use crate::map::RESERVED_LETTERS;
use crate::text::fold;

/// Text under these keys has names within it.
const LINE_UPS: [&str; 4] = ["a", "b", "summon", "attackers"];
/// By section: the keys under which a text is the name of one of its rows.
const REFERENCES: [(&str, &[&str]); 4] = [
    ("units", &["pool", "order", "from"]),
    ("weapons", &["holds", "weapons"]),
    ("creatures", &["creature"]),
    ("items", &["item"]),
];

impl<'a> Document<'a> {
    pub(super) fn with_renamed(&self, section: &[String], old: &str, new: &str) -> Result<String, Error> {
        let (table, new) = (self.get(section), new.trim());
        if !table.and_then(|table| table.entry(old)).is_some_and(self.defines(&section[section.len() - 1])) {
            let help = format!("add a row, and make `{old}` its base");
            return Err(Error::new(format!("`{old}` is built in, and keeps its name"), help));
        }
        if fold(new).is_empty() {
            return Err(Error::new("a row needs a name", "type one, or remove the row"));
        }
        if fold(new) != fold(old) && table.is_some_and(|table| table.get(new).is_some()) {
            return Err(Error::new(format!("the name `{new}` is taken"), "choose another name"));
        }
        let rewrite = if section[0] == "field" {
            self.relettered(old, new)?
        } else {
            self.following(&section[0], old, new)?
        };
        Ok(rewrite.rename(section, old, new)?.text())
    }

    fn relettered(&self, old: &str, new: &str) -> Result<Rewrite<'a>, Error> {
        let is_free = |letter: &char| !RESERVED_LETTERS.contains(letter) && !",;".contains(*letter);
        let Some(letter) = new.to_lowercase().parse::<char>().ok().filter(is_free) else {
            let help = "type one letter other than a, b, # and the point; its name goes in the next column";
            return Err(Error::new("a terrain goes by its letter on the map", help));
        };
        let mut rows = self.letters();
        rows.iter_mut()
            .flatten()
            .filter(|cell| fold(&cell.to_string()) == fold(old))
            .for_each(|cell| *cell = letter);
        if rows.is_empty() { self.rewrite() } else { self.with_map(rows) }
    }

    /// With the new name in armies, pools, bases and their like.
    fn following(&self, section: &str, old: &str, new: &str) -> Result<Rewrite<'a>, Error> {
        let (units, weapons) = (&self.names(&self.sections()[0].0[0]), &self.names("weapons"));
        let mut names = self.names(section);
        names.insert(fold(new), new.to_owned());
        let written = if section == "classes" { new.to_owned() } else { written_name(new, &names) };
        let renaming = Renaming { units, weapons, is_of_weapon: section == "weapons", old, new: &written };
        let follows = |path: &KeyPath, text: &str| {
            let key = fold(path.iter().rfind(|part| part.parse::<usize>().is_err())?);
            if LINE_UPS.contains(&&*key) || fold(&path[0]) == "armies" {
                let is_named_army = self.get(&["armies", text]).is_some() && !units.contains_key(&fold(text));
                return Some(renaming.applied_to(text)).filter(|changed| changed != text && !is_named_army);
            }
            let refers = REFERENCES.iter().any(|(own, keys)| *own == section && keys.contains(&&*key));
            ((refers || key == "base" && fold(&path[0]) == section) && fold(text) == fold(old))
                .then(|| new.to_owned())
        };
        let mut texts = Vec::new();
        own_texts(&self.root, Vec::new(), &mut texts);
        let values =
            texts.into_iter().filter_map(|(path, text)| Some((path.clone(), follows(&path, text)?.into())));
        let names_taker =
            |item: &Node| section == "creatures" && item.entry(old).is_some_and(|taker| is_own(&taker.place));
        let mut items = self.root.section("items").filter(|item| names_taker(&item.node));
        items.try_fold(self.rewrite()?.set(values)?, |rewrite, item| {
            rewrite.rename(&path(&["items", &item.key]), old, new)
        })
    }
}

fn own_texts<'a>(node: &'a Node, path: KeyPath, found: &mut Vec<(KeyPath, &'a str)>) {
    let under = |part: String| [&path[..], &[part]].concat();
    match &node.value {
        Value::Text(text) if is_own(&node.place) => found.push((path, text)),
        Value::List(items) => {
            items.iter().enumerate().for_each(|(at, item)| own_texts(item, under(at.to_string()), found))
        }
        _ => node.entries().for_each(|entry| own_texts(&entry.node, under(entry.key.clone()), found)),
    }
}
