//! Where a unit walks in its turn.
//!
//! A post is a cell from which an enemy is in sight and within reach. One flood from the unit finds the cheapest
//! posts, and a second from the chosen one finds the way there.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use super::flood::Flood;
use super::{Cell, CellSet, Ground, Map};
use crate::model::Side;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Walker {
    pub cell: Cell,
    pub enemy: Side,
    /// On open ground.
    pub reach: i32,
    /// What it can pay for steps in a turn. It is above 0.
    pub movement: u32,
    pub keeps_away: bool,
    /// Whether it still sets out if units are in the way to every post.
    pub closes_up: bool,
}

impl Walker {
    #[inline]
    fn reach_from(&self, map: &Map, cell: Cell) -> u32 {
        self.reach.saturating_add(map.reach_granted(cell)).max(0) as u32
    }

    #[inline]
    fn longest_reach(&self, map: &Map) -> u32 {
        self.reach.saturating_add(map.reach_granted[1]).max(0) as u32
    }

    #[inline]
    fn has_post_at(&self, ground: &Ground, cell: Cell, work: &mut u64) -> bool {
        ground.has_in_reach(self.enemy, cell, self.reach_from(&ground.map, cell), work)
    }
}

/// Working memory, and the steps that were last planned.
#[derive(Debug, Default)]
pub(crate) struct Route {
    pub steps: Vec<Cell>,
    flood: Flood,
    /// The cells that may be within reach of an enemy, in sight or not.
    in_range: CellSet,
    scratch: Vec<u64>,
    /// Those that are tied for a choice, in reading order.
    tied: Vec<Cell>,
    /// The cells that a turn's steps may lead to, each with its cost in the flood from the goal.
    approaches: Vec<(u32, Cell)>,
}

/// It says nothing between turns.
impl Clone for Route {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Chooses one of so many cells, which are more than one.
pub(crate) trait Tiebreak: FnMut(u32) -> u32 {}

impl<F: FnMut(u32) -> u32> Tiebreak for F {}

impl Route {
    /// Fills `steps`, and returns the work that it took.
    pub fn plan(&mut self, ground: &Ground, walker: &Walker, tiebreak: &mut impl Tiebreak) -> u64 {
        self.steps.clear();
        self.flood.work = 0;
        let stays = !walker.keeps_away && walker.has_post_at(ground, walker.cell, &mut self.flood.work);
        let is_hemmed_in =
            || ground.free.visit_around(&ground.map.grid, walker.cell, 1, |_| Break(())).is_continue();
        if stays || is_hemmed_in() {
            return self.flood.work;
        }
        self.find_range(ground, walker);
        let (free, floor) = (&ground.free, &ground.map.floor);
        let found = walker.keeps_away.then(|| self.find_safest_posts(ground, walker)).flatten();
        let found = found.or_else(|| self.find_cheapest_posts(ground, walker, free)).map(|cost| (cost, free));
        let closing_up = || Some((self.find_cheapest_posts(ground, walker, floor)?, floor));
        if let Some((cost @ 1.., open)) = found.or_else(|| walker.closes_up.then(closing_up)?) {
            let goal = self.choose(tiebreak);
            self.walk(ground, walker, open, goal, cost, tiebreak);
        }
        self.flood.work
    }

    fn choose(&self, tiebreak: &mut impl Tiebreak) -> Cell {
        match self.tied[..] {
            [only] => only,
            _ => self.tied[tiebreak(self.tied.len() as u32) as usize],
        }
    }

    fn find_range(&mut self, ground: &Ground, walker: &Walker) {
        let (map, reach) = (&*ground.map, walker.longest_reach(&ground.map));
        if reach >= map.grid.diameter() {
            return self.in_range.copy_from(&map.inside);
        }
        self.in_range.copy_from(&ground.sides[walker.enemy]);
        for _ in 0..reach {
            self.in_range.spread(&map.grid, &mut self.scratch);
            self.in_range.keep_only(&map.inside);
            self.flood.work += self.in_range.size() as u64;
        }
    }

