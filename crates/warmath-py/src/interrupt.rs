//! Work runs on threads of its own, while the caller waits without the GIL and stays open to Ctrl-C.
//!
//! Those threads never touch Python, so one that is left behind does no harm when the interpreter exits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use warmath::Error;

use crate::errors::rejection;

/// How long a caller waits before it looks for signals.
const GLANCE: Duration = Duration::from_millis(50);

/// Starts work in a pool of its own. A shared pool would not survive a `fork`. 0 threads means every core.
pub fn start(threads: usize, work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    // A panic drops the work's sender, which `glance` reports.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?.spawn(work);
    Ok(())
}

/// Waits a moment for a message. Call it without the GIL.
pub fn glance<T>(messages: &Receiver<T>) -> PyResult<Option<T>> {
    match messages.recv_timeout(GLANCE) {
        Ok(message) => Ok(Some(message)),
        Err(RecvTimeoutError::Timeout) => Ok(None),
        Err(RecvTimeoutError::Disconnected) => {
            Err(PyRuntimeError::new_err("Warmath stopped on a fault of its own; please report it"))
        }
    }
}

/// Does some work and waits for it. If a signal's handler raises, the work's flag is set and it is left behind.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&AtomicBool) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    interruptibly_with_flag(py, threads, Arc::default(), |stop| work(stop))
}

/// The same with a flag that others may set too.
pub fn interruptibly_with_flag<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    stop: Arc<AtomicBool>,
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = channel();
    let flag = stop.clone();
    start(threads, move || drop(sender.send(work(&flag))))?;
    loop {
        let waiting = &mut receiver;
        if let Some(done) = py.detach(move || glance(waiting))? {
            return done.map_err(rejection);
        }
        py.check_signals().inspect_err(|_| stop.store(true, Relaxed))?;
    }
}
