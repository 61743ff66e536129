//! A key, and the values that it is to take.

use std::str::FromStr;

use crate::input::diagnostic::Error;
use crate::limits;
use crate::scenario::{Scenario, key_parts};
use crate::text::{brief, fold, grouped, suggest};

const FORMS: &str = "write a range such as `13..18` or `1..3:0.25`, or a list such as `5,7,9`";

/// A scenario key with a range or a list of values.
///
/// ```
/// let axis: warmath::lab::Axis = "units.Knight.attack=1..2:0.5".parse()?;
/// assert_eq!(axis.values(), ["1", "1.5", "2"]);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    key: String,
    values: Vec<String>,
}

impl Axis {
    /// An axis with these values, each as `--set` would take it.
    pub fn new(key: &str, values: impl IntoIterator<Item = impl ToString>) -> Result<Self, Error> {
        let values: Vec<String> =
            values.into_iter().take(limits::RANGE_VALUES + 1).map(|value| value.to_string()).collect();
        match values.len() {
            0 => Err(Error::new(
                format!("the range of `{key}` is empty"),
                format!("put the lower end first; {FORMS}"),
            )),
            1..=limits::RANGE_VALUES => Ok(Self { key: key.trim().to_owned(), values }),
            _ => {
                let message = format!(
                    "the range of `{key}` is past the limit of {} values",
                    grouped(limits::RANGE_VALUES)
                );
                Err(Error::new(message, "narrow it, or give a larger step, as in `0..1000000:1000`"))
            }
        }
    }

    /// The dotted key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The values, in order.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Whether its values are whole numbers, with none left out.
    pub(super) fn counts_by_ones(&self) -> bool {
        let numbers: Option<Vec<i64>> = self.values.iter().map(|value| value.parse().ok()).collect();
        numbers.is_some_and(|numbers| numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1))
    }
}

impl FromStr for Axis {
    type Err = Error;

    /// Reads `KEY=13..18`, `KEY=1..3:0.25`, `KEY=5,7,9`, or a TOML list for values with commas in them.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (key, values) = text
            .split_once('=')
            .ok_or_else(|| Error::new(format!("expected KEY=VALUES, found `{}`", brief(text)), FORMS))?;
        if let Ok(toml::Value::Array(items)) = values.trim().parse() {
            return Self::new(key, items);
        }
        let Some((low, rest)) = values.split_once("..") else {
            // The comma of `max(d8,d6)` is part of its value.
            let mut depth = 0;
            let parts_values = |letter| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                letter == ',' && depth <= 0
            };
            return Self::new(
                key,
                values.split(parts_values).map(str::trim).filter(|value| !value.is_empty()),
            );
        };
        let (high, step) = rest
            .trim_start_matches('=')
            .split_once(':')
            .map_or((rest.trim_start_matches('='), None), |(high, step)| (high, Some(step)));
        // Counting in the smallest decimal place keeps 0.1 + 0.2 at 0.3.
        let decimals = [low, high, step.unwrap_or("")]
            .map(|number| number.trim().split_once('.').map_or(0, |parts| parts.1.len()));
        let scale = f64::from(10u32.pow(decimals.into_iter().max().unwrap_or(0).min(6) as u32));
        let scaled = |number: &str| {
            let parsed = number.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            parsed
                .map(|number| (number * scale).round() as i64)
                .ok_or_else(|| Error::new(format!("`{}` is not a number", brief(number)), FORMS))
        };
        let (low, high, step) = (scaled(low)?, scaled(high)?, step.map_or(Ok(1), scaled)?);
        if step <= 0 {
            return Err(Error::new(format!("the step of `{key}` is not above 0"), FORMS));
        }
        Self::new(key, (low..=high).step_by(step as usize).map(|number| number as f64 / scale))
    }
}

/// Refuses a key given twice, and a variable or definition that does not exist: setting it would only make one
/// that nothing uses. Other unknown keys fail when they are set.
pub(super) fn check_axes(scenario: &Scenario, axes: &[Axis], most: usize) -> Result<(), Error> {
    if !(1..=most).contains(&axes.len()) {
        return Err(Error::new(
            format!("{} keys are given, and the limit is from 1 to {most}", axes.len()),
            "give each as KEY=VALUES",
        ));
    }
    for (at, axis) in axes.iter().enumerate() {
        if axes[..at].iter().any(|earlier| fold(&earlier.key) == fold(&axis.key)) {
            return Err(Error::new(format!("the key `{}` is given twice", axis.key), "give it once"));
        }
        match &key_parts(&axis.key)[..] {
            [table, name] if fold(table) == "vars" && scenario.value_of(&axis.key).is_none() => {
                return Err(Error::new(
                    format!("unknown variable `{name}` in `{}`", axis.key),
                    suggest(name, scenario.names_in("vars")),
                ));
            }
            [table, name, _, ..] => scenario.check_defined(table, name).map_err(|help| {
                Error::new(format!("there is no `{name}` in `{table}` for `{}` to vary", axis.key), help)
            })?,
            [key] if fold(key) == "seed" => {
                return Err(Error::new("`seed` cannot be varied", "all variants share the lab's seed"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Every combination of positions along axes of these lengths, with the last changing fastest.
pub(super) fn grid(lengths: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    (0..combinations(lengths.iter().copied())).map(move |mut number| {
        let mut point = vec![0; lengths.len()];
        for (at, length) in point.iter_mut().zip(&lengths).rev() {
            (*at, number) = (number % length, number / length);
        }
        point
    })
}

pub(super) fn combinations(lengths: impl Iterator<Item = usize>) -> usize {
    lengths.fold(1, usize::saturating_mul)
}
