//! Links nearby allies into hordes.

use std::hint::select_unpredictable;

use super::grid::{Grid, distance_squared};
use super::links::Links;
use super::state::{Band, Host};
use crate::model::{Event, Observer, Side};

impl Host {
    /// Fills `bands` and `band_of`.
    #[inline(never)]
    pub(super) fn form_hordes(&mut self, grid: &Grid) {
        self.link(grid);
        let (band_of, mut count) = (&mut self.band_of[..], 0);
        for index in 0..band_of.len() {
            // A lower member has had its link replaced by its band already.
            let link = band_of[index] as usize;
            band_of[index] = select_unpredictable(link == index, count, band_of[link]);
            count += u32::from(link == index);
        }
        self.bands.clear();
        self.bands.resize(count as usize, Band { first_id: u32::MAX, ..Band::default() });
        for (member, &band) in self.members.iter().zip(&self.band_of) {
            let band = &mut self.bands[band as usize];
            band.heads += 1;
            band.speed_sum += u32::from(member.speed);
            band.first_id = band.first_id.min(member.id);
            band.position_sum = [0, 1].map(|axis| band.position_sum[axis] + u64::from(member.at[axis]));
        }
    }

    fn link(&mut self, grid: &Grid) {
        let mut links = Links::new(&mut self.band_of, self.members.len());
        let reach = (grid.reach * grid.reach) as u32;
        if self.members.len() >= reach as usize / 8 {
            return self.lookout.link(&self.members, grid, &mut links);
        }
        // So few that asking each other is less work than looking around.
        let joiners = || (0..).zip(&self.members).filter(|(_, member)| member.joins_hordes());
        for (index, member) in joiners() {
            let earlier = joiners().take_while(|other| other.0 < index);
            let near = earlier.filter(|(_, other)| distance_squared(member.at, other.at) <= reach);
            near.for_each(|(other, _)| links.join(index, other));
        }
    }

    pub(super) fn announce_hordes(&self, side: Side, observer: &mut impl Observer) {
        let room = |band: &Band| Vec::with_capacity(if band.heads > 1 { band.heads as usize } else { 0 });
        let mut hordes: Vec<Vec<u32>> = self.bands.iter().map(room).collect();
        for (member, &band) in self.members.iter().zip(&self.band_of) {
            if self.bands[band as usize].heads > 1 {
                hordes[band as usize].push(member.id);
            }
        }
        for mut members in hordes.into_iter().filter(|members| !members.is_empty()) {
            members.sort_unstable();
            observer.see(|| Event::Horde { side, members });
        }
    }
}
