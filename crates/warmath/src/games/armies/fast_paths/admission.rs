//! Which battles are plain. Each fact that the fast paths rest on is asked for by name, so a battle with any other
//! word or flow is left to the executor.

use std::fmt;

use crate::games::armies::Matchup;
use crate::games::armies::flow::{Duels, Flow, Leaving, Pairing};
use crate::model::Name;
use crate::program::{HitEffect, Reach, Template};
use crate::rules::FULL_HEALTH;

/// Why a battle is not plain.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Obstacle {
    Flow,
    Ability(Name),
    Formation,
    /// Defense would come off each splash, and a blow holds only their sum.
    TwoSplashes(Name),
    /// Only the first two units of a line have a health of their own.
    HealingFarBack,
    NoFight,
}

pub(super) fn admit(game: &Matchup) -> Result<(), Obstacle> {
    let Flow::Duels(Duels {
        is_single: _,
        pairing: Pairing::Fronts,
        reach: Reach::Lines,
        leaving: Leaving::AtOnce,
    }) = game.flow
    else {
        return Err(Obstacle::Flow);
    };
    if let Some(ability) = game.in_play.abilities().find(|ability| ability.facts.on_hit.is_none()) {
        return Err(Obstacle::Ability(ability.name.clone()));
    }
    if game.has_formations {
        return Err(Obstacle::Formation);
    }
    let templates = &game.in_play.templates;
    let count = |template: &Template, effect: HitEffect| super::held(game, template, effect).count();
    if let Some(template) = templates.iter().find(|template| count(template, HitEffect::Splash) > 1) {
        return Err(Obstacle::TwoSplashes(template.name.clone()));
    }
    if templates.iter().any(|template| template.health < template.row[FULL_HEALTH])
        && templates.iter().any(|template| count(template, HitEffect::HealAhead) > 0)
    {
        return Err(Obstacle::HealingFarBack);
    }
    if game.sizes.contains(&0) || game.round_limit == 0 {
        return Err(Obstacle::NoFight);
    }
    Ok(())
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flow => f.write_str("it is neither a column nor a duel"),
            Self::Ability(name) => {
                write!(f, "`{name}` does more than heal the striker, splash or heal the unit ahead")
            }
            Self::Formation => f.write_str("a unit with a formation rearranges its army"),
            Self::TwoSplashes(name) => write!(f, "the {name} splashes twice"),
            Self::HealingFarBack => f.write_str("a healer may reach a unit that starts wounded"),
            Self::NoFight => f.write_str("it has no round to fight"),
        }
    }
}
