//! Plays ranges of battles on every thread.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;
use web_time::{Duration, Instant};

use super::interval::{Z, wilson_half_width};
use super::monitor::Monitor;
use super::reader::{Notes, Reader};
use super::totals::{Ledger, Totals};
use super::{Lab, Method};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{Aftermath, BattleFault, Game, Summary};
use crate::random::battle_seed;

/// A thread's share doubles until it takes this long: long enough to cost nothing, short enough to stop on.
const SHARE_TIME: Duration = Duration::from_millis(10);
/// A search rates each of many line-ups by a few battles, and every share has to set the battle up anew.
const SILENT_SHARE: u64 = 16;
const FIRST_STAGE: u64 = 1_000;

/// Plays the battles with these numbers. If stopped, it has played the first of them without gaps.
pub(super) fn sample<G: Game, C: Ledger>(
    game: &G,
    seed: u64,
    battles: Range<u64>,
    reader: &Reader,
    monitor: &Monitor,
) -> Result<C, Diagnostic> {
    let room = limits::FIGHTERS_AT_ONCE / game.started().iter().sum::<u64>().max(1);
    let threads = (rayon::current_num_threads() as u64).min(battles.end - battles.start).min(room).max(1);
    let (first, finished) = (battles.start, Mutex::new(Finished(Vec::new())));
    let unclaimed = Mutex::new(battles);
    let claim = |wanted: u64| {
        let mut rest = unclaimed.lock().expect("nothing panics with the lock held");
        let start = rest.start;
        rest.start += wanted.min((rest.end - start).div_ceil(threads));
        Some(start..rest.start).filter(|share| !share.is_empty())
    };
    let first_share = if monitor.is_silent() { SILENT_SHARE } else { 1 };
    let work = |_| {
        let (mut state, mut wanted) = (G::State::default(), first_share);
        let mut notes = Notes::default();
        while let Some(share) = if monitor.is_stopped() { None } else { claim(wanted) } {
            let (began, length) = (Instant::now(), share.end - share.start);
            let (mut ledger, mut reported) = (C::default(), 0);
            let mut undefined: Vec<BattleFault> = Vec::new();
            let mut report = |battle, summary: &Summary, aftermath: &dyn Aftermath| {
                match reader.read(summary, aftermath, &mut notes) {
                    Ok(()) => ledger.add(battle, summary, &notes),
                    Err(fault) if undefined.last().is_none_or(|last| battle < last.0) => {
                        undefined.push((battle, fault))
                    }
                    Err(_) => {}
                }
                reported += 1;
            };
            let played = game.play_many(&mut state, seed, share.clone(), monitor.stop_flag(), &mut report);
            if let Some(fault) = played.err().into_iter().chain(undefined).min_by_key(|fault| fault.0) {
                // Earlier shares still finish, so the first fault is the same at any thread count.
                while claim(u64::MAX).is_some() {}
                return Some(fault);
            }
            if reported == length {
                finished.lock().expect("nothing panics with the lock held").add(share, ledger);
                monitor.advance(length);
            }
            wanted *= if began.elapsed() < SHARE_TIME && length == wanted { 2 } else { 1 };
        }
        None
    };
    let first_fault = match threads {
        1 => work(0),
        _ => (0..threads).into_par_iter().filter_map(work).min_by_key(|fault| fault.0),
    };
    if let Some((battle, fault)) = first_fault {
        return Err(fault.in_battle(battle_seed(seed, battle), true));
    }
    Ok(finished.into_inner().expect("nothing panics with the lock held").starting_at(first))
}

/// Ranges of battles that have been played, each with its ledger. No two of them touch.
struct Finished<C>(Vec<(Range<u64>, C)>);

impl<C: Ledger> Finished<C> {
    fn add(&mut self, mut battles: Range<u64>, mut ledger: C) {
        while let Some(at) =
            self.0.iter().position(|(other, _)| other.end == battles.start || other.start == battles.end)
        {
            let (other, mut joined) = self.0.swap_remove(at);
            joined.merge(ledger);
            ledger = joined;
            battles = battles.start.min(other.start)..battles.end.max(other.end);
        }
        self.0.push((battles, ledger));
    }

