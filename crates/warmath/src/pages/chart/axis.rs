//! A scale with round ticks.

use crate::text::figure;

/// About how many steps an axis has: few enough for a phone.
const STEPS: f64 = 5.0;

pub(in crate::pages) struct Axis {
    pub label: String,
    min: f64,
    max: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `min` to `max` exactly, with ticks at least `finest` apart.
    pub fn new(label: impl Into<String>, min: f64, max: f64, finest: f64) -> Self {
        let (min, max) = if max > min { (min, max) } else { (min, min + 1.0f64.max(min.abs() * 1e-9)) };
        let step = round_step((max - min) / STEPS).max(finest);
        let values = (0..).map(|index| ((min / step - 1e-9).ceil() + f64::from(index)) * step);
        let ticks = values.take(12).take_while(|&value| value <= max + step * 1e-9);
        Self {
            label: label.into(),
            min,
            max,
            ticks: ticks.map(|value| (value, short(value, step))).collect(),
        }
    }

    /// From 0 to a round number at or above `most`.
    pub fn up_to(label: impl Into<String>, most: f64, finest: f64) -> Self {
        let step = round_step(most.max(1e-12) / STEPS).max(finest);
        Self::new(label, 0.0, (most / step).ceil() * step, finest)
    }

    /// From 0% to 100%.
    pub fn of_shares(label: impl Into<String>) -> Self {
        let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (share, String::new())).to_vec();
        Self { label: label.into(), min: 0.0, max: 1.0, ticks }.in_percent()
    }

    /// Writes its ticks, which are shares, as percentages.
    pub fn in_percent(mut self) -> Self {
        self.ticks.iter_mut().for_each(|(value, text)| *text = figure(*value * 100.0, 6) + "%");
        self
    }

    /// How far along it a value lies, in percent.
    pub fn place(&self, value: f64) -> f64 {
        (((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0) * 1e4).round() / 100.0
    }
}

/// The nearest of 1, 2 or 5 times a power of ten.
fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|times| rough <= times * power * 1.25).unwrap_or(10.0) * power
}

fn short(value: f64, step: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|unit| step >= (unit.0 / 5.0f64).max(2e3) && value != 0.0) {
        Some((size, letter)) => figure(value / size, 1) + letter,
        None => figure(value, 6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        axis.ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_short() {
        assert_eq!(labels(Axis::new("", 13.0, 18.0, 1.0)), "13 14 15 16 17 18");
        assert_eq!(labels(Axis::up_to("", 87_500.0, 1.0)), "0 20k 40k 60k 80k 100k");
        assert_eq!(labels(Axis::up_to("", 0.14, 0.0).in_percent()), "0% 5% 10% 15%");
        assert_eq!(labels(Axis::up_to("", 0.0, 1.0)), "0 1");
    }
}
