//! Changes TOML text, and keeps its comments and layout. Keys are found in any spelling.

mod cut;
mod insert;

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Key, Value};

use super::end_of_pair;
use crate::input::diagnostic::Error;
use crate::text::{fold, folded_letters};

/// The parts of a dotted key. A number is a position in a list.
pub(crate) type KeyPath = Vec<String>;

/// Printing a document gathers its dotted keys, so whatever can be is changed in the text itself.
pub(crate) struct Rewrite<'a> {
    byte_order_mark: &'a str,
    document: Document<String>,
}

impl<'a> Rewrite<'a> {
    pub fn of(toml: &'a str) -> Result<Self, Error> {
        let (byte_order_mark, body) = toml.split_at(toml.len() - toml.trim_start_matches('\u{feff}').len());
        Ok(Self { byte_order_mark, document: parse(body.to_owned())? })
    }

    pub fn text(&self) -> String {
        self.byte_order_mark.to_owned() + self.document.raw()
    }

    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Item> {
        let mut parts = path.iter().map(AsRef::as_ref);
        parts.try_fold(self.document.as_item(), |item, part| match item.as_table_like() {
            Some(table) => {
                table.get(part).or_else(|| Some(table.iter().find(|own| is_alike(own.0, part))?.1))
            }
            None => item.get(position(part)?),
        })
    }

    pub fn set(self, values: impl IntoIterator<Item = (KeyPath, Value)>) -> Result<Self, Error> {
        let (mut replaced, mut others) = (Vec::<(Range<usize>, String)>::new(), Vec::new());
        for (path, value) in values {
            let span = self.get(&path).and_then(|item| item.as_value()?.span());
            let is_free = |span: &Range<usize>| {
                replaced.iter().all(|(other, _)| other.end <= span.start || span.end <= other.start)
            };
            match span.filter(is_free) {
                Some(span) => replaced.push((span, value.to_string())),
                None => others.push((path, value)),
            }
        }
        let rewrite = self.spliced(replaced)?;
        if others.is_empty() {
            return Ok(rewrite);
        }
        rewrite.printed(|document| {
            others.into_iter().try_for_each(|(path, value)| {
                insert::write(document.as_item_mut(), &path, value).ok_or_else(|| unreachable(&path))
            })
        })
    }

    /// Adds to the end of a list, which is begun if there is none.
    pub fn push(self, path: &[String], items: Vec<Value>) -> Result<Self, Error> {
        let rewrite = match self.get(path) {
            _ if items.is_empty() => return Ok(self),
            Some(_) => self,
            None => self.set([(path.to_vec(), Value::Array(toml_edit::Array::new()))])?,
        };
        rewrite.printed(|document| {
            let list = insert::find(document.as_item_mut(), path);
            list.and_then(|list| insert::push(list, items)).ok_or_else(|| unreachable(path))
        })
    }

    /// Those that the text lacks are passed over.
    pub fn remove(self, paths: &[KeyPath]) -> Result<Self, Error> {
        let items = paths.iter().filter_map(|path| self.get(path));
        let spans = cut::spans(self.document.raw(), items);
        self.spliced(spans.into_iter().map(|span| (span, String::new())).collect())
    }

    /// Gives a key of the table at `path` another name, in the same place.
    pub fn rename(self, path: &[String], old: &str, new: &str) -> Result<Self, Error> {
        self.printed(|document| {
            let table = insert::find(document.as_item_mut(), path).and_then(Item::as_table_like_mut);
            let table = table.ok_or_else(|| unreachable(path))?;
            let entries = table.iter().filter_map(|(key, _)| table.get_key_value(key));
            let entries: Vec<(Key, Item)> = entries.map(|(key, item)| (key.clone(), item.clone())).collect();
            table.clear();
            for (mut key, item) in entries {
                if is_alike(key.get(), old) {
                    let decors = (key.leaf_decor().clone(), key.dotted_decor().clone());
                    key = Key::new(new).with_leaf_decor(decors.0).with_dotted_decor(decors.1);
                }
                table.entry_format(&key).or_insert(item);
            }
            Ok(())
        })
    }

