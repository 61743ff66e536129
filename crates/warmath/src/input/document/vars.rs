//! Fills `{name}` in any text with its number from `[vars]`.

use std::collections::HashSet;

use super::{Node, Value};
use crate::input::cursor::Slip;
use crate::input::diagnostic::Findings;
use crate::limits;
use crate::text::{brief, fold, suggest};

/// Text under these keys is prose or a path, where braces mean nothing.
const LITERAL: [&str; 3] = ["about", "attackers", "rules"];

/// `vars` has been validated. Warns of variables that nothing uses.
pub(crate) fn substitute(root: &mut Node, vars: Option<&Node>, findings: &mut Findings) {
    let mut used = HashSet::new();
    fill_node(root, vars, &mut used, findings);
    for unused in vars.iter().flat_map(|vars| vars.entries()).filter(|var| !used.contains(&fold(&var.key))) {
        let help = format!("write `{{{}}}` where its number should go", unused.key);
        findings.add(unused.place.warning(format!("nothing uses the variable `{}`", unused.key), help));
    }
}

fn fill_node(node: &mut Node, vars: Option<&Node>, used: &mut HashSet<String>, findings: &mut Findings) {
    match &mut node.value {
        Value::Text(text) if text.contains('{') => {
            let filled = fill(text, vars, used).map_err(|slip| node.place.locate(text, slip));
            node.value = findings.keep(filled).flatten().map_or(Value::Faulty, Value::Text);
        }
        Value::List(items) => items.iter_mut().for_each(|item| fill_node(item, vars, used, findings)),
        Value::Table(table) => {
            for (key, entry) in table.iter_mut() {
                // A whole attacker file, as an exported scenario holds it, reads the same as it did on disk.
                let is_file = key == "attackers"
                    && matches!(entry.node.items(), [only] if only.as_text().is_some_and(|text| text.ends_with('\n')));
                if !(is_file || LITERAL.contains(&key.as_str()) && entry.node.as_text().is_some()) {
                    fill_node(&mut entry.node, vars, used, findings);
                }
            }
        }
        _ => {}
    }
}

/// `None` if a variable is itself faulty.
fn fill(text: &str, vars: Option<&Node>, used: &mut HashSet<String>) -> Result<Option<String>, Slip> {
    let mut filled = String::new();
    let mut at = 0;
    while let Some(open) = text[at..].find('{').map(|offset| at + offset) {
        let Some(close) = text[open..].find('}').map(|offset| open + offset) else {
            return Err(Slip::new(
                open..open + 1,
                "this `{` is never closed",
                "write a variable as `{name}`",
            ));
        };
        let name = &text[open + 1..close];
        let Some(var) = vars.and_then(|vars| vars.get(name)) else {
            let help = match vars.filter(|vars| vars.entries().next().is_some()) {
                Some(vars) => suggest(name, vars.entries().map(|var| var.key.as_str())),
                None => "give it a number under `[vars]`".to_owned(),
            };
            return Err(Slip::new(open..close + 1, format!("unknown variable `{}`", brief(name)), help));
        };
        used.insert(fold(name));
        let Some(number) = var.as_number() else { return Ok(None) };
        let digits = number.to_string();
        if digits.len() > limits::VARIABLE_DIGITS {
            let message = format!("this variable is past the limit of {} digits", limits::VARIABLE_DIGITS);
            return Err(Slip::new(open..close + 1, message, "round it"));
        }
        filled = filled + &text[at..open] + &digits;
        at = close + 1;
    }
    Ok(Some(filled + &text[at..]))
}
