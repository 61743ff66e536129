//! The lab's answers, held against worked values, brute force and each other.

mod advice;
mod casualties;
mod exact;
mod expecting;
mod explaining;
mod honesty;
mod measures;
mod pricing;
mod random;
mod searching;
mod timelines;
mod tuning;
mod varying;

use warmath::lab::{Axis, Lab, Method};
use warmath::{Scenario, ScenarioBuilder};

fn scenario(toml: &str) -> Scenario {
    ScenarioBuilder::toml(toml).build().unwrap()
}

fn armies(a: &str, b: &str) -> Scenario {
    ScenarioBuilder::armies(a, b).build().unwrap()
}

fn pack(name: &str, a: &str, b: &str) -> Scenario {
    ScenarioBuilder::armies(a, b).rules(format!("std/{name}")).build().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{found} is not {expected}");
}

fn duel() -> Scenario {
    Scenario::load("dice-duel").unwrap()
}

fn exactly() -> Lab {
    Lab::new(1).method(Method::Exact)
}

fn sampling(seed: u64, runs: u64) -> Lab {
    Lab::new(seed).method(Method::Runs(runs))
}

fn axes(texts: &[&str]) -> Vec<Axis> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, warmath::Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
