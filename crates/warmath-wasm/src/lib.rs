//! Hands the library's `studio` module to JavaScript. Each function that fails throws a [`Refusal`].

#![expect(missing_docs, reason = "each function is that of its name in the library")]

mod host;
mod job;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use warmath::Error;
use warmath::internal::studio::{self, Completions, Edit, Edited, Exhibit, Fault, Help, Opened, Outline};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Refusal {
    faults: Vec<Fault>,
}

type Reply<T> = Result<T, JsValue>;

fn sent<T: Tsify + Serialize>(value: T) -> Ts<T> {
    value.into_ts().expect("the studio's types hold only what JSON can")
}

fn received<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> Reply<T> {
    let help = "give whole numbers where they are asked for";
    value.to_rust().map_err(|error| refusal(warmath::internal::error(error.to_string(), help)))
}

fn refusal(error: Error) -> JsValue {
    sent(Refusal { faults: studio::faults_of(&error) }).into()
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}

#[wasm_bindgen]
pub fn version() -> String {
    warmath::VERSION.to_owned()
}

#[wasm_bindgen]
pub fn gallery() -> Vec<Ts<Exhibit>> {
    studio::gallery().into_iter().map(sent).collect()
}

#[wasm_bindgen]
pub fn outline(text: &str) -> Ts<Outline> {
    sent(studio::outline(text))
}

#[wasm_bindgen]
pub fn edit(text: &str, edit: Ts<Edit>) -> Reply<Ts<Edited>> {
    studio::edit(text, &received(edit)?).map(sent).map_err(refusal)
}

#[wasm_bindgen]
pub fn complete(text: &str, at: usize) -> Option<Ts<Completions>> {
    studio::complete(text, at).map(sent)
}

#[wasm_bindgen]
pub fn help(text: &str, at: usize) -> Option<Ts<Help>> {
    studio::help(text, at).map(sent)
}

#[wasm_bindgen]
pub fn table(text: &str, section: &str) -> Reply<String> {
    studio::table(text, section).map_err(refusal)
}

/// `contents` are those of all the files, end to end.
#[wasm_bindgen]
pub fn open(
    names: Vec<String>,
    sizes: Vec<usize>,
    mut contents: Vec<u8>,
    current: &str,
) -> Reply<Ts<Opened>> {
    let files = names.into_iter().zip(sizes).map(|(name, size)| (name, contents.drain(..size).collect()));
    studio::open(files.collect(), current).map(sent).map_err(refusal)
}

#[wasm_bindgen]
pub fn watch(text: &str, file: &str, seed: f64) -> Reply<String> {
    studio::watch(text, file, seed as u64).map_err(refusal)
}

#[wasm_bindgen]
pub fn record(text: &str, seed: f64) -> Reply<Vec<u8>> {
    studio::record(text, seed as u64).map_err(refusal)
}
