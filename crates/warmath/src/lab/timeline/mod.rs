//! The living round by round, over many battles.

mod sketch;
mod sums;

use serde::{Deserialize, Serialize};

pub(super) use self::sums::TimelineSums;
use self::sums::{Course, Group, counted_rounds};
use super::battle_range::{BattleRange, Subject};
use super::games::Games;
use super::monitor::Monitor;
use super::reader::Focus;
use super::{Basis, Lab, Odds, Warning, layout};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::{Name, Side};
use crate::scenario::{AnyGame, GameKind};
use crate::text::{counted, grouped};

/// How many live at the end of each round or day, over the battles of [`Odds`]. [`Lab::timeline`] asks for it.
///
/// A battle that is over counts as it ended, so the last round has the survivors.
///
/// ```
/// use warmath::lab::{Lab, Method};
///
/// let duel = warmath::Scenario::load("dice-duel")?;
/// let odds = Lab::new(1).method(Method::Runs(500)).timeline(true).odds(&duel)?;
/// let timeline = odds.timeline.expect("it was asked for");
/// let alive = &timeline.sides[0].alive;
/// assert_eq!((alive[0].mean, alive[alive.len() - 1].mean), (1.0, odds.survivors[0].mean));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeanTimeline {
    /// Which game it is.
    pub game: GameKind,
    /// How many battles were watched: the first 10,000 at most.
    pub battles: u64,
    /// 0, which is before the first round; each round up to 256; then 128 to each doubling; and the last.
    pub rounds: Vec<u64>,
    /// For each of the `rounds`, the share of the battles that last until then.
    pub running: Vec<f64>,
    /// Each side as a whole. Indexed by [`Side`].
    pub sides: [Series; 2],
    /// By side and name. There are none if there would be more than 100.
    pub kinds: Vec<Series>,
}

/// A side or one kind, with a figure for each of the rounds of a [`MeanTimeline`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    /// A troll has none.
    pub side: Option<Side>,
    /// The unit type, class or creature kind. None for a whole side.
    pub kind: Option<Name>,
    /// How many live.
    pub alive: Vec<Band>,
    /// Their health, added up.
    pub health: Vec<Band>,
    /// Their hordes, as in [`TimelineRow`](crate::TimelineRow). Empty outside the world.
    pub hordes: Vec<Band>,
}

/// A mean, and the range in which nine battles in ten lie. See [`MeanTimeline`].
///
/// Where battles differ by more than 127, its ends are rounded outwards by up to a sixtieth of that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// The mean.
    pub mean: f64,
    /// The 5th percentile.
    pub low: f64,
    /// The 95th percentile.
    pub high: f64,
}

impl MeanTimeline {
    /// What `odds --timeline` writes: a row for each round and kind.
    pub fn to_csv(&self) -> String {
        layout::by_round(self, &self.kinds).to_csv()
    }

    fn of(game: GameKind, sums: &TimelineSums) -> Option<Self> {
        let (last, longest) = sums.longest;
        let before_last = counted_rounds().take_while(|&round| round < last).count();
        let series = |((side, kind), course): &(Group, Course)| {
            let moments = || (0..before_last).map(|at| course.at(at)).chain([&course.end]);
            let bands = |figure: usize| moments().map(|all| all[figure].band(sums.battles)).collect();
            let hordes = if game == GameKind::World { bands(2) } else { Vec::new() };
            Series { side: *side, kind: kind.clone(), alive: bands(0), health: bands(1), hordes }
        };
        let (sides, mut kinds): (Vec<_>, Vec<_>) =
            sums.groups.iter().map(series).partition(|series| series.kind.is_none());
        kinds.sort_by_key(|series| series.side.is_none());
        let running = sums.running.iter().take(before_last).chain([&longest]);
        Some(Self {
            game,
            battles: sums.battles,
            rounds: counted_rounds().take(before_last).chain([last]).collect(),
            running: running.map(|&battles| battles as f64 / sums.battles as f64).collect(),
            sides: sides.try_into().ok()?,
            kinds,
        })
    }
}

impl Lab {
    /// Has [`odds`](Self::odds) watch up to 10,000 of its battles too, and give their [`MeanTimeline`].
    /// Beside exact odds it samples that many, and warns that it did.
    pub fn timeline(self, wants_timeline: bool) -> Self {
        Self { wants_timeline, ..self }
    }

    /// Watches the battles that the odds rest on.
    pub(super) fn add_timeline(
        &self,
        odds: &mut Odds,
        game: &AnyGame,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let battles = odds.battles_for_timeline();
        monitor.expect(0, battles);
        let range = BattleRange { battles: 0..battles, of: Subject::Timeline, focus: Focus::Score };
        let sums = self.play(range, &Games::Listed(vec![game.clone()]), monitor)?.timeline;
        odds.timeline = MeanTimeline::of(odds.game, &sums);
        odds.partial |= sums.battles < battles;
        if odds.runs == 0 && sums.battles > 0 {
            odds.warnings.push(Warning::new(
                format!(
                    "the odds are exact, but the timeline is of {}",
                    counted(sums.battles, "sampled battle")
                ),
                "give a seed to get the same timeline again",
            ));
        }
        if sums.has_too_many_kinds {
            odds.warnings.push(Warning::new(
                format!("past {} kinds, the timeline has only whole sides", grouped(limits::TIMELINE_KINDS)),
                "the timeline of a single battle has every kind",
            ));
        }
        Ok(())
    }
}

impl Odds {
    fn battles_for_timeline(&self) -> u64 {
        if self.runs == 0 { limits::TIMELINE_BATTLES } else { self.runs.min(limits::TIMELINE_BATTLES) }
    }

    /// Whether it has no timeline, or one that no seed could change.
    pub(super) fn has_fixed_timeline(&self) -> bool {
        self.timeline.is_none() || (self.runs == 1 && self.method == Basis::Exact)
    }

    /// The `--runs` that gives a partial answer again. None does if a timeline was cut short.
    pub(super) fn repeating_runs(&self) -> Option<u64> {
        (self.timeline.is_none() && self.runs > 0).then_some(self.runs)
    }
}
