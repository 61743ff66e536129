//! Decides the battles of a day.

use super::World;
use super::hashed_chance::{HashedChance, Purpose};
use super::state::{Creature, State, Team};
use crate::model::{Event, Observer, Outnumbered, Points};

#[derive(Clone, Copy)]
struct Duellist {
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
        let mut muster = std::mem::take(&mut state.muster);
        muster.gather(state);
        for (at, sides) in muster.battles() {
            let heads = sides.map(|side| side.len() as u32);
            observer.see(|| Event::Clash { heads, at: at.map(u32::from), overwhelm: self.overwhelm });
            let fewer = if heads[0] < heads[1] { Team::Orcs } else { Team::Elves };
            match Outnumbered::of(heads, self.overwhelm) {
                Outnumbered::All => {
                    let losers = &mut sides[fewer as usize].to_vec();
                    // The order of a host decides nothing, not even that of events.
                    losers.sort_unstable_by_key(|&index| state.member(fewer, index as usize).id);
                    losers
                        .iter()
                        .for_each(|&index| state.kill(fewer, index as usize, None, "outnumbered", observer));
                }
                outnumbered => {
                    let weakened = (outnumbered == Outnumbered::Weakest).then_some(fewer);
                    self.pair_off(state, sides, weakened, chance, observer);
                }
            }
        }
        let has_fought = muster.battles().next().is_some();
        state.muster = muster;
        has_fought
    }

    /// The healthiest meet, and so on down. A `weakened` side loses its weakest first.
    fn pair_off(
        &self,
        state: &mut State,
        sides: [&[u32]; 2],
        weakened: Option<Team>,
        chance: &HashedChance,
        observer: &mut impl Observer,
    ) {
        let mut lines = [Team::Orcs, Team::Elves].map(|team| {
            let duellist = |&index: &u32| {
                let id = state.member(team, index as usize).id;
                Duellist { team, index: index as usize, id, health: state.creatures[id as usize].health }
            };
            let mut line: Vec<Duellist> = sides[team as usize].iter().map(duellist).collect();
            let luck = |duellist: &Duellist| chance.hash(Purpose::Pairing, duellist.id, 0);
            line.sort_unstable_by(|first, second| {
                second.health.cmp(&first.health).then_with(|| luck(first).cmp(&luck(second)))
            });
            line
        });
        if let Some(weakest) = weakened.and_then(|team| lines[team as usize].pop()) {
            state.kill(weakest.team, weakest.index, None, "weakest", observer);
        }
        lines[0].iter().zip(&lines[1]).for_each(|(&orc, &elf)| self.duel(state, [orc, elf], observer));
    }

    fn blow(&self, creature: &Creature) -> i64 {
        let [strength, magic] = self.kinds[usize::from(creature.kind)].blow;
        strength * i64::from(creature.strength) + magic * i64::from(creature.magic)
    }

    /// Blows land together, so both strike as often as it takes to fell the first.
    fn duel(&self, state: &mut State, pair: [Duellist; 2], observer: &mut impl Observer) {
        let blows = pair.map(|duellist| self.blow(state.creature(duellist.id)));
        observer.see(|| Event::Engaged { first: pair[0].id, second: pair[1].id });
        let to_fell = |striker: usize| {
            (blows[striker] > 0).then(|| (pair[1 - striker].health - 1) / blows[striker] + 1)
        };
        let Some(exchanges) = [0, 1].into_iter().filter_map(to_fell).min() else { return };
        for (striker, victim) in [(0, pair[1]), (1, pair[0])] {
            let damage = exchanges * blows[striker];
            let health = &mut state.creature(victim.id).health;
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
            if state.creature(victim.id).health == 0 {
                state.kill(victim.team, victim.index, Some(killer.id), "duel", observer);
            }
        }
    }
}
