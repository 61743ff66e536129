//! The entries of an army, or a club's lines of attackers, as they are written.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexMap;

use super::document::{Document, path};
use super::forces::{Order, Squad};
use crate::games::armies::lineup::{entry_spans, named_at, outer_letters, written_name};
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Node, Value};
use crate::model::Side;
use crate::scenario::GameKind;
use crate::text::{counted, fold};

const TIMES: [char; 4] = ['x', 'X', '*', '×'];

/// Each key, and its value as it is written.
type Figures = Vec<(String, String)>;

/// An entry of an army, or a line of attackers.
struct Written<'a> {
    item: usize,
    span: Range<usize>,
    count: u64,
    /// The variable that holds its count.
    variable: Option<&'a str>,
    /// Without its count.
    body: Cow<'a, str>,
}

/// The texts that make up one side.
pub(super) struct Line<'a> {
    document: &'a Document<'a>,
    path: KeyPath,
    node: Option<&'a Node>,
    texts: Vec<&'a str>,
    names: IndexMap<String, String>,
    entries: Vec<Written<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn line(&'a self, side: Side) -> Option<Line<'a>> {
        let (key, section) = match (self.game, side) {
            (GameKind::Armies, _) => (self.game.side_name(side), "units"),
            (GameKind::Club, Side::A) => ("attackers", "classes"),
            _ => return None,
        };
        let (names, node) = (self.names(section), self.root.get(key));
        let name = node.and_then(Node::as_text).filter(|name| !names.contains_key(&fold(name)));
        let named = name.and_then(|name| self.get(&["armies", name]));
        let texts: Vec<&str> = named
            .or(node)
            .iter()
            .flat_map(|node| node.items())
            .map(|item| item.as_text().unwrap_or(""))
            .collect();
        let mut line = Line {
            document: self,
            path: path(&[key]),
            node: node.filter(|_| named.is_none()),
            texts,
            names,
            entries: Vec::new(),
        };
        line.entries =
            line.texts.iter().enumerate().flat_map(|(item, text)| line.entries_of(item, text)).collect();
        Some(line)
    }
}

impl<'a> Line<'a> {
    fn is_army(&self) -> bool {
        self.document.game == GameKind::Armies
    }

