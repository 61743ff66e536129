//! The chance of each side winning, and of a draw.

use indexmap::IndexMap;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Estimate;
use crate::model::Side;
use crate::scenario::GameKind;

/// The chance of one outcome.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let win = lab.odds(&duel)?.outcomes.sides[warmath::Side::B];
/// assert_eq!(duel.play(win.example_seed.unwrap())?.winner, Some(warmath::Side::B));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The probability.
    pub p: f64,
    /// The lower end of its 95% Wilson interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// A seed that plays such a battle, if one was seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example_seed: Option<u64>,
}

/// The chance of each side winning, and of a draw.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// let chances = lab.odds(&duel)?.outcomes.named().map(|(name, outcome)| format!("{name} {:.2}", outcome.p));
/// assert_eq!(chances, ["a 0.55", "b 0.45", "draw 0.00"]);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcomes {
    pub(super) game: GameKind,
    /// Indexed by [`Side`].
    pub sides: [Outcome; 2],
    /// Every ending but a victory.
    pub draw: Outcome,
}

impl Outcome {
    pub(super) fn estimate(&self) -> Estimate {
        Estimate { value: self.p, low: self.low, high: self.high }
    }
}

impl Outcomes {
    /// The three, each with the name that JSON gives it.
    pub fn named(&self) -> [(&'static str, Outcome); 3] {
        let [a, b] = Side::BOTH.map(|side| (self.game.side_name(side), self.sides[side]));
        [a, b, ("draw", self.draw)]
    }
}

impl Serialize for Outcomes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}

impl<'de> Deserialize<'de> for Outcomes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named = IndexMap::<String, Outcome>::deserialize(deserializer)?;
        let game = GameKind::ALL.into_iter().find(|game| named.contains_key(game.side_name(Side::A)));
        let (game, draw) =
            game.zip(named.get("draw").copied()).ok_or_else(|| D::Error::custom("an outcome is missing"))?;
        Ok(Self { game, sides: game.by_side(named).map_err(D::Error::custom)?, draw })
    }
}
