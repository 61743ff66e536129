//! Finds what is legal, but surely not what was meant.

mod aims;
mod map;

use std::collections::HashSet;

pub(crate) use self::map::lint_map;
use super::flow::{Duels, Flow, locked_out_side};
use super::lineup::Profile;
use super::{Matchup, Setup};
use crate::input::diagnostic::Findings;
use crate::input::document::Node;
use crate::rules::{ATTACK, Ability, Action, Column, Expr, Field, STYLE, Style, Target, Trigger};

/// The warnings of every load: an ability in play that cannot do what it says.
pub(crate) fn lint_battle(setup: &Setup, root: &Node, findings: &mut Findings) {
    aims::warn_of_abilities_after_an_aim(setup, findings);
    let abilities = &setup.rules.abilities;
    let profiles = profiles(setup);
    if !setup.flow.is_on_map() {
        map::warn_of_lacking_map(setup, &profiles, root, findings);
        if setup.flow.phases().is_some() {
            warn_of_abilities_on_duel(abilities, &profiles, findings);
        }
    }
    let is_unarmed = |profile: &&&Profile| {
        profile.template.row[STYLE] == Style::NEVER
            || (profile.template.row[STYLE] == Style::FLAT && profile.template.row[ATTACK] == 0)
    };
    let unarmed: Vec<&&Profile> = profiles.iter().filter(is_unarmed).collect();
    let has_actions = abilities.iter().any(|ability| ability.trigger == Trigger::Act);
    if unarmed.is_empty() || has_actions || may_gain_strikes(setup, &profiles) {
        return;
    }
    let needs_strikes = |ability: &&Ability| {
        ability.by == Target::HOLDER
            && matches!(ability.trigger, Trigger::Aim | Trigger::Strike | Trigger::Hit)
    };
    for ability in abilities.iter().filter(needs_strikes) {
        for profile in unarmed.iter().filter(|profile| profile.template.row[ability.column] != 0) {
            let message = format!(
                "the {}'s `{}` needs strikes, and it makes none",
                profile.template.name, ability.name
            );
            findings.add(profile.recruit.warning(message, "give it an attack"));
        }
    }
}

fn warn_of_abilities_on_duel(abilities: &[Ability], profiles: &[&Profile], findings: &mut Findings) {
    for ability in abilities.iter().filter(|ability| ability.trigger == Trigger::Duel) {
        if let Some(holder) = profiles.iter().find(|profile| profile.template.row[ability.column] != 0) {
            let message = format!("`{}` never fires: a battle in phases has no `duel`", ability.name);
            let help =
                format!("a phase can go by the number instead, with `order = \"highest {}\"`", ability.name);
            findings.add(holder.recruit.warning(message, help));
        }
    }
}

pub(crate) fn warn_of_lockout(game: &Matchup, root: &Node, findings: &mut Findings) {
    if matches!(game.flow, Flow::Duels(Duels::COLUMN))
        && let Some(side) = locked_out_side(game)
        && let Some(army) = root.get(["a", "b"][side])
    {
        let message = format!(
            "army {} loses units without ever getting a turn: in a column, a kill ends the round",
            ["a", "b"][side]
        );
        let help =
            "in the mode `alternating` the sides take turns whatever dies, and in `open` every unit acts";
        findings.add(army.place.warning(message, help));
    }
}

/// Whether an ability that can come into play changes attacks or strikes by itself.
fn may_gain_strikes(setup: &Setup, profiles: &[&Profile]) -> bool {
    let written = written_columns(setup);
    let gives_strikes = |ability: &&Ability| {
        ability.all_effects().any(|effect| {
            matches!(effect.action, Action::Damage { as_strike: true, .. })
                || effect.columns().contains(&ATTACK)
        })
    };
    setup.rules.abilities.iter().filter(gives_strikes).any(|ability| {
        written.contains(&ability.column)
            || profiles.iter().any(|profile| profile.template.row[ability.column] != 0)
    })
}

/// Those of all the armies, and of all that can be summoned.
fn profiles(setup: &Setup) -> Vec<&Profile> {
    let armies = setup.sides.iter().flatten().chain(setup.named.iter().map(|army| &army.1));
    let lineups = armies.map(|lineup| &**lineup).chain(setup.rules.listed_summonings());
    lineups.flat_map(|lineup| &lineup.profiles).map(|profile| &**profile).collect()
}

