//! A battle with one thing taken away.

use std::sync::Arc;

use indexmap::IndexSet;

use super::CauseKind;
use crate::games::armies::Setup;
use crate::games::armies::lineup::{Lineup, Profile, Recruit};
use crate::input::diagnostic::{Error, Findings};
use crate::lab::games::{Games, pit};
use crate::limits;
use crate::model::{Name, Side};
use crate::rules::{Column, DEFENSE};
use crate::scenario::{AnyGame, Scenario};
use crate::text::grouped;

pub(super) type Ablation = (Side, CauseKind, Name);

/// What each takes away. The games are the battle as it is, and then one for each.
pub(in crate::lab) fn ablations(scenario: &Scenario) -> Result<(Vec<Ablation>, Games), Error> {
    let mut games = vec![scenario.compiled()?.clone()];
    let mut taken = Vec::new();
    let (Some(setup @ Setup { sides: [Some(a), Some(b)], .. }), AnyGame::Armies(battle)) =
        (scenario.setup(), scenario.compiled()?)
    else {
        return Ok((taken, Games::Listed(games)));
    };
    for side in Side::BOTH {
        for part in parts_of([a, b][side], setup) {
            if games.len() > limits::SWEEP_POINTS {
                let message = format!(
                    "these armies are past the limit of {} abilities and weapons",
                    grouped(limits::SWEEP_POINTS)
                );
                return Err(Error::new(message, "field fewer kinds of unit"));
            }
            let mut lineups = [a.clone(), b.clone()];
            lineups[side] = Arc::new(part.taken_from(&lineups[side], setup));
            games.push(pit(setup, &lineups[0], &lineups[1])?);
            let (kind, name) = part.name(setup);
            taken.push((side, kind, name));
        }
    }
    if battle.volley().is_none() {
        games.push(pit(setup, b, a)?);
        taken.push(match setup.flow.is_on_map() {
            true => (Side::A, CauseKind::Position, "starting position".into()),
            false => (Side::A, CauseKind::FirstMove, "first move".into()),
        });
    }
    Ok((taken, Games::Listed(games)))
}

#[derive(PartialEq, Eq, Hash)]
enum Part {
    /// Defense counts as one, as do `move` and `reach`. The number is what a unit has without it.
    Ability(Column, i32),
    Weapon(Name),
}

fn parts_of(lineup: &Lineup, setup: &Setup) -> IndexSet<Part> {
    let vocabulary = &setup.rules.vocabulary;
    let mut parts = IndexSet::new();
    for profile in lineup.runs.iter().map(|run| &lineup.profiles[run.template as usize]) {
        let Recruit { weapons, inline_weapons, figures, .. } = &profile.recruit;
        let columns = [DEFENSE].into_iter().chain(vocabulary.first_ability..vocabulary.first_phase);
        let is_held =
            |column: &Column| profile.template.row[*column] != 0 || figures.rolled.contains_key(column);
        parts.extend(columns.filter(is_held).map(|column| Part::Ability(column, 0)));
        let is_long = |column: &Column| setup.flow.is_on_map() && profile.template.row[*column] > 1;
        let of_map = [vocabulary.movement, vocabulary.reach].into_iter();
        parts.extend(of_map.filter(is_long).map(|column| Part::Ability(column, 1)));
        let weapons = weapons
            .iter()
            .map(|&weapon| &setup.rules.weapons[weapon])
            .chain(inline_weapons.iter().map(|weapon| &**weapon));
        parts.extend(weapons.map(|weapon| Part::Weapon(weapon.name.clone())));
    }
    parts
}

impl Part {
    fn name(&self, setup: &Setup) -> (CauseKind, Name) {
        match self {
            Self::Ability(column, _) => (CauseKind::Ability, setup.rules.vocabulary.name(*column).clone()),
            Self::Weapon(name) => (CauseKind::Weapon, name.clone()),
        }
    }

    fn taken_from(&self, lineup: &Lineup, setup: &Setup) -> Lineup {
        let stripped = |profile: &Arc<Profile>| {
            let mut recruit = profile.recruit.clone();
            match self {
                Self::Ability(column, plain) => {
                    // Its weapons may add to the number, so the unit's own makes up for theirs.
                    let number = profile.template.row[*column];
                    if number != 0 {
                        *recruit.figures.stats.entry(*column).or_insert(0) -= i64::from(number - plain);
                    }
                    recruit.figures.rolled.remove(column);
                }
                Self::Weapon(name) => {
                    recruit.weapons.retain(|&weapon| setup.rules.weapons[weapon].name != *name);
                    recruit.inline_weapons.retain(|weapon| weapon.name != *name);
                }
            }
            Arc::new(Profile::new(&setup.rules, recruit, &mut Findings::default()))
        };
        let profiles: Vec<Arc<Profile>> = lineup.profiles.iter().map(stripped).collect();
        let runs = lineup
            .runs
            .iter()
            .copied()
            .filter(|run| profiles[run.template as usize].template.health > 0)
            .collect();
        Lineup { profiles, runs, listed: lineup.listed }
    }
}
