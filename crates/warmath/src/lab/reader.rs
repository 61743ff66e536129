//! Reads off a final position what a question wants of it, beyond its `Summary`.

use serde::{Deserialize, Serialize};

use crate::games::armies::Census;
use crate::input::diagnostic::Diagnostic;
use crate::model::{Aftermath, Game, Living, Points, Summary};
use crate::rules::{Input, Measure, OverUnits, Undefined};
use crate::scenario::{AnyGame, with_game};

/// What a question asks of each battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Focus {
    #[default]
    Score,
    /// The one at this position among the scenario's.
    Measure(usize),
    /// Every measure, the casualties and the length.
    Everything,
}

/// A `Reading` has the cost that each side has left first, and then the living of each type.
pub(super) const FIRST_TYPE: usize = 2;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Reading {
    /// By side: the living among those that it began with. `None` where nobody else can join.
    pub originals: Option<[u64; 2]>,
    /// Each with its position, as `FIRST_TYPE` says. Those that are left out are 0.
    pub tallies: Vec<(usize, i64)>,
    /// What the measures' inputs over units come to, in their order.
    gathered: Vec<Result<i64, Undefined>>,
}

/// Working memory, and what was last read.
#[derive(Default)]
pub(super) struct Notes {
    pub reading: Reading,
    /// By measure.
    pub values: Vec<i64>,
    living: Vec<Living>,
    /// All 0 between two readings.
    of_type: Vec<i64>,
}

impl Notes {
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.reading.originals.is_none() && self.reading.tallies.is_empty() && self.values.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Reader<'a> {
    pub measures: &'a [Measure],
    pub census: Option<Census<'a>>,
    pub started: [u64; 2],
    pub wants_everything: bool,
    /// Whether types and costs are tallied battle by battle.
    pub takes_tallies: bool,
    over_units: Vec<&'a OverUnits>,
    looks_at_units: bool,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a AnyGame, focus: Focus) -> Self {
        let measures = match focus {
            Focus::Score => return Self::default(),
            Focus::Measure(at) => &game.measures()[at..=at],
            Focus::Everything => game.measures(),
        };
        let census = if let AnyGame::Armies(matchup) = game { Some(Census::of(matchup)) } else { None };
        let inputs = measures.iter().flat_map(|measure| &measure.inputs);
        let over_units: Vec<_> = inputs
            .filter_map(|input| if let Input::Units(over) = input { Some(over) } else { None })
            .collect();
        let wants_everything = focus == Focus::Everything;
        let takes_tallies = wants_everything && census.as_ref().is_some_and(|census| !census.is_uniform());
        let has_summons = census.as_ref().is_some_and(Census::has_summons);
        Self {
            looks_at_units: takes_tallies || has_summons || !over_units.is_empty(),
            started: with_game!(game, game => game.started()),
            measures,
            census,
            wants_everything,
            takes_tallies,
            over_units,
        }
    }

    /// If not, every `Reading` is the default one.
    pub fn looks_at_units(&self) -> bool {
        self.looks_at_units
    }

    /// Fills in the reading and the values of the measures.
    #[inline(always)]
    pub fn read(
        &self,
        summary: &Summary,
        units: &dyn Aftermath,
        notes: &mut Notes,
    ) -> Result<(), Diagnostic> {
        if self.looks_at_units {
            self.look(units, notes);
        }
        if self.measures.is_empty() {
            Ok(())
        } else {
            self.evaluate(summary, &notes.reading, &mut notes.values)
        }
    }

    /// Fills in the reading.
    pub fn look(&self, aftermath: &dyn Aftermath, notes: &mut Notes) {
        let Some(census) = &self.census else { return };
        let Notes { reading, living, of_type, .. } = notes;
        living.clear();
        aftermath.list_living(living);
        let deployed = || {
            living
                .iter()
                .filter_map(|units| Some((census.deployed.get(units.template as usize)?, units.count)))
        };
        if census.has_summons() {
            let originals = reading.originals.insert([0; 2]);
            deployed().for_each(|(units, count)| originals[units.side] += u64::from(count));
        }
        if self.takes_tallies {
            of_type.resize(census.types.len(), 0);
            let mut cost_left = [0; 2];
            for (units, count) in deployed() {
                of_type[units.unit_type] += i64::from(count);
                cost_left[units.side] += units.cost.unwrap_or(0) * i64::from(count);
            }
            reading.tallies.clear();
            reading.tallies.extend(cost_left.into_iter().enumerate().filter(|tally| tally.1 != 0));
            for (units, _) in deployed() {
                if let alive @ 1.. = std::mem::take(&mut of_type[units.unit_type]) {
                    reading.tallies.push((FIRST_TYPE + units.unit_type, alive));
                }
            }
        }
        if !self.over_units.is_empty() {
            reading.gathered.clear();
            reading
                .gathered
                .extend(self.over_units.iter().map(|over| census.gather(over, living, aftermath)));
        }
    }

    pub fn evaluate(
        &self,
        summary: &Summary,
        reading: &Reading,
        values: &mut Vec<i64>,
    ) -> Result<(), Diagnostic> {
        let is_over_units = |input: &&Input| matches!(input, Input::Units(_));
        let mut gathered = &reading.gathered[..];
        values.clear();
        for measure in self.measures {
            values.push(measure.value(|at| match measure.inputs[at] {
                Input::Rounds => Ok(summary.rounds as i64),
                Input::Winner(side) => Ok((summary.winner == side).into()),
                Input::Survivors(side) => Ok(summary.remains[side].alive as i64),
                Input::Losses(side) => {
                    let left = reading.originals.map_or(summary.remains[side].alive, |left| left[side]);
                    Ok(self.started[side].saturating_sub(left) as i64)
                }
                Input::Health(side) => {
                    Ok((summary.remains[side].health.steps() / i128::from(Points::STEPS)) as i64)
                }
                Input::Units(_) => {
                    gathered[measure.inputs[..at].iter().filter(is_over_units).count()].clone()
                }
            })?);
            gathered = &gathered[measure.inputs.iter().filter(is_over_units).count()..];
        }
        Ok(())
    }
}
