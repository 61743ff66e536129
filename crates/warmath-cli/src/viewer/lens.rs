//! Fits a grid to the screen. Each patch of the picture stands for one cell or more.

use ratatui::text::{Line, Span};
use warmath::Board;

pub struct Lens {
    size: [usize; 2],
    columns: usize,
    rows: usize,
    height: usize,
    /// Whether there is room for two characters a cell.
    is_roomy: bool,
}

impl Lens {
    /// It leaves a row of `height` for a key.
    pub fn new(board: &Board, width: usize, height: usize) -> Self {
        let size = board.size().unwrap_or([1, 1]).map(f64::from);
        // A character is about twice as tall as it is wide, so a cell is at most two across and one down.
        let scale = (width as f64 / size[0] / 2.0).min(height.saturating_sub(1) as f64 / size[1]).min(1.0);
        let columns = if scale == 1.0 { size[0] } else { (size[0] * scale * 2.0).min(size[0]) };
        let [columns, rows] = [columns, size[1] * scale].map(|length| (length.round() as usize).max(1));
        Self { size: size.map(|length| length as usize), columns, rows, height, is_roomy: scale == 1.0 }
    }

    pub fn patches(&self) -> usize {
        self.columns * self.rows
    }

    pub fn index(&self, [x, y]: [u32; 2]) -> usize {
        y as usize * self.rows / self.size[1] * self.columns + x as usize * self.columns / self.size[0]
    }

    /// Each patch has two characters, of which the second is shown if there is room.
    pub fn lay_out(
        &self,
        mut patches: impl Iterator<Item = [Span<'static>; 2]>,
        key: Line<'static>,
    ) -> Vec<Line<'static>> {
        let shown = |patch: [Span<'static>; 2]| patch.into_iter().take(1 + usize::from(self.is_roomy));
        let row = |_| patches.by_ref().take(self.columns).flat_map(shown).collect::<Line>().centered();
        let mut lines = vec![Line::default(); self.height.saturating_sub(self.rows + 1) / 2];
        lines.extend((0..self.rows).map(row));
        lines.push(key.centered());
        lines
    }
}
