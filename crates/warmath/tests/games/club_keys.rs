//! A club key that does nothing says so.

use warmath::{GameKind, ScenarioBuilder};

use crate::support::*;

fn warned(attackers: &str, keys: &str) -> String {
    warnings(&build(ScenarioBuilder::toml(format!("attackers = [{attackers}]\n{keys}"))))
}

const FULL: &str = "'elf 30 d6 2'";
const ONLY_ELVES: &str = "classes = { warrior = false, wizard = false, archer = false, dragonborn = false, \
                          elf = { health = 9 } }";

#[test]
fn a_key_that_does_nothing_gives_a_warning() {
    for (keys, warning) in [
        ("attacker.health = 50", "`attacker.health` does nothing"),
        ("attacker.recovery = 5", "`attacker.recovery` does nothing"),
        (&format!("defender.health = 50\n{ONLY_ELVES}"), "`defender.health` does nothing"),
        (&format!("weapons.bow.attack = 9\n{ONLY_ELVES}"), "`weapons.bow` does nothing"),
        ("weapons.axe.attack = 'd12'", "`weapons.axe` does nothing"),
        ("swap_below = 50", "only one defender"),
        ("classes.dragonbron = false", "no such class"),
    ] {
        assert_mentions(&warned(FULL, keys), &[warning]);
    }
}

#[test]
fn a_key_that_does_something_or_repeats_the_built_in_rules_gives_none() {
    for (attackers, keys) in [
        ("'elf'", "attacker = { health = 50, recovery = 5 }"),
        (FULL, &format!("defender.recovery = 5\n{ONLY_ELVES}")),
        (FULL, "weapons.axe.attack = 'd12'\nweapons.bow.base = 'axe'"),
        ("'elf', 'elf'", "swap_below = 50\nattackers_per_defender = 1"),
        (FULL, GameKind::Club.built_in_rules()),
    ] {
        assert_eq!(warned(attackers, keys), "", "{keys}");
    }
}
