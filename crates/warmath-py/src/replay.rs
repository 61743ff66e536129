//! The record of a battle, and what is made of it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use warmath::internal::side_or_none;
use warmath::{BattleResult, Commentary, Detail, Error, Event, Pages, Timeline};

use crate::interrupt::interruptibly;
use crate::play::{Told, called_off, told};
use crate::scenario::Scenario;

type TimelineRow = (u64, &'static str, String, u64, f64, Option<u64>);

#[pyclass(frozen, module = "warmath._native")]
pub struct Replay(warmath::Replay);

impl Replay {
    fn make<T: Send + 'static>(
        &self,
        py: Python<'_>,
        make: impl FnOnce(warmath::Replay, &AtomicBool) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let replay = self.0.clone();
        interruptibly(py, 1, move |stop| make(replay, stop))
    }
}

fn watch(
    replay: &warmath::Replay,
    stop: &AtomicBool,
    mut see: impl FnMut(&Event),
) -> Result<BattleResult, Error> {
    replay.try_play(|event| {
        see(event);
        if stop.load(Relaxed) { Err(called_off()) } else { Ok(()) }
    })
}

#[pymethods]
impl Replay {
    #[new]
    fn new(scenario: &Scenario, seed: u64) -> Self {
        Self(warmath::Replay::new(&scenario.0, seed))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        interruptibly(py, 1, move |_| warmath::Replay::open(path)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: Vec<u8>) -> PyResult<Self> {
        interruptibly(py, 1, move |_| warmath::Replay::from_bytes(bytes)).map(Self)
    }

    fn every(&self, rounds: u64) -> Self {
        Self(self.0.clone().every(rounds))
    }

    fn told(&self, py: Python<'_>) -> PyResult<Told> {
        self.make(py, |replay, stop| watch(&replay, stop, |_| {}).map(|result| told(&result)))
    }

    /// As a JSON list.
    fn events(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |replay, stop| {
            let mut list = String::from("[");
            watch(&replay, stop, |event| {
                list += if list.len() > 1 { "," } else { "" };
                list += &crate::json(event);
            })?;
            Ok(list + "]")
        })
    }

    fn commentary(&self, py: Python<'_>, blows: bool) -> PyResult<Vec<String>> {
        let detail = if blows { Detail::Blows } else { Detail::Highlights };
        self.make(py, move |replay, stop| {
            let (mut commentary, mut lines) = (Commentary::new(replay.game()), Vec::new());
            watch(&replay, stop, |event| commentary.tell(event, detail, |remark| lines.push(remark.text)))?;
            Ok(lines)
        })
    }

    fn timeline_csv(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |replay, _| Ok(replay.timeline()?.to_csv()))
    }

    /// The rows of that CSV.
    fn timeline(&self, py: Python<'_>) -> PyResult<Vec<TimelineRow>> {
        self.make(py, |replay, _| {
            let Timeline { game, rows, .. } = replay.timeline()?;
            let rows = rows.into_iter().map(|row| {
                let side = side_or_none(game, row.side);
                (row.round, side, (*row.kind).to_owned(), row.alive, row.health.to_f64(), row.hordes)
            });
            Ok(rows.collect())
        })
    }

    fn page(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |replay, _| Pages::new().replay(&replay))
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.make(py, |replay, _| replay.to_bytes())
    }
}
