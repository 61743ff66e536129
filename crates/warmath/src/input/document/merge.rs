//! Lays one document over another, key by key.

use super::{Node, Value};
use crate::text::fold;

impl Node {
    /// Tables merge, and any other value replaces what was there. A table of positions reaches into a
    /// list, and one of `min` and `max` into a range, so that every number has a dotted key.
    pub fn merge(&mut self, mut top: Node) {
        if self.spread_for(&top) {
            self.value = Value::List(vec![self.clone(), self.clone()]);
        }
        match (&mut self.value, &mut top.value) {
            (Value::Table(table), Value::Table(entries)) => {
                for (key, entry) in entries.drain(..) {
                    match table.get_mut(&key) {
                        Some(known) => {
                            known.place = entry.place;
                            known.node.merge(entry.node);
                        }
                        None => drop(table.insert(key, entry)),
                    }
                }
                self.place = top.place;
            }
            (Value::List(items), Value::Table(entries))
                if !entries.is_empty() && entries.keys().all(|key| position(key, items.len()).is_some()) =>
            {
                for (key, entry) in entries.drain(..) {
                    if let Some(index) = position(&key, items.len()) {
                        items[index].merge(entry.node);
                    }
                }
                self.place = top.place;
            }
            _ => *self = top,
        }
    }

    /// Whether this is one number that stands for both ends of a range, of which `top` names an end.
    fn spread_for(&self, top: &Node) -> bool {
        let is_single = matches!(self.value, Value::Whole(_) | Value::Decimal(_) | Value::Text(_));
        is_single && top.entries().any(|entry| end_of_pair(&fold(&entry.key)).is_some())
    }
}

/// The position in a pair that a folded key names.
pub(crate) fn end_of_pair(key: &str) -> Option<usize> {
    match key {
        "min" | "width" | "x" => Some(0),
        "max" | "height" | "y" => Some(1),
        _ => None,
    }
}

fn position(key: &str, length: usize) -> Option<usize> {
    end_of_pair(key).filter(|_| length == 2).or(key.parse().ok().filter(|&index| index < length))
}
