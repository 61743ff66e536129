//! A lab question under way. Python polls it, and carries its tasks to an executor.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use warmath::Error;
use warmath::internal::{Workers, with_workers};
use warmath::lab::{Lab, Method};

use crate::errors::rejection;
use crate::interrupt::{glance, start};
use crate::question::{Answer, Question};
use crate::scenario::Scenario;

#[derive(IntoPyObject)]
enum News {
    /// `spec` or `task`, and its text.
    Post(&'static str, String),
    Done(Answer),
}

#[derive(Default)]
struct Gauges {
    done: AtomicU64,
    total: AtomicU64,
    width: AtomicUsize,
}

struct Courier {
    news: Sender<Result<News, Error>>,
    replies: Mutex<Receiver<Option<String>>>,
    gauges: Arc<Gauges>,
}

// A send fails only once Python has dropped the job, and then `receive` ends the work.
impl Workers for Courier {
    fn brief(&self, spec: String) {
        let _ = self.news.send(Ok(News::Post("spec", spec)));
    }

    fn width(&self) -> usize {
        self.gauges.width.load(Relaxed)
    }

    fn send(&self, task: String) {
        let _ = self.news.send(Ok(News::Post("task", task)));
    }

    fn receive(&self) -> Option<String> {
        self.replies.lock().ok()?.recv().ok()?
    }
}

#[pyclass(frozen, module = "warmath._native")]
pub struct Job {
    news: Mutex<Receiver<Result<News, Error>>>,
    replies: Sender<Option<String>>,
    gauges: Arc<Gauges>,
    pub stop: Arc<AtomicBool>,
}

/// `runs`, `precision`, `exact`, `best_effort`, `max_runs` and `measure`.
type Effort = (Option<u64>, Option<f64>, bool, bool, Option<u64>, Option<String>);

#[pymethods]
impl Job {
    /// With a `width`, battles are posted as tasks for that many workers.
    #[new]
    fn new(
        question: Question,
        scenario: &Scenario,
        seed: u64,
        effort: Effort,
        threads: usize,
        width: Option<usize>,
    ) -> PyResult<Self> {
        let (runs, precision, exact, best_effort, max_runs, measure) = effort;
        let sampling = runs.map(Method::Runs).or(precision.map(Method::Precision)).unwrap_or_default();
        let lab = Lab::new(seed).method(if exact { Method::Exact } else { sampling });
        let lab = measure.into_iter().fold(lab.best_effort(best_effort), Lab::aim_at);
        let (gauges, stop) = (Arc::<Gauges>::default(), Arc::<AtomicBool>::default());
        let shown = gauges.clone();
        let mut lab = max_runs.into_iter().fold(lab, Lab::max_runs).stop_flag(stop.clone()).on_progress(
            move |progress| {
                shown.done.store(progress.done, Relaxed);
                shown.total.store(progress.total, Relaxed);
            },
        );
        let ((sender, news), (replies, inbox)) = (channel(), channel());
        if let Some(width) = width {
            gauges.width.store(width, Relaxed);
            lab = with_workers(
                lab,
                Courier { news: sender.clone(), replies: inbox.into(), gauges: gauges.clone() },
            );
        }
        let scenario = scenario.0.clone();
        start(threads, move || drop(sender.send(question.ask(&lab, &scenario).map(News::Done))))?;
        Ok(Self { news: news.into(), replies, gauges, stop })
    }

    /// Waits a moment for the answer, or for something to post.
    fn poll(&self, py: Python<'_>) -> PyResult<Option<News>> {
        let news = py.detach(|| glance(&self.news.lock().unwrap_or_else(PoisonError::into_inner)))?;
        news.transpose().map_err(rejection)
    }

    /// What is done, and what is expected in all.
    fn progress(&self) -> (u64, u64) {
        (self.gauges.done.load(Relaxed), self.gauges.total.load(Relaxed))
    }

    fn resize(&self, width: usize) {
        self.gauges.width.store(width, Relaxed);
    }

    /// Takes a worker's reply. One that comes after the end is dropped.
    fn deliver(&self, reply: String) {
        let _ = self.replies.send(Some(reply));
    }

    fn stop(&self) {
        self.stop.store(true, Relaxed);
        let _ = self.replies.send(None);
    }
}
