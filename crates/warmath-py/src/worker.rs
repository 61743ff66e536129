//! A worker's side of `executor=`. A task takes one thread, since the executor decides how many run at once.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::interrupt::{interruptibly, interruptibly_with_flag};
use crate::job::Job;

#[pyclass(frozen, module = "warmath._native")]
pub struct JobSpec(Arc<warmath::internal::JobSpec>);

#[pymethods]
impl JobSpec {
    #[new]
    fn new(py: Python<'_>, text: String) -> PyResult<Self> {
        interruptibly(py, 1, move |_| warmath::internal::JobSpec::read(&text))
            .map(|spec| Self(Arc::new(spec)))
    }

    /// With a `job`, the task stops when that does.
    fn play(&self, py: Python<'_>, task: String, job: Option<&Job>) -> PyResult<String> {
        let spec = self.0.clone();
        let stop = job.map(|job| job.stop.clone()).unwrap_or_default();
        interruptibly_with_flag(py, 1, stop, move |stop| spec.play(&task, stop))
    }
}
