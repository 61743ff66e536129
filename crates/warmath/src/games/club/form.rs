//! The keys of a club scenario.

use crate::input::document::{Key, Shape};
use crate::limits::{ROUNDS, STAT};

const HEALTH: Key = Key::new("health", Shape::Whole(1, STAT), "Full health.");
const RECOVERY: Key = Key::new("recovery", Shape::Whole(0, STAT), "Health regained each round.");
const ABOUT: Key = Key::new("about", Shape::Text, "A description, for people.");

const CLASS: Shape = Shape::Table(&[
    ABOUT,
    Key::new("base", Shape::Text, "Another class to start from."),
    HEALTH,
    RECOVERY,
    Key::new("weapons", Shape::List(&Shape::Text), "Its attack is the sum of these."),
]);

const WEAPON: Shape = Shape::Table(&[
    ABOUT,
    Key::new("base", Shape::Text, "Another weapon to start from."),
    Key::new("attack", Shape::Either(&[Shape::Whole(-STAT, STAT), Shape::Text]), "A number or dice."),
]);

pub(crate) const KEYS: &[Key] = &[
    Key::new("attackers", Shape::List(&Shape::Text), "The path of an attacker file, or a list of its lines."),
    Key::new(
        "attackers_per_defender",
        Shape::Whole(1, STAT),
        "Each class has one defender for this many attackers, rounded up.",
    ),
    Key::new("miss", Shape::Whole(0, 100), "How often a strike misses, in percent."),
    Key::new(
        "swap_below",
        Shape::Whole(0, 100),
        "A defender swaps out below this percentage of full health. 0 never swaps.",
    ),
    Key::new("rounds", Shape::Whole(0, ROUNDS), "A limit for the whole battle."),
    Key::new("attacker", Shape::Table(&[HEALTH, RECOVERY]), "An attacker whose line holds only a class."),
    Key::new(
        "defender",
        Shape::Table(&[HEALTH, RECOVERY]),
        "A defender of a class that does not set these itself.",
    ),
    Key::new(
        "classes",
        Shape::Open(&[], &Key::new("NAME", Shape::Either(&[CLASS, Shape::Off]), "A class.")),
        "Classes of defender.",
    ),
    Key::new("weapons", Shape::Open(&[], &Key::new("NAME", WEAPON, "A weapon.")), "Weapons."),
];
