//! Names the tallies of trolls, items and counters with their types. Never change a line to make it build.

use warmath::{AbilityTally, BattleResult, ItemTally, Name, Points, SideResult, TrollTally};

const _: fn(&BattleResult) -> &Option<Vec<TrollTally>> = |result| &result.trolls;
const _: fn(&SideResult) -> &Option<Vec<ItemTally>> = |side| &side.items;
const _: fn(&AbilityTally) -> Option<u64> = |tally| tally.counter_changes;
const _: fn(&TrollTally) -> (&Name, u64, u64) = |tally| (&tally.unit, tally.fielded, tally.meals);
const _: fn(&ItemTally) -> (&Name, u64, u64, Points) =
    |tally| (&tally.item, tally.found, tally.destroyed, tally.healed);

const _: () = {
    const fn is_stored<T>()
    where
        T: std::fmt::Debug + Send + Sync + Clone + PartialEq + serde::Serialize + serde::de::DeserializeOwned,
    {
    }
    is_stored::<TrollTally>();
    is_stored::<ItemTally>();
};
