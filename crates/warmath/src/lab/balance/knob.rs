//! The choices for one key: the values that were asked for, and the one that it has.

use crate::lab::settings::{typed, untyped};
use crate::lab::{Axis, Settings};
use crate::scenario::Scenario;

pub(super) struct Knob {
    pub key: String,
    /// None leaves the key unset.
    values: Vec<Option<String>>,
    /// By position: how far the value is from the present one, in steps of the range.
    distances: Vec<f64>,
    /// The position of the value that the key has.
    pub present: usize,
    /// Whether that value is among those that were asked for.
    is_present_asked: bool,
}

impl Knob {
    pub fn new(axis: &Axis, scenario: &Scenario) -> Self {
        let was = scenario.value_of(axis.key()).filter(|value| !value.is_null()).map(|value| untyped(&value));
        let mut values: Vec<_> = axis.values().iter().cloned().map(Some).collect();
        let asked = was.as_ref().and_then(|was| axis.values().iter().position(|value| is_same(value, was)));
        let origin =
            asked.map(|at| at as f64).or_else(|| place_among(was.as_deref().unwrap_or("0"), axis.values()));
        let origin = origin.unwrap_or(-1.0);
        // Setting a key that was unset is a change, even to 0.
        let least = if was.is_none() { 0.5 } else { 0.0 };
        let mut distances: Vec<f64> =
            (0..values.len()).map(|at| least + (at as f64 - origin).abs()).collect();
        let present = asked.unwrap_or_else(|| (origin.ceil().max(0.0) as usize).min(values.len()));
        if asked.is_none() {
            values.insert(present, was);
            distances.insert(present, 0.0);
        }
        Self { key: axis.key().to_owned(), values, distances, present, is_present_asked: asked.is_some() }
    }

    pub fn length(&self) -> usize {
        self.values.len()
    }

    pub fn distance(&self, position: usize) -> f64 {
        self.distances[position]
    }

    pub fn is_asked(&self, position: usize) -> bool {
        self.is_present_asked || position != self.present
    }

    /// The positions of the values that were asked for.
    pub fn asked(&self) -> Vec<usize> {
        (0..self.length()).filter(|&position| self.is_asked(position)).collect()
    }
}

/// One value of each key that has one at this point.
pub(super) fn settings_at(knobs: &[Knob], point: &[usize]) -> Settings {
    let setting = |(knob, &at): (&Knob, &usize)| Some((knob.key.clone(), knob.values[at].clone()?));
    Settings(knobs.iter().zip(point).filter_map(setting).collect())
}

fn is_same(first: &str, second: &str) -> bool {
    typed(first) == typed(second) || first.parse::<f64>().is_ok_and(|number| second.parse() == Ok(number))
}

/// Where a number lies along rising numbers, in steps. It may lie between them, or beyond them.
fn place_among(value: &str, values: &[String]) -> Option<f64> {
    let value: f64 = value.parse().ok()?;
    let numbers: Vec<f64> = values.iter().map(|value| value.parse().ok()).collect::<Option<_>>()?;
    if numbers.len() < 2 || !numbers.is_sorted_by(|left, right| left < right) {
        return None;
    }
    let above = numbers.partition_point(|&number| number < value).clamp(1, numbers.len() - 1);
    Some(above as f64 - (numbers[above] - value) / (numbers[above] - numbers[above - 1]))
}
