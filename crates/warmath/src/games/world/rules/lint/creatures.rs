//! The keys that creatures heed.

use super::usage::{Idle, Usage, is_zero};
use super::{NO_HORDES, Written};
use crate::games::world::rules::{Kind, Traits, World};
use crate::games::world::state::Team;
use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Family, Node};

/// Creatures that are born alike: the count of one kind, or one placed piece.
pub(super) struct Cohort<'a> {
    /// The position of `kind` among the world's kinds.
    pub position: usize,
    pub kind: &'a Kind,
    family: &'a Family<'a>,
    piece: Option<&'a Node>,
    heads: u64,
    traits: Traits,
    joins_hordes: bool,
    /// Whether an item can add to its strength, its magic and its speed.
    can_gain: [bool; 3],
}

const NO_SIDE_HELP: &str =
    "remove it, or set `side` to \"orcs\" or \"elves\" for a creature that fights; there is no third side";
const IMMORTAL: Idle = Idle { reason: "a creature of no side cannot be hurt or killed", help: NO_SIDE_HELP };
const NO_BLOWS: Idle =
    Idle { reason: "a creature of no side eats, and strikes no blows", help: NO_SIDE_HELP };
const ALWAYS_ALONE: Idle = Idle { reason: "a creature of no side is always alone", help: "remove it" };
const ALL_PLACED: Idle =
    Idle { reason: "each of this kind is placed on a cell of its own", help: "give it a `count`" };
const NO_MEALS: Idle =
    Idle { reason: "only a creature of no side eats and rests", help: "remove it, or set `side = \"none\"`" };

/// For strength and for magic: the keys that are multiplied in a blow.
const FACTORS: [[&str; 3]; 2] =
    [["strength", "strength_multiplier", "strength_weight"], ["magic", "magic_multiplier", "magic_weight"]];
pub(super) const ZERO_FACTOR: [Idle; 2] = [
    Idle {
        reason: "strength adds nothing to this creature's blows",
        help: "its `strength`, `strength_multiplier` and `strength_weight` must all be above 0",
    },
    Idle {
        reason: "magic adds nothing to this creature's blows",
        help: "its `magic`, `magic_multiplier` and `magic_weight` must all be above 0",
    },
];

pub(super) fn cohorts<'a>(
    world: &'a World,
    written: &Written<'a>,
    item_is_present: &[bool],
) -> Vec<Cohort<'a>> {
    let items = || world.item_kinds.iter().zip(item_is_present).filter(|item| *item.1).map(|item| item.0);
    let gains_of = |position: usize| {
        let bonuses = items().filter_map(|item| item.bonuses[position]);
        let gains = bonuses.map(|bonus| [bonus.strength, bonus.magic, bonus.speed]);
        std::array::from_fn(|stat| gains.clone().any(|gains| gains[stat] > 0))
    };
    let gains: Vec<[bool; 3]> = (0..world.kinds.len()).map(gains_of).collect();
    let counted = |position: usize| {
        let (kind, family) = (&world.kinds[position], &written.creatures[position]);
        let Kind { count: heads, traits, joins_hordes, .. } = *kind;
        let can_gain = gains[position].map(|gains| gains && kind.team != Team::Trolls);
        Cohort { position, kind, family, piece: None, heads, traits, joins_hordes, can_gain }
    };
    let pieces = written.root.list("place").iter().filter(|piece| piece.get("creature").is_some());
    let placed = world.placed.iter().zip(pieces).map(|(placed, piece)| Cohort {
        piece: Some(piece),
        heads: 1,
        traits: placed.traits,
        joins_hordes: placed.joins_hordes,
        ..counted(placed.kind)
    });
    (0..world.kinds.len()).map(counted).filter(|cohort| cohort.heads > 0).chain(placed).collect()
}

impl<'a> Cohort<'a> {
    pub fn can_move(&self) -> bool {
        self.top_speed() > 0 || self.can_gain[2]
    }

    fn top_speed(&self) -> i64 {
        self.traits[3][1]
    }

    /// Where a key is given for it, the one that counts first.
    fn given(&self, key: &str) -> impl Iterator<Item = &'a Entry> {
        let lineage = self.family.lineage.iter().map(|entry| &entry.node);
        self.piece.into_iter().chain(lineage).filter_map(move |node| node.entry(key))
    }

    fn note_blow(&self, stat: usize, usage: &mut Usage) {
        let adds_nothing = self.kind.blow[stat] == 0 || (self.traits[stat][1] == 0 && !self.can_gain[stat]);
        for key in FACTORS[stat] {
            let is_positive = self.given(key).next().is_some_and(|entry| !is_zero(&entry.node));
            let idle = match self.kind.team {
                Team::Trolls => Some(NO_BLOWS),
                _ => (adds_nothing && is_positive).then_some(ZERO_FACTOR[stat]),
            };
            usage.note_first(self.given(key), idle);
        }
    }
}

/// How many of a team join hordes.
pub(super) fn joiners(cohorts: &[Cohort], team: Team) -> u64 {
    cohorts
        .iter()
        .filter(|cohort| cohort.kind.team == team && cohort.joins_hordes)
        .map(|cohort| cohort.heads)
        .sum()
}

pub(super) fn note_keys(world: &World, cohorts: &[Cohort], usage: &mut Usage) {
    let could_gather = Team::ALL.map(|team| world.horde_distance > 0 && world.count(team) >= 2);
    for cohort in cohorts {
        let is_troll = cohort.kind.team == Team::Trolls;
        let why_alone = match cohort.kind.team {
            Team::Trolls => Some(ALWAYS_ALONE),
            team => (!could_gather[team as usize]).then_some(NO_HORDES),
        };
        usage.note_present(cohort.family);
        usage.note_first(cohort.given("health"), is_troll.then_some(IMMORTAL));
        usage.note_first(cohort.given("wounds"), is_troll.then_some(IMMORTAL));
        usage.note_first(cohort.given("rest"), (!is_troll).then_some(NO_MEALS));
        usage.note_first(cohort.given("joins_hordes"), why_alone);
        usage.note_first(cohort.given("area"), cohort.piece.map(|_| ALL_PLACED));
        usage.note_first(cohort.given("side"), None);
        usage.note_first(cohort.given("speed"), None);
        (0..FACTORS.len()).for_each(|stat| cohort.note_blow(stat, usage));
    }
}

/// A horde has one pace, so a creature that was meant to stand still walks with it or holds it back.
pub(super) fn warn_of_speed_zero(world: &World, cohorts: &[Cohort], findings: &mut Findings) {
    for team in [Team::Orcs, Team::Elves].into_iter().filter(|_| world.horde_distance > 0) {
        let joiners = cohorts.iter().filter(|cohort| cohort.kind.team == team && cohort.joins_hordes);
        let consequence = match joiners.clone().map(Cohort::top_speed).max() {
            None | Some(0) => continue,
            Some(1) => "and stops any horde that it is in",
            Some(_) => "yet walks when it is in a horde",
        };
        let is_undecided = |cohort: &&Cohort| cohort.given("joins_hordes").next().is_none();
        for cohort in joiners.filter(|cohort| cohort.top_speed() == 0).filter(is_undecided) {
            let Some(speed) = cohort.given("speed").next() else { continue };
            findings.add(speed.place.warning(
                format!("`{}` has speed 0, {consequence}: a horde moves at its members' mean speed", cohort.kind.name),
                "add `joins_hordes = false` to keep it out of hordes, or `joins_hordes = true` if this is meant",
            ));
        }
    }
}
