//! Writes army text in its plainest form.

use super::Recruit;
use crate::armies::rules::Rules;
use crate::text::fold;

/// Recruits with their counts, front first.
pub(crate) fn army_text<'a>(rules: &Rules, runs: impl IntoIterator<Item = (&'a Recruit, u64)>) -> String {
    let entries: Vec<(String, u64)> =
        runs.into_iter().map(|(recruit, count)| (entry(rules, recruit), count)).collect();
    let merged = entries.chunk_by(|first, second| first.0 == second.0).map(|alike| {
        match alike.iter().map(|run| run.1).sum() {
            1u64 => alike[0].0.clone(),
            count => format!("{count} {}", alike[0].0),
        }
    });
    merged.collect::<Vec<_>>().join(", ")
}

fn entry(rules: &Rules, recruit: &Recruit) -> String {
    let unit = &rules.units[recruit.unit_type];
    let (own, usual) = (&recruit.figures, &unit.figures);
    let mut overrides = Vec::new();
    let mut note = |key: &str, own: Option<String>, usual: Option<String>| {
        overrides.extend((own != usual).then(|| format!("{key}={}", own.as_deref().unwrap_or("none"))));
    };
    let text = |number: Option<&i64>| number.map(i64::to_string);
    note("health", text(Some(&own.health)), text(Some(&usual.health)));
    note(
        "attack",
        own.attack.as_ref().map(ToString::to_string),
        usual.attack.as_ref().map(ToString::to_string),
    );
    for column in own.stats.keys().chain(usual.stats.keys().filter(|column| !own.stats.contains_key(column)))
    {
        note(rules.vocabulary.name(*column), text(own.stats.get(column)), text(usual.stats.get(column)));
    }
    note("cost", text(own.cost.as_ref()), text(usual.cost.as_ref()));
    note("wounds", text(Some(&own.wounds)), text(Some(&usual.wounds)));
    let overrides = if overrides.is_empty() { String::new() } else { format!("({})", overrides.join(", ")) };
    let weapons: String =
        recruit.weapons.iter().map(|&weapon| format!(" + {}", quoted(&rules.weapons[weapon].name))).collect();
    format!("{}{overrides}{weapons}", quoted(&unit.name))
}

fn quoted(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && fold(name).chars().all(char::is_alphanumeric)
        && !name.contains(['\n', '\r']);
    if is_plain || name.contains('"') { name.to_owned() } else { format!("\"{name}\"") }
}
