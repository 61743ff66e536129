//! Turns a shape into a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::{Key, Shape};

pub(crate) fn json_schema(shape: &Shape) -> Value {
    let or_variable =
        |number: Value| json!({ "anyOf": [number, { "type": "string", "pattern": "\\{.+\\}" }] });
    match shape {
        Shape::Whole(low, high) => or_variable(json!({ "type": "integer", "minimum": low, "maximum": high })),
        Shape::Hundredths(low, high) => {
            or_variable(json!({ "type": "number", "minimum": low, "maximum": high }))
        }
        Shape::Number => json!({ "type": "number" }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Off => json!({ "enum": [false, "none", null] }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Choice(words) => json!({ "enum": words }),
        Shape::List(item) => {
            json!({ "anyOf": [{ "type": "array", "items": json_schema(item) }, json_schema(item)] })
        }
        Shape::Pair(item, [first, second]) => {
            let item = json_schema(item);
            json!({ "anyOf": [
                { "type": "array", "items": item, "minItems": 2, "maxItems": 2 },
                { "type": "object", "properties": { *first: item, *second: item }, "additionalProperties": false },
            ] })
        }
        Shape::AnyTable | Shape::Again(_) => json!({ "type": "object" }),
        Shape::Table(keys) => table(keys, false.into()),
        Shape::Open(keys, rest) => table(keys, described(rest)),
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(json_schema).collect::<Vec<_>>() }),
    }
}

fn described(key: &Key) -> Value {
    let mut schema = json_schema(&key.shape);
    schema["description"] = key.about.into();
    schema
}

fn table(keys: &[Key], others: Value) -> Value {
    let properties: Map<_, _> = keys.iter().map(|key| (key.name.to_owned(), described(key))).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": others })
}
