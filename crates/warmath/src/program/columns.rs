//! What a whole rule set does with each column.

use crate::limits;
use crate::rules::{Ability, Effect, Trigger, Vocabulary};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ColumnFacts {
    /// The position in the program of the ability whose value it holds.
    pub ability: Option<u16>,
    /// By any ability.
    pub is_changed: bool,
    /// By an `always` ability, whenever it is read.
    pub is_boosted: bool,
    /// An ability that only counts strikes reads it.
    pub decides_strikes: bool,
    /// Its range.
    pub least: i64,
    pub most: i64,
    pub is_quiet: bool,
}

impl ColumnFacts {
    /// By column. `decides_strikes` is left for later, as it rests on the abilities' own facts.
    pub fn of(abilities: &[Ability], vocabulary: &Vocabulary) -> Vec<Self> {
        let rules = (0..vocabulary.len()).map(|column| vocabulary.rules(column));
        let mut all: Vec<Self> = rules
            .map(|rules| Self {
                least: rules.least,
                most: rules.most,
                is_quiet: rules.is_quiet,
                ..Self::default()
            })
            .collect();
        for (index, ability) in (0..).zip(abilities) {
            all[ability.column].ability = Some(index);
            for column in ability.all_effects().flat_map(Effect::columns) {
                all[column].is_changed = true;
                all[column].is_boosted |= ability.trigger == Trigger::Always;
            }
        }
        all
    }

    /// Whether it stops anywhere but at 0 and at the limit of all stats.
    pub fn has_own_range(self) -> bool {
        self.least != 0 || self.most != limits::STAT
    }

    /// Whether the executor keeps anything that follows from it.
    pub fn is_tracked(self) -> bool {
        self.ability.is_some() || self.decides_strikes
    }
}
