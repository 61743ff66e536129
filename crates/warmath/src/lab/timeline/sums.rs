//! Watches battles, and sums up their head counts round by round.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::sketch::Sketch;
use crate::input::diagnostic::Error;
use crate::lab::compare::in_order;
use crate::lab::monitor::Monitor;
use crate::lab::spread::rounded_up;
use crate::lab::watching::watch;
use crate::limits;
use crate::model::{Event, Game, Headcount, Heads, Kind, Name, Points, Side, Summary};
use crate::random::battle_seed;
use crate::scenario::{AnyGame, with_game};

/// Battles that each thread watches before their counts are added up and let go.
const BATTLES_A_THREAD: u64 = 16;

/// The rounds at which heads are counted: each one up to 256, and then 128 to each doubling. They depend on
/// no battle, and a few long battles take no detail from the many short ones.
pub(super) fn counted_rounds() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), |&round| Some(rounded_up(round) + 1))
}

/// A side, and one of its kinds or else all of it.
pub(super) type Group = (Option<Side>, Option<Name>);

/// The living, their health and their hordes.
pub(super) type Figures = [Sketch; 3];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::lab) struct TimelineSums {
    pub(super) battles: u64,
    /// The last round of the longest battle, and how many battles have it.
    pub(super) longest: (u64, u64),
    /// By counted round: the battles that last until then.
    pub(super) running: Vec<u64>,
    pub(super) has_too_many_kinds: bool,
    /// Sorted.
    pub(super) groups: Vec<(Group, Course)>,
}

/// One group's figures over time. A battle that is over stays as it ended.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Course {
    /// By counted round. Those that are left off are as `end`.
    rounds: Vec<Figures>,
    pub end: Figures,
}

impl Course {
    pub fn at(&self, at: usize) -> &Figures {
        self.rounds.get(at).unwrap_or(&self.end)
    }

    /// Each of its counted rounds, and then its end, once it has at least `length` of them.
    fn stretched(&mut self, length: usize) -> impl Iterator<Item = &mut Figures> {
        if length > self.rounds.len() {
            self.rounds.resize(length, self.end.clone());
        }
        self.rounds.iter_mut().chain([&mut self.end])
    }
}

impl TimelineSums {
    /// If stopped, it has watched the first of the battles without gaps.
    pub fn of(game: &AnyGame, seed: u64, mut battles: Range<u64>, monitor: &Monitor) -> Result<Self, Error> {
        let fighters: u64 = with_game!(game, game => game.started()).iter().sum();
        let room = (limits::FIGHTERS_AT_ONCE / 2 / fighters.max(1)).max(1);
        let at_once = room.min(rayon::current_num_threads() as u64 * BATTLES_A_THREAD);
        let track = |battle| Track::of(game, battle_seed(seed, battle), monitor);
        let mut sums = Self::default();
        while !battles.is_empty() && !monitor.is_stopped() {
            let block = battles.start..battles.end.min(battles.start + at_once);
            battles.start = block.end;
            let tracks = in_order(block.into_par_iter().map(track))?;
            tracks.into_iter().map_while(|track| track).for_each(|track| sums.add(&track));
        }
        Ok(sums)
    }

    fn add(&mut self, track: &Track) {
        let length = track.counts.len() - 1;
        let reached = counted_rounds().take_while(|&round| round <= track.rounds).map(|_| 1);
        self.add_lengths(1, (track.rounds, 1), reached.collect());
        for (group, members) in track.groups() {
            let totals: Vec<[Points; 3]> = track.counts.iter().map(|heads| total(heads, &members)).collect();
            let Some(course) = self.course(group) else { continue };
            for (at, figures) in course.stretched(length).enumerate() {
                figures
                    .iter_mut()
                    .zip(totals[at.min(length)])
                    .for_each(|(sketch, amount)| sketch.add(amount));
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.add_lengths(other.battles, other.longest, other.running);
        if other.has_too_many_kinds {
            self.drop_kinds();
        }
        for (group, more) in other.groups {
            let Some(course) = self.course(group) else { continue };
            for (at, figures) in course.stretched(more.rounds.len()).enumerate() {
                figures.iter_mut().zip(more.at(at)).for_each(|(sketch, more)| sketch.merge(more));
            }
        }
    }

    fn add_lengths(&mut self, battles: u64, longest: (u64, u64), running: Vec<u64>) {
        self.battles += battles;
        self.longest = match longest.0 == self.longest.0 {
            true => (longest.0, longest.1 + self.longest.1),
            false => longest.max(self.longest),
        };
        self.running.resize(self.running.len().max(running.len()), 0);
        self.running.iter_mut().zip(running).for_each(|(count, more)| *count += more);
    }

    /// None for a kind, once there are too many of them.
    fn course(&mut self, group: Group) -> Option<&mut Course> {
        let find = |groups: &[(Group, Course)]| groups.binary_search_by(|entry| entry.0.cmp(&group));
        if group.1.is_some() && find(&self.groups).is_err() {
            let kinds = self.groups.iter().filter(|entry| entry.0.1.is_some()).count();
            if self.has_too_many_kinds || kinds == limits::TIMELINE_KINDS {
                self.drop_kinds();
                return None;
            }
        }
        let at = find(&self.groups).unwrap_or_else(|at| {
            self.groups.insert(at, (group, Course::default()));
            at
        });
        Some(&mut self.groups[at].1)
    }

    fn drop_kinds(&mut self) {
        self.has_too_many_kinds = true;
        self.groups.retain(|entry| entry.0.1.is_none());
    }
}

fn total(heads: &[Heads], members: &[usize]) -> [Points; 3] {
    let count = |count: u64| Points::from(count as i64);
    members.iter().filter_map(|&at| heads.get(at)).fold([Points::ZERO; 3], |[alive, health, hordes], more| {
        [alive + count(more.alive), health + more.health, hordes + count(more.hordes)]
    })
}

/// The head counts of one battle.
struct Track {
    rounds: u64,
    kinds: Vec<Kind>,
    /// At each counted round before its last, and then at its end. Kinds that had not joined yet are left off.
    counts: Vec<Vec<Heads>>,
}

impl Track {
    /// `None` if the work was stopped.
    fn of(game: &AnyGame, seed: u64, monitor: &Monitor) -> Result<Option<Self>, Error> {
        let (mut headcount, mut counts) = (Headcount::default(), Vec::new());
        let mut due = counted_rounds().peekable();
        let mut see = |event: &Event| {
            if let Event::Round { number } = *event {
                while due.next_if(|&round| round < number).is_some() {
                    counts.push(headcount.heads());
                }
            }
            headcount.apply(event);
        };
        let Some(Summary { rounds, .. }) = watch(game, seed, monitor, &mut see)? else { return Ok(None) };
        counts.push(headcount.heads());
        Ok(Some(Self { rounds, kinds: headcount.kinds().cloned().collect(), counts }))
    }

    /// Each side and each kind, with the positions of its kinds.
    fn groups(&self) -> impl Iterator<Item = (Group, Vec<usize>)> {
        let of_side = |side| (0..self.kinds.len()).filter(|&at| self.kinds[at].0 == Some(side)).collect();
        let sides = Side::BOTH.map(|side| ((Some(side), None), of_side(side)));
        let kinds = self.kinds.iter().enumerate();
        sides.into_iter().chain(kinds.map(|(at, (side, name))| ((*side, Some(name.clone())), vec![at])))
    }
}
