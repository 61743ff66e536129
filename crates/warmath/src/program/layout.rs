//! Where a unit's row of numbers keeps what abilities need beside the named stats.

use crate::rules::{Ability, Action, Column};

#[derive(Debug, Clone)]
pub(crate) struct Layout {
    /// By an ability's column: where the count of its `uses` is.
    pub(super) uses: Vec<Option<Column>>,
    /// By an ability's column, if something grants it for some turns.
    pub(super) grants: Vec<Option<TimedGrant>>,
    /// The named columns come first.
    pub row_length: usize,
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
                .effects
                .iter()
                .filter(|effect| matches!(effect.action, Action::Grant { turns: Some(_), .. }));
            for column in timed.flat_map(|effect| effect.columns()) {
                grants[column].get_or_insert_with(|| TimedGrant(new_columns(3)));
            }
        }
        Self { uses, grants, row_length }
    }
}
