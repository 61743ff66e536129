//! What a search may buy.

/// What an army may cost, and what it may be made of.
///
/// ```
/// use warmath::lab::{Budget, Lab};
///
/// let budget = Budget::new(30).max_units(2).pool(["Knight", "Healer"]).weapons(true);
/// let best = Lab::new(1).best(&warmath::ScenarioBuilder::toml("b = 'Warrior'").build()?, &budget)?;
/// assert!(best.armies.iter().all(|army| army.cost <= 30));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Budget {
    pub(in crate::lab) points: u64,
    pub(in crate::lab) max_units: Option<u64>,
    pub(in crate::lab) pool: Option<Vec<String>>,
    pub(in crate::lab) has_weapons: bool,
}

impl Budget {
    /// Armies that cost at most this much.
    pub fn new(points: u64) -> Self {
        Self { points, max_units: None, pool: None, has_weapons: false }
    }

    /// Allows at most this many units.
    pub fn max_units(self, max_units: u64) -> Self {
        Self { max_units: Some(max_units), ..self }
    }

    /// Allows only these unit types. The default is the scenario's `pool`, or else all.
    pub fn pool(self, units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { pool: Some(units.into_iter().map(Into::into).collect()), ..self }
    }

    /// Whether each unit may also buy one weapon.
    pub fn weapons(self, has_weapons: bool) -> Self {
        Self { has_weapons, ..self }
    }

    pub(crate) fn points(&self) -> u64 {
        self.points
    }
}