    fn entries_of(&self, item: usize, text: &'a str) -> Vec<Written<'a>> {
        let spans = if self.is_army() { entry_spans(text) } else { line_spans(text) };
        let entries = spans.into_iter().map(|span| self.entry(item, text, span));
        // An attacker file may have a title, a header and comments.
        entries.filter(|entry| self.is_army() || named_at(&entry.body, &self.names).is_some()).collect()
    }

    fn entry(&self, item: usize, text: &'a str, span: Range<usize>) -> Written<'a> {
        let whole = &text[span.clone()];
        let name_length = |text: &str| named_at(text, &self.names).map(|(_, length)| length);
        let (count, body) = match count_at(whole).filter(|_| name_length(whole).is_none()) {
            Some(count) => {
                let rest = whole[count.len()..].trim_start();
                let has_sign = name_length(rest).is_none();
                (count, if has_sign { rest.trim_start_matches(TIMES).trim_start() } else { rest }.into())
            }
            None => {
                let later = self.is_army().then(|| later_count(whole, name_length(whole).unwrap_or(0)));
                later.flatten().map_or(("1", whole.into()), |(count, body)| (count, body.into()))
            }
        };
        let variable = variable_in(count);
        let of_variable =
            variable.and_then(|name| self.document.get(&["vars", name])?.as_whole()?.try_into().ok());
        let count = of_variable.or(count.replace([',', '_'], "").parse().ok()).unwrap_or(1);
        Written { item, span, count, variable, body }
    }

    pub fn squads(&self) -> Vec<Squad> {
        let squad = |Written { body, count, .. }: &Written| Squad {
            name: named_at(body, &self.names).map(|(name, _)| name.to_owned()),
            label: body.to_string(),
            count: Some(*count),
            is_armed: self.is_army() && unarmed(body) != body,
            figures: self.own_figures(body).map(|(_, figures)| figures).unwrap_or_default(),
            placed: 0,
        };
        self.entries.iter().map(squad).collect()
    }

    /// Those in brackets after a unit's name, and where they stand or would.
    fn own_figures(&self, body: &str) -> Option<(Range<usize>, Figures)> {
        let (_, start) = named_at(body, &self.names).filter(|_| self.is_army())?;
        let Some(inner) = body[start..].trim_start().strip_prefix('(') else {
            return Some((start..start, Vec::new()));
        };
        let open = body.len() - inner.len();
        let (length, _) = outer_letters(&body[open - 1..]).next()?;
        let inner = inner.get(..length.checked_sub(1)?)?;
        let figure = |span: Range<usize>| {
            inner[span]
                .split_once(['=', ':'])
                .map(|(key, text)| (key.trim().to_owned(), text.trim().to_owned()))
        };
        Some((start..open + length, entry_spans(inner).into_iter().map(figure).collect::<Option<_>>()?))
    }

    fn with_figure(&self, body: &str, key: &str, text: &str) -> Result<String, Error> {
        let unreadable = || Error::new("this squad's figures cannot be read", "change them in the text");
        let (span, mut figures) = self.own_figures(body).ok_or_else(unreadable)?;
        match figures.iter_mut().find(|figure| fold(&figure.0) == fold(key)) {
            Some(figure) => figure.1 = text.trim().to_owned(),
            None => figures.push((key.to_owned(), text.trim().to_owned())),
        }
        let figures: Vec<String> = figures
            .iter()
            .filter(|figure| !figure.1.is_empty())
            .map(|(key, text)| format!("{key}={text}"))
            .collect();
        let brackets = if figures.is_empty() { String::new() } else { format!("({})", figures.join(", ")) };
        Ok([&body[..span.start], &brackets, &body[span.end..]].concat())
    }

    /// The most units that the side can have, if the rules say.
    pub fn slots(&self) -> Option<u64> {
        let slots = self.document.get(&["flow", "slots"]).and_then(Node::as_whole);
        self.document.mode_is("duel").then_some(1).or(slots.map(|slots| slots.max(1) as u64))
    }

    fn check_room(&self, more: u64) -> Result<(), Error> {
        let size = self.entries.iter().fold(more, |size, entry| size.saturating_add(entry.count));
        match self.slots().filter(|&slots| more > 0 && size > slots) {
            Some(slots) => Err(Error::new(
                format!("a side has room for {}", counted(slots, "unit")),
                "take one out first",
            )),
            None => Ok(()),
        }
    }

    /// The whole side as one text, with another count for one squad.
    pub fn text_with_count(&self, at: usize, count: &str) -> String {
        let entry = |(place, entry): (usize, &Written)| {
            if place == at {
                format!("{count} {}", entry.body)
            } else {
                self.texts[entry.item][entry.span.clone()].to_owned()
            }
        };
        self.entries.iter().enumerate().map(entry).collect::<Vec<_>>().join(", ")
    }

    /// None if that squad is no longer there.
    pub fn place_of(&self, at: usize, label: &str) -> Option<usize> {
        (self.entries.get(at)?.body == label).then_some(at)
    }

    pub fn recruit(&self, name: &str) -> Result<String, Error> {
        let (document, written) =
            (self.document, if self.is_army() { written_name(name, &self.names) } else { name.to_owned() });
        if self.slots() == Some(1) {
            return Ok(document.rewrite()?.set([(self.path.clone(), written.into())])?.text());
        }
        self.check_room(1)?;
        let has_order = document.root.get("flow").is_none_or(|flow| !flow.flag("any_order"));
        let is_joined = |&at: &usize| {
            fold(&self.entries[at].body) == fold(&written) && (!has_order || at + 1 == self.entries.len())
        };
        if let Some(at) = (0..self.entries.len()).rfind(is_joined) {
            return self.obey(at, &Order::Grow { by: 1 });
        }
        let Some(last) = self.texts.last() else {
            let value = if self.is_army() { written.into() } else { [written].into_iter().collect() };
            return Ok(document.rewrite()?.set([(self.path.clone(), value)])?.text());
        };
        if !self.is_army() && !last.contains('\n') && !last.is_empty() {
            return Ok(document.rewrite()?.push(&self.path, vec![written.into()])?.text());
        }
        let end = last.trim_end().trim_end_matches([',', ';']).len();
        let between = if end == 0 {
            ""
        } else if self.is_army() {
            ", "
        } else {
            "\n"
        };
        self.changed(vec![(self.texts.len() - 1, end..end, format!("{between}{written}"))])
    }

    pub fn obey(&self, at: usize, order: &Order) -> Result<String, Error> {
        let entry = &self.entries[at];
        self.check_room(order.count_from(entry.count).map_or(0, |count| count.saturating_sub(entry.count)))?;
        let rewritten = |count: u64, body: &str| {
            let count = entry.variable.map_or(count.to_string(), |name| format!("{{{name}}}"));
            let text = if count == "1" { body.to_owned() } else { format!("{count} {body}") };
            self.changed(vec![(entry.item, entry.span.clone(), text)])
        };
        match (order, order.count_from(entry.count), entry.variable) {
            (_, Some(count), Some(name)) => {
                Ok(self.document.rewrite()?.set([(path(&["vars", name]), (count as i64).into())])?.text())
            }
            (_, Some(0), _) => self.changed(vec![(entry.item, self.with_separator(at), String::new())]),
            (_, Some(count), _) => rewritten(count, &entry.body),
            (Order::Arm { weapon }, ..) => rewritten(
                entry.count,
                &format!("{} + {}", entry.body, written_name(weapon, &self.document.names("weapons"))),
            ),
            (Order::Differ { key, text }, ..) => {
                rewritten(entry.count, &self.with_figure(&entry.body, key, text)?)
            }
            (Order::Rewrite { label }, ..) => rewritten(entry.count, label.trim()),
            (&Order::Move { is_forward }, ..) => {
                let other =
                    self.entries.get(if is_forward { at.saturating_sub(1) } else { at + 1 }).unwrap_or(entry);
                let put = |[to, from]: [&Written; 2]| {
                    (to.item, to.span.clone(), self.texts[from.item][from.span.clone()].to_owned())
                };
                self.changed([[entry, other], [other, entry]].map(put).into())
            }
            _ => rewritten(entry.count, unarmed(&entry.body)),
        }
    }

    /// An entry, and what parts it from a neighbour.
    fn with_separator(&self, at: usize) -> Range<usize> {
        let Written { item, span, .. } = &self.entries[at];
        let neighbour =
            |at: Option<usize>| self.entries.get(at?).filter(|other| other.item == *item && self.is_army());
        match (neighbour(at.checked_sub(1)), neighbour(Some(at + 1))) {
            (_, Some(next)) => span.start..next.span.start,
            (Some(last), _) => last.span.end..span.end,
            _ => span.start..span.end + usize::from(self.texts[*item][span.end..].starts_with('\n')),
        }
    }

    /// Each change is an item, a span of it, and what is to stand there.
    fn changed(&self, mut changes: Vec<(usize, Range<usize>, String)>) -> Result<String, Error> {
        let mut texts: Vec<String> = self.texts.iter().map(|&text| text.to_owned()).collect();
        changes.sort_by_key(|(_, span, _)| std::cmp::Reverse(span.start));
        changes.iter().for_each(|(item, span, text)| texts[*item].replace_range(span.clone(), text));
        let rewrite = self.document.rewrite()?;
        if !self.node.is_some_and(|node| matches!(node.value, Value::List(_))) {
            return Ok(rewrite.set([(self.path.clone(), texts.join(", ").into())])?.text());
        }
        let at = |item: usize| [self.path.clone(), vec![item.to_string()]].concat();
        let emptied = changes.iter().filter(|change| texts[change.0].trim().is_empty() && texts.len() > 1);
        let emptied: Vec<KeyPath> = emptied.map(|change| at(change.0)).collect();
        Ok(rewrite
            .set(changes.iter().map(|change| (at(change.0), texts[change.0].as_str().into())))?
            .remove(&emptied)?
            .text())
    }
}

/// That which the text begins with.
pub(super) fn variable_in(text: &str) -> Option<&str> {
    Some(text.strip_prefix('{')?.split_once('}')?.0)
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    let start_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines().map(str::trim).map(|line| start_of(line)..start_of(line) + line.len()).collect()
}

/// The number or the variable that the text begins with.
fn count_at(text: &str) -> Option<&str> {
    let digits = || {
        text.len()
            - text.trim_start_matches(|letter: char| letter.is_ascii_digit() || ",_".contains(letter)).len()
    };
    Some(&text[..variable_in(text).map_or_else(digits, |name| name.len() + 2)])
        .filter(|count| !count.is_empty())
}

/// A count such as `x3` after the name, and the entry without it.
fn later_count(entry: &str, name_length: usize) -> Option<(&str, String)> {
    outer_letters(entry).filter(|&(at, letter)| at >= name_length && TIMES.contains(&letter)).find_map(
        |(at, sign)| {
            let (before, after) = (&entry[..at], entry[at + sign.len_utf8()..].trim_start());
            let count =
                count_at(after).filter(|_| at == name_length || !before.ends_with(char::is_alphabetic))?;
            Some((count, before.trim_end().to_owned() + &after[count.len()..]))
        },
    )
}

/// An entry up to its first weapon.
fn unarmed(body: &str) -> &str {
    outer_letters(body).find(|&(_, letter)| letter == '+').map_or(body, |(at, _)| body[..at].trim_end())
}