    /// Leaves the posts on the flood's front in `tied`.
    fn gather_posts(&mut self, ground: &Ground, walker: &Walker) {
        self.tied.clear();
        if !self.flood.front().intersects(&self.in_range) {
            return;
        }
        let (map, mut work) = (&*ground.map, 0);
        let is_sure = (!map.has_walls || walker.reach <= 1) && map.reach_granted == [0, 0];
        let cells = self.flood.front().bits_shared_with(&self.in_range).map(|bit| map.grid.cell(bit));
        self.tied.extend(cells.filter(|&cell| is_sure || walker.has_post_at(ground, cell, &mut work)));
        self.flood.work += work;
    }

    /// Leaves them in `tied`, and gives their cost. The walker stands on none.
    fn find_cheapest_posts(&mut self, ground: &Ground, walker: &Walker, open: &CellSet) -> Option<u32> {
        if walker.longest_reach(&ground.map) == 0 || !self.in_range.intersects(open) {
            return None;
        }
        self.flood.start(&ground.map, open, &[walker.cell]);
        while self.flood.advance(&ground.map) {
            self.gather_posts(ground, walker);
            if !self.tied.is_empty() {
                return Some(self.flood.cost);
            }
        }
        None
    }

    /// Likewise, of the posts that it can come to in this turn: the farthest from the nearest enemy, and of those
    /// the cheapest, so that it does not move for nothing.
    fn find_safest_posts(&mut self, ground: &Ground, walker: &Walker) -> Option<u32> {
        let (map, enemies) = (&*ground.map, &ground.sides[walker.enemy]);
        let dearest_step = map.by_cost.last().map_or(1, |class| class.0);
        let mut best = None;
        self.approaches.clear();
        self.flood.start(map, &ground.free, &[walker.cell]);
        loop {
            let cost = self.flood.cost;
            self.gather_posts(ground, walker);
            let is_near =
                |post: &&Cell| cost <= walker.movement || map.grid.distance(walker.cell, **post) == 1;
            for &post in self.tied.iter().filter(is_near) {
                let mut nearest = u32::MAX;
                let _ = enemies.visit_around(&map.grid, post, walker.reach_from(map, post), |enemy| {
                    nearest = nearest.min(map.grid.distance(post, enemy));
                    self.flood.work += 1;
                    Continue(())
                });
                let merit = Some((nearest, Reverse(cost)));
                if merit > best {
                    best = merit;
                    self.approaches.clear();
                }
                self.approaches.extend((merit == best).then_some((cost, post)));
            }
            if cost >= walker.movement.max(dearest_step) || !self.flood.advance(map) {
                break;
            }
        }
        self.tied.clear();
        self.tied.extend(self.approaches.iter().map(|&(_, post)| post));
        best.map(|(_, Reverse(cost))| cost)
    }

    /// Takes a turn's steps along a cheapest way through `open`, as far as cells are free.
    fn walk(
        &mut self,
        ground: &Ground,
        walker: &Walker,
        open: &CellSet,
        goal: Cell,
        cost: u32,
        tiebreak: &mut impl Tiebreak,
    ) {
        let map = &*ground.map;
        // From the goal, a flood pays for the cell that a step enters and not for the goal. So a step is on a
        // cheapest way if its cell's cost and all that was spent before it come to this.
        let whole = cost - map.cost(goal);
        self.approaches.clear();
        self.flood.start(map, open, &[goal]);
        loop {
            let back = self.flood.cost;
            if back.saturating_add(walker.movement) > whole {
                let _ = self.flood.front().visit_around(&map.grid, walker.cell, whole - back + 1, |cell| {
                    self.approaches.push((back, cell));
                    Continue(())
                });
            }
            if back == whole || !self.flood.advance(map) {
                break;
            }
        }
        let (mut cell, mut spent) = (walker.cell, 0);
        while cell != goal && spent < walker.movement {
            let start = self.approaches.partition_point(|&(back, _)| back + spent < whole);
            let next = self.approaches[start..].iter().take_while(|&&(back, _)| back + spent == whole);
            self.tied.clear();
            self.tied.extend(next.map(|&(_, next)| next).filter(|&next| map.grid.distance(cell, next) == 1));
            let can_enter = |next: Cell| {
                ground.is_free(next) && (spent == 0 || spent + map.cost(next) <= walker.movement)
            };
            // Where it must stop in any case there is no draw, and a round without one can show a stalemate.
            if !self.tied.iter().any(|&next| can_enter(next)) {
                return;
            }
            cell = self.choose(tiebreak);
            if !can_enter(cell) {
                return;
            }
            spent += map.cost(cell);
            self.steps.push(cell);
        }
    }
}
