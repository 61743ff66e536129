//! Where a unit's numbers come from, at one moment of a battle.

use serde::Serialize;

use super::Matchup;
use super::definitions::Weapon;
use super::flow::{Course, State};
use crate::input::diagnostic::Findings;
use crate::model::{Event, Name, Points};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Dossier {
    /// Each one's name, and what it does.
    weapons: Vec<(Name, String)>,
    bonuses: Vec<Bonus>,
    /// Each ability with `uses`, and how many are left.
    uses: Vec<(Name, i64)>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Bonus {
    stat: Name,
    change: Points,
    source: u32,
    ability: Name,
    /// Whether events have told of it as a change of the stat. They do for `aura`, and not for `always`.
    is_told: bool,
}

impl Dossier {
    /// How many entries it has.
    pub fn size(&self) -> usize {
        self.weapons.len() + self.bonuses.len() + self.uses.len()
    }
}

impl Matchup {
    /// Those of the living, by id.
    pub fn dossiers(&self, state: &State) -> Vec<Option<Dossier>> {
        let mut dossiers = vec![None; state.field.joined() as usize];
        let (mut copy, mut passing, mut lasting) = (state.clone(), Vec::new(), Vec::new());
        let mut watcher = |event: &Event| passing.push(event.clone());
        let executor = &mut Course::of(self, &mut copy, None, Some(&mut watcher)).executor;
        let living = executor.everybody_alive();
        living.iter().for_each(|&id| executor.tell_bonuses(id));
        let executor = &mut Course::of(self, &mut copy, None, None).executor;
        for id in living {
            let recruit = &self.profiles[state.field.unit(id).template as usize].recruit;
            let weapons = recruit.held(&self.rules, &mut Findings::default()).into_iter();
            let weapons = weapons.map(|weapon| (weapon.name.clone(), self.describe(weapon))).collect();
            dossiers[id as usize] =
                Some(Dossier { weapons, bonuses: Vec::new(), uses: executor.uses_left(id) });
            lasting.extend(executor.aura_shares(id));
        }
        let passing = passing.into_iter().filter_map(|event| {
            let Event::Adjusted { source, unit, what: stat, from, to, ability } = event else { return None };
            Some((unit, Bonus { stat, change: to - from, source, ability, is_told: false }))
        });
        let lasting = lasting.into_iter().map(|share| {
            let (stat, change, source, ability) =
                (share.stat, share.change.into(), share.holder, share.ability);
            (share.unit, Bonus { stat, change, source, ability, is_told: true })
        });
        for (unit, bonus) in lasting.chain(passing) {
            if let Some(dossier) = &mut dossiers[unit as usize] {
                dossier.bonuses.push(bonus);
            }
        }
        dossiers
    }

    /// Such as `health +5, attack +2`.
    fn describe(&self, weapon: &Weapon) -> String {
        let health = (weapon.health != 0).then(|| format!("health {:+}", weapon.health));
        let attack = weapon.attack.as_ref().map(|dice| {
            let dice = dice.to_string();
            format!("attack {}{dice}", if dice.starts_with('-') { "" } else { "+" })
        });
        let others = weapon.modifiers.iter().chain(&weapon.grants).filter(|change| change.1 != 0);
        let others =
            others.map(|&(column, change)| format!("{} {change:+}", self.rules.vocabulary.name(column)));
        health.into_iter().chain(attack).chain(others).collect::<Vec<_>>().join(", ")
    }
}
