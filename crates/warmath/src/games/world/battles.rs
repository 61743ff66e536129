//! Joins touching enemies into battles, and decides them.

use super::World;
use super::grid::{Cell, ELF};
use super::hashed_chance::{HashedChance, Purpose};
use super::hordes::Links;
use super::state::{Creature, State, Team, both};
use crate::model::{Event, Observer, Outnumbered, Points};

#[derive(Clone, Copy)]
struct Combatant {
    battle: u32,
    team: Team,
    index: usize,
    id: u32,
    health: i64,
}

impl World {
    /// Returns whether there was a battle.
    pub(super) fn fight_battles(
        &self,
        state: &mut State,
        chance: &HashedChance,
        observer: &mut impl Observer,
    ) -> bool {
        let (mut combatants, fronts) = gather(state);
        let luck = |combatant: &Combatant| chance.hash(Purpose::Pairing, combatant.id, 0);
        // With no two keys equal, the order of deaths does not depend on how the standard library sorts.
        combatants.sort_unstable_by_key(|combatant| (combatant.battle, combatant.team, combatant.id));
        for battle in combatants.chunk_by_mut(|first, second| first.battle == second.battle) {
            let at = fronts[battle[0].battle as usize].unwrap_or_default().map(u32::from);
            let (orcs, elves) =
                battle.split_at_mut(battle.partition_point(|combatant| combatant.team == Team::Orcs));
            let heads = [orcs.len() as u32, elves.len() as u32];
            observer.see(|| Event::Clash { heads, at, overwhelm: self.overwhelm });
            let outnumbered = Outnumbered::of(heads, self.overwhelm);
            let (mut fewer, more) = if orcs.len() < elves.len() { (orcs, elves) } else { (elves, orcs) };
            if outnumbered == Outnumbered::All {
                fewer
                    .iter()
                    .for_each(|loser| state.kill(loser.team, loser.index, None, "outnumbered", observer));
                continue;
            }
            for side in [&mut *fewer, &mut *more] {
                side.sort_unstable_by(|first, second| {
                    second.health.cmp(&first.health).then_with(|| luck(first).cmp(&luck(second)))
                });
            }
            if outnumbered == Outnumbered::Weakest
                && let Some(weakest) = fewer.split_off_last_mut()
            {
                state.kill(weakest.team, weakest.index, None, "weakest", observer);
            }
            for (&first, &second) in fewer.iter().zip(&*more) {
                self.duel(
                    state,
                    if first.team == Team::Orcs { [first, second] } else { [second, first] },
                    observer,
                );
            }
        }
        !combatants.is_empty()
    }

    fn blow(&self, creature: &Creature) -> i64 {
        let [strength, magic] = self.kinds[usize::from(creature.kind)].blow;
        strength * i64::from(creature.strength) + magic * i64::from(creature.magic)
    }

    /// Blows land together, so both strike as often as it takes to fell the first.
    fn duel(&self, state: &mut State, pair: [Combatant; 2], observer: &mut impl Observer) {
        let blows = pair.map(|duellist| self.blow(state.creature(duellist.team, duellist.index)));
        observer.see(|| Event::Engaged { first: pair[0].id, second: pair[1].id });
        let to_fell = |striker: usize| {
            (blows[striker] > 0).then(|| (pair[1 - striker].health - 1) / blows[striker] + 1)
        };
        let Some(exchanges) = [0, 1].into_iter().filter_map(to_fell).min() else { return };
        for (striker, victim) in [(0, pair[1]), (1, pair[0])] {
            let damage = exchanges * blows[striker];
            let health = &mut state.creature(victim.team, victim.index).health;
            *health = (*health - damage).max(0);
            let (amount, health) = (Points::from_steps(damage), Points::from_steps(*health));
            observer.see(|| Event::Damaged {
                source: pair[striker].id,
                victim: victim.id,
                amount,
                health,
                ability: None,
            });
        }
        for (killer, victim) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            if state.creature(victim.team, victim.index).health == 0 {
                state.kill(victim.team, victim.index, Some(killer.id), "duel", observer);
            }
        }
    }
}

/// Everybody who is in a battle, and by battle a cell where its sides touch.
fn gather(state: &State) -> (Vec<Combatant>, Vec<Option<Cell>>) {
    let [orcs, elves, _] = &state.hosts;
    // The bands of both sides are numbered together, the orcs' first.
    let first_bands = [0, orcs.bands.len() as u32];
    let contacts_among = |some: std::ops::Range<usize>| {
        let mut contacts = Vec::new();
        for (orc, &band) in orcs.creatures[some.clone()].iter().zip(&orcs.band_of[some]) {
            if state.grid.is_near(state.grid.index(orc.at), ELF) && orc.health > 0 {
                let touching = state.grid.fighters_near(orc.at).filter(|near| near.1 == Team::Elves);
                contacts
                    .extend(touching.map(|(_, _, elf)| (band, first_bands[1] + elves.band_of[elf], orc.at)));
            }
        }
        contacts
    };
    let (mut contacts, mut later, count) = (Vec::new(), Vec::new(), orcs.creatures.len());
    both(
        state.is_large(),
        || contacts = contacts_among(0..count / 2),
        || later = contacts_among(count / 2..count),
    );
    contacts.append(&mut later);
    if contacts.is_empty() {
        return Default::default();
    }
    let (bands, mut memory) = (orcs.bands.len() + elves.bands.len(), Vec::new());
    let mut links = Links::new(&mut memory, bands);
    contacts.iter().for_each(|&(orc, elf, _)| links.join(orc, elf));
    let mut fronts = vec![None; bands];
    contacts.iter().for_each(|&(orc, _, at)| fronts[links.root(orc) as usize] = Some(at));
    let mut combatants = Vec::new();
    for (team, host) in [(Team::Orcs, orcs), (Team::Elves, elves)] {
        for (index, (creature, &band)) in host.creatures.iter().zip(&host.band_of).enumerate() {
            let battle = links.root(first_bands[team as usize] + band);
            if fronts[battle as usize].is_some() && creature.health > 0 {
                combatants.push(Combatant { battle, team, index, id: creature.id, health: creature.health });
            }
        }
    }
    (combatants, fronts)
}
