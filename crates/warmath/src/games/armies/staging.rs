//! Which picture suits a flow. It goes by what the phases do, and not by their names.

use serde::Serialize;

use super::Matchup;
use super::flow::{Deaths, Phase, Sides, Who};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(tag = "scene", rename_all = "snake_case")]
pub(crate) enum Staging {
    /// Two lines, whose fronts strike in turn.
    #[default]
    Lines,
    /// Likewise, but they strike at the same moment.
    Clash,
    /// Whole sides fire at each other.
    Volley,
    /// Everybody acts, one after another.
    Melee,
    /// The sides take turns, and so do the units of each.
    Board { slots: Option<u32> },
}

impl Matchup {
    pub fn staging(&self) -> Staging {
        let Some(flow) = self.flow.phases().filter(|_| self.field.is_none()) else { return Staging::Lines };
        let slots = flow.settings.slots.map(|slots| slots.count);
        let any = |test: fn(&Phase) -> bool| flow.phases.iter().any(test);
        let is_at_once = any(|phase| phase.deaths != Deaths::AtOnce);
        let is_of_fronts = !any(|phase| phase.who == Who::All);
        match () {
            _ if any(|phase| phase.who == Who::Next) => Staging::Board { slots },
            _ if is_at_once && (is_of_fronts || slots.is_some()) => Staging::Clash,
            _ if is_at_once || !any(|phase| !matches!(phase.sides, Sides::Only(_))) => Staging::Volley,
            _ if is_of_fronts || slots == Some(1) => Staging::Lines,
            _ => Staging::Melee,
        }
    }

    pub fn cells_of_map(&self) -> Option<u64> {
        self.field.as_ref().map(|field| field.map.grid.area() as u64)
    }
}
