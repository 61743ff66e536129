//! Keys with one value each: a point of a sweep, or what balancing found.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::Axis;
use crate::input::diagnostic::Error;
use crate::scenario::{AnyGame, Scenario};
use crate::text::printable;

/// Keys with one value each. It serialises as an object, and displays as `key = value, ...`.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let sweep = lab.sweep(&duel, &["units.Guard.health=14..17".parse()?])?;
/// assert_eq!(sweep.rows[0].set.get("units.Guard.health"), Some("14"));
/// let variant = duel.with(sweep.rows[0].set.iter().map(|(key, value)| format!("{key}={value}")))?;
/// assert_eq!(lab.odds(&variant)?.score, sweep.rows[0].score);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Settings(pub(super) Vec<(String, String)>);

impl Settings {
    /// Each key and its value, as `--set` would take them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of one key, spelled as it was given.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|setting| setting.0 == key).map(|setting| setting.1)
    }

    /// One value of each axis, by position.
    pub(super) fn at(axes: &[Axis], point: &[usize]) -> Self {
        Self(
            axes.iter()
                .zip(point)
                .map(|(axis, &at)| (axis.key().to_owned(), axis.values()[at].clone()))
                .collect(),
        )
    }

    /// Those that `other` lacks, or has with another value.
    pub(super) fn unlike(&self, other: &Self) -> Self {
        let differs =
            |(key, value): &&(String, String)| other.get(key).is_none_or(|was| typed(was) != typed(value));
        Self(self.0.iter().filter(differs).cloned().collect())
    }

    /// What has to be written: the values that differ, and those that would follow them through a `base` or a variable.
    pub(super) fn to_write(&self, was: &Self, scenario: &Scenario) -> Result<Self, Error> {
        let differing = self.unlike(was);
        let changed = differing.apply(scenario)?;
        Ok(self.only(|key| differing.get(key).is_some() || changed.value_of(key) != scenario.value_of(key)))
    }

    pub(super) fn only(&self, is_wanted: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|(key, _)| is_wanted(key)).cloned().collect())
    }

    pub(super) fn apply(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        scenario.with(self.iter().map(|(key, value)| format!("{key}={value}")))
    }

    pub(super) fn game(&self, scenario: &Scenario) -> Result<AnyGame, Error> {
        self.apply(scenario)?.compiled().cloned()
    }
}

/// A value as `--set` reads it: TOML, or else text.
pub(super) fn typed(value: &str) -> toml::Value {
    value.parse().unwrap_or_else(|_| value.into())
}

/// A value in force, as `--set` would take it.
pub(super) fn untyped(value: &Json) -> String {
    toml::Value::try_from(value).map_or_else(|_| value.to_string(), written)
}

/// The reverse of `typed`.
fn written(value: toml::Value) -> String {
    value.as_str().filter(|text| typed(text) == value).map_or_else(|| value.to_string(), str::to_owned)
}

/// Gives a value its type in JSON, where Rust has it as text.
pub(super) mod as_typed {
    use super::{Deserialize, Deserializer, Serialize, Serializer, typed, written};

    pub fn serialize<S: Serializer>(value: &str, serializer: S) -> Result<S::Ok, S::Error> {
        typed(value).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        toml::Value::deserialize(deserializer).map(written)
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|settings| settings.iter().map(|(key, value)| (key, typed(value))));
        own.eq(others)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = IndexMap::<String, toml::Value>::deserialize(deserializer)?;
        Ok(Self(values.into_iter().map(|(key, value)| (key, written(value))).collect()))
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key, typed(value))))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(
            &self.iter().map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", "),
        ))
    }
}
