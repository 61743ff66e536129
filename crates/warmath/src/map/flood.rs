//! Spreads from some cells over all that can be walked to, cheapest first.
//!
//! A step costs what its new cell does, wherever it is from. So the first front to touch a cell settles its cost,
//! and a whole front can take its step at once.

use super::{Cell, CellSet, Map};

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// What it costs to walk to the front.
    pub cost: u32,
    /// In words. It only ever rises.
    pub work: u64,
    front: CellSet,
    untouched: CellSet,
    /// The cells that have been touched and cost more than the front, by their cost, going round.
    later: Vec<CellSet>,
    scratch: Vec<u64>,
}

impl Flood {
    /// It will keep to `open`, which need not hold the starts.
    #[inline]
    pub fn start(&mut self, map: &Map, open: &CellSet, starts: &[Cell]) {
        self.cost = 0;
        self.work += open.size() as u64;
        self.untouched.copy_from(open);
        self.front.reset(&map.grid);
        let dearest = if let [_, .., (dearest, _)] = map.by_cost[..] { dearest } else { 0 };
        self.later.resize_with(dearest as usize, CellSet::default);
        self.later.iter_mut().for_each(|cells| cells.reset(&map.grid));
        for bit in starts.iter().map(|&cell| map.grid.bit(cell)) {
            self.front.insert(bit);
            self.untouched.remove(bit);
        }
    }

    #[inline]
    pub fn front(&self) -> &CellSet {
        &self.front
    }

    /// Moves on to the next cheapest cells. False if there are none.
    #[inline]
    pub fn advance(&mut self, map: &Map) -> bool {
        self.front.spread(&map.grid, &mut self.scratch);
        self.work += (self.front.size() * map.by_cost.len()) as u64;
        self.front.draw_from(&mut self.untouched);
        if let [(cost, _)] = map.by_cost[..] {
            self.cost += cost;
            return self.front.size() > 0;
        }
        let slots = self.later.len();
        for (cost, cells) in &map.by_cost {
            self.later[(self.cost + cost) as usize % slots].add_shared(&self.front, cells);
        }
        self.front.clear();
        for _ in 0..slots {
            self.cost += 1;
            self.work += 1;
            let next = &mut self.later[self.cost as usize % slots];
            if next.size() > 0 {
                std::mem::swap(&mut self.front, next);
                return true;
            }
        }
        false
    }
}
