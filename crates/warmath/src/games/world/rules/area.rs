//! Where a kind of creature may start.

use super::kinds::range;
use crate::games::world::grid::Cell;
use crate::input::diagnostic::Diagnostic;
use crate::input::document::Node;

/// For x and for y, the first and the last of its cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::games::world) struct Area([[u16; 2]; 2]);

impl Area {
    pub fn whole(size: [u16; 2]) -> Self {
        Self(size.map(|length| [0, length - 1]))
    }

    /// That of a kind. An axis that it does not give spans the grid.
    pub(super) fn of(kind: &Node, size: [u16; 2]) -> Result<Self, Diagnostic> {
        let mut area = Self::whole(size);
        for (axis, span) in ["x", "y"].into_iter().zip(&mut area.0) {
            let Some(given) = kind.get("area").and_then(|area| area.get(axis)) else { continue };
            let Some([first, last]) = range(axis, given)? else { continue };
            if last > span[1].into() {
                let help = format!("{axis} goes from 0 to {}", span[1]);
                return Err(given.place.error("this area reaches outside the grid", help));
            }
            *span = [first as u16, last as u16];
        }
        Ok(area)
    }

    pub fn cells(self) -> u64 {
        self.shared_with(self)
    }

    /// How many cells lie in both.
    pub(super) fn shared_with(self, other: Self) -> u64 {
        let shared = |(own, other): (&[u16; 2], [u16; 2])| {
            u64::from((own[1].min(other[1]) + 1).saturating_sub(own[0].max(other[0])))
        };
        self.0.iter().zip(other.0).map(shared).product()
    }

    pub(super) fn holds(self, cell: Cell) -> bool {
        self.0.iter().zip(cell).all(|(span, at)| (span[0]..=span[1]).contains(&at))
    }

    /// Cells are numbered row by row.
    pub fn cell(self, number: u64) -> Cell {
        let [[west, east], [north, _]] = self.0;
        let width = u64::from(east - west) + 1;
        [west + (number % width) as u16, north + (number / width) as u16]
    }
}
