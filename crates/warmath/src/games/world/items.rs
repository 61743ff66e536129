//! Hands out the items that creatures have come near.

use super::World;
use super::grid::{ELF, ORC};
use super::hashed_chance::{HashedChance, Purpose};
use super::rules::Bonus;
use super::state::{Creature, Item, Member, State, Team};
use crate::limits;
use crate::model::{Event, Name, Observer, Points};

impl World {
    pub(super) fn hand_out_items(
        &self,
        state: &mut State,
        chance: &HashedChance,
        tick: u32,
        observer: &mut impl Observer,
    ) {
        let is_reached = |item: &Item| state.grid.is_near(state.grid.index(item.at), ORC | ELF);
        let mut reached: Vec<Item> = state.items.iter().copied().filter(is_reached).collect();
        // Of two healers, the first may leave its taker with no use for the second.
        reached.sort_by_key(|item| chance.hash(Purpose::Item, item.id, u32::MAX - tick));
        let mut taken = Vec::new();
        for item in reached {
            if let Some((team, index, bonus)) = self.taker(state, item, chance) {
                let member = &mut state.hosts[team as usize].members[index];
                let creature = &mut state.creatures[member.id as usize];
                observer.see(|| Event::Took { unit: member.id, item: item.id });
                equip(creature, member, bonus, &self.item_kinds[usize::from(item.kind)].name, observer);
                taken.push(item.id);
            }
        }
        if !taken.is_empty() {
            taken.sort_unstable();
            state.items.retain(|item| taken.binary_search(&item.id).is_err());
        }
    }

    fn taker(&self, state: &State, item: Item, chance: &HashedChance) -> Option<(Team, usize, Bonus)> {
        let able =
            state.grid.fighters_near(state.grid.index(item.at)).filter_map(|(distance, team, index)| {
                let id = state.member(team, index).id;
                let creature = &state.creatures[id as usize];
                let bonus = self.item_kinds[usize::from(item.kind)].bonuses[usize::from(creature.kind)]?;
                let only_heals = bonus.heal > 0 && bonus == Bonus { heal: bonus.heal, ..Bonus::default() };
                (!only_heals || creature.health < full_steps(creature)).then_some((
                    distance,
                    id,
                    (team, index, bonus),
                ))
            });
        let luck = |id: u32| chance.hash(Purpose::Item, item.id, id);
        able.min_by(|first, second| first.0.cmp(&second.0).then_with(|| luck(first.1).cmp(&luck(second.1))))
            .map(|found| found.2)
    }
}

fn full_steps(creature: &Creature) -> i64 {
    i64::from(creature.full_health) * Points::STEPS
}

fn equip(
    creature: &mut Creature,
    member: &mut Member,
    bonus: Bonus,
    item: &Name,
    observer: &mut impl Observer,
) {
    let (unit, before, speed_before) = (member.id, *creature, member.speed);
    let raised = |stat: i32, by: i64, most: i64| (i64::from(stat) + by).clamp(0, most) as i32;
    creature.strength = raised(creature.strength, bonus.strength, limits::STAT);
    creature.magic = raised(creature.magic, bonus.magic, limits::STAT);
    member.speed = raised(member.speed.into(), bonus.speed, limits::SPEED) as u16;
    creature.full_health = raised(creature.full_health, bonus.health, limits::STAT);
    creature.health += full_steps(creature) - full_steps(&before);
    let stats = |of: &Creature, speed: u16| {
        let [strength, magic, speed, full] =
            [of.strength, of.magic, speed.into(), of.full_health].map(Points::from);
        [
            ("strength", strength),
            ("magic", magic),
            ("speed", speed),
            ("full_health", full),
            ("health", Points::from_steps(of.health)),
        ]
    };
    for ((stat, value), _) in stats(creature, member.speed)
        .into_iter()
        .zip(stats(&before, speed_before))
        .filter(|(now, then)| now != then)
    {
        observer.see(|| Event::Changed {
            source: unit,
            unit,
            stat: stat.into(),
            value,
            ability: item.clone(),
        });
    }
    let regained = (full_steps(creature) / 100 * bonus.heal).min(full_steps(creature) - creature.health);
    if regained > 0 {
        creature.health += regained;
        let (amount, health) = (Points::from_steps(regained), Points::from_steps(creature.health));
        observer.see(|| Event::Healed { source: unit, unit, amount, health, ability: Some(item.clone()) });
    }
}
