//! Gives each row of a table a name of its own.

use std::collections::{HashMap, HashSet};

use super::note::{Note, Remark};
use crate::input::document::{Entry, Node};
use crate::text::fold;

/// Drops the rows that repeat an earlier one, and numbers the other repeated names from 2.
pub(super) fn make_distinct(units: &mut Vec<Entry>, note: &mut Note) {
    let mut seen = HashSet::new();
    units.retain(|unit| {
        let is_new = seen.insert((fold(&unit.key), figures(&unit.node)));
        if !is_new {
            note.remark(Remark::Merged, &unit.key);
        }
        is_new
    });
    let mut taken: HashSet<String> = units.iter().map(|unit| fold(&unit.key)).collect();
    let mut last_numbers: HashMap<String, u64> = HashMap::new();
    for unit in units {
        let number = last_numbers.entry(fold(&unit.key)).or_default();
        *number += 1;
        if *number == 1 {
            continue;
        }
        while !taken.insert(fold(&format!("{} {number}", unit.key))) {
            *number += 1;
        }
        unit.key = format!("{} {number}", unit.key);
        note.remark(Remark::Numbered, &unit.key);
    }
}

fn figures(unit: &Node) -> String {
    crate::input::document::to_json(unit).to_string()
}
