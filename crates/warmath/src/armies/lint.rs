//! Finds what is legal, but surely not what was meant.

use std::collections::HashSet;

use super::language::{ATTACK, Ability, Expr, Field, STYLE, Style, Target, Trigger};
use super::muster::Profile;
use super::{Mode, Setup};
use crate::diagnostic::Findings;

pub(crate) fn lint(setup: &Setup, findings: &mut Findings) {
    let rules = &setup.rules;
    let lineups =
        setup.sides.iter().flatten().chain(setup.named.iter().map(|army| &army.1)).map(|lineup| &**lineup);
    let profiles: Vec<&Profile> = lineups
        .chain(&rules.summonings)
        .flat_map(|lineup| &lineup.profiles)
        .map(|profile| &**profile)
        .collect();
    let written: HashSet<_> = rules
        .abilities
        .iter()
        .flat_map(|ability| &ability.effects)
        .flat_map(|effect| effect.columns())
        .collect();
    for profile in &profiles {
        for ability in rules.abilities.iter().filter(|ability| profile.row[ability.column] != 0) {
            if let Some((problem, help)) = idle_because(ability, profile, setup.mode) {
                findings.add(
                    profile
                        .recruit
                        .warning(format!("the {}'s `{}` {problem}", profile.name, ability.name), help),
                );
            }
        }
    }
    let mut held = written;
    held.extend(rules.units.values().flat_map(|unit| unit.figures.stats.keys()));
    held.extend(profiles.iter().flat_map(|profile| profile.recruit.figures.stats.keys()));
    held.extend(rules.weapons.values().flat_map(|weapon| &weapon.grants).map(|grant| grant.0));
    // A file with no armies is a library for others to use.
    for ability in
        rules.abilities.iter().filter(|ability| !ability.place.source.built_in && !profiles.is_empty())
    {
        if !held.contains(&ability.column) {
            let help = format!("give it to a unit with a line such as `{} = 1`", ability.name);
            findings.add(ability.place.warning(format!("nobody has the ability `{}`", ability.name), help));
        }
        if ability.effects.is_empty() {
            findings.add(
                ability.place.warning(
                    format!("the ability `{}` does nothing", ability.name),
                    "list effects under `do`",
                ),
            );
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

fn idle_because(ability: &Ability, profile: &Profile, mode: Mode) -> Option<(&'static str, &'static str)> {
    let needs_strikes = ability.by == Target::HOLDER
        && matches!(ability.trigger, Trigger::Aim | Trigger::Strike | Trigger::Hit);
    let needs_line = !ability.effects.is_empty()
        && ability.effects.iter().all(|effect| effect.selector.target.step.is_some());
    let reads_place =
        ability.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Field(_, Field::Place))));
    let is_unarmed =
        profile.row[STYLE] == Style::NEVER || (profile.row[STYLE] == Style::FLAT && profile.row[ATTACK] == 0);
    if needs_strikes && is_unarmed {
        Some(("needs strikes, and it makes none", "give it an attack"))
    } else if (needs_line || reads_place) && mode == Mode::Straight {
        Some(("does nothing in a straight fight", "nobody is ahead of or behind anybody there"))
    } else if matches!(ability.chance, Some(Expr::Value)) && profile.row[ability.column] > 100 {
        Some(("is a chance above 100%", "it is in percent, so 100 is always"))
    } else {
        None
    }
}
