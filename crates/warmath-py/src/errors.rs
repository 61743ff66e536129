//! Diagnostics, as Python's exceptions and warnings.

use pyo3::prelude::*;
use warmath::{Diagnostic, Error};

/// A diagnostic's text and its JSON.
pub type Finding = (String, String);

pub fn findings(diagnostics: &[Diagnostic]) -> Vec<Finding> {
    diagnostics.iter().map(|diagnostic| (diagnostic.to_string(), crate::json(diagnostic))).collect()
}

/// The `WarmathError` for an error.
pub fn rejection(error: Error) -> PyErr {
    let made = |py: Python<'_>| {
        let found = findings(error.diagnostics());
        py.import("warmath._errors")?.call_method1("rejection", (found,)).map(PyErr::from_value)
    };
    Python::attach(|py| made(py).unwrap_or_else(|failure| failure))
}
