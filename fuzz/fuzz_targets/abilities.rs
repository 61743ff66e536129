//! The expressions, conditions and targets of an ability, and of a phase. The input is their keys, with `|`
//! between them. Those of the phase begin with `phase.`.
#![no_main]

use serde_json::{Map, Value, json};
use warmath::ScenarioBuilder;
use warmath_fuzz::{accepted, exports_and_plays};

const ABILITY_KEYS: [&str; 11] =
    ["on", "by", "to", "if", "chance", "uses", "wait", "with_fallen", "per_side", "during", "default"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut ability, mut effect) = (Map::new(), Map::new());
    let mut phase = Map::new();
    for (key, value) in text.split('|').filter_map(|pair| pair.split_once(':')) {
        let value = if value == "true" { json!(true) } else { json!(value) };
        match key.split_once('.') {
            None if ABILITY_KEYS.contains(&key) => ability.insert(key.to_owned(), value),
            None => effect.insert(key.replace("when", "if").replace("doer", "by"), value),
            Some(("phase", key)) => phase.insert(key.to_owned(), value),
            Some((word, stat)) => effect.insert(word.to_owned(), json!({ stat: value })),
        };
    }
    // A `let` is an effect of its own, before the one that uses it.
    let names = effect.remove("let").map(|names| json!({ "let": names }));
    ability.insert("do".to_owned(), names.into_iter().chain([Value::from(effect)]).collect());
    let mut scenario = json!({
        "a": "Knight(trick=3), Healer(trick=1), Ghoul",
        "b": "Ghoul(trick=2), Defender",
        "stats": { "mana": {}, "edge": { "min": -3, "max": 3 }, "luck": { "dice": true } },
        "units": { "Ghoul": { "health": 20, "attack": "d6", "luck": "d4", "tags": ["undead"] } },
        "abilities": { "trick": ability },
    });
    if !phase.is_empty() {
        scenario["flow"] = json!({ "slots": 5, "phases": { "melee": phase } });
    }
    accepted(ScenarioBuilder::json(scenario.to_string()).check()).inspect(exports_and_plays);
});
