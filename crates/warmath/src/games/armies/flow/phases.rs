//! A flow of rounds, each a list of phases. A `usize` here is a position among the program's queries.

use crate::model::{Name, Side};
use crate::program::Slots;
use crate::rules::Column;

#[derive(Debug, Clone)]
pub(crate) struct Phases {
    pub phases: Vec<Phase>,
    pub settings: Settings,
    /// The opening ones, and then those of a round.
    pub(super) stages: Vec<Stage>,
    /// Where a round begins among the stages.
    pub(super) round_start: usize,
    pub(super) has_rotation: bool,
    /// Whether any phase has a `do`.
    pub(super) has_actions: bool,
    /// Whether the fire of every phase goes one way.
    pub is_one_way: bool,
}

/// What holds throughout a battle.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Settings {
    pub slots: Option<Slots>,
    /// Ranks the two front units. Without it `a` opens.
    pub opener: Option<usize>,
    /// Ranks those who start, fall or wait together.
    pub priority: Option<usize>,
    /// The rules say that the order of an army cannot matter.
    pub is_in_any_order: bool,
    /// Then the one phase is a round of `flow/field.rs`, where the map says who acts and at whom.
    pub is_on_map: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Phase {
    pub name: Name,
    /// It is played once, before the first round.
    pub is_opening: bool,
    pub sides: Sides,
    pub who: Who,
    /// Which of those act.
    pub filter: Option<usize>,
    pub order: Order,
    /// Whether the order is worked out only the first time.
    pub keeps_order: bool,
    /// Without it, each strikes once.
    pub strikes: Option<usize>,
    /// It has `strikes = 0`, and is there for abilities to fire in.
    pub is_without_strikes: bool,
    /// Whether fire that goes one way leaves the number of a unit's strikes as it is.
    pub has_steady_strikes: bool,
    pub victim: Victim,
    /// The column of its `do`, which takes the place of a strike.
    pub action: Option<Column>,
    pub deaths: Deaths,
    /// If its fire goes one way: all that a striker reads of the rest of its side.
    pub own_side_readings: Option<Vec<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sides {
    Both,
    /// The whole phase is played for the opener, and then for the other side.
    Alternate,
    Only(Side),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Who {
    All,
    /// As in a column, those behind who have abilities for it have a turn with no strikes.
    Front,
    /// One unit, in rotation from front to back.
    Next,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The opener's first, and each side front to back.
    Line,
    Random,
    Ranked(usize),
}

/// Whom a strike goes at, unless an ability aims it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Victim {
    First,
    Random,
    Chosen(usize),
}

/// When deaths are settled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Deaths {
    /// After each strike. A unit that falls loses its turn.
    AtOnce,
    /// When all have acted, as the fallen still do.
    After,
    /// Like `After`, but with those of the next phase.
    Later,
}

/// One playing of a phase.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub phase: usize,
    /// In a phase that alternates: whether it is the turn of the side that did not open.
    pub is_answer: bool,
}

impl Phase {
    /// Every unit strikes the enemy's front, once.
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.into(),
            is_opening: false,
            sides: Sides::Both,
            who: Who::All,
            filter: None,
            order: Order::Line,
            keeps_order: false,
            strikes: None,
            is_without_strikes: false,
            has_steady_strikes: true,
            victim: Victim::First,
            action: None,
            deaths: Deaths::AtOnce,
            own_side_readings: Some(Vec::new()),
        }
    }
}

impl Phases {
    /// At least one of them is no opening.
    pub fn new(phases: Vec<Phase>, settings: Settings) -> Self {
        let stages_of = |is_opening: bool| {
            let chosen = phases.iter().enumerate().filter(move |(_, phase)| phase.is_opening == is_opening);
            chosen.flat_map(|(number, phase)| {
                let turns: &[bool] = if phase.sides == Sides::Alternate { &[false, true] } else { &[false] };
                turns.iter().map(move |&is_answer| Stage { phase: number, is_answer })
            })
        };
        let round_start = stages_of(true).count();
        let stages = stages_of(true).chain(stages_of(false)).collect();
        let has_rotation = phases.iter().any(|phase| phase.who == Who::Next);
        let has_actions = phases.iter().any(|phase| phase.action.is_some());
        let is_one_way = phases.iter().all(|phase| phase.own_side_readings.is_some());
        Self { phases, settings, stages, round_start, has_rotation, has_actions, is_one_way }
    }

    /// Leaving out the queries, of which the program knows.
    pub fn involves_chance(&self) -> bool {
        self.phases.iter().any(|phase| phase.order == Order::Random || phase.victim == Victim::Random)
    }
}
