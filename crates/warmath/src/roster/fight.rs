//! What a fight leaves behind.

use super::Army;
use crate::input::diagnostic::Diagnostic;
use crate::model::Side;
use crate::record::BattleResult;

/// A fight that is over.
///
/// ```
/// use warmath::Side;
/// use warmath::roster::{Mode, Rules};
///
/// let rules = Rules::built_in();
/// let fight = rules.army("Knight")?.fight(&rules.army("Warrior")?, Mode::Duel, 1)?;
/// assert!(fight.result().winner == Some(Side::A) && fight.warnings().is_empty());
/// assert_eq!(fight.survivors(Side::A).to_string(), "Knight(wounds=35)");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Fight {
    pub(super) result: BattleResult,
    pub(super) survivors: [Army; 2],
    pub(super) warnings: Vec<Diagnostic>,
}

impl Fight {
    /// Who won, and the statistics.
    pub fn result(&self) -> &BattleResult {
        &self.result
    }

    /// What is left of a side. Wounds carry over; whatever else abilities changed or used up does not.
    pub fn survivors(&self, side: Side) -> &Army {
        &self.survivors[side]
    }

    /// Which units were dropped before the fight, and why.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
