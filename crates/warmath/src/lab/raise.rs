//! Lists the stats that are in play, and makes the game in which one of them is a point higher.

use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::Settings;
use super::figure::{Figure, lineups, recruits, refit};
use super::idle_keys::in_the_battle;
use super::settings::untyped;
use crate::input::diagnostic::Error;
use crate::scenario::{AnyGame, Scenario, dotted};

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Stat {
    Key(String),
    /// Of every unit of this type, whether the type gives it or army text does.
    OfUnits(usize, Figure),
}

pub(super) struct Raised {
    pub key: String,
    pub from: String,
    pub to: String,
    pub game: AnyGame,
}

impl Stat {
    /// None if nobody has it, or it is at its limit.
    pub fn raise(&self, scenario: &Scenario) -> Option<Raised> {
        match self {
            Self::Key(key) => raise_key(scenario, key).map(|raised| raised.0),
            Self::OfUnits(unit_type, figure) => raise_units(scenario, *unit_type, *figure),
        }
    }
}

fn raise_key(scenario: &Scenario, key: &str) -> Option<(Raised, Scenario)> {
    let value = scenario.value_of(key)?;
    let to = untyped(&one_more(&value)?);
    let variant = Settings(vec![(key.to_owned(), to.clone())]).apply(scenario).ok()?;
    let game = variant.compiled().ok()?.clone();
    Some((Raised { key: key.to_owned(), from: untyped(&value), to, game }, variant))
}

fn raise_units(scenario: &Scenario, unit_type: usize, figure: Figure) -> Option<Raised> {
    let setup = scenario.setup()?;
    let key = figure.key(&setup.rules, unit_type);
    let values = |scenario: &Scenario| -> Vec<Option<Json>> {
        let of_type = in_the_battle(scenario).into_iter().filter(|recruit| recruit.unit_type == unit_type);
        of_type.map(|recruit| figure.read(&recruit.figures)).collect()
    };
    let before = values(scenario);
    // A key that none of these units follows is left alone, since other types may inherit it.
    let start = match raise_key(scenario, &key).filter(|(_, variant)| values(variant) != before) {
        Some((raised, variant)) => {
            if values(&variant).iter().zip(&before).all(|(new, old)| old.is_none() || new != old) {
                return Some(raised);
            }
            variant
        }
        None => scenario.clone(),
    };
    let mut raised = start.own_setup();
    let mut figures = Vec::new();
    for (old, new) in recruits(lineups(setup)).zip(recruits(lineups(&raised))) {
        let mut own = new.figures.clone();
        if let Some(value) = figure.read(&old.figures).filter(|_| old.unit_type == unit_type) {
            let more = one_more(&value)
                .filter(|more| more.as_i64().is_none_or(|more| more <= figure.most(&setup.rules)))?;
            figure.write(&mut own, &more)?;
        }
        figures.push(own);
    }
    refit(&mut raised, figures)?;
    let game = AnyGame::Armies(Arc::new(raised.matchup().ok()?));
    let from = listed(before.iter().flatten().cloned())?;
    let to = listed(before.iter().flatten().filter_map(one_more))?;
    Some(Raised { key, from, to, game })
}

/// The different values among these, if there are any.
fn listed(values: impl Iterator<Item = Json>) -> Option<String> {
    let different: IndexSet<String> = values.map(|value| untyped(&value)).collect();
    (!different.is_empty()).then(|| Vec::from_iter(different).join(", "))
}

fn one_more(value: &Json) -> Option<Json> {
    match value {
        Json::Number(number) => Some((number.as_i64()? + 1).into()),
        Json::String(dice) => {
            let bonus = dice
                .rsplit_once('+')
                .and_then(|(rest, bonus)| Some((rest, bonus.trim().parse::<u32>().ok()?)));
            let (rest, bonus) = bonus.unwrap_or((dice, 0));
            Some(format!("{rest}+{}", u64::from(bonus) + 1).into())
        }
        Json::Array(ends) => ends.iter().map(one_more).collect(),
        _ => None,
    }
}

pub(super) fn stats_in_play(scenario: &Scenario) -> Result<IndexSet<Stat>, Error> {
    let mut stats = IndexSet::new();
    let mut add_all = |section: &str, keys: &[&str]| {
        for name in scenario.names_in(section) {
            stats.extend(keys.iter().map(|key| Stat::Key(dotted(&[section, name, key]))));
        }
    };
    match scenario.compiled()? {
        AnyGame::World(_) => {
            add_all("creatures", &["count", "strength", "magic", "health", "speed"]);
            add_all("items", &["count"]);
        }
        AnyGame::Club(_) => {
            add_all("classes", &["health", "recovery"]);
            add_all("weapons", &["attack"]);
            let keys = ["attacker.health", "attacker.recovery", "miss", "swap_below"];
            stats.extend(keys.map(|key| Stat::Key(key.to_owned())));
        }
        AnyGame::Armies(matchup) => {
            let rules = &scenario.armies("`weights`")?.rules;
            for recruit in matchup.recruits() {
                stats.extend(
                    Figure::all_of(&recruit.figures).map(|figure| Stat::OfUnits(recruit.unit_type, figure)),
                );
                for weapon in recruit.weapons.iter().map(|&weapon| &rules.weapons[weapon]) {
                    let modified = weapon.modifiers.iter().map(|modifier| Figure::Stat(modifier.0));
                    let figures = [Figure::Health, Figure::Attack].into_iter().chain(modified);
                    stats.extend(
                        figures
                            .map(|figure| Stat::Key(dotted(&["weapons", &weapon.name, figure.name(rules)]))),
                    );
                }
            }
        }
    }
    stats.extend(scenario.names_in("vars").into_iter().map(|name| Stat::Key(dotted(&["vars", name]))));
    Ok(stats)
}
