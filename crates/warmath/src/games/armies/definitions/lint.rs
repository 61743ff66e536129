//! Warns of figures and bases that do not mean what they seem to.

use super::Rules;
use crate::input::diagnostic::{Findings, Place};
use crate::input::document::{Family, Node};
use crate::text::fold;

/// Warns of a `%` after the figure for `key`, unless that is a percentage or a stat of the user's own.
pub(crate) fn warn_of_percent_sign(
    rules: &Rules,
    key: &str,
    number: i64,
    place: &Place,
    findings: &mut Findings,
) {
    let is_flat_ability = || {
        let column = rules.vocabulary.ability(key);
        rules.abilities.iter().any(|ability| Some(ability.column) == column && !ability.is_in_percent())
    };
    let help = match fold(key).as_str() {
        "defense" => {
            "leave out the `%`; to take a share off damage, use `resistance` with `--rules as-written`"
        }
        "health" | "attack" | "wounds" | "cost" => "write the number itself, without `%`",
        _ if is_flat_ability() => "leave out the `%`, or define an ability that takes a share",
        _ => return,
    };
    findings
        .add(place.warning(format!("`{key}` is no percentage: {number}% is read as a flat {number}"), help));
}

/// A sheet's reader takes the `%` off a figure, but the cell's place still shows it.
pub(super) fn warn_of_percent_cells(rules: &Rules, definition: &Node, findings: &mut Findings) {
    for entry in definition.entries().chain(definition.section("grants")) {
        let Node { place, .. } = &entry.node;
        if let Some(number) = entry.node.as_whole()
            && place.text().trim_end_matches(['"', ' ']).ends_with('%')
        {
            warn_of_percent_sign(rules, &entry.key, number, place, findings);
        }
    }
}

/// A definition with a built-in name has the built-in keys as its own, and those outrank its base's.
pub(super) fn warn_of_hidden_base(family: &Family, findings: &mut Findings) {
    let (own, bases) = (family.own(), &family.lineage[1..]);
    let Some(base) = own.node.get("base").filter(|base| !base.place.source.built_in) else { return };
    let hidden: Vec<String> = own
        .node
        .entries()
        .filter(|entry| entry.place.source.built_in && !["about", "tags"].contains(&entry.key.as_str()))
        .filter(|entry| bases.iter().any(|base| base.node.get(&entry.key).is_some()))
        .map(|entry| format!("`{}`", entry.key))
        .collect();
    if !hidden.is_empty() {
        let message =
            format!("`{}` is built in, and keeps its own {} in spite of `base`", own.key, hidden.join(", "));
        findings.add(base.place.warning(message, "give yours another name, or write those keys out"));
    }
}
