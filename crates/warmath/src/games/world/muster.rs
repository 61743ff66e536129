//! Joins touching enemies, and their hordes, into battles.

use super::grid::{Cell, ELF, ORC};
use super::links::Links;
use super::state::{State, Team, find_all};

const AT_PEACE: u32 = u32::MAX;

/// The bands of both sides are numbered together, the orcs' first. A battle is known by its first band.
#[derive(Debug, Clone, Default)]
pub(super) struct Muster {
    /// By battle: a cell where its sides touch.
    fronts: Vec<Cell>,
    /// Positions in the hosts: each battle's orcs, and then its elves.
    combatants: Vec<u32>,
    /// Where each of those groups begins, and the last one ends.
    starts: Vec<u32>,
    /// An orc's band, an elf's, and the index of the orc's cell.
    contacts: Vec<[u32; 3]>,
    /// By band: its group, or `AT_PEACE`.
    groups: Vec<u32>,
    links: Vec<u32>,
    found: [Vec<u32>; 2],
}

impl Muster {
    /// Each with a cell of its front, and who is in it, by side.
    pub fn battles(&self) -> impl Iterator<Item = (Cell, [&[u32]; 2])> {
        let group =
            |group: usize| &self.combatants[self.starts[group] as usize..self.starts[group + 1] as usize];
        self.fronts
            .iter()
            .enumerate()
            .map(move |(battle, &at)| (at, [group(2 * battle), group(2 * battle + 1)]))
    }

    #[inline(never)]
    pub fn gather(&mut self, state: &mut State) {
        self.fronts.clear();
        self.find_contacts(state);
        if !self.contacts.is_empty() {
            self.number_battles(state);
            self.sort_combatants(state);
        }
    }

    #[inline(never)]
    fn find_contacts(&mut self, state: &mut State) {
        let State { grid, hosts: [orcs, elves, _], .. } = state;
        self.contacts.clear();
        find_all(&orcs.members, &mut self.found[0], |orc| grid.is_near(orc.cell as usize, ELF));
        if self.found[0].is_empty() {
            return;
        }
        find_all(&elves.members, &mut self.found[1], |elf| grid.is_near(elf.cell as usize, ORC));
        grid.note_occupants(self.found[1].iter().map(|&index| (index, &elves.members[index as usize])));
        for &index in &self.found[0] {
            let (orc, band) = (&orcs.members[index as usize], orcs.band_of[index as usize]);
            let touching = grid.surroundings(orc.cell as usize).steps_to(ELF).filter(|_| orc.is_alive());
            for elf in touching.map(|step| grid.occupant(grid.beside(orc.cell as usize, step))) {
                self.contacts.push([band, orcs.bands.len() as u32 + elves.band_of[elf as usize], orc.cell]);
            }
        }
    }

    fn number_battles(&mut self, state: &State) {
        let bands = state.hosts[0].bands.len() + state.hosts[1].bands.len();
        let mut links = Links::new(&mut self.links, bands);
        self.contacts.iter().for_each(|&[orc, elf, _]| links.join(orc, elf));
        let firsts = &mut self.found[0];
        firsts.clear();
        firsts.extend(self.contacts.iter().map(|&[orc, ..]| orc).filter(|&orc| links.root(orc) == orc));
        firsts.sort_unstable();
        firsts.dedup();
        self.groups.clear();
        self.groups.resize(bands, AT_PEACE);
        (0..).zip(&*firsts).for_each(|(battle, &first)| self.groups[first as usize] = 2 * battle);
        self.fronts.resize(firsts.len(), [0; 2]);
        for &[orc, elf, cell] in &self.contacts {
            let group = self.groups[links.root(orc) as usize];
            (self.groups[orc as usize], self.groups[elf as usize]) = (group, group + 1);
            self.fronts[group as usize / 2] = state.grid.cell(cell);
        }
    }

    /// By counting.
    fn sort_combatants(&mut self, state: &State) {
        let first_bands = [0, state.hosts[0].bands.len()];
        self.starts.clear();
        self.starts.resize(2 * self.fronts.len() + 1, 0);
        for team in [Team::Orcs, Team::Elves].map(|team| team as usize) {
            let (host, groups, found) =
                (&state.hosts[team], &self.groups[first_bands[team]..], &mut self.found[team]);
            find_all(&host.band_of, found, |&band| groups[band as usize] != AT_PEACE);
            found.retain(|&index| host.members[index as usize].is_alive());
            found
                .iter()
                .for_each(|&index| self.starts[groups[host.band_of[index as usize] as usize] as usize] += 1);
        }
        let total = self.starts.iter_mut().fold(0, |before, start| {
            *start += before;
            *start
        });
        self.combatants.resize(total as usize, 0);
        for (team, found) in self.found.iter().enumerate() {
            for &index in found {
                let band = state.hosts[team].band_of[index as usize] as usize;
                let start = &mut self.starts[self.groups[first_bands[team] + band] as usize];
                *start -= 1;
                self.combatants[*start as usize] = index;
            }
        }
    }
}
