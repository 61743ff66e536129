//! Who hears a battle's events. Watching never draws a random number.

use super::Event;

pub(crate) trait Observer {
    const IS_WATCHING: bool;

    /// `event` is called only if somebody is watching.
    fn see(&mut self, event: impl FnOnce() -> Event);

    /// For code that is compiled once, whoever watches.
    fn watcher(&mut self) -> Option<&mut dyn FnMut(&Event)>;
}

/// Compiles away.
pub(crate) struct Unwatched;

impl Observer for Unwatched {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event) {}

    fn watcher(&mut self) -> Option<&mut dyn FnMut(&Event)> {
        None
    }
}

pub(crate) struct Watcher<'a>(pub &'a mut dyn FnMut(&Event));

impl Observer for Watcher<'_> {
    const IS_WATCHING: bool = true;

    #[inline]
    fn see(&mut self, event: impl FnOnce() -> Event) {
        self.0(&event());
    }

    fn watcher(&mut self) -> Option<&mut dyn FnMut(&Event)> {
        Some(self.0)
    }
}