fn written_columns(setup: &Setup) -> HashSet<Column> {
    let effects = setup.rules.abilities.iter().flat_map(Ability::all_effects);
    effects.flat_map(|effect| effect.columns()).collect()
}

/// The further warnings of `check`, which would be noise on every load of a shared rules file.
pub(crate) fn lint(setup: &Setup, findings: &mut Findings) {
    let (rules, profiles) = (&setup.rules, profiles(setup));
    for profile in &profiles {
        for ability in rules.abilities.iter().filter(|ability| profile.template.row[ability.column] != 0) {
            if let Some((problem, help)) = idle_because(ability, profile, &setup.flow) {
                findings.add(
                    profile.recruit.warning(
                        format!("the {}'s `{}` {problem}", profile.template.name, ability.name),
                        help,
                    ),
                );
            }
        }
    }
    let mut held = written_columns(setup);
    held.extend(rules.units.values().flat_map(|unit| unit.figures.stats.keys()));
    held.extend(profiles.iter().flat_map(|profile| profile.recruit.figures.stats.keys()));
    held.extend(rules.field.grants.iter().flat_map(Ability::all_effects).flat_map(|effect| effect.columns()));
    held.extend(rules.weapons.values().flat_map(|weapon| &weapon.grants).map(|grant| grant.0));
    // A file with no armies is a library for others to use, unless it is a whole game.
    let is_whole = !profiles.is_empty() || rules.flow.has_phases();
    for ability in rules.abilities.iter().filter(|ability| !ability.place.source.built_in && is_whole) {
        if !held.contains(&ability.column) && ability.trigger != Trigger::Act && !ability.is_base {
            let help = format!(
                "give it to a unit with a line such as `{} = 1`, or to all with `default = 1`",
                ability.name
            );
            findings.add(ability.place.warning(format!("nobody has the ability `{}`", ability.name), help));
        }
        if ability.effects.is_empty() && !ability.is_base {
            findings.add(
                ability.place.warning(
                    format!("the ability `{}` does nothing", ability.name),
                    "list effects under `do`",
                ),
            );
        }
    }
    let used: HashSet<usize> = rules.units.values().filter_map(|unit| unit.formation).collect();
    for (index, formation) in rules.formations.iter().enumerate() {
        if !used.contains(&index) && !formation.place.source.built_in && !profiles.is_empty() {
            let help = format!("give it to a unit with the line `formation = \"{}\"`", formation.name);
            findings
                .add(formation.place.warning(format!("nobody has the formation `{}`", formation.name), help));
        }
    }
    for unit in rules.units.values().filter(|unit| unit.figures.health <= unit.figures.wounds) {
        findings.add(
            unit.place
                .warning(format!("the unit `{}` starts dead", unit.name), "give it more health than wounds"),
        );
    }
    for weapon in rules.weapons.values() {
        if weapon.health == 0
            && weapon.attack.is_none()
            && weapon.grants.is_empty()
            && weapon.modifiers.is_empty()
        {
            findings.add(weapon.place.warning(
                format!("the weapon `{}` changes nothing", weapon.name),
                "give it a modifier, such as `attack = 2`",
            ));
        }
    }
}

fn idle_because(ability: &Ability, profile: &Profile, flow: &Flow) -> Option<(&'static str, &'static str)> {
    let needs_line = !ability.effects.is_empty()
        && ability.effects.iter().all(|effect| effect.selector.target.step.is_some());
    let reads_place =
        ability.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Field(_, Field::Place))));
    if (needs_line || reads_place) && matches!(flow, Flow::Duels(Duels::STRAIGHT)) {
        Some(("does nothing in a straight fight", "nobody is ahead of or behind anybody there"))
    } else if let Some(reason) = map::idle_because(ability).filter(|_| flow.is_on_map()) {
        Some(reason)
    } else if matches!(ability.chance, Some(Expr::Value)) && profile.template.row[ability.column] > 100 {
        Some(("is a chance above 100%", "it is in percent, so 100 is always"))
    } else {
        None
    }
}
