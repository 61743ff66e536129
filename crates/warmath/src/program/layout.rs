//! Where a unit's row of numbers keeps what abilities need beside the named stats.

use crate::rules::{Ability, Action, Column, FULL_HEALTH, Slot, Trigger};

#[derive(Debug, Clone)]
pub(crate) struct Layout {
    /// By an ability's column: where the count of its `uses` is.
    pub(super) uses: Vec<Option<Column>>,
    /// By an ability's column, if something grants it for some turns.
    pub(super) grants: Vec<Option<TimedGrant>>,
    /// The stats that abilities on `aura` add to.
    pub(super) auras: Vec<AuraColumn>,
    /// The named columns come first.
    pub row_length: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct AuraColumn {
    pub column: Column,
    /// Where a unit's row records how much of the stat is from auras.
    pub given: Column,
}

/// The stat that an aura's `add` is kept in.
pub(super) fn aura_stat(slot: Slot) -> Column {
    if let Slot::Stat(column) = slot { column } else { FULL_HEALTH }
}

/// Where the record of a grant that will run out begins. It takes three columns.
#[derive(Debug, Clone, Copy)]
pub(super) struct TimedGrant(pub Column);

impl TimedGrant {
    /// 0 without a grant; otherwise one more than the turns still to begin.
    pub fn timer(self) -> Column {
        self.0
    }

    /// The value to go back to.
    pub fn saved(self) -> Column {
        self.0 + 1
    }

    pub fn granter(self) -> Column {
        self.0 + 2
    }
}

impl Layout {
    pub fn new(abilities: &[Ability], named_columns: usize) -> Self {
        let mut uses = vec![None; named_columns];
        let mut grants = vec![None; named_columns];
        let mut row_length = named_columns;
        let mut new_columns = |count| {
            row_length += count;
            row_length - count
        };
        for ability in abilities {
            uses[ability.column] = ability.uses.as_ref().map(|_| new_columns(1));
            let timed = ability
                .all_effects()
                .filter(|effect| matches!(effect.action, Action::Grant { turns: Some(_), .. }));
            for column in timed.flat_map(|effect| effect.columns()) {
                grants[column].get_or_insert_with(|| TimedGrant(new_columns(3)));
            }
        }
        let mut auras: Vec<AuraColumn> = Vec::new();
        let on_aura = abilities.iter().filter(|ability| ability.trigger == Trigger::Aura);
        for effect in on_aura.flat_map(|ability| &ability.effects) {
            let Action::Change(_, changes) = &effect.action else { continue };
            for column in changes.iter().map(|change| aura_stat(change.0)) {
                if auras.iter().all(|aura| aura.column != column) {
                    auras.push(AuraColumn { column, given: new_columns(1) });
                }
            }
        }
        Self { uses, grants, auras, row_length }
    }
}
