//! Trolls eat.

use super::World;
use super::grid::{ELF, ORC};
use super::hashed_chance::{HashedChance, Purpose};
use super::state::{State, Team};
use crate::model::Observer;

impl World {
    pub(super) fn feed_trolls(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        let trolls = &state.hosts[Team::Trolls as usize].creatures;
        let has_prey = |&index: &usize| state.grid.is_near(state.grid.index(trolls[index].at), ORC | ELF);
        let mut hungry: Vec<usize> = (0..trolls.len())
            .filter(|&index| trolls[index].rests_until < chance.day)
            .filter(has_prey)
            .collect();
        hungry.sort_by_key(|&index| chance.hash(Purpose::Meal, trolls[index].id, u32::MAX));
        for index in hungry {
            let troll = *state.creature(Team::Trolls, index);
            let luck = |&(_, team, prey): &(i32, Team, usize)| {
                chance.hash(Purpose::Meal, troll.id, state.hosts[team as usize].creatures[prey].id)
            };
            let prey =
                state.grid.fighters_near(troll.at).min_by(|first, second| luck(first).cmp(&luck(second)));
            if let Some((_, team, prey)) = prey {
                state.kill(team, prey, Some(troll.id), "eaten", observer);
                state.creature(Team::Trolls, index).rests_until =
                    chance.day + self.kinds[usize::from(troll.kind)].rest;
            }
        }
    }
}
