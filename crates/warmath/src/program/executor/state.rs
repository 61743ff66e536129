//! Everything that abilities can change in a battle.

use super::batches::Waiting;
use super::holders::Holders;
use super::on_map::OnMap;
use super::runaway::Round;
use super::turn::Striker;
use super::{ManyUnits, Reach, Slots, Units};
use crate::limits;
use crate::model::{Side, Status, Watchdog};
use crate::program::ability_set::{AbilitySet, Bit};
use crate::program::by_column::ByColumn;
use crate::program::{InPlay, Template};
use crate::rules::{ATTACK, DEFENSE, FULL_HEALTH, STYLE, Verdict};

/// A unit's number. They are given out in the order of joining, and never twice.
pub(crate) type Id = u32;

pub(crate) const NOBODY: Id = Id::MAX;

/// How far a unit is from being gone. Only a flow with phases has the two in the middle.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Presence {
    /// It lives, or nothing has come of its death yet.
    Present,
    /// It is in the batch of deaths that is being settled.
    Leaving,
    /// It was in an earlier batch, and only marks a place in its line.
    Settled,
    Left,
}

/// It fills one cache line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Unit {
    pub(in crate::program) held: AbilitySet,
    /// At 0 or below it has fallen.
    pub health: i32,
    pub(super) lowest_health: i32,
    /// Full health, attack and defense, by column. Every strike reads them, so they are not kept in the row.
    pub(in crate::program) stats: [i32; STYLE],
    /// Where its other numbers begin in `State::rows`. It shares its template's until one of them changes.
    pub(super) row: u32,
    pub template: u32,
    pub(super) ahead: Id,
    pub behind: Id,
    /// Rises from front to back, with gaps.
    pub(super) rank: i32,
    /// How many of the numbers that decide its strikes differ from its template's.
    pub(super) unusual_numbers: u16,
    /// Whether any of its numbers but health has been written.
    pub has_changed: bool,
    pub side: Side,
    /// A `Style`.
    pub(in crate::program) style: u8,
    pub presence: Presence,
    /// It was taken off a list of holders, and must be woken to fire again.
    pub(super) is_idle: bool,
    /// An idle healer waits for it to be wounded.
    pub(super) is_awaited: bool,
}

impl Unit {
    pub(super) const BLANK: Self = Self {
        held: 0,
        health: 0,
        lowest_health: 0,
        stats: [0; STYLE],
        row: 0,
        template: 0,
        ahead: NOBODY,
        behind: NOBODY,
        rank: 0,
        unusual_numbers: 0,
        has_changed: false,
        side: Side::A,
        style: 0,
        presence: Presence::Present,
        is_idle: false,
        is_awaited: false,
    };

    /// It stands in no line yet.
    pub(in crate::program) fn new(template: &Template, number: u32, row: u32, held: AbilitySet) -> Self {
        Self {
            held,
            health: template.health,
            lowest_health: template.health,
            stats: [FULL_HEALTH, ATTACK, DEFENSE].map(|column| template.row[column]),
            row,
            template: number,
            style: template.row[STYLE] as u8,
            ..Self::BLANK
        }
    }

    #[inline(always)]
    pub fn has_left(&self) -> bool {
        self.presence == Presence::Left
    }

    #[inline(always)]
    pub(in crate::program) fn wounds(&self) -> i64 {
        i64::from(self.stats[FULL_HEALTH]) - i64::from(self.health)
    }
}

/// A doubly linked list, so that leaving it or advancing in it is constant work at any length.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub front: Id,
    pub back: Id,
    pub length: u32,
    /// `State::places` is right from the front as far as this unit.
    pub counted: Id,
    /// The last place from which an idle holder would come within range.
    pub longest_range: i64,
    /// How often units have been summoned into it.
    pub summons: u32,
    /// The last to have had its turn in a rotation.
    pub marker: Id,
}

