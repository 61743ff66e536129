//! The scenario's own measures, and the length of its battle.

use serde::{Deserialize, Serialize};

use super::casualties::Evidence;
use super::moments::Moments;
use super::{Estimate, Spread};
use crate::model::Name;
use crate::rules::Measure;

/// What one measure comes to.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?.with(["measures.unhurt = a.health == 13"])?;
/// let unhurt = &Lab::new(1).method(Method::Exact).odds(&duel)?.measures[0];
/// assert!(unhurt.is_chance && unhurt.mean.value == 0.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measured {
    /// Its name, or its expression.
    pub name: Name,
    /// Whether it is true or false, so that its mean is a chance.
    pub is_chance: bool,
    /// Its mean.
    pub mean: Estimate,
    /// Its standard deviation.
    pub sd: f64,
    /// The least that was seen.
    pub min: i64,
    /// The greatest.
    pub max: i64,
}

/// How many rounds or days a battle lasts.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let length = Lab::new(1).method(Method::Exact).odds(&duel)?.length.unwrap();
/// assert!(length.mean.value < 3.0 && length.spread.unwrap().min == 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Length {
    /// The mean.
    pub mean: Estimate,
    /// The chance of each length. None if exact odds found the battle too long to follow round by round.
    pub spread: Option<Spread>,
}

impl Measured {
    pub(super) fn of(
        measure: &Measure,
        Moments { mean, sd, min, max, .. }: Moments,
        evidence: Evidence,
    ) -> Self {
        let Measure { is_chance, .. } = *measure;
        let mean = if is_chance { evidence.share(mean) } else { evidence.mean(mean, sd) };
        Self { name: measure.name.clone(), is_chance, mean, sd, min, max }
    }
}
