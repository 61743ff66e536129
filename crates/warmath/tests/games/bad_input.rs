//! Faults get a message with their place and a remedy.

use warmath::ScenarioBuilder;

use crate::support::*;

#[track_caller]
fn assert_refused(toml: &str, parts: &[&str]) {
    assert_mentions(&refusal(ScenarioBuilder::toml(toml)), parts);
}

#[test]
fn a_mistyped_name_is_pointed_at_with_the_likely_one() {
    assert_mentions(
        &refusal(ScenarioBuilder::armies("Healer, 3 Knigt", "Knight")),
        &["army a:1:11", "`Knight`?"],
    );
    assert_mentions(&refusal(armies("Knight + Sheild", "Post", "")), &["`Shield`?"]);
    assert_mentions(&refusal(armies("Knight(atack=3)", "Post", "")), &["`attack`?"]);
    assert_mentions(&refusal(armies("Knight", "Post", "mdoe = 'duel'")), &["scenario:3:1", "`mode`?"]);
    assert_mentions(&refusal(armies("{m} Knight", "Post", "vars.n = 1")), &["`m`"]);
    assert_mentions(&refusal(ScenarioBuilder::file("skirmsh")), &["`skirmish`?"]);
    assert_refused("game = 'world'\ncreatures.orcs.count = 3", &["`orc`?"]);
    assert_refused("attackers = ['elf']\nclasses.elf.weapons = ['swrod']", &["`sword`?"]);
}

#[test]
fn what_was_meant_for_another_command_gets_a_pointer_to_it() {
    assert_mentions(&refusal(ScenarioBuilder::file("3 Knight")), &["two armies"]);
    let folder = folder(&[("queue.txt", "monk 13 d10 1\n")]);
    assert_mentions(&refusal(ScenarioBuilder::file(folder.path().join("queue.txt"))), &["attackers=FILE"]);
}

#[test]
fn an_army_written_under_a_units_table_is_told_to_move_up() {
    assert_refused("[units.Imp]\nhealth = 5\na = 'Imp'\nb = 'Knight'", &["above the first `[table]`"]);
}

#[test]
fn absurd_counts_and_nesting_are_refused_with_a_named_limit() {
    let nested = format!("{}Knight{}", "(".repeat(5000), ")".repeat(5000));
    for army in ["10000001 Knight", "99999999999999999999999 Knight", "9999 (9999 (9999 Knight))", &nested] {
        assert_mentions(&refusal(ScenarioBuilder::armies(army, "Knight")), &["limit of"]);
    }
    assert_refused("game = 'world'\nsize = 20000", &["limit of 100,000,000 cells"]);
    assert_refused(
        "a = 'Knight'\nb = 'Knight'\nunits.Knight.health = 9223372036854775807",
        &["1,000,000,000"],
    );
    assert_mentions(&refusal(ScenarioBuilder::json("[".repeat(100_000))), &["scenario:1"]);
    assert_mentions(&refusal(ScenarioBuilder::toml(format!("a = {}", "[".repeat(100_000)))), &["scenario:1"]);
}

#[test]
fn ten_million_units_are_within_the_limit() {
    assert!(build(ScenarioBuilder::armies("10000000 Knight", "5000000 (Warrior, Healer)")).is_playable());
}

#[test]
fn the_largest_stats_do_not_overflow() {
    let giant =
        "Ram(health=1000000000, attack=1000000000, crit=100, vampirism=1000000000, splash=1000000000)";
    assert_eq!(healths(&fight(giant, "3 Post(health=1000000000)")), "1000000000 | -");
}

#[test]
fn cycles_of_bases_and_of_rules_files_are_refused() {
    assert_refused("units.Hen.base = 'Egg'\nunits.Egg.base = 'Hen'", &["Hen", "Egg", "scenario:"]);
    let folder = folder(&[("hen.toml", "rules = ['egg.toml']"), ("egg.toml", "rules = ['./hen.toml']")]);
    assert_mentions(
        &refusal(ScenarioBuilder::file(folder.path().join("hen.toml"))),
        &["egg.toml:1", "hen.toml"],
    );
}

