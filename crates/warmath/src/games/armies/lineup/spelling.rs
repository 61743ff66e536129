//! Writes army text in its plainest form.

use super::Recruit;
use super::names::{known_name, quoted};
use crate::games::armies::definitions::{Figures, Named, Rules, stance_word};
use crate::text::{closest, fold, suggest};

/// Recruits with their counts, front first.
pub(crate) fn army_text<'a>(rules: &Rules, runs: impl IntoIterator<Item = (&'a Recruit, u64)>) -> String {
    let entries: Vec<(String, &Recruit, u64)> =
        runs.into_iter().map(|(recruit, count)| (entry(rules, recruit, ""), recruit, count)).collect();
    let merged = entries.chunk_by(|first, second| first.0 == second.0).map(|alike| {
        let (text, recruit, _) = &alike[0];
        match alike.iter().map(|run| run.2).sum() {
            1u64 => text.clone(),
            // A unit may be named `2`, or `2 Orc`.
            count if known_name(&format!("{count} {text}"), &rules.units).is_some() => {
                format!("({}", entry(rules, recruit, &format!(") x{count}")))
            }
            count => format!("{count} {text}"),
        }
    });
    merged.collect::<Vec<_>>().join(", ")
}

/// One recruit, and then `rest`.
fn entry(rules: &Rules, recruit: &Recruit, rest: &str) -> String {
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
        let stat = |figures: &Figures| {
            figures.rolled.get(column).map(ToString::to_string).or(text(figures.stats.get(column)))
        };
        note(rules.vocabulary.name(*column), stat(own), stat(usual));
    }
    let stance = |figures: &Figures| Some(stance_word(figures.stance).to_owned());
    note("stance", stance(own), stance(usual));
    let targets = |figures: &Figures| {
        let text = &figures.targets.as_ref()?.text;
        Some(if text.contains(',') { format!("\"{text}\"") } else { text.to_string() })
    };
    note("targets", targets(own), targets(usual));
    note("cost", text(own.cost.as_ref()), text(usual.cost.as_ref()));
    note("wounds", text(Some(&own.wounds)), text(Some(&usual.wounds)));
    let overrides = if overrides.is_empty() { String::new() } else { format!("({})", overrides.join(", ")) };
    let inline: String = recruit.inline_weapons.iter().map(|weapon| format!(" + {}", weapon.name)).collect();
    let weapons = recruit.weapons.iter().rfold(inline + rest, |rest, &weapon| {
        format!(" + {}", name_before(&rules.weapons[weapon].name, &rest, &rules.weapons))
    });
    name_before(&unit.name, &(overrides + &weapons), &rules.units)
}

/// The name and then `rest`. It is quoted unless it is plain, and ends in the right place when read back.
pub(super) fn name_before<T>(name: &str, rest: &str, names: &Named<T>) -> String {
    let is_plain = name.starts_with(char::is_alphabetic) && fold(name).chars().all(char::is_alphanumeric);
    let bare = format!("{name}{rest}");
    let reads_back = known_name(&bare, names).is_some_and(|(_, length)| length == name.len());
    if is_plain && reads_back { bare } else { quoted(name) + rest }
}

/// The remedy for an unknown name, with each name as army text needs it.
pub(super) fn suggest_name<T>(typed: &str, names: &Named<T>, name_of: fn(&T) -> &str) -> String {
    let written = |name: &str| name_before(name, "", names);
    let (known, beginning) = (names.values().map(name_of), fold(typed));
    let cut_short = known.clone().find(|name| fold(name).starts_with(&beginning) && written(name) != *name);
    if let Some(name) = cut_short.or_else(|| closest(typed, known.clone())) {
        return format!("did you mean `{}`?", written(name));
    }
    let choices: Vec<String> = known.map(written).collect();
    suggest(typed, choices.iter().map(String::as_str))
}
