//! The keys of a world scenario.

use crate::input::document::{Key, Shape};
use crate::limits::{CREATURES, DAYS, GRID_SIDE, HORDE_DISTANCE, SPEED, STAT};

macro_rules! range {
    ($low:expr, $high:expr) => {
        Shape::Either(&[Shape::Whole($low, $high), Shape::Pair(&Shape::Whole($low, $high), ["min", "max"])])
    };
}

const ABOUT: Key = Key::new("about", Shape::Text, "A description, for people.");
const COUNT: Key = Key::new("count", Shape::Whole(0, CREATURES), "How many start on random cells.");
const AREA: Key = Key::new(
    "area",
    Shape::Table(&[
        Key::new("x", range!(0, GRID_SIDE), "Its first and last column, counted from 0. The default is all."),
        Key::new("y", range!(0, GRID_SIDE), "Its first and last row, likewise."),
    ]),
    "The rectangle in which its `count` start.",
);
const STRENGTH: Key = Key::new("strength", range!(0, STAT), "Drawn at birth.");
const MAGIC: Key = Key::new("magic", range!(0, STAT), "Drawn at birth.");
const HEALTH: Key = Key::new("health", range!(1, STAT), "Full health, drawn at birth.");
const PACE: Key = Key::new("speed", range!(0, SPEED), "Cells a day, drawn at birth.");
const JOINS_HORDES: Key =
    Key::new("joins_hordes", Shape::Flag, "If false, it is always alone. The default is true.");

const CREATURE: Shape = Shape::Table(&[
    ABOUT,
    Key::new("base", Shape::Text, "Another kind to start from. Its count is not inherited."),
    Key::new("side", Shape::Choice(&["orcs", "elves", "none"]), "A creature of no side eats those of both."),
    COUNT,
    AREA,
    STRENGTH,
    MAGIC,
    HEALTH,
    PACE,
    JOINS_HORDES,
    Key::new(
        "strength_multiplier",
        Shape::Hundredths(0, 1000),
        "Applied to strength after item bonuses. The default is 1.",
    ),
    Key::new(
        "magic_multiplier",
        Shape::Hundredths(0, 1000),
        "Applied to magic after item bonuses. The default is 1.",
    ),
    Key::new(
        "strength_weight",
        Shape::Hundredths(0, 100),
        "Strength's share in the damage of a blow. The default is 0.5.",
    ),
    Key::new(
        "magic_weight",
        Shape::Hundredths(0, 100),
        "Magic's share in the damage of a blow. The default is 0.5.",
    ),
    Key::new("rest", Shape::Whole(0, DAYS), "For a creature of no side: days of rest after a meal."),
]);

const BONUS: Shape = Shape::Table(&[
    Key::new("strength", Shape::Whole(-STAT, STAT), "Added to strength."),
    Key::new("magic", Shape::Whole(-STAT, STAT), "Added to magic."),
    Key::new("health", Shape::Whole(0, STAT), "Added to current and full health."),
    Key::new("speed", Shape::Whole(-SPEED, SPEED), "Added to speed, from the next day."),
    Key::new(
        "heal",
        Shape::Whole(0, 100),
        "Percentage of full health regained. If that is all, only the wounded take it.",
    ),
]);

const ITEM: Shape = Shape::Open(
    &[ABOUT, Key::new("base", Shape::Text, "Another item to start from. Its count is not inherited."), COUNT],
    &Key::new(
        "TAKER",
        Shape::Either(&[BONUS, Shape::Off]),
        "What it does for `orcs`, `elves` or one creature kind. Others leave it.",
    ),
);

const PLACE: Shape = Shape::Table(&[
    Key::new("creature", Shape::Text, "The kind of creature to place."),
    Key::new("item", Shape::Text, "The kind of item to place."),
    Key::new("at", Shape::Pair(&Shape::Whole(0, GRID_SIDE), ["x", "y"]), "Its cell, counted from 0."),
    STRENGTH,
    MAGIC,
    HEALTH,
    PACE,
    JOINS_HORDES,
    Key::new("wounds", Shape::Whole(0, STAT), "It starts this far below full health."),
]);

pub(crate) const KEYS: &[Key] = &[
    Key::new(
        "size",
        Shape::Either(&[
            Shape::Whole(1, GRID_SIDE),
            Shape::Pair(&Shape::Whole(1, GRID_SIDE), ["width", "height"]),
        ]),
        "The grid.",
    ),
    Key::new("days", Shape::Whole(0, DAYS), "The game ends after this many."),
    Key::new("heading_days", Shape::Whole(1, DAYS), "How long a wanderer keeps a heading."),
    Key::new(
        "hunt_after",
        Shape::Whole(0, DAYS),
        "After this many days without a battle, all make for their nearest enemy.",
    ),
    Key::new(
        "hordes",
        Shape::Table(&[
            Key::new("distance", Shape::Whole(0, HORDE_DISTANCE), "Allies this near are linked."),
            Key::new(
                "overwhelm",
                Shape::Either(&[Shape::Whole(1, CREATURES), Shape::Off]),
                "A lead of so many heads kills the other side. The default is 2. With false, only duels decide.",
            ),
        ]),
        "How hordes form and fight.",
    ),
    Key::new(
        "creatures",
        Shape::Open(&[], &Key::new("NAME", CREATURE, "A kind of creature.")),
        "Kinds of creature.",
    ),
    Key::new("items", Shape::Open(&[], &Key::new("NAME", ITEM, "A kind of item.")), "Kinds of item."),
    Key::new("place", Shape::List(&PLACE), "Creatures and items on chosen cells, in addition to the counts."),
];
