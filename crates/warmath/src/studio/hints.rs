//! Completion, and help on hover. Both follow the shapes that check a scenario.

use serde::Serialize;

use super::document::{Document, path};
use super::fault::{to_byte, to_utf16};
use super::spot::{Spot, spot};
use crate::games::armies::lineup::written_name;
use crate::input::document::{Node, Shape, to_json};
use crate::scenario::{Pack, dotted, shape};
use crate::text::fold;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completions {
    /// Where the word begins that they complete.
    pub from: usize,
    pub options: Vec<Completion>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completion {
    pub label: String,
    pub about: String,
    /// What is written for it.
    pub text: String,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Help {
    pub span: (usize, usize),
    pub title: String,
    pub lines: Vec<String>,
}

/// `at` is in UTF-16 units, as are all offsets that are given back.
pub fn complete(text: &str, at: usize) -> Option<Completions> {
    let at = to_byte(text, at);
    let spot = spot(text, at)?;
    let readable = readable(text, at);
    let document = Document::read(&readable).ok()?;
    let options = if spot.is_value { document.values_at(&spot) } else { document.keys_at(&spot) };
    let option = |(label, about): (String, String)| {
        let is_bare = spot.is_quoted || ["true", "false"].contains(&&*label);
        let text = match spot.is_value {
            _ if is_bare => label.replace('"', "\\\""),
            true => toml_edit::Value::from(&label).to_string(),
            false => dotted(&[&label]),
        };
        Completion { label, about, text }
    };
    Some(Completions {
        from: to_utf16(text, spot.word.start),
        options: options.into_iter().map(option).collect(),
    })
}

pub fn help(text: &str, at: usize) -> Option<Help> {
    let at = to_byte(text, at);
    let spot = spot(text, at).filter(|spot| !spot.word.is_empty())?;
    let (word, readable) = (&text[spot.word.clone()], readable(text, at));
    let document = Document::read(&readable).ok()?;
    let sections =
        ["abilities", "stats", "units", "weapons", "creatures", "items", "classes", "armies", "vars"];
    let defined = sections.iter().find_map(|section| document.get(&[section, word]));
    let key = document.key(&[spot.path.clone(), path(&[word])].concat()).filter(|_| !spot.is_value);
    let lines = match (key, defined) {
        (Some(key), defined) if defined.is_none() || fold(key.name) == fold(word) => {
            vec![key.about.to_owned(), format!("It is {}.", key.shape.describe())]
        }
        (_, defined) => vec![summary(defined?)],
    };
    Some(Help {
        span: [spot.word.start, spot.word.end].map(|at| to_utf16(text, at)).into(),
        title: word.to_owned(),
        lines,
    })
}

/// The line that is being typed is seldom TOML yet. Failing the rest, the part above it tells the game.
fn readable(text: &str, at: usize) -> String {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    let tries = [text.to_owned(), [&text[..start], &text[end..]].concat(), text[..start].to_owned()];
    tries.into_iter().find(|text| Document::read(text).is_ok()).unwrap_or_default()
}

/// What a definition says of itself, or else its figures.
fn summary(node: &Node) -> String {
    let figure = |value: &Node| value.as_text().map_or_else(|| to_json(value).to_string(), str::to_owned);
    let figures = || {
        node.entries()
            .map(|entry| format!("{} {}", entry.key, figure(&entry.node)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    node.text("about")
        .map(str::to_owned)
        .unwrap_or_else(|| if node.entries().next().is_some() { figures() } else { figure(node) })
}

impl Document<'_> {
    fn forms_at(&self, path: &[String]) -> Vec<Shape> {
        let shape =
            if path.is_empty() { Some(shape(self.game)) } else { self.key(path).map(|key| key.shape) };
        shape.map(Shape::forms).unwrap_or_default()
    }

    fn keys_at(&self, spot: &Spot) -> Vec<(String, String)> {
        let forms = self.forms_at(&spot.path);
        let fixed = forms.iter().flat_map(Shape::keys).map(|key| (key.name, key.about));
        let placeholder = forms.iter().find_map(Shape::named).map_or("", |key| key.name);
        let own =
            fixed.chain(self.names_for(placeholder)).map(|(name, about)| (name.to_owned(), about.to_owned()));
        let defined =
            self.get(&spot.path).filter(|_| placeholder == "NAME").into_iter().flat_map(Node::entries);
        let mut keys = indexmap::IndexMap::new();
        for (name, about) in own.chain(defined.map(|entry| (entry.key.clone(), summary(&entry.node)))) {
            keys.entry(name).or_insert(about);
        }
        keys.into_iter().collect()
    }

    fn values_at(&self, spot: &Spot) -> Vec<(String, String)> {
        let (first, last) =
            (spot.path.first().map_or("", String::as_str), spot.path.last().map_or("", String::as_str));
        let is_army = ["a", "b", "summon"].contains(&last) || first == "armies";
        let sections: &[&str] = match last {
            _ if is_army => &["units", "weapons"],
            "pool" => &["units"],
            "holds" | "weapons" => &["weapons"],
            "attackers" => &["classes"],
            "creature" => &["creatures"],
            "item" => &["items"],
            "formation" => &["formations"],
            "base" => &[first],
            _ => &[],
        };
        let names = sections.iter().flat_map(|section| {
            let names = self.names(section);
            self.root.section(section).map(move |entry| {
                (
                    if is_army { written_name(&entry.key, &names) } else { entry.key.clone() },
                    summary(&entry.node),
                )
            })
        });
        let words =
            self.forms_at(&spot.path).into_iter().flat_map(super::cells::choices).map(|word| (word, ""));
        let packs = Pack::all().iter().filter(|_| last == "rules").map(|pack| (pack.name(), pack.about()));
        words.chain(packs).map(|(word, about)| (word.to_owned(), about.to_owned())).chain(names).collect()
    }
}