#[test]
fn a_faulty_ability_is_refused_at_its_line() {
    for (line, message) in [
        ("on = 'hti'", "`hit`?"),
        ("to = 'slef'", "`self`?"),
        ("if = 'victim.helth > 0'", "`health`?"),
        ("if = 'victim.health'", "true or false"),
        ("chance = 'value > 1'", "a number is needed"),
        ("chance = '25%'", "in percent already"),
        ("chance = 'value / 0'", "division by zero"),
        ("chance = '100 / victim.defense'", "division by zero in round 1"),
        ("if = 'victim is undead'", "`undead`"),
        ("do = [{ damage = 1, target = 'victim.behnd' }]", "`behind`?"),
        ("do = [{ add = { atack = 1 } }]", "`attack`?"),
        ("do = [{ summon = 'Knigt' }]", "`Knight`?"),
        ("do = [{ cancel = true }]", "cannot be cancelled"),
    ] {
        let others = ["on = 'hit'", "by = 'self'", "do = [{ heal = 1 }]"]
            .into_iter()
            .filter(|other| other[..2] != line[..2]);
        let rules = format!("[abilities.x]\n{line}\n{}", others.collect::<Vec<_>>().join("\n"));
        assert_mentions(&refusal(armies("Ram(x=1)", "Post", &rules)), &["scenario:4:", message]);
    }
}

#[test]
fn a_faulty_world_is_refused() {
    for (keys, message) in [
        ("size = 5", "do not fit"),
        ("creatures.orc.strength = [9, 2]", "lower end first"),
        ("creatures.orc.magic_weight = 0.333", "decimals"),
        ("place = [{ creature = 'orc', at = [100, 0] }]", "outside the grid"),
        (
            "place = [{ creature = 'orc', at = [1, 1] }, { creature = 'elf', at = [1, 1] }]",
            "holds a creature",
        ),
        ("place = [{ creature = 'orc', at = [1, 1], health = 5, wounds = 5 }]", "dead"),
    ] {
        assert_refused(&format!("game = 'world'\n{keys}"), &["scenario:2:", message]);
    }
}

#[test]
fn all_the_faults_of_a_file_are_reported_at_once() {
    let toml =
        "a = '2 Knigt'\nb = 'Imp + Swrd'\nround = 4\n[units.Imp]\nhealth = 'lots'\nattack = 'd0'\nthorn = 2";
    let error = ScenarioBuilder::toml(toml).check().unwrap_err();
    let mut lines: Vec<_> = error.diagnostics().iter().filter_map(|fault| fault.line()).collect();
    lines.sort();
    assert_eq!(lines, [1, 2, 3, 5, 6, 7], "{error}");
    assert!(error.diagnostics().iter().all(|fault| !fault.help().is_empty()));
}

#[test]
fn check_warns_of_what_is_legal_but_surely_unintended() {
    for (army, rules, message) in [
        ("Healer + Dagger", "weapons.Dagger.attack = 2", "Dagger"),
        ("Healer(poison=2)", "", "makes none"),
        ("Lancer", "mode = 'straight'", "straight fight"),
        ("Ram(dodge=150)", "", "above 100%"),
        ("Ram", "abilities.x = { on = 'turn', do = [{ heal = 1 }] }", "nobody has"),
        ("Ram(x=1)", "abilities.x = { on = 'hit', do = [{ heal = 1 }] }", "every `hit`"),
    ] {
        assert_mentions(&warnings(&armies(army, "Post", rules).check().unwrap()), &[message]);
    }
}

#[test]
fn a_fault_far_down_a_file_has_its_line_with_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let folder =
            folder(&[("queue.txt", &format!("{ending}{}imp", format!("elf{ending}").repeat(1_000)))]);
        let error = ScenarioBuilder::club(folder.path().join("queue.txt")).build().unwrap_err();
        assert_eq!(error.diagnostics()[0].line(), Some(1_002));
    }
}
