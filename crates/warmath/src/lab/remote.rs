//! Hands ranges of battles to other machines, and merges their replies.
//!
//! Only the size of the ranges depends on the clock. Which battles are played does not, and sums are
//! integers, so the answer is the local one however the work is cut.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::battle_range::{BattleRange, Subject, Sums};
use super::games::Games;
use super::job_spec::{Recipe, Reply, Task, decode, encode, garbled};
use super::monitor::Monitor;
use super::totals::{Ledger, Totals};
use super::{Lab, Method, Odds};
use crate::input::diagnostic::Error;

/// On a large cluster tasks grow longer, so that its scheduler sees no more than this many a second.
const TASKS_A_SECOND: f64 = 200.0;
/// Some browsers tell no shorter time than this from none.
const TICK_SECONDS: f64 = 0.001;
/// Towards the end tasks shrink, by up to this factor, so that workers finish together.
const MOST_SHRINKING: u64 = 16;

/// Somebody who gets tasks played by a [`JobSpec`](super::job_spec::JobSpec), in any order.
pub trait Workers: Send + Sync {
    /// Takes the text of the job that all later tasks belong to.
    fn brief(&self, spec: String);

    /// How many tasks can be played at once.
    fn width(&self) -> usize;

    /// About how long a task should take: long enough that sending it costs little, and short enough to lose or
    /// to wait for.
    fn task_seconds(&self) -> f64 {
        0.5
    }

    /// Takes a task.
    fn send(&self, task: String);

    /// Waits for the reply to any task. None if the work is called off.
    fn receive(&self) -> Option<String>;
}

/// Has the battles of one question played by workers.
pub fn with_workers(lab: Lab, workers: impl Workers + 'static) -> Lab {
    let remote = Remote { workers: Box::new(workers), battles_a_task: AtomicU64::new(1) };
    Lab { remote: Some(Arc::new(remote)), ..lab }
}

pub(super) struct Remote {
    workers: Box<dyn Workers>,
    battles_a_task: AtomicU64,
}

impl Lab {
    /// Exact odds have no battles to share out.
    pub(super) fn remote(&self) -> Option<&Remote> {
        self.remote.as_deref().filter(|_| self.method != Method::Exact)
    }

    /// Has workers play it, if there are any.
    pub(super) fn play(&self, range: BattleRange, games: &Games, monitor: &Monitor) -> Result<Sums, Error> {
        match self.remote() {
            Some(remote) => Ok(remote.play(vec![range], games, self.seed, monitor)?.remove(0)),
            None => range.play(games, self.seed, monitor),
        }
    }

    pub(super) fn brief(&self, recipe: impl FnOnce() -> Result<Recipe, Error>) -> Result<(), Error> {
        if let Some(remote) = self.remote() {
            remote.workers.brief(encode(&recipe()?));
        }
        Ok(())
    }
}

impl Remote {
    /// Takes each game of a group through its own stages. A stage of all of them goes out together.
    pub fn measure_all(
        &self,
        lab: &Lab,
        games: &Games,
        group: Range<usize>,
        monitor: &Monitor,
    ) -> Result<Vec<Odds>, Error> {
        let (mut totals, mut expected) = (vec![Totals::default(); group.len()], vec![0; group.len()]);
        loop {
            let (mut places, mut ranges) = (Vec::new(), Vec::new());
            for (at, (totals, expected)) in totals.iter().zip(&mut expected).enumerate() {
                let stage = lab.next_stage(totals);
                let in_all = stage.as_ref().map_or(totals.runs(), |stage| stage.expected);
                monitor.expect(std::mem::replace(expected, in_all), in_all);
                if let Some(stage) = stage {
                    places.push(at);
                    ranges.push(BattleRange {
                        battles: totals.runs()..stage.end,
                        of: Subject::One(group.start + at),
                        focus: lab.focus,
                    });
                }
            }
            if ranges.is_empty() {
                return group
                    .zip(&totals)
                    .map(|(at, sum)| lab.odds_of_one(games, at, sum, monitor))
                    .collect();
            }
            for (at, sums) in places.into_iter().zip(self.play(ranges, games, lab.seed, monitor)?) {
                sums.totals.into_iter().for_each(|more| totals[at].merge(more));
            }
        }
    }

    /// The sums of each range.
    pub fn play(
        &self,
        ranges: Vec<BattleRange>,
        games: &Games,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Vec<Sums>, Error> {
        let mut sums: Vec<Sums> = ranges.iter().map(|_| Sums::default()).collect();
        let (mut backlog, mut number) = (Backlog::of(ranges), 0);
        let (mut out, mut faulty) = (BTreeMap::new(), BTreeMap::new());
        loop {
            // One task waits behind each that is being played, so that no worker idles.
            let window = 2 * self.workers.width().max(1);
            while out.len() < window && faulty.is_empty() && !backlog.ranges.is_empty() {
                let full = self.battles_a_task.load(Relaxed);
                let (places, ranges) =
                    backlog.take((backlog.size / window as u64).clamp(full / MOST_SHRINKING, full));
                let task = Task { number, seed, ranges };
                self.workers.send(encode(&task));
                out.insert(number, (places, task.ranges));
                number += 1;
            }
            if out.is_empty() {
                break;
            }
            let reply: Reply = decode(&self.workers.receive().ok_or_else(Error::called_off)?)?;
            let (places, ranges) = out.remove(&reply.task).ok_or_else(|| garbled("no such task is out"))?;
            let Some(parts) = reply.sums else {
                faulty.insert(reply.task, ranges);
                continue;
            };
            places.into_iter().zip(parts).for_each(|(at, part)| sums[at].merge(part));
            let battles: u64 = ranges.iter().map(BattleRange::size).sum();
            let seconds = self.workers.task_seconds().max(self.workers.width() as f64 / TASKS_A_SECOND);
            self.battles_a_task
                .store(((battles as f64 * seconds / reply.seconds.max(TICK_SECONDS)) as u64).max(1), Relaxed);
            monitor.advance(battles);
        }
        let Some((_, ranges)) = faulty.pop_first() else { return Ok(sums) };
        // Played again here, the fault points at the user's own file and line.
        ranges.iter().try_for_each(|range| range.play(games, seed, monitor).map(drop))?;
        Err(garbled("it reports a fault that does not happen here"))
    }
}

/// What has not gone out yet, each with the position of the range that it is left of.
struct Backlog {
    ranges: VecDeque<(usize, BattleRange)>,
    size: u64,
}

impl Backlog {
    fn of(ranges: Vec<BattleRange>) -> Self {
        Self {
            size: ranges.iter().map(BattleRange::size).sum(),
            ranges: ranges.into_iter().enumerate().collect(),
        }
    }

    /// Cuts about this many battles off the front, and never none.
    fn take(&mut self, battles: u64) -> (Vec<usize>, Vec<BattleRange>) {
        let (mut taken, mut wanted) = (Vec::new(), battles.max(1));
        while wanted > 0
            && let Some((at, mut range)) = self.ranges.pop_front()
        {
            let cut = range.battles.start.saturating_add(wanted.div_ceil(range.of.in_play().max(1)));
            if cut < range.battles.end {
                self.ranges
                    .push_front((at, BattleRange { battles: cut..range.battles.end, ..range.clone() }));
                range.battles.end = cut;
            }
            self.size -= range.size();
            wanted = wanted.saturating_sub(range.size());
            taken.push((at, range));
        }
        taken.into_iter().unzip()
    }
}
