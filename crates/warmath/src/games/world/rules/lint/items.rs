//! The keys of items that somebody heeds.

use indexmap::IndexMap;

use super::Written;
use super::creatures::{Cohort, ZERO_FACTOR};
use super::usage::{Idle, Usage, is_zero};
use crate::games::world::rules::kinds::taker_key;
use crate::games::world::rules::{Kind, World};
use crate::games::world::state::Team;
use crate::input::document::{Entry, Family, Value};

const NO_TAKER: Idle = Idle {
    reason: "nobody in this world takes the item by this name",
    help: "name a side or a kind that is there; a kind's own name outranks its base's and its side's",
};
const LEFT_LYING: Idle =
    Idle { reason: "nobody in this world takes the item", help: "say what it does for a side that is there" };

/// By kind of item: whether there is one in the world.
pub(super) fn presence(world: &World) -> Vec<bool> {
    let mut is_present: Vec<bool> = world.item_kinds.iter().map(|kind| kind.count > 0).collect();
    world.placed_items.iter().for_each(|&(kind, _)| is_present[kind] = true);
    is_present
}

pub(super) fn note_keys(
    world: &World,
    written: &Written,
    is_present: &[bool],
    cohorts: &[Cohort],
    usage: &mut Usage,
) {
    let fighters = cohorts.iter().filter(|cohort| cohort.kind.team != Team::Trolls);
    let fighters: IndexMap<usize, &Kind> = fighters.map(|cohort| (cohort.position, cohort.kind)).collect();
    for (position, item) in written.items.iter().enumerate().filter(|&(position, _)| is_present[position]) {
        let mut takers: IndexMap<&str, Vec<&Kind>> = IndexMap::new();
        for (&creature, &kind) in &fighters {
            if let Some(key) = taker_key(&item.merged, &written.creatures[creature], kind) {
                takers.entry(&key.key).or_default().push(kind);
            }
        }
        let is_taken = fighters.keys().any(|&kind| world.item_kinds[position].bonuses[kind].is_some());
        usage.note_present(item);
        usage.note(item.own().node.entry("count"), (!is_taken).then_some(LEFT_LYING));
        for name in item.merged.entries().filter(|entry| is_bonus(entry)).map(|entry| entry.key.as_str()) {
            note_bonus(item, name, takers.get(name).map_or(&[], Vec::as_slice), usage);
        }
    }
}

fn is_bonus(entry: &Entry) -> bool {
    matches!(entry.node.value, Value::Table(_))
}

/// `takers` are the kinds that get the bonus under `name`.
fn note_bonus(item: &Family, name: &str, takers: &[&Kind], usage: &mut Usage) {
    // A `false` takes away all that the bases gave.
    let tables =
        item.lineage.iter().filter_map(|entry| entry.node.entry(name)).take_while(|entry| is_bonus(entry));
    tables.clone().for_each(|table| usage.note(Some(table), takers.is_empty().then_some(NO_TAKER)));
    if takers.is_empty() {
        return;
    }
    for key in ["strength", "magic", "health", "speed", "heal"] {
        let given = tables.clone().filter_map(|table| table.node.entry(key));
        let is_set = given.clone().next().is_some_and(|entry| !is_zero(&entry.node));
        let stat = ["strength", "magic"].iter().position(|stat| *stat == key);
        let unused_stat = stat.filter(|&stat| is_set && takers.iter().all(|kind| kind.blow[stat] == 0));
        usage.note_first(given, unused_stat.map(|stat| ZERO_FACTOR[stat]));
    }
}
