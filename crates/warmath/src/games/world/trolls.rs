//! Trolls eat.

use super::World;
use super::grid::{ELF, ORC};
use super::hashed_chance::{HashedChance, Purpose};
use super::state::{Member, State, Team};
use crate::model::Observer;

impl World {
    pub(super) fn feed_trolls(&self, state: &mut State, chance: &HashedChance, observer: &mut impl Observer) {
        let is_hungry = |troll: &Member| {
            state.creatures[troll.id as usize].rests_until < chance.day
                && state.grid.is_near(troll.cell as usize, ORC | ELF)
        };
        let mut hungry: Vec<Member> =
            state.hosts[Team::Trolls as usize].members.iter().copied().filter(is_hungry).collect();
        hungry.sort_by_key(|troll| chance.hash(Purpose::Meal, troll.id, u32::MAX));
        if !hungry.is_empty() {
            state.note_occupants();
        }
        for troll in hungry {
            let luck = |&(_, team, prey): &(i32, Team, usize)| {
                chance.hash(Purpose::Meal, troll.id, state.member(team, prey).id)
            };
            let prey = state
                .grid
                .fighters_near(troll.cell as usize)
                .min_by(|first, second| luck(first).cmp(&luck(second)));
            if let Some((_, team, prey)) = prey {
                state.kill(team, prey, Some(troll.id), "eaten", observer);
                let creature = state.creature(troll.id);
                creature.rests_until = chance.day + self.kinds[usize::from(creature.kind)].rest;
            }
        }
    }
}
