//! A measure that a question aims at in place of the score, and how either is put into words.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::model::{Name, Side};
use crate::scenario::GameKind;
use crate::text::{grouped, percent, points, printable};

/// The measure that an answer was aimed at.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let weights = Lab::new(1).method(Method::Exact).aim_at("a.health").weights(&duel)?;
/// assert!(weights.aim.is_some_and(|aim| aim.name == "a.health" && !aim.is_chance));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aim {
    /// Its name, or its expression.
    pub name: Name,
    /// Whether it is true or false, so that its mean is a chance.
    pub is_chance: bool,
}

/// What an answer's figures are of: a measure, or else the first side's score.
#[derive(Clone, Copy)]
pub(crate) struct Yardstick<'a>(pub Option<&'a Aim>);

impl Yardstick<'_> {
    pub fn is_share(self) -> bool {
        self.0.is_none_or(|aim| aim.is_chance)
    }

    pub fn heading(self) -> String {
        self.0.map_or("Score".to_owned(), |aim| printable(&aim.name).into_owned())
    }

    /// Within a sentence: `the score of army a`, `the mean of kills`.
    pub fn phrase(self, game: GameKind) -> String {
        match self.0 {
            None => format!("the score of {}", game.side_phrase(Side::A)),
            Some(aim) if aim.is_chance => format!("the chance of {}", self.heading()),
            Some(_) => format!("the mean of {}", self.heading()),
        }
    }

    pub fn value(self, value: f64) -> String {
        if self.is_share() { percent(value, 1) } else { mean(value) }
    }

    /// The ends of a scale that holds these figures, and 0.
    pub fn range(self, figures: impl Iterator<Item = Estimate>) -> [f64; 2] {
        let ends = figures
            .fold([0.0_f64; 2], |[least, most], figure| [least.min(figure.low), most.max(figure.high)]);
        if self.is_share() || ends == [0.0; 2] { [0.0, 1.0] } else { ends }
    }

    /// With its sign. That of a share is in points.
    pub fn change(self, change: f64) -> String {
        if self.is_share() { points(change) } else { signed_mean(change) }
    }
}

/// With two decimals, and a small one with three.
pub(crate) fn mean(mean: f64) -> String {
    let (decimals, scale) = if mean != 0.0 && mean.abs() < 0.0995 { (3, 1e3) } else { (2, 1e2) };
    // Adding 0 turns a rounded -0 into 0.
    grouped(format_args!("{:.decimals$}", (mean * scale).round() / scale + 0.0))
}

fn signed_mean(change: f64) -> String {
    let text = mean(change);
    if text.starts_with('-') { text } else { format!("+{text}") }
}
