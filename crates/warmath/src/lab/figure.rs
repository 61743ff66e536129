//! The figures of single units, which army text can set apart from those of their type.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::dice::Dice;
use crate::games::armies::Setup;
use crate::games::armies::definitions::{Figures, Rules};
use crate::games::armies::lineup::{Lineup, Profile, Recruit};
use crate::input::diagnostic::Findings;
use crate::rules::{ATTACK, FULL_HEALTH};
use crate::scenario::dotted;

/// One of the numbers that a unit fights with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Health,
    Attack,
    /// By its column.
    Stat(usize),
}

impl Figure {
    /// Health, attack, and the stats that these figures have.
    pub fn all_of(figures: &Figures) -> impl Iterator<Item = Self> {
        [Self::Health, Self::Attack].into_iter().chain(figures.stats.keys().map(|&column| Self::Stat(column)))
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Health => "health",
            Self::Attack => "attack",
            Self::Stat(column) => rules.vocabulary.name(column),
        }
    }

    pub fn most(self, rules: &Rules) -> i64 {
        let column = match self {
            Self::Health => FULL_HEALTH,
            Self::Attack => ATTACK,
            Self::Stat(column) => column,
        };
        rules.vocabulary.rules(column).most
    }

    pub fn key(self, rules: &Rules, unit_type: usize) -> String {
        dotted(&["units", &rules.units[unit_type].name, self.name(rules)])
    }

    /// A number, or dice as text.
    pub fn read(self, figures: &Figures) -> Option<Json> {
        let attack = |dice: &Dice| dice.fixed().map_or_else(|| dice.to_string().into(), Json::from);
        match self {
            Self::Health => Some(figures.health.into()),
            Self::Attack => figures.attack.as_ref().map(attack),
            Self::Stat(column) => {
                let number = || figures.stats.get(&column).map(|&value| value.into());
                figures.rolled.get(&column).map(attack).or_else(number)
            }
        }
    }

    /// Takes a value of the form that `read` gives.
    pub fn write(self, figures: &mut Figures, value: &Json) -> Option<()> {
        match (self, value.as_str()) {
            (Self::Health, _) => figures.health = value.as_i64()?,
            (Self::Attack, Some(dice)) => figures.attack = Some(dice.parse().ok()?),
            (Self::Attack, None) => figures.attack = Some(Dice::constant(value.as_i64()?)),
            (Self::Stat(column), Some(dice)) => _ = figures.rolled.insert(column, dice.parse().ok()?),
            (Self::Stat(column), None) => {
                figures.rolled.remove(&column);
                figures.stats.insert(column, value.as_i64()?);
            }
        }
        Some(())
    }
}

pub(super) fn recruits<'a>(
    lineups: impl IntoIterator<Item = &'a Lineup>,
) -> impl Iterator<Item = &'a Recruit> {
    lineups.into_iter().flat_map(|lineup| &lineup.profiles).map(|profile| &profile.recruit)
}

/// Those of `a` and `b`, then those of every summoning.
pub(super) fn lineups(setup: &Setup) -> impl Iterator<Item = &Lineup> {
    setup.sides.iter().flatten().map(|side| &**side).chain(&setup.rules.summonings)
}

/// Gives new figures to the recruits of `lineups(setup)`, one for each. The setup must not share its rules.
pub(super) fn refit(setup: &mut Setup, figures: Vec<Figures>) -> Option<()> {
    let mut figures = figures.into_iter();
    let mut refitted: Vec<Lineup> = lineups(setup).cloned().collect();
    for profile in refitted.iter_mut().flat_map(|lineup| &mut lineup.profiles) {
        let recruit = Recruit { figures: figures.next()?, ..profile.recruit.clone() };
        *profile = Arc::new(Profile::new(&setup.rules, recruit, &mut Findings::default()));
    }
    let mut refitted = refitted.into_iter();
    for side in setup.sides.iter_mut().flatten() {
        *side = Arc::new(refitted.next()?);
    }
    Arc::get_mut(&mut setup.rules)?.summonings = refitted.collect();
    Some(())
}
