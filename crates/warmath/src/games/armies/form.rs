//! The keys of an armies scenario.

use crate::input::document::{Key, Shape};
use crate::limits::{ROUNDS, SLOTS, STAT, TERRAIN_COST, UNITS};
use crate::rules::{TRIGGERS, VERDICTS};

const AMOUNT: Shape = Shape::Whole(0, STAT);
const CHANGE: Shape = Shape::Whole(-STAT, STAT);
const FORMULA: Shape = Shape::Either(&[CHANGE, Shape::Text]);
const CONDITION: Shape = Shape::Either(&[Shape::Flag, Shape::Text]);
const AMOUNT_OR_NONE: Shape = Shape::Either(&[AMOUNT, Shape::Off]);
/// What any stat may be. The keys of a map have it too, since rules may have stats of their own with those names.
const FIGURE: Shape = Shape::Either(&[CHANGE, Shape::Off, Shape::Text]);
const NAMES: Shape = Shape::List(&Shape::Text);
const ABOUT: Key = Key::new("about", Shape::Text, "A description, for people.");

/// The keys of a unit that count only on a map. The first two are stats.
pub(crate) const KEYS_OF_MAP: [&str; 4] = ["move", "reach", "stance", "targets"];

pub(super) const UNIT: Shape = Shape::Open(
    &[
        ABOUT,
        Key::new(
            "base",
            Shape::Text,
            "Another unit to start from. It keeps that one's place in a formation, and its limits.",
        ),
        Key::new("health", CHANGE, "Full health."),
        Key::new(
            "attack",
            Shape::Either(&[AMOUNT, Shape::Off, Shape::Text]),
            "A number or dice. A unit without it never strikes.",
        ),
        Key::new("defense", AMOUNT_OR_NONE, "Taken off all damage to it. `defence` is the same key."),
        Key::new("wounds", AMOUNT, "It starts this far below full health."),
        Key::new("cost", AMOUNT_OR_NONE, "Its price within a budget."),
        Key::new("tags", NAMES, "Words that abilities test with `is`. They add to those of its base."),
        Key::new(
            "limit",
            Shape::Either(&[Shape::Whole(0, UNITS as i64), Shape::Off]),
            "The most that one army keeps.",
        ),
        Key::new("holds", Shape::Either(&[Shape::Off, NAMES]), "The only weapons that it can hold."),
        Key::new(
            "formation",
            Shape::Either(&[Shape::Off, Shape::Text]),
            "The formation in which it arranges its army while it lives.",
        ),
        Key::new("move", FIGURE, "On a map: what it can pay for steps in a turn. The default is 1."),
        Key::new("reach", FIGURE, "On a map: how far it strikes. The default is 1."),
        Key::new("stance", FIGURE, "On a map: `advance` (the default), `hold` or `keep_away`."),
        Key::new(
            "targets",
            FIGURE,
            "On a map: a pick among the enemies in its reach. The default is `lowest health`.",
        ),
    ],
    &Key::new(
        "STAT",
        FIGURE,
        "Its number for an ability or a stat. At 0 an ability is off. Only a stat that allows it can be negative, or dice.",
    ),
);

pub(super) const WEAPON: Shape = Shape::Open(
    &[
        ABOUT,
        Key::new("base", Shape::Text, "Another weapon to start from."),
        Key::new("health", CHANGE, "Added to current and full health."),
        Key::new("attack", FORMULA, "A number or dice, added to the attack."),
        Key::new("defense", CHANGE, "Added to the defense of a holder that has one."),
        Key::new("cost", AMOUNT_OR_NONE, "Its price within a budget."),
        Key::new(
            "grants",
            Shape::Open(&[], &Key::new("STAT", AMOUNT, "Added, even if the holder lacks it.")),
            "Abilities or stats that it gives to any holder.",
        ),
    ],
    &Key::new("STAT", CHANGE, "Added to that ability or stat, if the holder has it."),
);

const CHANGES: Shape = Shape::Open(&[], &Key::new("STAT", FORMULA, "An expression."));

