//! The tree that every scenario and rules file is read into. Each value remembers where it was written.

mod family;
mod input;
mod json;
mod merge;
mod rewrite;
mod schema;
mod shape;
pub(crate) mod sheet;
mod toml;
mod typing;
mod validate;
pub(crate) mod vars;

use indexmap::IndexMap;

pub(crate) use self::family::{Family, families};
pub(crate) use self::input::Input;
pub(crate) use self::json::{has_more_parts, parse_json, to_json};
pub(crate) use self::merge::end_of_pair;
pub(crate) use self::rewrite::{KeyPath, Rewrite};
pub(crate) use self::schema::json_schema;
pub(crate) use self::shape::{Key, Shape};
pub(crate) use self::toml::{parse_assignment, parse_toml};
pub(crate) use self::validate::validate;
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::limits;
use crate::text::{brief, fold, grouped};

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Whole(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Node>),
    Table(Box<Table>),
    /// A value whose fault has been reported. Readers pass over it in silence.
    Faulty,
}

impl Value {
    /// Whole, if it can be.
    pub fn number(number: f64) -> Self {
        let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
        if is_whole { Self::Whole(number as i64) } else { Self::Decimal(number) }
    }
}

/// Entries in file order, found by their folded keys.
pub(crate) type Table = IndexMap<String, Entry>;

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// A table. Keys that differ only in spelling are reported, since one would hide the other.
    pub fn table(entries: impl IntoIterator<Item = Entry>, place: Place, findings: &mut Findings) -> Self {
        let mut table = Table::new();
        for entry in entries {
            if entry.key.chars().count() > limits::NAME_CHARS {
                let message = format!("this name is past the limit of {} characters", limits::NAME_CHARS);
                findings.add(entry.place.error(message, "shorten it"));
            } else if let Some(first) = table.get(&fold(&entry.key)) {
                let mut message = format!("`{}` is given twice", entry.key);
                if entry.key != first.key {
                    message += &format!(": it is the same as `{}`", first.key);
                }
                findings
                    .add(entry.place.error(message, "keep one; letter case, spaces and `_` do not count"));
            } else {
                table.insert(fold(&entry.key), entry);
            }
        }
        Self { value: Value::Table(Box::new(table)), place }
    }

    /// A table whose one entry is `self`.
    pub fn under(self, key: &str, place: &Place) -> Self {
        let entry = Entry { key: key.to_owned(), place: place.clone(), node: self };
        Self { value: Value::Table(Box::new(Table::from([(fold(key), entry)]))), place: place.clone() }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let table = if let Value::Table(table) = &self.value { Some(table) } else { None };
        table.into_iter().flat_map(|table| table.values())
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        if let Value::Table(table) = &self.value { table.get(&fold(key)) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Table(table) = &mut self.value else { return None };
        table.get_mut(&fold(key)).map(|entry| &mut entry.node)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let table = if let Value::Table(table) = &mut self.value { Some(table) } else { None };
        table.into_iter().flat_map(|table| table.values_mut()).map(|entry| &mut entry.node)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(table) = &mut self.value else { return None };
        table.shift_remove(&fold(key)).map(|entry| entry.node)
    }

    /// The entries of the table under `key`.
    pub fn section(&self, key: &str) -> impl Iterator<Item = &Entry> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    /// The items of the list under `key`.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// The items of a list. A lone value is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Faulty | Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_whole(&self) -> Option<i64> {
        if let Value::Whole(number) = self.value { Some(number) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Value::Decimal(number) = self.value { Some(number) } else { Some(self.as_whole()? as f64) }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn whole(&self, key: &str) -> Option<i64> {
        self.get(key)?.as_whole()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| matches!(node.value, Value::Bool(true)))
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self.value, Value::Faulty)
    }

    /// The value as a message would quote it.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null | Value::Faulty => "nothing".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Whole(number) => number.to_string(),
            Value::Decimal(number) => format!("{number:?}"),
            Value::Text(text) => format!("the text `{}`", brief(text)),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
        }
    }
}

fn too_deep(place: &Place) -> Diagnostic {
    place.error(format!("nesting is past the limit of {} levels", limits::NESTING), "use fewer levels")
}

fn too_many_parts(file: &Place) -> Diagnostic {
    let message =
        format!("this is past the limit of {} keys, values and signs", grouped(limits::SCENARIO_PARTS));
    file.within(0..0).error(message, "use counts in armies, and keep attackers in a file of their own")
}
