//! How many more battles a page plays. It follows from their size, and not from a clock, so that pages repeat.

use crate::scenario::GameKind;

const WORK: u64 = 60_000_000;

/// Unwatched ones, with so many fighters and rounds, and on a map of so many cells.
pub(super) fn affordable_battles(game: GameKind, fighters: u64, rounds: u64, cells: Option<u64>) -> u64 {
    let work = match (game, cells) {
        (GameKind::World, _) => fighters.saturating_mul(rounds),
        // A turn may search the whole map for its way, and for longer in a long march.
        (_, Some(cells)) => {
            fighters.saturating_mul(rounds).saturating_mul(16 + (cells / 100).saturating_mul(1 + rounds / 50))
        }
        (_, None) => fighters.saturating_add(rounds).saturating_mul(4),
    };
    WORK / work.max(1)
}
