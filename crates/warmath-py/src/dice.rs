//! Dice.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use warmath::{Dice, Pages};

use crate::errors::{Finding, findings, rejection};
use crate::interrupt::interruptibly;

#[pyfunction]
pub fn dice_warnings(dice: &str) -> PyResult<Vec<Finding>> {
    Ok(findings(&dice.parse::<Dice>().map_err(rejection)?.warnings()))
}

/// The distribution, as JSON.
#[pyfunction]
pub fn distribution(py: Python<'_>, dice: String) -> PyResult<String> {
    interruptibly(py, 1, move |_| Ok(crate::json(&dice.parse::<Dice>()?.distribution()?)))
}

#[pyfunction]
pub fn distribution_page(py: Python<'_>, dice: String) -> PyResult<String> {
    interruptibly(py, 1, move |_| Ok(Pages::new().dice(&dice.parse::<Dice>()?.distribution()?)))
}

/// The dice as Warmath writes them, and their rolls.
#[pyfunction]
pub fn rolls(py: Python<'_>, dice: String, count: usize, seed: u64) -> PyResult<(String, Vec<i64>)> {
    interruptibly(py, 1, move |stop| {
        let dice: Dice = dice.parse()?;
        Ok((dice.to_string(), dice.rolls(seed).take(count).take_while(|_| !stop.load(Relaxed)).collect()))
    })
}
