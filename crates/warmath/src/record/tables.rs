//! The tallies of a battle as the terminal and the replay page both show them.

use super::{AbilityTally, BattleResult};
use crate::model::{Points, Side};
use crate::scenario::GameKind;
use crate::text::{figure, grouped};

/// A table whose rows each belong to a side, or to none.
#[derive(Debug)]
pub struct TallyTable {
    /// One for each cell of a row. A heading that begins with `>` is over numbers.
    pub headings: &'static [&'static str],
    /// A side and its cells.
    pub rows: Vec<(Option<Side>, Vec<String>)>,
}

fn row(side: Option<Side>, name: &str, counts: &[u64], amounts: &[Points]) -> (Option<Side>, Vec<String>) {
    let amounts = amounts.iter().map(|points| figure(points.to_f64(), 0));
    (side, [name.to_owned()].into_iter().chain(counts.iter().map(grouped)).chain(amounts).collect())
}

impl TallyTable {
    /// The units of both sides.
    pub fn units(result: &BattleResult) -> Self {
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            result.sides[side].units.iter().map(move |unit| {
                row(
                    Some(side),
                    &unit.unit,
                    &[unit.fielded, unit.alive],
                    &[unit.dealt, unit.taken, unit.healed],
                )
            })
        });
        Self {
            headings: &["Unit", ">Fielded", ">Alive", ">Dealt", ">Taken", ">Healed"],
            rows: rows.collect(),
        }
    }

    /// The abilities of both sides, or in the world their items.
    pub fn abilities(result: &BattleResult) -> Self {
        if result.game == GameKind::World {
            return Self::items(result);
        }
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            result.sides[side].abilities.iter().map(move |tally| {
                row(Some(side), &tally.ability, &[shown_effects(tally)], &[tally.dealt, tally.healed])
            })
        });
        Self { headings: &["Ability", ">Effects", ">Dealt", ">Healed"], rows: rows.collect() }
    }

    fn items(result: &BattleResult) -> Self {
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            let items = result.sides[side].items.iter().flatten();
            items.map(move |tally| {
                row(Some(side), &tally.item, &[tally.found, tally.destroyed], &[tally.healed])
            })
        });
        Self { headings: &["Item", ">Found", ">Destroyed", ">Healed"], rows: rows.collect() }
    }

    /// The creatures of no side.
    pub fn trolls(result: &BattleResult) -> Self {
        let rows = result
            .trolls
            .iter()
            .flatten()
            .map(|kind| row(None, &kind.unit, &[kind.fielded, kind.meals], &[]));
        Self { headings: &["Unit", ">Fielded", ">Meals"], rows: rows.collect() }
    }

    /// Both sides' deaths by cause.
    pub(crate) fn deaths(result: &BattleResult) -> Self {
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            result.sides[side].deaths.iter().map(move |(cause, &count)| row(Some(side), cause, &[count], &[]))
        });
        Self { headings: &["Cause of death", ">Deaths"], rows: rows.collect() }
    }
}

/// Counting its own number down is part of what an ability does, unless that is all that it does.
fn shown_effects(tally: &AbilityTally) -> u64 {
    let others = tally.effects.saturating_sub(tally.counter_changes.unwrap_or(0));
    if others > 0 { others } else { tally.effects }
}