    /// What lies beyond a gap is left out, since it would favour short battles.
    fn starting_at(self, first: u64) -> C {
        self.0
            .into_iter()
            .find(|(battles, _)| battles.start == first)
            .map(|found| found.1)
            .unwrap_or_default()
    }
}

impl Lab {
    /// Plays as many battles as the method asks for.
    pub(super) fn sample_enough<G: Game>(
        &self,
        game: &G,
        reader: &Reader,
        monitor: &Monitor,
    ) -> Result<Totals, Diagnostic> {
        let (mut totals, mut expected) = (Totals::default(), 0);
        while let Some(stage) = self.next_stage(&totals).filter(|_| !monitor.is_stopped()) {
            monitor.expect(std::mem::replace(&mut expected, stage.expected), stage.expected);
            totals.merge(sample(game, self.seed, totals.runs()..stage.end, reader, monitor)?);
        }
        monitor.expect(expected, totals.runs());
        Ok(totals)
    }

    /// How far to play before looking again. It depends on the totals alone, so every way of sharing out
    /// the work stops at the same battle. `None` when there are enough.
    pub(super) fn next_stage(&self, totals: &Totals) -> Option<Stage> {
        let runs = totals.runs();
        let (end, expected) = match self.method {
            // The first battle shows whether chance has any say.
            _ if runs == 0 => (1, 1),
            _ if !totals.by_chance => return None,
            Method::Exact => return None,
            Method::Runs(wanted) => (wanted, wanted),
            Method::Precision(width) => {
                if runs >= FIRST_STAGE && is_precise(totals, width) {
                    return None;
                }
                let variance = variances(totals).fold(width / 2.0, f64::max);
                let needed =
                    ((Z * Z * variance / (width * width)) as u64).max(runs + runs / 50 + 1).max(FIRST_STAGE);
                let end = needed.min((runs * 8).max(FIRST_STAGE)).next_multiple_of(100);
                (end.min(self.max_runs), needed.min(self.max_runs))
            }
        };
        (end > runs).then_some(Stage { end, expected })
    }
}

/// Those of each outcome, and of each measure as a share of the range in which it has been seen.
fn variances(totals: &Totals) -> impl Iterator<Item = f64> {
    let runs = totals.runs();
    let shares = totals.outcomes.map(|count| count as f64 / runs as f64);
    let of_measures = totals.values.iter().map(move |sums| {
        let moments = sums.moments(runs);
        let sd = moments.sd / (moments.max - moments.min).max(1) as f64;
        sd * sd
    });
    shares.into_iter().map(|share| share * (1.0 - share)).chain(of_measures)
}

pub(super) fn is_precise(totals: &Totals, width: f64) -> bool {
    variances(totals).all(|variance| wilson_half_width(variance, totals.runs()) <= width)
}

pub(super) struct Stage {
    pub end: u64,
    /// A guess at the battles needed in all.
    pub expected: u64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{ScenarioBuilder, with_game};

    #[test]
    fn the_stop_flag_is_seen_within_a_battle() {
        let army = "Knight(health=1000000000, attack=d2)";
        let scenario = ScenarioBuilder::armies(army, army).build().unwrap();
        let mut reported = 0;
        with_game!(scenario.compiled().unwrap(), game => {
            let count = &mut |_, _: &Summary, _: &dyn Aftermath| reported += 1;
            game.play_many(&mut Default::default(), 1, 0..40, &true.into(), count).unwrap()
        });
        assert_eq!(reported, 0);
    }

    #[test]
    fn battles_beyond_a_gap_count_once_it_is_filled() {
        let runs = |shares: &[Range<u64>]| {
            let mut finished = Finished(Vec::new());
            for share in shares {
                let totals = Totals { outcomes: [share.end - share.start, 0, 0], ..Totals::default() };
                finished.add(share.clone(), totals);
            }
            finished.starting_at(5).runs()
        };
        assert_eq!(runs(&[9..20, 5..7]), 2);
        assert_eq!(runs(&[9..20, 5..7, 7..9]), 15);
        assert_eq!(runs(&[9..20, 6..9]), 0);
    }
}
