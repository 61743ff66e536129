//! The keys that every scenario has, and the JSON Schema of all keys.

use std::sync::LazyLock;

use serde_json::json;

use super::GameKind;
use crate::input::document::{Key, Shape, json_schema};
use crate::limits;
use crate::stamp::FORMAT;

pub(super) const VARS: Shape = Shape::Open(
    &[],
    &Key::new("NAME", Shape::Number, "Written as `{NAME}` in any text or in place of a number."),
);

const RANGE: Shape = Shape::Pair(&Shape::Number, ["min", "max"]);

const EXPECTATION: Shape = Shape::Table(&[
    Key::new("name", Shape::Text, "What it says, for people."),
    Key::new("score", RANGE, "The range of the first side's score, as shares."),
    Key::new("measure", Shape::Text, "In place of the score: a measure's name, or an expression."),
    Key::new("mean", RANGE, "The range of that measure's mean."),
    Key::new("a", Shape::List(&Shape::Text), "Another first army."),
    Key::new("b", Shape::List(&Shape::Text), "Another second army."),
    Key::new(
        "set",
        Shape::Either(&[Shape::AnyTable, Shape::List(&Shape::Text)]),
        "Keys to set for this battle: a table, or texts as `--set` takes them.",
    ),
]);

pub(super) const COMMON: &[Key] = &[
    Key::new("format", Shape::Whole(1, FORMAT as i64), "The version of the file format."),
    Key::new("game", Shape::Choice(&GameKind::NAMES), "Which game. Without it, the other keys decide."),
    Key::new("about", Shape::Text, "A description, for people."),
    Key::new("seed", Shape::Whole(0, limits::SEED as i64), "Makes chance repeatable. `--seed` overrides it."),
    Key::new(
        "rules",
        Shape::List(&Shape::Text),
        "Rules files to lay under this one, relative to it; or `as-written`.",
    ),
    Key::new("vars", VARS, "Named numbers."),
    Key::new(
        "measures",
        Shape::Open(
            &[],
            &Key::new("NAME", Shape::Text, "An expression over the position in which a battle ends."),
        ),
        "What `odds` reports beside the winner, and other questions can aim at.",
    ),
    Key::new("expect", Shape::List(&EXPECTATION), "What should stay true, for `warmath test`."),
];

/// The shape of a whole scenario of one game.
pub(crate) fn shape(game: GameKind) -> Shape {
    static KEYS: LazyLock<[Vec<Key>; 3]> =
        LazyLock::new(|| GameKind::ALL.map(|game| [COMMON, game.keys()].concat()));
    Shape::Table(&KEYS[game as usize])
}

/// A JSON Schema for scenario and rules files, with which editors complete and check them.
///
/// Without a game, it covers all three and follows the file's `game`. A file without one must fit one of them.
///
/// ```
/// let schema: serde_json::Value = serde_json::from_str(&warmath::schema(Some(warmath::GameKind::Club)))?;
/// assert_eq!(schema["properties"]["miss"]["description"], "How often a strike misses, in percent.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn schema(game: Option<GameKind>) -> String {
    let mut schema = match game {
        Some(game) => of_game(game),
        None => {
            let is =
                |game: GameKind| json!({ "properties": { "game": { "const": game } }, "required": ["game"] });
            let cases = GameKind::ALL.map(|game| json!({ "if": is(game), "then": of_game(game) }));
            let common = json_schema(&Shape::Table(COMMON))["properties"].take();
            json!({
                "type": "object",
                "properties": common,
                "allOf": cases,
                "if": { "required": ["game"] },
                "else": { "anyOf": GameKind::ALL.map(of_game) },
            })
        }
    };
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("Warmath scenario, format {FORMAT}").into();
    format!("{schema:#}")
}

fn of_game(game: GameKind) -> serde_json::Value {
    let mut schema = json_schema(&shape(game));
    // The key by which editors find the schema of a JSON file.
    schema["properties"]["$schema"] = json!({ "type": "string" });
    schema
}
