//! A worker's side of `executor=`. A task takes one thread, since the executor decides how many run at once.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::patience::patiently;

#[pyclass(frozen, module = "warmath._native")]
pub struct Study(Arc<warmath::internal::Study>);

#[pymethods]
impl Study {
    #[new]
    fn new(py: Python<'_>, text: String) -> PyResult<Self> {
        patiently(py, 1, move |_| warmath::internal::Study::read(&text)).map(|study| Self(Arc::new(study)))
    }

    fn play(&self, py: Python<'_>, task: String) -> PyResult<String> {
        let study = self.0.clone();
        patiently(py, 1, move |_| study.play(&task))
    }
}