const EFFECT: Shape = Shape::Table(&[
    Key::new("damage", FORMULA, "The target loses this much, less its defense."),
    Key::new("heal", FORMULA, "The target regains this much, up to full health."),
    Key::new(
        "add",
        CHANGES,
        "Adds to the target's stats, to its `value` for this ability, or to the event's `amount`.",
    ),
    Key::new("set", CHANGES, "Like `add`, but replaces the number."),
    Key::new("grant", CHANGES, "Gives the target abilities, with these values."),
    Key::new("cancel", Shape::Flag, "Stops the turn, strike or damage."),
    Key::new("aim", Shape::Flag, "Makes the target the victim of the strike."),
    Key::new("summon", Shape::Text, "Army text. The units appear behind the target."),
    Key::new(
        "copy",
        Shape::Flag,
        "Summons a unit of the target's type, as the rules define it, behind the target.",
    ),
    Key::new(
        "with",
        CHANGES,
        "With `summon` or `copy`: figures for each new unit, `health` and `wounds` too.",
    ),
    Key::new(
        "let",
        Shape::Open(&[], &Key::new("NAME", FORMULA, "A number, a condition or a pool.")),
        "Works these out once, for the effects after it to use by name.",
    ),
    Key::new(
        "do",
        Shape::List(&Shape::Again(|| &EFFECT)),
        "Effects like this one, all done for each target.",
    ),
    Key::new("index", Shape::Text, "With `do` and `times`: a name for the number of the repeat, from 1."),
    Key::new(
        "end",
        Shape::Choice(&VERDICTS),
        "Ends the battle like this for the holder's side, once deaths are settled.",
    ),
    Key::new("revive", FORMULA, "A fallen target rises with this much health."),
    Key::new(
        "target",
        Shape::Text,
        "Whom it affects. `damage` and `aim` need it; otherwise the default is `self`.",
    ),
    Key::new("by", Shape::Text, "One unit that does it in the holder's place, and is `self` within it."),
    Key::new("where", CONDITION, "Keeps only the targets for which this holds."),
    Key::new(
        "pick",
        Shape::Text,
        "`first`, `last`, `random`, `lowest EXPRESSION` or `highest EXPRESSION`; after a comma, another settles ties.",
    ),
    Key::new("count", FORMULA, "How many `pick` takes. The default is 1."),
    Key::new("if", CONDITION, "The effect happens only if this holds."),
    Key::new("chance", FORMULA, "How often the effect happens, in percent."),
    Key::new("times", FORMULA, "Repeats the effect, choosing its targets anew each time."),
    Key::new("turns", FORMULA, "With `grant`: it lasts for this many of the target's side's turns."),
    Key::new(
        "as_strike",
        Shape::Flag,
        "With `damage`: it counts as a strike, and sets off `strike` and `hit`.",
    ),
]);

const ABILITY: Shape = Shape::Table(&[
    ABOUT,
    Key::new("base", Shape::Text, "Another ability to start from."),
    Key::new("on", Shape::Choice(&TRIGGERS), "The event that sets it off."),
    Key::new("by", Shape::Text, "A target: only events whose source is among these."),
    Key::new("to", Shape::Text, "A target: only events whose victim is among these."),
    Key::new("if", CONDITION, "It fires only if this holds."),
    Key::new("chance", FORMULA, "How often it fires, in percent."),
    Key::new("uses", FORMULA, "How many times it can fire in a battle."),
    Key::new("order", CHANGE, "Abilities on one event fire from the lowest order up. The default is 0."),
    Key::new("default", AMOUNT, "The number that every unit has for it, unless it says otherwise."),
    Key::new("per_side", Shape::Flag, "It fires only for the foremost of a side's living holders."),
    Key::new("during", Shape::Text, "It fires only in this phase."),
    Key::new("wait", Shape::Flag, "It fires only when no death is left to settle, and alone."),
    Key::new("with_fallen", Shape::Flag, "To it, a fallen unit is there until its death is settled."),
    Key::new("times", FORMULA, "Repeats all its effects."),
    Key::new("do", Shape::List(&EFFECT), "Its effects, in order."),
]);

const STAT_RULES: Shape = Shape::Table(&[
    ABOUT,
    Key::new("default", CHANGE, "What a unit has unless it says otherwise. Without it, that is 0."),
    Key::new("min", CHANGE, "Its least, which may be negative. The default is 0."),
    Key::new("max", CHANGE, "Its most. A unit that is written with more is an error, and gains stop there."),
    Key::new(
        "cap",
        CHANGE,
        "Like `max`, but what is written beyond it is lost. `health`, `attack` and `defense` can have one.",
    ),
    Key::new(
        "quiet",
        Shape::Flag,
        "It is bookkeeping: commentary and replays leave out what effects do to it.",
    ),
    Key::new("dice", Shape::Flag, "A unit may have dice for it, which are rolled whenever it is read."),
]);

const PHASE: Shape = Shape::Table(&[
    ABOUT,
    Key::new("base", Shape::Text, "Another phase to start from."),
    Key::new("opening", Shape::Flag, "It is played once, before the first round."),
    Key::new(
        "sides",
        Shape::Choice(&["both", "alternate", "a", "b"]),
        "Whose units act. `alternate` plays the phase for the opener, and then for the other side.",
    ),
    Key::new(
        "who",
        Shape::Choice(&["all", "front", "next"]),
        "Which of a side's units act. `next` is one, in rotation.",
    ),
    Key::new("where", CONDITION, "Keeps only the actors for which this holds."),
    Key::new(
        "order",
        Shape::Text,
        "A pick: the order in which they act. The default is the opener's first, front to back.",
    ),
    Key::new("keep_order", Shape::Flag, "`order` is worked out the first time only, as initiative is."),
    Key::new("strikes", FORMULA, "How often each strikes. The default is 1."),
    Key::new(
        "victim",
        Shape::Text,
        "A pick among the living enemies, for each strike. The default is `first`.",
    ),
    Key::new("victim_where", CONDITION, "Which enemies can be picked. With none, there is no strike."),
    Key::new(
        "deaths",
        Shape::Choice(&["at_once", "after", "later"]),
        "When deaths are settled. Unless `at_once`, the fallen still act. `later` leaves them to the next phase.",
    ),
    Key::new(
        "do",
        Shape::List(&Shape::Again(|| &EFFECT)),
        "Effects like an ability's, which take the place of each strike.",
    ),
]);