    /// Spans that overlap are cut out together.
    fn spliced(self, mut changes: Vec<(Range<usize>, String)>) -> Result<Self, Error> {
        if changes.is_empty() {
            return Ok(self);
        }
        changes.sort_by_key(|(span, _)| span.start);
        let (old, mut new, mut done) = (self.document.raw(), String::new(), 0);
        for (span, text) in changes {
            new.extend([&old[done..span.start.max(done)], &text]);
            done = done.max(span.end);
        }
        Ok(Self { document: parse(new + &old[done..])?, ..self })
    }

    fn printed(self, change: impl FnOnce(&mut DocumentMut) -> Result<(), Error>) -> Result<Self, Error> {
        let has_carriage_returns = self.document.raw().contains("\r\n");
        let mut document = self.document.into_mut();
        change(&mut document)?;
        let mut text = document.to_string();
        if has_carriage_returns {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Ok(Self { byte_order_mark: self.byte_order_mark, document: parse(text)? })
    }
}

fn parse(text: String) -> Result<Document<String>, Error> {
    Document::parse(text).map_err(|error| {
        Error::new(format!("this is not TOML: {}", error.message()), "only TOML scenarios can be written to")
    })
}

fn is_alike(one: &str, other: &str) -> bool {
    folded_letters(one).eq(folded_letters(other))
}

fn position(part: &str) -> Option<usize> {
    end_of_pair(&fold(part)).or(part.parse().ok())
}

fn unreachable(path: &[String]) -> Error {
    Error::new(format!("`{}` cannot be written into this file", path.join(".")), "make the change by hand")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(key: &str) -> KeyPath {
        key.split('.').map(str::to_owned).collect()
    }

    fn without(toml: &str, keys: &[&str]) -> String {
        let paths: Vec<KeyPath> = keys.iter().map(|key| path(key)).collect();
        Rewrite::of(toml).unwrap().remove(&paths).unwrap().text()
    }

    #[test]
    fn what_is_removed_leaves_its_comments_and_no_gap() {
        for (toml, keys, left) in [
            ("# top\na = 1\nb = 2\n", &["a"][..], "# top\nb = 2\n"),
            ("a = 1 # why\nb = 2", &["a", "b"], "# why\n"),
            ("x = { a = 1, b = 2, c = 3 }\n", &["x.a", "x.c"], "x = { b = 2 }\n"),
            ("x = { a.b = 1, c = 2 }\n", &["x.a"], "x = { c = 2 }\n"),
            ("x = [\n  1, # one\n  2,\n  3,\n]\n", &["x.1"], "x = [\n  1, # one\n  3,\n]\n"),
            ("x = [1, 2, 3]\n", &["x.1", "x.2"], "x = [1, ]\n"),
            ("[u.A]\nh = 1\n[u.B]\nh = 2\n[u.A.g]\nd = 1\n", &["u.a"], "[u.B]\nh = 2\n"),
            ("[[p]]\nat = 1\n\n[[p]]\nat = 2\n", &["p.1"], "[[p]]\nat = 1\n"),
            ("[u]\nA.h = 1\nB.h = 2\nA.d = 3\n", &["u.A", "u.C"], "[u]\nB.h = 2\n"),
        ] {
            assert_eq!(without(toml, keys), left);
        }
    }

    #[test]
    fn a_new_table_is_written_like_its_neighbours() {
        for (toml, written) in [
            ("[u]\nA = { h = 1 }\n", "[u]\nA = { h = 1, d = 2 }\nB = { d = 2 }\n"),
            ("[u]\nA.h = 1\n", "[u]\nA.h = 1\nA.d = 2\nB.d = 2\n"),
            ("[u.A]\nh = 1\n", "[u.A]\nh = 1\nd = 2\n\n[u.B]\nd = 2\n"),
        ] {
            let values = ["u.A.d", "u.B.d"].map(|key| (path(key), Value::from(2)));
            assert_eq!(Rewrite::of(toml).unwrap().set(values).unwrap().text(), written);
        }
    }

    #[test]
    fn a_renamed_key_keeps_its_place_and_comments() {
        for toml in ["[u]\n# old\n@ = { h = 1 }\nB = { h = 2 }\n", "# old\n[u.@]\nh = 1\n[u.@.g]\n[u.B]\n"] {
            let old = toml.replace('@', "A");
            let renamed = Rewrite::of(&old).unwrap().rename(&path("u"), "a", "Z z").unwrap();
            assert_eq!(renamed.text(), toml.replace('@', "\"Z z\""));
        }
    }
}
