//! Decides where one frame ends and the next begins.

use std::collections::HashSet;

use crate::model::{AURAS, Event};
use crate::scenario::GameKind;

pub(super) struct Cutter {
    /// Whether the blows of a phase land at the same moment, and so share a frame.
    pub is_clash: bool,
    is_world: bool,
    is_setting_up: bool,
    /// Whether the frame has something to see yet.
    has_action: bool,
    has_moves: bool,
    /// Only for a battle on a map.
    blows: Option<Blows>,
}

/// What has been done on a map in this frame.
#[derive(Default)]
struct Blows {
    victims: HashSet<u32>,
    has_death: bool,
}

impl Blows {
    /// A frame shows its moves first. That stays true to the battle until a victim moves, or somebody has room to.
    fn are_outdated_by(&self, event: &Event) -> bool {
        matches!(event, Event::Moved { unit, .. } if self.has_death || self.victims.contains(unit))
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Damaged { victim, .. } | Event::Missed { victim, .. } => _ = self.victims.insert(victim),
            Event::Died { .. } => self.has_death = true,
            _ => {}
        }
    }
}

impl Cutter {
    pub fn new(game: GameKind) -> Self {
        Self {
            is_clash: false,
            is_world: game == GameKind::World,
            is_setting_up: true,
            has_action: false,
            has_moves: false,
            blows: None,
        }
    }

    pub fn cuts_before(&mut self, event: &Event) -> bool {
        use Event::{Dropped, Grid, Joined, Posted, Terrain};
        if matches!(event, Grid { .. }) && !self.is_world {
            self.blows = Some(Blows::default());
        }
        let sets_up =
            matches!(event, Grid { .. } | Terrain { .. } | Joined { .. } | Dropped { .. } | Posted { .. })
                || matches!(event, Event::Changed { ability, .. } if *ability == AURAS);
        if self.is_setting_up && sets_up {
            return false;
        }
        let cuts = std::mem::take(&mut self.is_setting_up) || (self.has_action && self.opens_frame(event));
        self.has_action = (self.has_action && !cuts) || !is_prelude(event);
        self.has_moves = (self.has_moves && !cuts) || matches!(event, Event::Moved { .. });
        if let Some(blows) = &mut self.blows {
            if cuts {
                *blows = Blows::default();
            }
            blows.follow(event);
        }
        cuts
    }

    fn opens_frame(&self, event: &Event) -> bool {
        match event {
            Event::Round { .. } | Event::Tick {} | Event::Ended { .. } => true,
            Event::Clash { .. } => self.has_moves,
            _ if self.is_world => false,
            _ if let Some(blows) = &self.blows => blows.are_outdated_by(event),
            Event::Damaged { .. } | Event::Missed { .. } | Event::Rolled { .. } | Event::Adjusted { .. }
                if self.is_clash =>
            {
                false
            }
            Event::Damaged { ability, .. } => ability.is_none(),
            Event::Engaged { .. }
            | Event::Missed { .. }
            | Event::Died { .. }
            | Event::Revived { .. }
            | Event::Arranged { .. }
            | Event::Advanced { .. }
            | Event::Swapped { .. } => true,
            _ => is_prelude(event),
        }
    }
}

/// Whether an event leads up to another, and belongs in its frame.
fn is_prelude(event: &Event) -> bool {
    matches!(
        event,
        Event::Round { .. }
            | Event::Tick {}
            | Event::Horde { .. }
            | Event::Joined { .. }
            | Event::Left { .. }
            | Event::Challenged { .. }
            | Event::Phase { .. }
            | Event::Rolled { .. }
            | Event::Adjusted { .. }
            | Event::Aimed { .. }
    )
}
