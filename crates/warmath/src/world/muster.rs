//! Links nearby allies into hordes.

use super::grid::{Grid, distance_squared};
use super::state::{Band, Host, Team};

/// How many creatures look around before their sightings are linked.
const LOOKERS: usize = 128;

/// Disjoint sets. Each entry points at a lower member of its set, and the lowest at itself.
pub(super) struct Links<'a>(&'a mut Vec<u32>);

impl<'a> Links<'a> {
    pub fn new(memory: &'a mut Vec<u32>, members: usize) -> Self {
        memory.clear();
        memory.extend(0..members as u32);
        Self(memory)
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let next = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = next;
            member = next;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, first: u32, second: u32) {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second) as usize] = first.min(second);
    }
}

impl Host {
    /// Fills `bands` and `band_of`.
    pub(super) fn muster(&mut self, team: Team, grid: &Grid, distance: i32) {
        self.link(team, grid, distance);
        self.bands.clear();
        for (index, creature) in self.creatures.iter().enumerate() {
            // A lower member has had its link replaced by its band already.
            let link = self.band_of[index] as usize;
            self.band_of[index] = if link == index { self.bands.len() as u32 } else { self.band_of[link] };
            if link == index {
                self.bands.push(Band { first_id: u32::MAX, ..Band::default() });
            }
            let band = &mut self.bands[self.band_of[index] as usize];
            band.heads += 1;
            band.first_id = band.first_id.min(creature.id);
            band.speed_sum += u64::from(creature.speed);
            band.position_sum = [0, 1].map(|axis| band.position_sum[axis] + u64::from(creature.at[axis]));
        }
    }

    fn link(&mut self, team: Team, grid: &Grid, distance: i32) {
        let mut links = Links::new(&mut self.band_of, self.creatures.len());
        let reach = (distance * distance) as u32;
        if self.creatures.len() < reach as usize / 8 {
            // So few that asking each other is less work than looking around.
            for (index, creature) in (0..).zip(&self.creatures) {
                let near = (0..index)
                    .zip(&self.creatures)
                    .filter(|(_, other)| distance_squared(creature.at, other.at) <= reach);
                near.for_each(|(other, _)| links.join(index, other));
            }
            return;
        }
        let half_widths: Vec<u16> =
            (0..=distance).map(|down| (distance * distance - down * down).isqrt() as u16).collect();
        // Looking and linking are kept apart: whether a row holds an ally cannot be foreseen, and this way
        // it costs no branch. Links go both ways, so each creature looks only east and south.
        let mut sightings = vec![(0, 0, 0); LOOKERS.min(self.creatures.len()) * half_widths.len()];
        for (first, lookers) in (0..).step_by(LOOKERS).zip(self.creatures.chunks(LOOKERS)) {
            let mut seen = 0;
            for (index, creature) in (first..).zip(lookers) {
                let [x, y] = creature.at;
                for (row, &half_width) in (y..grid.size[1]).zip(&half_widths) {
                    let from = if row == y { x + 1 } else { x.saturating_sub(half_width) };
                    let (start, length) =
                        (grid.index([from, row]), (x + half_width + 1).min(grid.size[0]) - from);
                    sightings[seen] = (index, start as u32, length);
                    seen += usize::from(grid.may_hold(start, length.into(), team.flag()));
                }
            }
            // Within one row of the circle, everybody is linked to the first or to the last by that row's own links.
            for &(index, start, length) in &sightings[..seen] {
                if let Some([first, last]) = grid.outermost(start as usize, length.into(), team.flag()) {
                    links.join(index, grid.occupant[first]);
                    if last - first > distance as usize {
                        links.join(index, grid.occupant[last]);
                    }
                }
            }
        }
    }

    #[inline]
    pub(super) fn is_alone(&self, index: usize) -> bool {
        self.bands[self.band_of[index] as usize].heads == 1
    }
}
