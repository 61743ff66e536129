//! What the studio asks of the library.

mod asking;
mod forces;
mod grid;
mod hints;
mod maps;
mod opening;

use serde_json::Value as Json;
use warmath::internal::studio::{self, Parts};
use warmath::{Example, ScenarioBuilder};

fn example(name: &str) -> &'static str {
    Example::find(name).unwrap().text()
}

fn try_edit(text: &str, edit: Json) -> Result<String, warmath::Error> {
    studio::edit(text, &serde_json::from_value(edit).unwrap()).map(|edited| edited.text)
}

#[track_caller]
fn edited(text: &str, edit: Json) -> String {
    try_edit(text, edit).unwrap()
}

fn parts(text: &str) -> Parts {
    studio::outline(text).parts.unwrap()
}

/// With the built-in rules.
#[track_caller]
fn rules(text: &str) -> Json {
    ScenarioBuilder::toml(text).build().unwrap().to_json().parse().unwrap()
}
