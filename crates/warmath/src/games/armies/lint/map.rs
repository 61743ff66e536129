//! Finds what is idle on a map, or without one.

use std::sync::Arc;

use crate::games::armies::flow::never_meet;
use crate::games::armies::lineup::Profile;
use crate::games::armies::{Matchup, Setup};
use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Node};
use crate::program::Stance;
use crate::rules::{Ability, Action, Base, Effect, Expr, Slot, Target, Trigger};

const USE_A_MAP: &str = "play on a map, with `mode = \"field\"` or `--mode field`";

pub(super) fn warn_of_lacking_map(
    setup: &Setup,
    profiles: &[&Profile],
    root: &Node,
    findings: &mut Findings,
) {
    if let Some(field) = root.entry("field") {
        let message =
            "`[field]` is ignored, and so are `move`, `reach`, `stance` and `targets`: this mode has no map";
        return findings.add(field.place.warning(message, USE_A_MAP));
    }
    let vocabulary = &setup.rules.vocabulary;
    for profile in profiles {
        let figures = &profile.recruit.figures;
        let is_changed = |column| column >= vocabulary.first_terrain && profile.template.row[column] != 1;
        let keys = [
            ("move", is_changed(vocabulary.movement)),
            ("reach", is_changed(vocabulary.reach)),
            ("stance", figures.stance != Stance::Advance),
            ("targets", figures.targets.is_some()),
        ];
        if let Some((key, _)) = keys.into_iter().find(|key| key.1) {
            let message = format!("the {}'s `{key}` is ignored: this mode has no map", profile.template.name);
            return findings.add(profile.recruit.warning(message, USE_A_MAP));
        }
    }
}

/// Why an ability cannot mean on a map what it means in a line, and the remedy.
pub(super) fn idle_because(ability: &Ability) -> Option<(&'static str, &'static str)> {
    let is_victim = |target: Target| target.base == Base::Victim;
    let reads_victim = |node: &Expr| matches!(*node, Expr::Field(whose, _) if is_victim(whose));
    let names_victim = ability.all_effects().any(|effect| is_victim(effect.selector.target))
        || ability.expressions().any(|expr| expr.any(&reads_victim));
    let gives_initiative = |effect: &Effect| matches!(&effect.action, Action::Change(_, changes) if changes.iter().all(|change| change.0 == Slot::Amount));
    if ability.trigger.is_bonus() && names_victim {
        Some((
            "names the enemy's front as `victim`, and a map has no front",
            "choose among `enemies` by `distance`, or fire it on `strike`",
        ))
    } else if ability.trigger == Trigger::Duel && !ability.all_effects().all(gives_initiative) {
        Some((
            "fires as every round begins, since a map has no duels",
            "there, `duel` is for initiative; fire it on `start` or `turn`, or give it `uses`",
        ))
    } else {
        None
    }
}

/// The further warnings of `check`, for a battle on a map.
pub(crate) fn lint_map(game: &Matchup, root: &Node, findings: &mut Findings) {
    let Some(field) = &game.field else { return };
    let written = root.get("field");
    for (at, terrain) in written.into_iter().flat_map(|field| field.section("terrain")).enumerate() {
        if !field.map.has_terrain(at) {
            let help = format!("draw it with `{}` in `field.map`", terrain.key);
            findings.add(terrain.place.warning(format!("the map has no cell of `{}`", terrain.key), help));
        }
        warn_of_trap(game, terrain, findings);
    }
    let reach = game.rules.vocabulary.reach;
    for profile in game.profiles.iter().filter(|profile| profile.template.row[reach] == 0) {
        let message =
            format!("the {} has a `reach` of 0, and so neither moves nor strikes", profile.template.name);
        findings.add(profile.recruit.warning(message, "a reach of 1 strikes the neighbouring cells"));
    }
    if never_meet(game) {
        let place =
            written.and_then(|field| field.entry("map")).or(root.entry("mode")).map(|entry| &entry.place);
        let way = if game.rules.field.drawing.is_some() { "open a way between them, or " } else { "" };
        let help = format!("{way}give a unit more `reach`, a `move`, or another `stance`");
        let message = "the armies never meet, so the battle is a stalemate";
        findings.add(place.unwrap_or(&root.place).warning(message, help));
    }
}

fn warn_of_trap(game: &Matchup, terrain: &Entry, findings: &mut Findings) {
    let Some(granted) = terrain.node.get("grants").and_then(|grants| grants.entry("move")) else { return };
    let taken = -granted.node.as_whole().unwrap_or(0);
    let movement = game.rules.vocabulary.movement;
    let is_stopped = |profile: &&Arc<Profile>| (1..=taken).contains(&profile.template.row[movement].into());
    if let Some(profile) = game.profiles.iter().find(is_stopped) {
        let message = format!(
            "a {} that enters `{}` has no move left, and never leaves",
            profile.template.name, terrain.key
        );
        findings.add(granted.place.warning(message, "to slow units down, give the terrain a `cost`"));
    }
}