impl Default for Line {
    fn default() -> Self {
        Self {
            front: NOBODY,
            back: NOBODY,
            length: 0,
            counted: NOBODY,
            longest_range: 0,
            summons: 0,
            marker: NOBODY,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Fall {
    pub unit: Id,
    pub killer: Id,
    /// Units that have heard of it already.
    pub witnesses: [Id; 2],
}

#[derive(Debug, Clone, Default)]
pub(crate) struct State<U: Units = ManyUnits> {
    pub status: Status,
    pub(super) units: U,
    /// The templates' rows, and then those of units whose numbers have changed.
    pub(super) rows: Vec<i32>,
    pub(super) lines: [Line; 2],
    /// Who fights for each side: the front unit, unless a pair is set apart.
    pub(super) fighters: [Id; 2],
    pub(super) reach: Reach,
    /// Whether abilities now reach only the fighters.
    pub(super) is_confined: bool,
    /// Deaths that are still to be settled.
    pub fallen: Vec<Fall>,
    /// Whether there are any, or the battle has been cut short: all that a flow must look for after a strike.
    pub is_unsettled: bool,
    /// How an effect has ended the battle, and for which side.
    pub(super) verdict: Option<(Verdict, Side)>,

    // Only a flow with phases sets these.
    pub(super) has_phases: bool,
    pub(super) slots: Option<Slots>,
    /// The one that is being played.
    pub phase: Option<usize>,
    pub(super) waiting: Vec<Waiting>,
    /// Where everybody stands, in a battle on a map.
    pub(super) ground: Option<Box<OnMap>>,

    // What follows from the above, kept so that it need not be worked out again.
    pub(super) holders: Holders,
    /// By receiving side: the sum of the bonuses that can be summed.
    pub(super) bonuses: ByColumn<[i64; 2]>,
    /// By side: those behind the fighter who strike in its turn.
    pub(super) supporters: [Vec<Striker>; 2],
    /// By side: whether its next turn must have the same supporters as its last.
    pub(super) keeps_supporters: [bool; 2],
    /// By side: its fighter's strikes, if its next turn must begin just as its last did.
    pub(super) kept_strikes: [Option<u32>; 2],
    /// By unit, as far as places have been asked for.
    pub(super) places: Vec<u32>,
    pub(super) free_rows: Vec<u32>,

    // History, which only ends battles that go nowhere.
    pub watchdog: Watchdog,
    pub(super) round: Round,
    pub(super) work_left: i64,
    /// A summon past so many units ends the battle.
    pub(super) most_units: Id,
    /// Rises whenever a unit is summoned or returns to life.
    pub arrivals: u32,

    // Working memory, which says nothing between turns.
    /// A stack of the targets of the effects in progress, each with its key for `pick`.
    pub(in crate::program) chosen: Vec<(i64, Id)>,
    /// A stack of the abilities whose effects have raised the events in progress.
    pub(super) causes: Vec<Bit>,
    /// A stack of what the abilities in progress have named, and where the innermost one's part of it begins.
    pub(in crate::program) locals: Vec<i64>,
    pub(in crate::program) frame: usize,
    /// By unit and aura column, while auras are worked out.
    pub(super) aura_sums: Vec<i64>,
    /// Those of the death in progress.
    pub(in crate::program) witnesses: [Id; 2],
}

impl<U: Units> State<U> {
    /// Empties it for a new battle, and keeps its memory.
    pub(super) fn reset(&mut self, in_play: &InPlay, reach: Reach, units: usize) {
        self.status = Status::default();
        self.units.reset(units);
        self.rows.clear();
        self.rows.reserve(in_play.shared_numbers);
        in_play.templates.iter().for_each(|template| self.rows.extend_from_slice(&template.row));
        self.lines = Default::default();
        self.fighters = [NOBODY; 2];
        self.reach = reach;
        self.is_confined = false;
        self.fallen.clear();
        self.is_unsettled = false;
        self.verdict = None;
        self.has_phases = false;
        self.slots = None;
        self.ground = None;
        self.holders.reset(&in_play.abilities.sets);
        self.bonuses = Default::default();
        self.keeps_supporters = [false; 2];
        self.kept_strikes = [None; 2];
        self.free_rows.clear();
        self.watchdog.note_progress();
        self.work_left = limits::ABILITY_WORK as i64;
        self.most_units = U::ROOM.min((2 * units as u64 + limits::SUMMONED) as Id);
    }

    /// Between turns, makes it the same battle as `other`, which has the same `in_play`.
    pub fn copy_from(&mut self, other: &State<impl Units>, in_play: &InPlay) {
        self.status.clone_from(&other.status);
        self.units.copy_from(other.units.all());
        // The templates' rows never change.
        let unchanged = in_play.shared_numbers.min(self.rows.len());
        self.rows.truncate(unchanged);
        self.rows.extend_from_slice(&other.rows[unchanged..]);
        self.lines = other.lines.map(|line| Line { counted: NOBODY, ..line });
        self.fighters = other.fighters;
        self.reach = other.reach;
        self.is_confined = other.is_confined;
        self.fallen.clear();
        self.is_unsettled = false;
        self.holders.copy_from(&other.holders, &in_play.abilities.sets);
        self.bonuses.copy_from(&other.bonuses);
        self.keeps_supporters = [false; 2];
        self.kept_strikes = [None; 2];
        self.free_rows.clone_from(&other.free_rows);
        self.watchdog.clone_from(&other.watchdog);
        self.round = other.round;
        self.work_left = other.work_left;
        self.most_units = other.most_units;
        self.verdict = other.verdict;
        if other.has_phases {
            self.copy_phase_from(other);
        }
    }

    /// Makes an empty field one for a flow with phases.
    pub fn use_phases(&mut self, slots: Option<Slots>) {
        self.has_phases = true;
        self.slots = slots;
        self.phase = None;
        self.waiting.clear();
    }

    /// In a phase, deaths can stay unsettled from one turn to the next.
    #[inline(never)]
    fn copy_phase_from(&mut self, other: &State<impl Units>) {
        self.use_phases(other.slots);
        self.phase = other.phase;
        self.waiting.extend_from_slice(&other.waiting);
        self.fallen.extend_from_slice(&other.fallen);
        self.is_unsettled = other.is_unsettled;
        match (&mut self.ground, &other.ground) {
            (None, None) => {}
            (Some(own), Some(other)) => own.copy_from(other),
            (own, other) => own.clone_from(other),
        }
    }

    #[inline(always)]
    pub fn marker(&self, side: Side) -> Id {
        self.lines[side].marker
    }

    /// Who acts next is part of the position, so this is a change like any other.
    #[inline(always)]
    pub fn move_marker(&mut self, id: Id) {
        if std::mem::replace(&mut self.lines[self.units[id].side].marker, id) != id {
            self.round.note_lasting_change();
        }
    }

    /// How many stand in a line, living or not.
    #[inline(always)]
    pub fn length(&self, side: Side) -> u32 {
        self.lines[side].length
    }

    #[inline(always)]
    pub fn unit(&self, id: Id) -> &Unit {
        &self.units[id]
    }

    /// How many units have ever joined.
    #[inline(always)]
    pub fn joined(&self) -> Id {
        self.units.count()
    }

    #[inline(always)]
    pub fn front(&self, side: Side) -> Id {
        self.lines[side].front
    }

    /// Whether there may have been no room for a summoned unit, which ends the battle before its time.
    pub fn is_full(&self) -> bool {
        self.joined() == U::ROOM
    }

    /// How often units have been summoned into a side's line.
    pub fn summons(&self, side: Side) -> u32 {
        self.lines[side].summons
    }

    /// Those in a line, front first.
    pub fn ids(&self, side: Side) -> impl Iterator<Item = Id> {
        let somebody = |id: Id| Some(id).filter(|&id| id != NOBODY);
        std::iter::successors(somebody(self.front(side)), move |&id| somebody(self.unit(id).behind))
    }

    pub fn living(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.ids(side).map(|id| self.unit(id)).filter(|unit| unit.health > 0)
    }
}
