//! Warns of keys that are legal, but cannot change a battle of this world.
//!
//! Every creature and item that takes the field notes the keys that it heeds, and why it ignores others.
//! A key that nobody heeds gets a warning.

mod creatures;
mod items;
mod usage;

use self::creatures::{Cohort, cohorts};
use self::usage::{Idle, Usage};
use super::World;
use crate::games::world::state::Team;
use crate::input::diagnostic::Findings;
use crate::input::document::{Family, Node};

/// The document that a world was compiled from. The families are in the order of its kinds.
pub(super) struct Written<'a> {
    pub root: &'a Node,
    pub built_in: &'a Node,
    pub creatures: &'a [Family<'a>],
    pub items: &'a [Family<'a>],
}

const NOBODY_MOVES: Idle = Idle { reason: "no orc or elf can move", help: "give one of them a `speed`" };
const NOBODY_WANDERS: Idle =
    Idle { reason: "nobody wanders", help: "give somebody a `speed`, and keep `hunt_after` above 0" };
const NO_HORDES: Idle = Idle {
    reason: "no horde can form",
    help: "a horde needs two allies who join hordes, and a `hordes.distance` above 0",
};

pub(super) fn lint(world: &World, written: &Written, findings: &mut Findings) {
    let item_is_present = items::presence(world);
    let cohorts = cohorts(world, written, &item_is_present);
    let mut usage = Usage::default();
    note_general_keys(world, written.root, &cohorts, &mut usage);
    creatures::note_keys(world, &cohorts, &mut usage);
    items::note_keys(world, written, &item_is_present, &cohorts, &mut usage);
    usage.warn(written, findings);
    creatures::warn_of_speed_zero(world, &cohorts, findings);
}

fn note_general_keys(world: &World, root: &Node, cohorts: &[Cohort], usage: &mut Usage) {
    let moves = |team: Team| cohorts.iter().any(|cohort| cohort.kind.team == team && cohort.can_move());
    let fighters_move = moves(Team::Orcs) || moves(Team::Elves);
    let somebody_wanders = moves(Team::Trolls) || (fighters_move && world.hunt_after > 0);
    let has_joiners =
        [Team::Orcs, Team::Elves].into_iter().any(|team| creatures::joiners(cohorts, team) >= 2);
    let distance = root.get("hordes").and_then(|hordes| hordes.entry("distance"));
    usage.note(root.entry("hunt_after"), (!fighters_move).then_some(NOBODY_MOVES));
    usage.note(root.entry("heading_days"), (!somebody_wanders).then_some(NOBODY_WANDERS));
    usage.note(distance, (!has_joiners).then_some(NO_HORDES));
}
