//! Links nearby allies into hordes.

use super::grid::{Grid, distance_squared};
use super::state::{Band, Creature, Host, Team};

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

    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        // Most paths are this short, and a step that is not needed costs less than a wrong guess.
        member = self.0[self.0[member as usize] as usize];
        while self.0[member as usize] != member {
            let next = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = next;
            member = next;
        }
        member
    }

    #[inline(always)]
    pub fn join(&mut self, first: u32, second: u32) {
        let roots = [self.root(first), self.root(second)];
        let lowest = roots[0].min(roots[1]);
        [roots[0], roots[1], first, second].into_iter().for_each(|member| self.0[member as usize] = lowest);
    }
}

impl Host {
    /// Fills `bands` and `band_of`.
    pub(super) fn form_hordes(&mut self, team: Team, grid: &Grid) {
        self.link(team, grid);
        let mut bands = 0;
        for index in 0..self.band_of.len() {
            // A lower member has had its link replaced by its band already.
            let link = self.band_of[index] as usize;
            self.band_of[index] = std::hint::select_unpredictable(link == index, bands, self.band_of[link]);
            bands += u32::from(link == index);
        }
        self.bands.clear();
        self.bands.resize(bands as usize, Band { first_id: u32::MAX, ..Band::default() });
        for (creature, &band) in self.creatures.iter().zip(&self.band_of) {
            let band = &mut self.bands[band as usize];
            band.heads += 1;
            band.first_id = band.first_id.min(creature.id);
            band.speed_sum += u64::from(creature.speed);
            band.position_sum = [0, 1].map(|axis| band.position_sum[axis] + u64::from(creature.at[axis]));
        }
    }

    /// Allies find each other on the grid, so those who join no horde are off it while hordes form.
    pub(super) fn hide_solitary(&self, grid: &mut Grid) {
        self.solitary().for_each(|(_, creature)| grid.vacate(creature.at));
    }

    pub(super) fn restore_solitary(&self, team: Team, grid: &mut Grid) {
        self.solitary().for_each(|(index, creature)| grid.put(grid.index(creature.at), team, index));
    }

    fn solitary(&self) -> impl Iterator<Item = (u32, &Creature)> {
        (0..).zip(&self.creatures).filter(|(_, creature)| !creature.joins_hordes)
    }

    fn link(&mut self, team: Team, grid: &Grid) {
        let mut links = Links::new(&mut self.band_of, self.creatures.len());
        let reach = (grid.reach * grid.reach) as u32;
        if self.creatures.len() < reach as usize / 8 {
            // So few that asking each other is less work than looking around.
            for (index, creature) in (0..).zip(&self.creatures) {
                let near = (0..index)
                    .zip(&self.creatures)
                    .filter(|(_, other)| creature.joins_hordes && other.joins_hordes)
                    .filter(|(_, other)| distance_squared(creature.at, other.at) <= reach);
                near.for_each(|(other, _)| links.join(index, other));
            }
            return;
        }
        // Links go both ways, so each creature looks only east and south. Looking and linking are kept
        // apart: whether a row holds an ally cannot be foreseen, and this way it costs no branch.
        let stretches = grid.half_circle(team.flag());
        let mut sightings = vec![(0, 0, 0); LOOKERS.min(self.creatures.len()) * stretches.len()];
        for (first, lookers) in (0..).step_by(LOOKERS).zip(self.creatures.chunks(LOOKERS)) {
            let mut seen = 0;
            for (index, creature) in (first..).zip(lookers) {
                let centre = grid.index(creature.at);
                for (row, stretch) in (0u32..).zip(&stretches) {
                    sightings[seen] = (index, centre as u32, row);
                    seen += usize::from(grid.may_hold(centre, stretch) & creature.joins_hordes);
                }
            }
            // Within a stretch, that row's own links join everybody to the first or to the last.
            for &(index, centre, row) in &sightings[..seen] {
                if let Some([first, last]) = grid.outermost(centre as usize, &stretches[row as usize]) {
                    links.join(index, grid.occupant[first]);
                    if last - first > grid.reach as usize {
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