const FLOW: Shape = Shape::Table(&[
    Key::new(
        "slots",
        Shape::Whole(1, SLOTS),
        "The most units that a side can have. A summon that finds no room is lost.",
    ),
    Key::new("fallen_fill_slots", Shape::Flag, "A fallen unit takes up a slot until its death is settled."),
    Key::new("opener", Shape::Text, "`a`, `b`, or a pick between the two front units. The default is `a`."),
    Key::new("priority", Shape::Text, "A pick: the order of units that start, fall or wait together."),
    Key::new(
        "any_order",
        Shape::Flag,
        "The order of an army never matters, so `best` and `meta` try only one.",
    ),
    Key::new(
        "phases",
        Shape::Open(&[], &Key::new("NAME", PHASE, "A phase.")),
        "The phases of a round, in order. They take the place of `mode`.",
    ),
]);

const TERRAIN: Shape = Shape::Table(&[
    ABOUT,
    Key::new("name", Shape::Text, "What commentary calls it, and expressions test with `in`."),
    Key::new(
        "cost",
        Shape::Either(&[Shape::Whole(1, TERRAIN_COST), Shape::Off]),
        "What it costs to enter. The default is 1. With false it cannot be entered, but can be shot across.",
    ),
    Key::new(
        "grants",
        Shape::Open(&[], &Key::new("STAT", CHANGE, "Added, even if the unit lacks it.")),
        "Abilities or stats that a unit has while it stands there.",
    ),
]);

const FIELD: Shape = Shape::Table(&[
    Key::new(
        "map",
        Shape::Either(&[Shape::Off, NAMES]),
        "Its rows, or the path of a text file: `.` is open, `#` a wall, and the armies start on `a` and `b`.",
    ),
    Key::new("neighbours", Shape::Whole(4, 8), "How many a cell has: 8 (the default) or 4."),
    Key::new(
        "order",
        Shape::Choice(&["shuffled", "reading"]),
        "That of turns and ties: drawn at random (the default), or by rows from the top left.",
    ),
    Key::new(
        "close_up",
        Shape::Flag,
        "False keeps a unit in place while others block its way to every enemy.",
    ),
    Key::new(
        "terrain",
        Shape::Open(&[], &Key::new("LETTER", TERRAIN, "A terrain.")),
        "What the map's other letters stand for.",
    ),
]);

const FORMATION: Shape = Shape::Table(&[
    ABOUT,
    Key::new("order", NAMES, "The groups, front first: units, tags, and `others`."),
    Key::new(
        "lead",
        Shape::List(&Shape::Table(&[
            Key::new("from", Shape::Text, "One of the groups."),
            Key::new("where", CONDITION, "What the unit must fulfil."),
        ])),
        "Who goes ahead of all: the first unit that the first fitting rule finds.",
    ),
]);

pub(crate) const COLUMNS: Shape = Shape::Open(
    &[],
    &Key::new("STAT", Shape::Text, "The header of the column for `name`, a stat or an ability."),
);

pub(crate) const KEYS: &[Key] = &[
    Key::new("mode", Shape::Choice(&super::Mode::NAMES), "How the armies meet."),
    Key::new("flow", FLOW, "The course of a battle, for rules that have their own."),
    Key::new("field", FIELD, "The map, for the mode `field`."),
    Key::new("a", NAMES, "The first army, as army text."),
    Key::new("b", NAMES, "The second army."),
    Key::new("rounds", Shape::Whole(0, ROUNDS), "A limit for the whole battle."),
    Key::new("pool", NAMES, "The units that `best`, `meta` and `matrix` choose from. The default is all."),
    Key::new("armies", Shape::Open(&[], &Key::new("NAME", NAMES, "Army text.")), "Named armies."),
    Key::new(
        "units",
        Shape::Either(&[Shape::Open(&[], &Key::new("NAME", UNIT, "A unit type.")), Shape::Text]),
        "Unit types; or the path of a table that is the whole roster.",
    ),
    Key::new("columns", COLUMNS, "With a path in `units`: which of its columns to read."),
    Key::new(
        "built_in",
        Shape::Flag,
        "False starts from nothing: no built-in unit, weapon, ability, stat or formation.",
    ),
    Key::new("built_in_units", Shape::Flag, "False leaves out the units of the built-in rules and examples."),
    Key::new("weapons", Shape::Open(&[], &Key::new("NAME", WEAPON, "A weapon.")), "Weapons."),
    Key::new("abilities", Shape::Open(&[], &Key::new("NAME", ABILITY, "An ability.")), "Abilities."),
    Key::new(
        "stats",
        Shape::Open(&[], &Key::new("NAME", STAT_RULES, "A stat.")),
        "Numbers that do nothing by themselves, for abilities to read and change.",
    ),
    Key::new(
        "formations",
        Shape::Open(&[], &Key::new("NAME", FORMATION, "A formation.")),
        "Ways to arrange a line.",
    ),
];
