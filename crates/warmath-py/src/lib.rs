//! `warmath._native`: thin bindings. Answers cross as JSON, and python/warmath gives them their shape.

mod dice;
mod errors;
mod interrupt;
mod job;
mod overlay;
mod play;
mod question;
mod replay;
mod roster;
mod scenario;
mod worker;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `warmath` command, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| warmath_cli::run(args))
}

#[pyfunction]
fn fresh_seed() -> u64 {
    warmath::fresh_seed()
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results have only what JSON can hold")
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command,
        dice::{dice_warnings, distribution, distribution_page, rolls},
        fresh_seed,
        job::Job,
        overlay::Overlay,
        play::play_all,
        question::{Answer, Axis, Question, records, records_csv},
        replay::Replay,
        roster::{Rules, Unit},
        scenario::{Builder, Scenario, examples, packs},
        worker::JobSpec,
    };

    #[pymodule_export]
    const FORMAT: u32 = warmath::FORMAT;
    #[pymodule_export]
    const VERSION: &str = warmath::VERSION;
}
