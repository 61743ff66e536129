//! Follows the world's items from the ground to their finders.

use crate::model::{Event, Name};

/// An item that has been taken.
#[derive(Debug, Clone)]
pub(super) struct Find {
    pub unit: u32,
    pub item: Name,
    pub day: u64,
    /// Whether it did nothing for its finder.
    pub is_destroyed: bool,
}

/// No event says that an item is destroyed: it shows only in that no effect follows its taking.
#[derive(Debug, Clone, Default)]
pub(super) struct Finds {
    items: Vec<Name>,
    day: u64,
    /// False in a coarse record.
    has_ticks: bool,
    latest: Option<Find>,
}

impl Finds {
    /// Whether a find waits for the next event.
    #[inline(always)]
    pub fn is_pending(&self) -> bool {
        self.latest.is_some()
    }

    /// The latest find, if `next` shows what came of it.
    #[inline(always)]
    pub fn settled_by(&mut self, next: &Event) -> Option<Find> {
        if !self.is_pending() {
            return None;
        }
        let is_destroyed = match next {
            Event::Changed { .. } | Event::Healed { .. } => false,
            // A coarse record may put these before the healing.
            Event::Round { .. } | Event::Moved { .. } if !self.has_ticks => return None,
            _ => true,
        };
        Some(Find { is_destroyed, ..self.latest.take()? })
    }

    pub fn follow(&mut self, event: &Event) {
        match *event {
            Event::Dropped { ref name, .. } => self.items.push(name.clone()),
            Event::Round { number } => self.day = number,
            Event::Tick {} => self.has_ticks = true,
            Event::Took { unit, item } => {
                let item = self.items.get(item as usize).cloned().unwrap_or_else(|| "item".into());
                self.latest = Some(Find { unit, item, day: self.day, is_destroyed: false });
            }
            _ => {}
        }
    }
}
