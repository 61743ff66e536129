//! The living of one battle, round by round.

use crate::limits;
use crate::model::{Event, Headcount, Heads, Name, Points, Side};
use crate::scenario::{GameKind, side_or_none};
use crate::text::to_csv;

/// Rows that are turned into text at a time.
const CSV_ROWS: usize = 4_096;

/// How many of each kind live at the end of each round or day, from [`Replay::timeline`](super::Replay::timeline).
///
/// ```
/// let scenario = warmath::ScenarioBuilder::armies("2 Knight", "Warrior").build()?;
/// let timeline = warmath::Replay::new(&scenario, 1).timeline()?;
/// assert!(timeline.rows[0].kind == "Knight" && timeline.rows[0].alive == 2);
/// assert!(timeline.to_csv().starts_with("round,side,kind,alive,health,hordes\n0,a,Knight,2,100,\n"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// Which game it is.
    pub game: GameKind,
    /// It has the rounds that are multiples of this, and the last. That is more than 1 in a coarse record,
    /// and in a battle that would pass a million rows.
    pub every: u64,
    /// By round, side and name. Each round has every kind that the battle ever has.
    pub rows: Vec<TimelineRow>,
}

/// One kind at the end of one round. See [`Timeline`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TimelineRow {
    /// The round or day; 0 is before the first.
    pub round: u64,
    /// A troll has none.
    pub side: Option<Side>,
    /// The unit type, class or creature kind.
    pub kind: Name,
    /// How many live.
    pub alive: u64,
    /// Their health, added up.
    pub health: Points,
    /// The day's hordes that still have two members, and mostly of this kind. None outside the world, and
    /// in a replay that was saved without them.
    pub hordes: Option<u64>,
}

impl Timeline {
    /// What `--timeline` writes.
    pub fn to_csv(&self) -> String {
        let cells = |row: &TimelineRow| {
            vec![
                row.round.to_string(),
                side_or_none(self.game, row.side).to_owned(),
                (*row.kind).to_owned(),
                row.alive.to_string(),
                row.health.to_string(),
                row.hordes.map_or(String::new(), |hordes| hordes.to_string()),
            ]
        };
        let mut text = String::from("round,side,kind,alive,health,hordes\n");
        text.extend(self.rows.chunks(CSV_ROWS).map(|rows| to_csv(&Vec::from_iter(rows.iter().map(cells)))));
        text
    }
}

/// Counts heads once in `every` rounds, and half as often whenever that would pass the limit.
pub(super) struct Recorder {
    every: u64,
    round: u64,
    headcount: Headcount,
    /// Those of rounds 0, `every`, twice `every` and so on. Kinds that had not joined yet are left off.
    counts: Vec<Vec<Heads>>,
}

impl Recorder {
    pub fn new(every: u64) -> Self {
        Self { every, round: 0, headcount: Headcount::default(), counts: Vec::new() }
    }

    pub fn see(&mut self, event: &Event) {
        if let Event::Round { number } = *event {
            // A coarse record passes over rounds in which nothing changes.
            while self.every.saturating_mul(self.counts.len() as u64) < number {
                self.counts.push(self.headcount.heads());
                self.thin_out();
            }
            self.round = number;
        }
        self.headcount.apply(event);
    }

    fn thin_out(&mut self) {
        let most_rounds = (limits::TIMELINE_ROWS / self.headcount.kinds().len().max(1)).max(2);
        // One place is kept for the last round.
        while self.counts.len() >= most_rounds {
            self.counts = std::mem::take(&mut self.counts).into_iter().step_by(2).collect();
            self.every = self.every.saturating_mul(2);
        }
    }

    pub fn finish(mut self, game: GameKind, has_hordes: bool) -> Timeline {
        self.thin_out();
        let Self { every, round: last, headcount, counts } = self;
        let mut kinds: Vec<_> = headcount.kinds().enumerate().collect();
        kinds.sort_by_key(|&(_, kind)| (kind.0.is_none(), kind));
        let rounds = (0..).zip(counts).map(|(at, heads)| (at * every, heads));
        let mut rows = Vec::new();
        for (round, heads) in rounds.chain([(last, headcount.heads())]) {
            rows.extend(kinds.iter().map(|&(at, (side, kind))| {
                let Heads { alive, health, hordes } = heads.get(at).copied().unwrap_or_default();
                let hordes = has_hordes.then_some(hordes);
                TimelineRow { round, side: *side, kind: kind.clone(), alive, health, hordes }
            }));
        }
        Timeline { game, every, rows }
    }
}
