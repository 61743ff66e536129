//! A worker's side of `executor=`. A task takes one thread, since the executor decides how many run at once.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::inquiry::Inquiry;
use crate::patience::{patiently, patiently_with_flag};

#[pyclass(frozen, module = "warmath._native")]
pub struct Study(Arc<warmath::internal::Study>);

#[pymethods]
impl Study {
    #[new]
    fn new(py: Python<'_>, text: String) -> PyResult<Self> {
        patiently(py, 1, move |_| warmath::internal::Study::read(&text)).map(|study| Self(Arc::new(study)))
    }

    /// With an `inquiry`, the task stops when that does.
    fn play(&self, py: Python<'_>, task: String, inquiry: Option<&Inquiry>) -> PyResult<String> {
        let study = self.0.clone();
        let stop = inquiry.map(|inquiry| inquiry.stop.clone()).unwrap_or_default();
        patiently_with_flag(py, 1, stop, move |stop| study.play(&task, stop))
    }
}
