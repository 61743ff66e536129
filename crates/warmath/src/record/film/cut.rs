//! Decides where one frame ends and the next begins.

use crate::model::Event;
use crate::scenario::GameKind;

pub(super) struct Cutter {
    is_world: bool,
    is_setting_up: bool,
    /// Whether the frame has something to see yet.
    has_action: bool,
    has_moves: bool,
}

impl Cutter {
    pub fn new(game: GameKind) -> Self {
        Self { is_world: game == GameKind::World, is_setting_up: true, has_action: false, has_moves: false }
    }

    pub fn cuts_before(&mut self, event: &Event) -> bool {
        use Event::{Dropped, Grid, Joined, Posted};
        if self.is_setting_up && matches!(event, Grid { .. } | Joined { .. } | Dropped { .. } | Posted { .. })
        {
            return false;
        }
        let cuts = std::mem::take(&mut self.is_setting_up) || (self.has_action && self.opens_frame(event));
        self.has_action = (self.has_action && !cuts) || !is_prelude(event);
        self.has_moves = (self.has_moves && !cuts) || matches!(event, Event::Moved { .. });
        cuts
    }

    fn opens_frame(&self, event: &Event) -> bool {
        match event {
            Event::Round { .. } | Event::Tick {} | Event::Ended { .. } => true,
            Event::Clash { .. } => self.has_moves,
            _ if self.is_world => false,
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
