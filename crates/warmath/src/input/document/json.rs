//! Reads and writes JSON. Raw values borrow from the text, which gives each its position.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Entry, Node, Value, too_deep, too_many_parts, typing};
use crate::input::diagnostic::{Diagnostic, Findings, Place, Source};
use crate::limits;

pub(crate) fn parse_json(source: Source, findings: &mut Findings) -> Option<Node> {
    let file = Place::whole(source);
    if has_more_parts(file.text().as_bytes(), limits::SCENARIO_PARTS) {
        return findings.keep(Err(too_many_parts(&file)));
    }
    let root = read(&file).and_then(|raw| convert(raw, &file, 0, findings));
    findings.keep(root)
}

/// Whether it has more than so many keys and values. Asked before parsing, which takes memory for each.
pub(crate) fn has_more_parts(json: &[u8], most: usize) -> bool {
    let (mut is_in_text, mut is_escaped) = (false, false);
    let leads_a_part = |byte: &&u8| {
        is_in_text ^= **byte == b'"' && !is_escaped;
        is_escaped = **byte == b'\\' && !is_escaped;
        !is_in_text && b"[{,:".contains(byte)
    };
    json.len() > most && json.iter().filter(leads_a_part).nth(most).is_some()
}

fn read<'a, T: Deserialize<'a>>(place: &'a Place) -> Result<T, Diagnostic> {
    let text = place.text();
    serde_json::from_str(text).map_err(|error| {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at =
            place.span.start + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let place = place.within(at..at + 1);
        place.error(format!("this is not JSON: {message}"), remedy(&place, &error))
    })
}

fn remedy(place: &Place, error: &serde_json::Error) -> &'static str {
    let text = &place.source.text;
    let (before, after) = text.split_at(text.floor_char_boundary(place.span.start));
    if text.trim().is_empty() {
        "it is empty; write a scenario such as {\"a\": \"Knight\", \"b\": \"Warrior\"}"
    } else if error.is_eof() {
        "close every bracket and quote; in a `batch` file, keep each scenario on one line"
    } else if after.starts_with(['/', '#']) && !before.ends_with('\\') {
        "JSON has no comments; use the key `about`"
    } else if after.starts_with([']', '}']) && before.trim_end().ends_with(',') {
        "remove the comma before this bracket"
    } else if after.starts_with("NaN") {
        "JSON has no NaN; write null for a blank"
    } else if after.starts_with('\'') && !before.ends_with('\\') {
        "JSON takes only \"double quotes\""
    } else {
        typing::remedy(place).unwrap_or("mend the JSON syntax here")
    }
}

fn place_of(raw: &RawValue, file: &Place) -> Place {
    let start = raw.get().as_ptr().addr() - file.source.text.as_ptr().addr();
    file.within(start..start + raw.get().len())
}

fn convert(raw: &RawValue, file: &Place, depth: usize, findings: &mut Findings) -> Result<Node, Diagnostic> {
    let place = place_of(raw, file);
    let text = raw.get();
    let value = match text.as_bytes()[0] {
        _ if depth > limits::NESTING => return Err(too_deep(&place)),
        b'{' => {
            let mut entries = Vec::new();
            for (key, item) in read::<Members>(&place)?.0 {
                let place = place_of(key, file);
                entries.push(Entry {
                    key: read(&place)?,
                    place,
                    node: convert(item, file, depth + 1, findings)?,
                });
            }
            return Ok(Node::table(entries, place, findings));
        }
        b'[' => {
            let items = read::<Vec<&RawValue>>(&place)?.into_iter();
            Value::List(items.map(|item| convert(item, file, depth + 1, findings)).collect::<Result<_, _>>()?)
        }
        b'"' => Value::Text(read(&place)?),
        b'n' => Value::Null,
        b't' | b'f' => Value::Bool(read(&place)?),
        _ => text.parse().map(Value::Whole).or_else(|_| read(&place).map(Value::Decimal))?,
    };
    Ok(Node { value, place })
}

/// An object's members in order, repeated keys included.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

pub(crate) fn to_json(node: &Node) -> serde_json::Value {
    match &node.value {
        // TOML has no null, and `false` means the same wherever one is allowed.
        Value::Null | Value::Faulty => false.into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Whole(number) => (*number).into(),
        Value::Decimal(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Table(table) => {
            table.values().map(|entry| (entry.key.clone(), to_json(&entry.node))).collect()
        }
    }
}
